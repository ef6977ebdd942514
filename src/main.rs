//! The `lifescope` program: reads the arguments, runs one command, and turns its end into an exit
//! code.

mod commands;
mod process;
mod session;
mod terminal;
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser};
use lifescope_core::EngineError;
use lifescope_text::options::{EngineOptions, PatternOptions};
use lifescope_text::process::{exit, messages};

use commands::Command;
use process::signals;

/// Conway's Game of Life. With no command, it opens the window.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(override_usage = "lifescope [OPTIONS] [PATTERN]\n       lifescope <COMMAND>")]
#[group(skip)]
#[command(after_help = "Try: lifescope print glider -g 4")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The pattern to open in the window, in place of an empty board
    pattern: Option<PathBuf>,
    /// Log what is read, chosen and timed to standard error
    #[arg(short, long, global = true)]
    verbose: bool,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Runs the command, or opens the window if there is none.
fn main() -> ExitCode {
    let arguments = read_arguments();
    if arguments.verbose {
        messages::show_log();
    }
    let outcome = match arguments.command {
        Some(command) => command.run(Arguments::command),
        None => open_window(&arguments),
    };
    match outcome.as_ref().map_err(anyhow::Error::downcast_ref) {
        // A stop that the user asked for is no error.
        Err(Some(stop @ EngineError::Stopped { .. })) => {
            let _ = writeln!(io::stderr(), "{stop}");
            signals::exit_code().into()
        }
        _ => exit::code(outcome),
    }
}

/// Reads the arguments, or exits. Only `-v` may come before a command: the rest are the window's.
fn read_arguments() -> Arguments {
    let mut parser = Arguments::command();
    let matches = parser.try_get_matches_from_mut(wild::args_os());
    let matches = matches.unwrap_or_else(|error| error.exit());
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    if let Some(command) = matches.subcommand_name()
        && parser
            .get_arguments()
            .any(|it| it.get_id() != "verbose" && is_given(it.get_id().as_str()))
    {
        let message = format!("put the command first: lifescope {command} ...");
        parser.error(ErrorKind::ArgumentConflict, message).exit();
    }
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Opens the window, on the pattern if one is named.
fn open_window(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { pattern, reading, engine, .. } = arguments;
    window::open(&session::Session::new(pattern.as_deref(), reading, engine)?)
}
