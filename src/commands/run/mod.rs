//! `lifescope run`: advances a pattern, and writes it or its figures.

mod resumable;
mod series;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail};
use clap::Args;
use lifescope_core::format::{self, Format};
use lifescope_core::{BigUint, Board, Rect, Simulation, World, parse_count, save};
use serde_json::Value;

use super::files;
use crate::exit::{INTERRUPTED, Quietly};
use crate::options::{EngineOptions, PATTERN_HELP, PatternOptions, one_of};
use crate::progress::{Progress, brief};
use crate::{interrupt, messages};
use resumable::Resumable;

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
    /// Keep the generation reached in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    reading: PatternOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Reads, advances and writes.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let output = arguments.output.as_deref().filter(|&path| path != "-");
    let format = choose_format(arguments.to, output)?;
    let checkpoint = arguments.checkpoint.as_deref();
    let records: Vec<&Path> = arguments.series.as_deref().into_iter().chain(checkpoint).collect();
    files::check_outputs(&[&records, output.as_slice()].concat())?;
    let mut resumable = checkpoint.map(|path| Resumable::open(arguments, path)).transpose()?;
    let (world, goal) = match &mut resumable {
        Some(resumable) => (resumable.world(), resumable.goal.clone()),
        None => {
            let read = || arguments.reading.load(&arguments.pattern, Board::INFINITE);
            let world = timed("read", read)?;
            let goal = world.generation() + &arguments.generations;
            (world, goal)
        }
    };
    let mut simulation = Simulation::new(world, arguments.engine.settings());
    let file = output.filter(|path| !save::is_stream(path));
    if file.is_some() || !records.is_empty() {
        interrupt::defer();
    }
    log::debug!("advancing to generation {}", brief(&goal));
    let outcome = timed("advanced", || match &mut resumable {
        Some(resumable) => resumable.advance(&mut simulation),
        None => advance(arguments, &mut simulation, &goal),
    });
    let world = simulation.world();
    // The program is about to end, and the system frees a large engine faster than it would itself.
    std::mem::forget(simulation);
    if let Err(error) = outcome {
        if let Some(path) = file {
            let kept = keep_unfinished(&world, path, arguments.to, &goal);
            messages::note(kept.unwrap_or_else(|failure| crate::remedies::describe(&failure)));
        }
        return Err(error);
    }
    if file.is_none() {
        interrupt::stop_deferring();
    }
    // Finishing the file is how a run keeps its work, but a conversion has none to keep.
    let is_stopped = || interrupt::was_pressed() && arguments.generations == BigUint::ZERO;
    let written = timed("wrote", || write(&world, format, output, arguments.json, &is_stopped));
    if written.is_err() && is_stopped() {
        return Err(Quietly(INTERRUPTED).into());
    }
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

/// Advances to `goal` with no checkpoint, writing the series if one is wanted.
fn advance(
    arguments: &Arguments,
    simulation: &mut Simulation,
    goal: &BigUint,
) -> anyhow::Result<()> {
    let (count, first) = (&arguments.generations, simulation.generation().clone());
    let Some(path) = &arguments.series else {
        return Ok(Progress::start().advance(simulation, count, [&first, goal])?);
    };
    series::advance(simulation, goal, &series::spacing(count, arguments.every.as_ref()), path)
}

/// Writes the file if there is one, and the JSON or else the pattern to standard output.
fn write(
    world: &World,
    format: Format,
    output: Option<&Path>,
    json: bool,
    is_stopped: &dyn Fn() -> bool,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match output {
        Some(path) => save::save_unless(world, path, format, is_stopped)
            .with_context(|| format!("cannot write {path:?}"))?,
        None if json => {}
        None => format::write(world, format, &mut out)?,
    }
    if output.is_some() || !json {
        format.omission(world).iter().map(crate::remedies::line).for_each(messages::note);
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
