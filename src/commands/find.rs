//! `lifescope find`: finds a spaceship, an oscillator, a still life, a parent or a synthesis.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use clap::{Args, Subcommand, ValueEnum, value_parser};
use lifescope_core::format::{self, Format};
use lifescope_core::{Board, Settings, source};
use lifescope_find::{Answer, Goal, MOST_GLIDERS, Query, Verdict};
use lifescope_text::options::{
    PATTERN_HELP, PatternOptions, parse_memory, parse_pair, parse_seconds, parse_size,
};
use lifescope_text::process::exit::Quietly;
use lifescope_text::process::messages;

use crate::process::signals;
use crate::process::spinner::Spinner;

/// The arguments of `find`.
#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    kind: Kind,
    /// List every one, each once whatever its position, phase or orientation
    #[arg(long, global = true)]
    all: bool,
    /// Allow only those that have a phase of at most this many cells
    #[arg(long, value_name = "N", global = true)]
    max_cells: Option<u32>,
    /// Ask for a mirror line down the middle of the box
    #[arg(long, global = true)]
    symmetry: Option<Symmetry>,
    /// Stop after this long, with what has been found [default: 120 for a synthesis, and else none]
    #[arg(long, value_name = "SECONDS", global = true, value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The most threads to use [default: one for each core]
    // An option that is global here reaches the window's options too, and must not be taken for
    // theirs.
    #[arg(id = "find_threads", long = "threads", value_name = "N", global = true, value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Print the verdict and the patterns as JSON
    #[arg(long, global = true)]
    json: bool,
}

/// A symmetry that can be asked for.
#[derive(Clone, Copy, ValueEnum)]
enum Symmetry {
    LeftRight,
}

/// What to find.
#[derive(Subcommand)]
enum Kind {
    /// Find a spaceship
    Spaceship {
        /// How far it moves to the right and down in one period
        #[arg(long, value_name = "DX,DY", value_parser = parse_shift, allow_hyphen_values = true)]
        shift: (i32, i32),
        /// Its exact period
        #[arg(long, value_name = "P")]
        period: u32,
        /// A box that holds every generation of one period; a diagonal or oblique ship needs one
        #[arg(long = "box", value_name = "WxH", value_parser = parse_size)]
        size: Option<(u32, u32)>,
        /// Search every length, for an orthogonal ship at most this wide [default: ever wider]
        #[arg(long, value_name = "W", conflicts_with = "size")]
        width: Option<u32>,
        /// Keep the search for an orthogonal ship in this file, and go on from it if it is there
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
        /// The most memory to use, such as 512M or 4G [default: half of it]
        #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
        memory: Option<usize>,
        #[command(flatten)]
        rule: RuleOption,
    },
    /// Find an oscillator
    Oscillator {
        /// Its exact period
        #[arg(long, value_name = "P")]
        period: u32,
        /// A box that holds every generation of one period
        #[arg(long = "box", value_name = "WxH", value_parser = parse_size)]
        size: (u32, u32),
        #[command(flatten)]
        rule: RuleOption,
    },
    /// Find a strict still life
    StillLife {
        /// How many cells it has
        #[arg(long, value_name = "N")]
        cells: u32,
        #[command(flatten)]
        rule: RuleOption,
    },
    /// Find what becomes a pattern in one generation
    Parent {
        #[arg(help = PATTERN_HELP)]
        pattern: PathBuf,
        /// How far outside the pattern's bounding box the parent may reach
        #[arg(long, value_name = "M", default_value = "2")]
        margin: u32,
        #[command(flatten)]
        reading: PatternOptions,
    },
    /// Find the fewest gliders whose collision leaves exactly a pattern
    Synthesis {
        #[arg(help = PATTERN_HELP)]
        pattern: PathBuf,
        /// The most gliders to try
        #[arg(long, value_name = "N", default_value_t = MOST_GLIDERS)]
        gliders: u32,
        #[command(flatten)]
        reading: PatternOptions,
    },
}

/// The rule to search.
#[derive(Args)]
struct RuleOption {
    /// A Life-like or isotropic rule, such as B36/S23 or B2-a/S12
    #[arg(long, default_value = "B3/S23")]
    rule: String,
}

/// Reads `DX,DY`.
fn parse_shift(text: &str) -> Result<(i32, i32), &'static str> {
    parse_pair(text.trim_matches(['(', ')']), &[','])
        .ok_or("write the cells to the right and down, such as 0,1")
}

/// Searches, and prints what was found. After a signal, it prints what was found so far.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let query = query(arguments)?;
    let mut settings = Settings::default();
    settings.threads = arguments.threads.map(usize::from);
    let mut checkpoint = None;
    if let Kind::Spaceship { memory, checkpoint: path, .. } = &arguments.kind {
        settings.memory = *memory;
        checkpoint = path.as_deref();
    }
    signals::defer();
    let mut spinner = Spinner::start();
    let limits = signals::limits(settings)
        .with_time_limit(arguments.time_limit.unwrap_or(query.usual_time_limit()));
    let limits = limits.on_progress(move |progress| spinner.show(progress));
    let answer = match checkpoint {
        #[cfg(feature = "solvers")]
        Some(path) => super::find_resumable::find(&query, path, limits)?,
        _ => query.find(&{ limits })?,
    };
    if arguments.json {
        writeln!(io::stdout(), "{}", answer.to_json())?
    } else {
        print(&answer)?
    }
    if answer.verdict == Verdict::Stopped && signals::was_received() {
        Err(Quietly(signals::exit_code()).into())
    } else {
        Ok(())
    }
}

/// Makes the query.
fn query(arguments: &Arguments) -> anyhow::Result<Query> {
    let (goal, rule) = match &arguments.kind {
        Kind::Spaceship { shift: (0, 0), .. } => {
            bail!("a spaceship must move\nhelp: give another shift, or find an oscillator")
        }
        Kind::Spaceship { period, shift, size: Some(size), rule, .. } => {
            (Goal::spaceship(*period, *shift, *size), &*rule.rule)
        }
        Kind::Spaceship { period, shift, width, rule, .. } => {
            (Goal::long_spaceship(*period, *shift, *width), &*rule.rule)
        }
        Kind::Oscillator { period, size, rule } => (Goal::oscillator(*period, *size), &*rule.rule),
        Kind::StillLife { cells, rule } => (Goal::StillLife(*cells), &*rule.rule),
        Kind::Parent { pattern, margin, reading } => {
            (Goal::parent(&reading.load(pattern, Board::INFINITE)?, *margin), "")
        }
        Kind::Synthesis { pattern, gliders, reading } => {
            (Goal::synthesis(&reading.load(pattern, Board::INFINITE)?, *gliders), "")
        }
    };
    let mut query = Query::new(goal);
    let board;
    (query.rule, board) = source::find_rule(rule, &[])?;
    if let Some(board) = board.filter(|&board| board != Board::INFINITE) {
        bail!("only a parent can be found on {board}\nhelp: leave the board out of --rule");
    }
    query.all = arguments.all;
    query.max_cells = arguments.max_cells;
    query.is_mirrored = arguments.symmetry.is_some();
    Ok(query)
}

/// Prints the patterns as RLE, with the sentence as a note. With no pattern, the sentence is the
/// result.
fn print(answer: &Answer) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    if answer.patterns.is_empty() {
        writeln!(out, "{}", answer.sentence)?;
    } else {
        messages::note(&answer.sentence);
    }
    if let Some(partial) = &answer.partial {
        messages::note(format!(
            "its best partial result was\n{}",
            format::to_text(partial, Format::Rle)?.trim_end()
        ));
    }
    for (index, world) in answer.patterns.iter().enumerate() {
        write!(
            out,
            "{}{}",
            if index > 0 { "\n" } else { "" },
            format::to_text(world, Format::Rle)?
        )?;
    }
    Ok(())
}
