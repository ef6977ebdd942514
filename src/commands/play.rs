//! `lifescope play`: the workbench in a terminal.

use std::path::PathBuf;

use clap::Args;
use lifescope_text::options::{EngineOptions, PATTERN_HELP, PatternOptions};

use crate::session::Session;
use crate::terminal;

/// The arguments of `play`.
#[derive(Args)]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: Option<PathBuf>,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Shows the terminal view until the user leaves it.
pub fn run(Arguments { pattern, reading, engine }: &Arguments) -> anyhow::Result<()> {
    terminal::play(&Session::new(pattern.as_deref(), reading, engine)?, None)
}
