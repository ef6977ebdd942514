//! `lifescope render`: draws a PNG or an SVG of one generation or several, or an animated GIF.

use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::{Args, value_parser};
use lifescope_core::picture::{self, Handout, Kind, Style, Theme};
use lifescope_core::{
    BigInt, BigUint, Board, Limits, Rect, Simulation, parse_count, quoted_path, save,
};
use lifescope_text::options::{EngineOptions, PATTERN_HELP, PatternOptions};
use lifescope_text::process::messages;

use crate::process::progress;
use crate::process::signals;

/// The arguments of `render`.
#[derive(Args)]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// The picture to write: .png, .svg, or .gif for an animation
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many generations to advance before drawing, or before the first frame
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    generations: BigUint,
    /// light, dark or colour-blind
    #[arg(long, default_value = "light")]
    theme: Theme,
    /// Leave out the lines between cells
    #[arg(long)]
    no_grid: bool,
    /// A cell's side [default: what fits --size, up to 32]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..))]
    cell_size: Option<u32>,
    /// The longest side; a larger pattern is zoomed out
    #[arg(long, value_name = "PIXELS", default_value = "1000", conflicts_with = "cell_size")]
    #[arg(value_parser = value_parser!(u32).range(16..))]
    size: u32,
    /// The cells to show [default: the board, or the pattern on the infinite plane]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<Rect>,
    /// Show just the pattern, even on a bounded board
    #[arg(long, conflicts_with = "region")]
    crop: bool,
    /// A GIF's frames [default: one period, or 100 if it does not repeat]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// The generations from one frame or panel to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_step)]
    step: Option<u64>,
    /// The frames in a second [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=50))]
    fps: Option<u32>,
    /// Draw a handout: this many generations side by side, with captions [default: 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100), conflicts_with_all = ["frames", "fps"])]
    #[arg(num_args = 0..=1, default_missing_value = "4")]
    handout: Option<u32>,
    /// Leave a handout blank after its first board, for pupils to fill in
    #[arg(long, requires = "handout", conflicts_with = "no_grid")]
    worksheet: bool,
    /// A handout's generations in each row [default: up to 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), requires = "handout")]
    columns: Option<u32>,
    /// Number a handout's rows and columns
    #[arg(long, requires = "handout")]
    numbers: bool,
    /// Show each cell's live neighbours on a handout
    #[arg(long, requires = "handout")]
    counts: bool,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Arguments {
    /// Returns the style for the core.
    fn style(&self) -> Style {
        let mut style = Style::default();
        style.theme = self.theme;
        style.grid = !self.no_grid;
        style.cell_size = self.cell_size;
        style.size = self.size;
        style.region = self.region.clone();
        style.crop = self.crop;
        style.frames = self.frames;
        style.step = self.step.unwrap_or(style.step);
        style.rate = self.fps.unwrap_or(style.rate);
        style
    }

    /// Returns the handout, if one was asked for.
    fn handout(&self) -> Option<Handout> {
        let mut handout = Handout::new(self.handout?);
        handout.columns = self.columns;
        handout.numbers = self.numbers;
        handout.counts = self.counts;
        handout.is_worksheet = self.worksheet;
        Some(handout)
    }
}

/// Reads, advances and draws.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { output, generations, frames, step, fps, .. } = arguments;
    let Some(kind) = Kind::of_path(output) else {
        bail!(
            "{} does not name a kind of picture\nhelp: end it in .png, .svg or .gif",
            quoted_path(output)
        );
    };
    let handout = arguments.handout();
    if kind == Kind::Gif && handout.is_some() {
        bail!("a handout is not an animation\nhelp: end the file's name in .png or .svg");
    }
    if kind != Kind::Gif
        && handout.is_none()
        && (frames.is_some() || step.is_some() || fps.is_some())
    {
        bail!("--frames, --step and --fps are for an animation\nhelp: end the file's name in .gif");
    }
    super::files::check_output(output)?;
    let world = arguments.reading.load(&arguments.pattern, Board::INFINITE)?;
    let style = arguments.style();
    picture::check_size(&world, kind, &style)?;
    let goal = world.generation() + generations;
    let limits = Limits::new(arguments.engine.settings());
    let mut simulation = Simulation::new(world, limits.settings);
    signals::defer();
    progress::advance(&mut simulation, &goal)?;
    signals::stop_deferring();
    let world = simulation.world();
    drop(simulation);
    let picture = match handout {
        Some(handout) => handout.draw(&world, kind, &style, &limits)?,
        None => picture::draw(&world, kind, &style, &limits)?,
    };
    save::replace_file(output, |file| file.write_all(&picture.bytes))
        .with_context(|| messages::cannot_write(output))?;
    log::debug!("drew {picture}");
    Ok(())
}

/// Reads `X,Y,W,H`, or `X,Y,WxH`.
fn parse_region(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<BigInt>> =
        text.split([',', 'x']).map(|part| part.trim().parse().ok()).collect();
    match numbers.and_then(|numbers| <[BigInt; 4]>::try_from(numbers).ok()) {
        Some([x, y, width, height]) if width > BigInt::ZERO && height > BigInt::ZERO => {
            Ok(Rect { x, y, width, height })
        }
        _ => Err(
            "write the left column, the top row, the width and the height, such as -20,-10,40,20",
        ),
    }
}

/// Reads a count of generations from 1 to 10^18.
fn parse_step(text: &str) -> Result<u64, &'static str> {
    let count = parse_count(text).ok().and_then(|count| u64::try_from(count).ok());
    count.filter(|count| (1..=10_u64.pow(18)).contains(count)).ok_or("write a count from 1 to 1e18")
}
