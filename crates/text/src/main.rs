//! The `lifescope-text` program: the text board alone.

use std::process::ExitCode;

use clap::Parser;
use lifescope_text::commands::{assignment, check, patterns, print};
use lifescope_text::process::exit;

/// Conway's Game of Life on a text board. The full program, `lifescope`, has the window and more.
#[derive(Parser)]
#[command(version, after_help = "Try: lifescope-text print glider -g 4")]
enum Command {
    /// Print a board at each generation, as text
    Print(print::Arguments),
    /// Write starting boards, right answers and a page for a class
    Assignment(assignment::Arguments),
    /// Compare printed generations with the right ones, or mark a class
    Check(check::Arguments),
    /// List or search the built-in patterns
    Patterns(patterns::Arguments),
}

/// Runs the command.
fn main() -> ExitCode {
    exit::code(match Command::parse() {
        Command::Print(arguments) => print::run(&arguments),
        Command::Assignment(arguments) => assignment::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Patterns(arguments) => patterns::run(&arguments),
    })
}
