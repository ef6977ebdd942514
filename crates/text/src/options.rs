//! The options that several commands share.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifescope_core::format::{self, Coordinates, Loaded, ReadOptions};
use lifescope_core::{Board, EngineChoice, Settings, World, parse_count, source};

use crate::process::{messages, remedies};

/// The help for a command's PATTERN.
pub const PATTERN_HELP: &str = "A file, - for standard input, a built-in name, RLE, an apgcode, \
                                random:WxH, soup:C1:SEED:INDEX or catagolue:C1:ID";

/// How a pattern is read.
#[derive(Args, Clone)]
#[command(next_help_heading = "Reading the pattern")]
pub struct PatternOptions {
    /// A rule such as B36/S23 or HighLife, in place of the pattern's own
    #[arg(long)]
    pub rule: Option<String>,
    /// infinite, classic, WxH, bordered:WxH, torus:WxH, klein:WxH, cross:WxH, sphere:N, or Golly's
    /// notation such as T30+5,20
    #[arg(long)]
    pub board: Option<String>,
    /// Put the pattern's top-left corner on this square, counted from 0
    #[arg(long, value_name = "X,Y", value_parser = parse_square, allow_hyphen_values = true)]
    pub at: Option<(i64, i64)>,
    /// What stands for a live cell in a typed grid, such as 0, + or []; every other square is dead
    #[arg(long, value_name = "TEXT", value_parser = parse_mark, allow_hyphen_values = true)]
    pub alive: Option<String>,
    /// How bare number pairs are read; those ending in -1 count from 1 [default: row-column]
    #[arg(long, value_name = "ORDER", ignore_case = true)]
    #[arg(value_parser = one_of(Coordinates::ALL.map(|order| (order.name(), order))))]
    pub coordinates: Option<Coordinates>,
    /// Another folder to look in for NAME.rule
    #[arg(long, value_name = "DIR")]
    pub rules: Vec<PathBuf>,
    /// The number of the board to take from a file of several, or its name in a zip
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,
    /// The seed for random cells [default: a fresh one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The fraction of random cells that are alive [default: 0.5]
    #[arg(long, value_parser = parse_density)]
    pub density: Option<f64>,
}

impl PatternOptions {
    /// Returns the options for the core, with the board to use if nothing names one.
    pub fn read_options(&self, default_board: Board) -> anyhow::Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.rule = self.rule.clone();
        options.board = self.board.as_deref().map(str::parse).transpose()?;
        options.default_board = default_board;
        options.at = self.at;
        options.alive = self.alive.clone();
        options.coordinates = self.coordinates;
        options.rule_folders = self.rules.clone();
        options.entry = self.entry.clone();
        options.seed = self.seed;
        options.density = self.density;
        Ok(options)
    }

    /// Opens a PATTERN argument for a command. If a typed 25×25 grid is not put on the classic
    /// board, a note says how to put it there.
    pub fn load(&self, pattern: &Path, default_board: Board) -> anyhow::Result<World> {
        let loaded = self.open(pattern, default_board)?;
        suggest_classic_board(&loaded);
        Ok(loaded.world)
    }

    /// Opens a PATTERN argument, and shows the notices about how it was read.
    pub fn open(&self, pattern: &Path, default_board: Board) -> anyhow::Result<Loaded> {
        let options = self.read_options(default_board)?;
        let loaded = if pattern == "-" {
            let bytes = source::read_stream(io::stdin().lock());
            let loaded = bytes.and_then(|bytes| format::read(&bytes, &options));
            loaded.map_err(|error| error.within("standard input"))?
        } else {
            source::load(pattern, &options)?
        };
        show_notices(&loaded);
        Ok(loaded)
    }
}

/// Shows the notices about how a pattern was read.
pub fn show_notices(loaded: &Loaded) {
    loaded.messages.iter().map(remedies::line).for_each(messages::note);
}

/// Says how to put a typed 25×25 grid on the classic board, if it is on the plane.
pub fn suggest_classic_board(loaded: &Loaded) {
    if loaded.on_classic_board.is_some() && loaded.world.board() == Board::INFINITE {
        messages::note(
            "this 25x25 grid is on the infinite plane; --board classic gives it the infertile \
             border that `print` and `check` use",
        );
    }
}

/// The engine, memory and threads for a simulation.
#[derive(Args)]
#[command(next_help_heading = "Running it")]
pub struct EngineOptions {
    /// The engine; all give the same cells
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(ENGINES))]
    engine: EngineChoice,
    /// The most memory to use, such as 512M or 4G [default: half of it]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

/// The engines by name.
const ENGINES: [(&str, EngineChoice); 5] = [
    ("auto", EngineChoice::Auto),
    ("dense", EngineChoice::Dense),
    ("hashlife", EngineChoice::HashLife),
    ("streamlife", EngineChoice::StreamLife),
    ("reference", EngineChoice::Reference),
];

impl EngineOptions {
    /// Returns the settings for the core.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.engine = self.engine;
        settings.memory = self.memory;
        settings.threads = self.threads.map(usize::from);
        settings
    }
}

/// Makes a parser for an option that takes one of some names, which the help then lists.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|choice| choice.0)).try_map(move |name| {
        let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&name));
        found.map(|choice| choice.1).ok_or("there is no such choice")
    })
}

/// Reads the mark for a live cell, which must not be blank.
fn parse_mark(text: &str) -> Result<String, &'static str> {
    let mark = Some(text.trim()).filter(|mark| !mark.is_empty());
    mark.map(String::from).ok_or("write what stands for a live cell, such as 0, + or []")
}

/// Reads two numbers with one of some signs between them.
pub fn parse_pair<T: std::str::FromStr>(text: &str, signs: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(signs)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

/// Reads `X,Y`.
fn parse_square(text: &str) -> Result<(i64, i64), &'static str> {
    parse_pair(text, &[',']).ok_or("write a column and a row, such as 3,10")
}

/// Reads a fraction, or a percentage with its sign.
pub fn parse_density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let fraction = number.parse().ok().map(|number: f64| number / whole);
    fraction
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("write a fraction from 0 to 1, such as 0.35")
}

/// Reads a size such as `512M`, `1.5G` or `2GiB`, in powers of 1024.
pub fn parse_memory(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit);
    let size = number.trim().parse::<f64>().ok().zip(power);
    let bytes = size.map(|(number, power)| (number * 1024_f64.powi(power as i32)) as usize);
    bytes.filter(|&bytes| bytes >= 1024).ok_or("write a size such as 512M or 4G")
}

/// Reads a number of seconds.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, such as 30")
}

/// Reads a count such as `1000`, `1e6` or `2^20` that fits in 64 bits.
pub fn parse_number(text: &str) -> anyhow::Result<u64> {
    u64::try_from(parse_count(text)?).map_err(|_| anyhow::anyhow!("it must be less than 2^64"))
}

/// Reads `WxH`.
pub fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    parse_pair(text.trim_matches(['(', ')']), &['x', 'X', '×', ','])
        .ok_or("write a width and a height, such as 16x5")
}
