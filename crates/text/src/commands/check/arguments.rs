//! What `check` is asked to do.

use std::path::{Path, PathBuf};

use clap::{Arg, Args};
use lifescope_core::check::{self, Checker};
use lifescope_core::{Board, World, parse_count, source};

use crate::options::{EngineOptions, PatternOptions};

/// The options that `check` takes as other commands do, but that a teacher has no use for.
const UNLISTED: [&str; 8] =
    ["at", "coordinates", "rules", "seed", "density", "engine", "memory", "threads"];

/// The arguments of `check`.
#[derive(Args)]
#[command(mut_args = for_teachers)]
pub struct Arguments {
    /// The starting board, or a folder of starting boards
    pub(super) start: PathBuf,
    /// Files of what programs printed (- for standard input), or a folder with a folder for each
    /// pupil
    #[arg(value_name = "ANSWER", required = true)]
    pub(super) answers: Vec<PathBuf>,
    /// The generation that each answer must reach; it may show only that one
    #[arg(short, long, value_name = "N", value_parser = parse_generation)]
    pub(super) generations: Option<u64>,
    /// The number that answers must give the starting board [default: 0 or 1]
    #[arg(long, value_name = "N", value_parser = parse_generation)]
    pub(super) first_generation: Option<u64>,
    /// Write a class's marks to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Write a file of feedback for each pupil of a class in this folder
    #[arg(long, value_name = "DIR")]
    pub(super) feedback: Option<PathBuf>,
    /// Print the verdicts as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) reading: PatternOptions,
    #[command(flatten)]
    pub(super) engine: EngineOptions,
}

/// Lists a shared option with the others, or leaves it out of the help if a teacher has no use for
/// it.
fn for_teachers(option: Arg) -> Arg {
    let is_unlisted = UNLISTED.contains(&option.get_id().as_str());
    option.hide(is_unlisted).help_heading(None)
}

/// Reads a generation such as `10` or `1e3`.
fn parse_generation(text: &str) -> anyhow::Result<u64> {
    u64::try_from(parse_count(text)?).map_err(|_| anyhow::anyhow!("it must be less than 2^64"))
}

/// Prepares to check answers to a starting board.
pub(super) fn checker(start: &Path, arguments: &Arguments) -> anyhow::Result<Checker> {
    let mut options = check::Options::default();
    options.generations = arguments.generations;
    options.first_generation = arguments.first_generation;
    options.alive = arguments.reading.alive.clone();
    options.settings = arguments.engine.settings();
    Ok(Checker::new(&load_start(start, &arguments.reading)?, &options)?)
}

/// Opens a starting board. If it has no square with the mark given by `--alive`, that mark is meant
/// only for the answers.
fn load_start(start: &Path, reading: &PatternOptions) -> anyhow::Result<World> {
    let mut reading = reading.clone();
    if reading.alive.is_some() && start.is_file() {
        let loaded = source::load(start, &reading.read_options(Board::CLASSIC)?);
        reading.alive.take_if(|_| loaded.is_ok_and(|loaded| loaded.world.pattern().is_empty()));
    }
    reading.load(start, Board::CLASSIC)
}
