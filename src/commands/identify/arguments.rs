//! The arguments of `identify`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use lifescope_core::analysis::DEFAULT_MAX_GENERATIONS;
use lifescope_text::options::{EngineOptions, PatternOptions, parse_number, parse_seconds};

/// The arguments of `identify`.
#[derive(Args)]
pub struct Arguments {
    /// A file of one pattern or many, a folder, a zip, - for standard input, a built-in name, RLE, an
    /// apgcode, random:WxH, soup:C1:SEED:INDEX or catagolue:C1:ID
    #[arg(required = true, value_name = "PATTERN")]
    pub(super) patterns: Vec<PathBuf>,
    /// How many generations to follow it for, at most
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_GENERATIONS, value_parser = parse_number)]
    pub(super) max_generations: u64,
    /// The time for each pattern [default: 10 in a folder, a zip or a file of many, and else none]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) time_limit: Option<Duration>,
    /// Print the answer as JSON, a line for each pattern
    #[arg(long)]
    pub(super) json: bool,
    /// Print the answer as LifeWiki's infobox
    #[arg(long, conflicts_with = "json")]
    pub(super) infobox: bool,
    /// Also write a table with a row for each pattern, or with - print only that
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    #[command(flatten)]
    pub(super) reading: PatternOptions,
    #[command(flatten)]
    pub(super) engine: EngineOptions,
}
