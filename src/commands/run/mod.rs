//! `lifescope run`: advances a pattern, and writes it or its figures.

mod arguments;
mod rescue;
mod resumable;
mod series;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, bail};
use lifescope_core::format::{self, Format};
use lifescope_core::{BigUint, Board, Limits, Rect, Simulation, World, save};
use lifescope_text::process::exit::{self, Quietly};
use lifescope_text::process::messages;
use serde_json::Value;

use super::files;
use crate::process::progress::{self, brief};
use crate::process::signals;
pub use arguments::Arguments;
pub(super) use rescue::save_beside;
use resumable::Resumable;
use series::Series;

/// Reads, advances and writes.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let output = arguments.output.as_deref().filter(|&path| path != "-");
    let format = choose_format(arguments.to, output)?;
    let checkpoint = arguments.checkpoint.as_deref();
    let records: Vec<&Path> = arguments.series.as_deref().into_iter().chain(checkpoint).collect();
    files::check_outputs(&[&records, output.as_slice()].concat())?;
    files::check_is_not_input(arguments.series.as_deref(), [Path::new(&arguments.pattern)])?;
    let mut resumable = checkpoint.map(|path| Resumable::open(arguments, path)).transpose()?;
    let (world, goal) = match &mut resumable {
        Some(resumable) => (resumable.take_world(), resumable.goal.clone()),
        None => {
            let read = || arguments.reading.load(&arguments.pattern, Board::INFINITE);
            let world = timed("read", read)?;
            let goal = world.generation() + &arguments.generations;
            (world, goal)
        }
    };
    if arguments.generations != BigUint::ZERO && (output.is_some() || !arguments.json) {
        save::check_format(&world, format)?;
    }
    let mut series = match resumable {
        Some(_) => None,
        None => Series::new(arguments, world.generation())?,
    };
    let mut simulation = Simulation::new(world, arguments.engine.settings());
    let file = output.filter(|path| !save::is_stream(path));
    signals::defer();
    log::debug!("advancing to generation {}", brief(&goal));
    let outcome = timed("advanced", || match &mut resumable {
        Some(resumable) => resumable.advance(&mut simulation),
        None => advance(&mut simulation, &goal, series.as_mut(), file.is_some()),
    });
    let world = simulation.world();
    // Writing a file may need the engine's memory. Otherwise the program is about to end, and the
    // system frees a large engine faster than it would itself.
    if file.is_some() {
        drop(simulation)
    } else {
        std::mem::forget(simulation)
    }
    if let Err(error) = outcome {
        if let Some(path) = file {
            // The rows of a run with a checkpoint are in that, so only the same command has them.
            let options = (resumable.is_none() || arguments.series.is_none()).then(|| {
                let to = arguments.to.map(|format| format!(" --to {}", format.name()));
                to.into_iter().chain(series.as_ref().map(Series::options_to_go_on)).collect()
            });
            let kept = rescue::save_unfinished(&world, path, &goal, options);
            messages::note(
                kept.unwrap_or_else(|failure| {
                    lifescope_text::process::remedies::describe(&failure)
                }),
            );
        }
        return Err(error);
    }
    if file.is_none() {
        signals::stop_deferring();
    }
    // A signal may cancel a conversion, but a run's result is always written to the end.
    let limits = Limits::default()
        .stop_when(|| signals::was_received() && arguments.generations == BigUint::ZERO);
    let written = timed("wrote", || write_pattern(&world, format, output, arguments.json, &limits));
    if written.is_err() && limits.should_stop() {
        return Err(Quietly(signals::exit_code()).into());
    }
    if written.is_err()
        && arguments.generations != BigUint::ZERO
        && let Some(Ok(kept)) = file.map(|path| rescue::save_finished(&world, path))
    {
        messages::note(kept);
    }
    written?;
    if arguments.json {
        writeln!(io::stdout(), "{}", summary(&world))?;
    }
    Ok(())
}

/// Does one stage of the run, and logs the time that it took.
fn timed<T>(verb: &str, stage: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = stage();
    log::debug!("{verb} in {:.3?}", started.elapsed());
    result
}

/// Takes the format from `--to`, or else from the output's extension.
pub(super) fn choose_format(
    named: Option<Format>,
    output: Option<&Path>,
) -> anyhow::Result<Format> {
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

/// Advances to `goal` with no checkpoint, writing the series if one is wanted. `has_file` says
/// whether the result goes to a file, which is worth finishing even if nobody reads the series.
fn advance(
    simulation: &mut Simulation,
    goal: &BigUint,
    series: Option<&mut Series>,
    has_file: bool,
) -> anyhow::Result<()> {
    match series.map(|series| series.advance(simulation, goal)) {
        Some(Err(error)) if has_file && exit::is_closed_pipe(&error) => {}
        Some(outcome) => return outcome,
        None => {}
    }
    Ok(progress::advance(simulation, goal)?)
}

/// Writes the pattern to its file, or else to standard output unless `json` takes its place.
pub(super) fn write_pattern(
    world: &World,
    format: Format,
    output: Option<&Path>,
    json: bool,
    limits: &Limits,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match output {
        Some(path) => {
            save::replace_file_within(path, limits, |out| save::write_as(world, path, format, out))
                .with_context(|| messages::cannot_write(path))?
        }
        None if json => {}
        None => format::write(world, format, &mut out)?,
    }
    if output.is_some() || !json {
        format
            .omission(world)
            .iter()
            .map(lifescope_text::process::remedies::line)
            .for_each(messages::note);
    }
    Ok(out.flush()?)
}

/// Returns the world's figures as a JSON object, with exact integers.
pub(super) fn summary(world: &World) -> String {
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
