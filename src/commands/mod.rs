//! The commands, one to a file. `print`, `assignment`, `check` and `patterns` are in `crates/text`.

mod checkpoint;
mod files;
mod find;
#[cfg(feature = "solvers")]
mod find_resumable;
mod identify;
mod install;
mod merge;
mod play;
mod render;
mod run;
mod script;
mod search;

use clap::Subcommand;
use lifescope_text::commands::{assignment, check, patterns, print};

use crate::process::signals;

/// A command, with its arguments.
#[derive(Subcommand)]
pub enum Command {
    /// Print a board at each generation, as text
    Print(print::Arguments),
    /// Advance a pattern, or convert it to another format
    Run(run::Arguments),
    /// Say what a pattern is, or what it becomes
    Identify(identify::Arguments),
    /// Run random soups to the end, and count what is left
    Search(search::Arguments),
    /// Find a spaceship, an oscillator, a still life or a parent
    Find(find::Arguments),
    /// Add up the results of searches
    Merge(merge::Arguments),
    /// Write starting boards, right answers and a page for a class
    Assignment(assignment::Arguments),
    /// Compare printed generations with the right ones, or mark a class
    Check(check::Arguments),
    /// List or search the built-in patterns
    Patterns(patterns::Arguments),
    /// Run a pattern live in the terminal
    Play(play::Arguments),
    /// Draw a PNG, an SVG or an animated GIF
    Render(render::Arguments),
    /// Run one of Golly's Lua or Python scripts
    Script(script::Arguments),
    /// Print the script that lets a shell complete commands and options
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the manual page, for `man`
    Manual,
}

impl Command {
    /// Carries out the command. `parser` describes the whole program's arguments.
    pub fn run(self, parser: fn() -> clap::Command) -> anyhow::Result<()> {
        signals::listen();
        match self {
            Self::Print(arguments) => print::run(&arguments),
            Self::Run(arguments) => run::run(&arguments),
            Self::Identify(arguments) => identify::run(&arguments),
            Self::Search(arguments) => search::run(&arguments),
            Self::Find(arguments) => find::run(&arguments),
            Self::Merge(arguments) => merge::run(&arguments),
            Self::Assignment(arguments) => assignment::run(&arguments),
            Self::Check(arguments) => check::run(&arguments),
            Self::Patterns(arguments) => patterns::run(&arguments),
            Self::Play(arguments) => play::run(&arguments),
            Self::Render(arguments) => render::run(&arguments),
            Self::Script(arguments) => script::run(&arguments),
            Self::Completions { shell } => install::completions(shell, parser()),
            Self::Manual => install::manual(parser()),
        }
    }
}
