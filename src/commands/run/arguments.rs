//! The arguments of `run`.

use std::path::PathBuf;

use clap::Args;
use lifescope_core::format::Format;
use lifescope_core::{BigUint, parse_count};
use lifescope_text::options::{EngineOptions, PATTERN_HELP, PatternOptions, one_of};

/// The arguments of `run`.
#[derive(Args)]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pub(super) pattern: PathBuf,
    /// How many generations to advance, such as 1000, 1e9 or 2^40; 0 only converts
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    pub(super) generations: BigUint,
    /// Write to this file, in the format that its extension names; .gz compresses
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// The format to write [default: rle]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = one_of(Format::ALL.map(|format| (format.name(), format))))]
    pub(super) to: Option<Format>,
    /// Print the generation, population, bounds, rule and board as JSON, in place of the pattern
    #[arg(long)]
    pub(super) json: bool,
    /// Write the population and bounds over time to this CSV file
    #[arg(long, value_name = "FILE")]
    pub(super) series: Option<PathBuf>,
    /// The generations between rows of the series [default: 1, or more to keep to 100,000 rows]
    #[arg(long, value_name = "N", requires = "series", value_parser = parse_count)]
    pub(super) every: Option<BigUint>,
    /// Begin the series with the rows in this file, which a stopped run left
    #[arg(long, value_name = "FILE", requires = "every", conflicts_with = "checkpoint")]
    pub(super) earlier_rows: Option<PathBuf>,
    /// Keep the generation reached in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    pub(super) checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub(super) reading: PatternOptions,
    #[command(flatten)]
    pub(super) engine: EngineOptions,
}
