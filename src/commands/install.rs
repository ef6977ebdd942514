//! `lifescope completions` and `lifescope manual`: the files that a system's shells and `man` read.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

/// Prints the script with which a shell completes commands and options.
pub fn completions(shell: Shell, mut program: Command) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "lifescope", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Prints one manual page, with a section for each command.
pub fn manual(mut program: Command) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    program.build();
    let page = Man::new(program.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_options_section(&mut out)?;
    for command in program.get_subcommands().filter(|command| command.get_name() != "help") {
        let name = command.get_name();
        let mut options = Vec::new();
        writeln!(out, ".SH \"LIFESCOPE {}\"", name.to_uppercase())?;
        writeln!(out, "{}.", command.get_about().unwrap_or_default())?;
        Man::new(command.clone()).render_options_section(&mut options)?;
        write!(out, "{}", String::from_utf8(options)?.replace("\n.SH ", "\n.SS "))?;
    }
    Ok(())
}
