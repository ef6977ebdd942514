//! `lifescope merge`: adds up the results of searches.

use lifescope_text::process::messages;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use lifescope_core::search::Findings;
use lifescope_core::{quoted_path, save, source};

use super::files;

/// The arguments of `merge`.
#[derive(Args)]
pub struct Arguments {
    /// Files written by `search --json` or `merge --json`, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the sum as JSON, which can be merged again
    #[arg(long)]
    json: bool,
    /// Also write the sum as a haul, Catagolue's file; nothing is uploaded
    #[arg(long, value_name = "FILE")]
    haul: Option<PathBuf>,
}

/// Adds up the files, and prints the sum.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    files::check_is_not_input(arguments.haul.as_deref(), arguments.files.iter().map(|it| &**it))?;
    let mut sum = read_findings(&arguments.files[0])?;
    for path in &arguments.files[1..] {
        sum.merge(read_findings(path)?)
            .with_context(|| format!("cannot add {}", quoted_path(path)))?;
    }
    write_haul(arguments.haul.as_deref(), &sum)?;
    Ok(print(&sum, arguments.json)?)
}

/// Reads a search's result.
pub fn read_findings(path: &Path) -> anyhow::Result<Findings> {
    let read = || {
        let bytes = match path == "-" {
            true => source::read_stream(io::stdin().lock())?,
            false => source::read_stream(File::open(path)?)?,
        };
        anyhow::Ok(Findings::from_json(&bytes)?)
    };
    read().with_context(|| messages::cannot_read(path))
}

/// Writes findings as a haul, if there is a file for one.
pub fn write_haul(path: Option<&Path>, findings: &Findings) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    let text = findings.to_haul()?;
    save::replace_file(path, |file| file.write_all(text.as_bytes()))
        .with_context(|| messages::cannot_write(path))
}

/// Prints findings as a report or as JSON.
pub fn print(findings: &Findings, json: bool) -> io::Result<()> {
    let text = if json { findings.to_json() + "\n" } else { findings.to_string() };
    io::stdout().write_all(text.as_bytes())
}
