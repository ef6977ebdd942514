//! The `lifescope` program: reads the arguments, runs one command, and turns its end into an exit
//! code.

mod commands;
mod exit;
mod interrupt;
mod messages;
mod options;
mod pace;
mod progress;
mod session;
mod terminal;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use options::{EngineOptions, PatternOptions};

/// Conway's Game of Life. With no command, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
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
    let arguments = Arguments::parse();
    if arguments.verbose {
        messages::show_log();
    }
    exit::code(match arguments.command {
        Some(command) => command.run(),
        None => open_window(&arguments),
    })
}

/// Opens the window, on the pattern if one is named.
fn open_window(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { pattern, reading, engine, .. } = arguments;
    window::open(&session::Session::new(pattern.as_deref(), reading, engine)?)
}
