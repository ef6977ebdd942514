//! The commands, one to a file.

mod run;

use clap::Subcommand;

use crate::interrupt;

/// A command, with its arguments.
#[derive(Subcommand)]
pub enum Command {
    /// Advance a pattern, or convert it to another format
    Run(run::Arguments),
}

impl Command {
    /// Carries out the command.
    pub fn run(self) -> anyhow::Result<()> {
        interrupt::listen();
        match self {
            Self::Run(arguments) => run::run(&arguments),
        }
    }
}
