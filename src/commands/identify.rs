//! `lifescope identify`: says what a pattern is, or what it becomes.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use lifescope_core::analysis::{self, DEFAULT_MAX_GENERATIONS, Kind};
use lifescope_core::{Board, parse_count};
use lifescope_text::options::{EngineOptions, PATTERN_HELP, PatternOptions};
use lifescope_text::process::messages;

use crate::process::progress::Progress;
use crate::process::signals;

/// The arguments of `identify`.
#[derive(Args)]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// How many generations to follow it for, at most
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = parse_number)]
    max_generations: u64,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Reads a count such as `1000`, `1e6` or `2^20` that fits in 64 bits.
pub fn parse_number(text: &str) -> anyhow::Result<u64> {
    u64::try_from(parse_count(text)?).map_err(|_| anyhow::anyhow!("it must be less than 2^64"))
}

/// Follows the pattern, and prints what was found.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let world = arguments.reading.load(&arguments.pattern, Board::INFINITE)?;
    let (progress, limit) = (Progress::start(), arguments.max_generations);
    signals::defer();
    let identity = analysis::identify(&world, limit, arguments.engine.settings(), &mut |age| {
        progress.report(|| (age as f64 / limit as f64, format!("generation {age}")))
    })?;
    drop(progress);
    signals::stop_deferring();
    let answer = if arguments.json { identity.to_json() } else { identity.to_string() };
    writeln!(io::stdout(), "{answer}")?;
    if identity.kind == Kind::Unknown && !arguments.json {
        let ran_to_the_limit =
            identity.last_seen.is_some_and(|seen| seen.0 == world.generation() + limit);
        messages::note(match ran_to_the_limit {
            true => "--max-generations follows it further",
            false => {
                "it was given up early because it kept growing; `lifescope run` takes it further"
            }
        });
    }
    Ok(())
}
