//! `lifescope run`: advances a pattern, and writes it or its figures.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail};
use clap::Args;
use lifescope_core::format::{self, Format};
use lifescope_core::{BigUint, Board, EngineError, Rect, Simulation, World, parse_count, save};
use serde_json::Value;

use crate::options::{EngineOptions, PATTERN_HELP, PatternOptions, one_of};
use crate::progress::{Progress, brief};
use crate::{interrupt, messages};

/// The arguments of `run`.
#[derive(Args)]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// How many generations to advance, such as 1000, 1e9 or 2^40; 0 only converts
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    generations: BigUint,
    /// Write to this file, in the format that its extension names; .gz compresses
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: rle]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = one_of(Format::ALL.map(|format| (format.name(), format))))]
    to: Option<Format>,
    /// Print the generation, population, bounds, rule and board as JSON, in place of the pattern
    #[arg(long)]
    json: bool,
    /// Write the population and bounds over time to this CSV file
    #[arg(long, value_name = "FILE")]
    series: Option<PathBuf>,
    /// The generations between rows of the series [default: 1, or more to keep to 100,000 rows]
    #[arg(long, value_name = "N", requires = "series", value_parser = parse_count)]
    every: Option<BigUint>,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// The most rows in a series, unless the user sets their spacing.
const SERIES_ROWS: u32 = 100_000;

/// Reads, advances and writes.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let output = arguments.output.as_deref().filter(|&path| path != "-");
    let format = choose_format(arguments.to, output)?;
    output.into_iter().chain(arguments.series.as_deref()).try_for_each(check_folder)?;
    let world = timed("read", || arguments.reading.load(&arguments.pattern, Board::INFINITE))?;
    let goal = world.generation() + &arguments.generations;
    let mut simulation = Simulation::new(world, arguments.engine.settings());
    let file = output.filter(|path| !save::is_stream(path));
    if file.is_some() || arguments.series.is_some() {
        interrupt::defer();
    }
    log::debug!("advancing to generation {}", brief(&goal));
    let outcome = timed("advanced", || advance(arguments, &mut simulation, &goal));
    let world = simulation.world();
    // The program is about to end, and the system frees a large engine faster than it would itself.
    std::mem::forget(simulation);
    if let Err(error) = outcome {
        if let Some(path) = file {
            let kept = keep_unfinished(&world, path, arguments.to, &goal);
            messages::note(kept.unwrap_or_else(|failure| format!("{failure:#}")));
        }
        return Err(error);
    }
    let written = timed("wrote", || write(&world, format, output, arguments.json));
    if written.is_err()
        && arguments.generations != BigUint::ZERO
        && let Some(Ok(kept)) = file.map(|path| keep_result(&world, path))
    {
        messages::note(kept);
    }
    written
}

/// Does one stage of the run, and logs the time that it took.
fn timed<T>(verb: &str, stage: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = stage();
    log::debug!("{verb} in {:.3?}", started.elapsed());
    result
}

/// Takes the format from `--to`, or else from the output's extension.
fn choose_format(named: Option<Format>, output: Option<&Path>) -> anyhow::Result<Format> {
    let extension = output.and_then(Path::extension).filter(|&extension| extension != "gz");
    match (named.or(output.and_then(Format::from_path)), extension) {
        (Some(format), _) => Ok(format),
        (None, None) => Ok(Format::Rle),
        (None, Some(extension)) => bail!(
            "{extension:?} is not the extension of a pattern format\n\
             help: use .{}, or name the format with --to",
            Format::ALL.map(Format::extension).join(", .")
        ),
    }
}

/// Refuses a path that plainly cannot be written, before any time is spent on the run.
pub(super) fn check_folder(path: &Path) -> anyhow::Result<()> {
    let folder = path.parent().filter(|&folder| folder != "");
    if path.is_dir() {
        bail!("cannot write {path:?}: it is a folder\nhelp: name a file inside it");
    }
    match folder.filter(|folder| !folder.is_dir()) {
        Some(folder) => {
            bail!("cannot write {path:?}: there is no folder {folder:?}\nhelp: make it first")
        }
        None => Ok(()),
    }
}

/// Advances to `goal`, writing the series if one is wanted. A series keeps its rows if the run stops.
fn advance(
    arguments: &Arguments,
    simulation: &mut Simulation,
    goal: &BigUint,
) -> anyhow::Result<()> {
    let (progress, first) = (Progress::start(), simulation.generation().clone());
    let count = &arguments.generations;
    let Some(path) = &arguments.series else {
        return Ok(progress.advance(simulation, count, [&first, goal])?);
    };
    let fitting = (count + SERIES_ROWS - 1_u8) / SERIES_ROWS;
    if arguments.every.is_none() && fitting > 1_u8.into() {
        messages::note(format!(
            "the series has a row every {} generations; --every sets that",
            brief(&fitting)
        ));
    }
    let every = arguments.every.clone().unwrap_or(fitting).max(1_u8.into());
    let mut outcome: Result<(), EngineError> = Ok(());
    let write_rows = |out: &mut dyn Write| {
        writeln!(out, "generation,population,x,y,width,height")?;
        write_row(&simulation.world(), out)?;
        while outcome.is_ok() && simulation.generation() < goal {
            let step = (goal - simulation.generation()).min(every.clone());
            outcome = progress.advance(simulation, &step, [&first, goal]);
            if outcome.is_ok() {
                write_row(&simulation.world(), out)?;
            }
        }
        io::Result::Ok(())
    };
    save::replace_file(path, write_rows).with_context(|| format!("cannot write {path:?}"))?;
    Ok(outcome?)
}

/// Writes one row of a series. An empty pattern has a size of 0 and no position.
fn write_row(world: &World, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{},{},", world.generation(), world.pattern().population())?;
    match world.pattern().bounds() {
        Some(Rect { x, y, width, height }) => writeln!(out, "{x},{y},{width},{height}"),
        None => writeln!(out, ",,0,0"),
    }
}

/// Writes the file if there is one, and the JSON or else the pattern to standard output.
fn write(world: &World, format: Format, output: Option<&Path>, json: bool) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match output {
        Some(path) => {
            save::save(world, path, format).with_context(|| format!("cannot write {path:?}"))?
        }
        None if json => {}
        None => format::write(world, format, &mut out)?,
    }
    if output.is_some() || !json {
        format.omission(world).iter().for_each(messages::note);
    }
    if json {
        writeln!(out, "{}", summary(world))?;
    }
    Ok(out.flush()?)
}

/// Returns the world's figures as a JSON object, with exact integers.
fn summary(world: &World) -> String {
    let bounds = world.pattern().bounds().map_or("null".into(), |Rect { x, y, width, height }| {
        format!(r#"{{"x":{x},"y":{y},"width":{width},"height":{height}}}"#)
    });
    format!(
        r#"{{"generation":{},"population":{},"bounds":{bounds},"rule":{},"board":{}}}"#,
        world.generation(),
        world.pattern().population(),
        Value::from(world.rule().to_string()),
        Value::from(world.board().to_string()),
    )
}

/// Saves a run that stopped short of `goal`, and says how to go on.
fn keep_unfinished(
    world: &World,
    output: &Path,
    to: Option<Format>,
    goal: &BigUint,
) -> anyhow::Result<String> {
    let kept = save_beside(world, output, &format!("unfinished-{}", brief(world.generation())))?;
    let to = to.map(|format| format!(" --to {}", format.name())).unwrap_or_default();
    let left = goal - world.generation();
    Ok(format!(
        "generation {} is saved as {kept:?}\nhelp: go on with: lifescope run {kept:?} -g {left} -o {output:?}{to}",
        world.generation()
    ))
}

/// Saves a finished run that could not be written as asked, and says where.
fn keep_result(world: &World, output: &Path) -> anyhow::Result<String> {
    let kept = save_beside(world, output, &format!("generation-{}", brief(world.generation())))?;
    Ok(format!("the result is saved as {kept:?} instead"))
}

/// Saves a world beside `output` with `label` in its name, in a format that keeps everything.
fn save_beside(world: &World, output: &Path, label: &str) -> anyhow::Result<PathBuf> {
    let stem = output.file_prefix().unwrap_or_default().to_string_lossy();
    let format = format::fullest(world);
    let path = output.with_file_name(format!("{stem}.{label}.{}", format.extension()));
    save::save(world, &path, format).with_context(|| format!("cannot write {path:?}"))?;
    Ok(path)
}
