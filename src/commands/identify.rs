//! `lifescope identify`: says what a pattern is, or what it becomes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use lifescope_core::analysis::{self, DEFAULT_MAX_GENERATIONS, Identity, Kind};
use lifescope_core::{Board, World, parse_count, printable};
use lifescope_text::options::{EngineOptions, PATTERN_HELP, PatternOptions};
use lifescope_text::process::exit::{self, Quietly};
use lifescope_text::process::messages;
use serde_json::json;

use crate::process::progress::Bar;
use crate::process::signals;

/// The arguments of `identify`.
#[derive(Args)]
pub struct Arguments {
    #[arg(help = PATTERN_HELP, required = true, value_name = "PATTERN")]
    patterns: Vec<PathBuf>,
    /// How many generations to follow it for, at most
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = parse_number)]
    max_generations: u64,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Print the answer as LifeWiki's infobox
    #[arg(long, conflicts_with = "json")]
    infobox: bool,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Reads a count such as `1000`, `1e6` or `2^20` that fits in 64 bits.
pub fn parse_number(text: &str) -> anyhow::Result<u64> {
    u64::try_from(parse_count(text)?).map_err(|_| anyhow::anyhow!("it must be less than 2^64"))
}

/// Follows each pattern, and prints what was found. Of several, each gets one line, and one that
/// cannot be read does not stop the others.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if let [pattern] = &arguments.patterns[..] {
        let world = arguments.reading.load(pattern, Board::INFINITE)?;
        let identity = follow(&world, arguments)?;
        writeln!(
            io::stdout(),
            "{}",
            answer(&identity, &world, arguments).unwrap_or_else(|| identity.to_string())
        )?;
        if identity.needs_more_generations && !arguments.json {
            messages::note("--max-generations follows it further");
        } else if identity.kind == Kind::Unknown && identity.growth.is_none() && !arguments.json {
            messages::note(
                "it was given up early because of its size; `lifescope run` takes it further",
            );
        }
        return Ok(());
    }
    let mut has_failed = false;
    for pattern in &arguments.patterns {
        let line = match arguments.reading.load(pattern, Board::INFINITE) {
            Ok(world) => one_of_several(pattern, &world, arguments)?,
            Err(error) => {
                has_failed = true;
                exit::report(&error);
                if !arguments.json {
                    continue;
                }
                json!({ "pattern": pattern.to_string_lossy(), "error": error.to_string() })
                    .to_string()
            }
        };
        writeln!(io::stdout(), "{line}")?;
    }
    if has_failed { Err(Quietly(1).into()) } else { Ok(()) }
}

/// Identifies a world, and shows the progress.
fn follow(world: &World, arguments: &Arguments) -> anyhow::Result<Identity> {
    let bar = Bar::start();
    let most = arguments.max_generations;
    signals::defer();
    let identity = analysis::identify(world, most, &bar.limits(arguments.engine.settings(), most))?;
    signals::stop_deferring();
    Ok(identity)
}

/// Returns the JSON or the infobox, if one was asked for.
fn answer(identity: &Identity, world: &World, arguments: &Arguments) -> Option<String> {
    arguments
        .json
        .then(|| identity.to_json())
        .or(arguments.infobox.then(|| identity.infobox(world)))
}

/// Identifies one of several patterns, and returns an answer that says which it is for.
fn one_of_several(pattern: &Path, world: &World, arguments: &Arguments) -> anyhow::Result<String> {
    let identity = follow(world, arguments)?;
    let pattern = pattern.to_string_lossy();
    Ok(match answer(&identity, world, arguments) {
        Some(fields) if arguments.json => {
            format!("{{\"pattern\":{},{}", json!(pattern), &fields[1..])
        }
        Some(infobox) => infobox,
        None => {
            let code = identity.apgcode.as_ref().or(identity.growth_code.as_ref());
            format!(
                "{} {}{}.",
                printable(&pattern),
                identity.summary(),
                code.map(|code| format!(" ({code})")).unwrap_or_default()
            )
        }
    })
}
