//! A run that writes checkpoints, and resumes from them.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use anyhow::{Context, bail};
use lifescope_core::checkpoint::Checkpoint;
use lifescope_core::{
    BigUint, Board, EngineError, Progress, Simulation, World, quoted_path, random, save, source,
};
use lifescope_text::process::exit;
use lifescope_text::process::messages;

use super::arguments::Arguments;
use super::series::{self, Rows};
use crate::commands::checkpoint::CheckpointFile;
use crate::commands::files;
use crate::process::progress::{Bar, brief};
use crate::process::signals;

/// A run, and its checkpoint file.
pub struct Resumable<'a> {
    file: CheckpointFile,
    checkpoint: Checkpoint,
    /// The generation at which the job started, however often it has been resumed.
    first: BigUint,
    pub goal: BigUint,
    /// The series' file, and the generations between its rows.
    series: Option<(&'a Path, BigUint)>,
    /// The series so far, which is empty if there is none.
    rows: Rows,
}

impl<'a> Resumable<'a> {
    /// Reads the pattern, and resumes from the checkpoint at `path` if there is one.
    pub fn open(arguments: &'a Arguments, path: &Path) -> anyhow::Result<Self> {
        let file = CheckpointFile::open(path)?;
        let earlier = file.exists().then(|| read(path)).transpose()?;
        let seed = drawn_seed(arguments, earlier.as_ref().map(|earlier| &earlier.0));
        let mut reading = arguments.reading.clone();
        reading.seed = reading.seed.or(seed);
        let start = reading.load(&arguments.pattern, Board::INFINITE)?;
        let count = &arguments.generations;
        let series = arguments.series.as_deref();
        let series = series.map(|path| (path, series::spacing(count, arguments.every.as_ref())));
        let first = start.generation().clone();
        let goal = start.generation() + count;
        let mut checkpoint =
            Checkpoint::new(start, count, series.as_ref().map(|series| &series.1))?;
        checkpoint.seed = seed;
        let mut rows = Rows::beside(path).with_context(|| messages::cannot_write(path))?;
        if series.is_some() {
            rows.writer().write_all(series::HEADING.as_bytes())?;
            let start = &mut Simulation::new(checkpoint.world.clone(), Default::default());
            series::write_row(start, rows.writer())?;
        }
        let mut run = Self { file, checkpoint, first, goal, series, rows };
        if let Some((earlier, rows)) = earlier {
            run.resume_from(earlier, rows, arguments)?;
        }
        Ok(run)
    }

    /// Resumes from an earlier checkpoint and its rows, unless it belongs to another run.
    fn resume_from(
        &mut self,
        earlier: Checkpoint,
        rows: Rows,
        arguments: &Arguments,
    ) -> anyhow::Result<()> {
        let path = &self.file.path;
        let reached = earlier.world.generation();
        if let Some(difference) = earlier.difference(&self.checkpoint) {
            // A finished job that wrote over its input finds its own result there.
            let output = arguments.output.as_deref();
            let is_in_place =
                output.is_some_and(|output| files::are_one(output, &arguments.pattern));
            if !(is_in_place && earlier.led_to(&self.checkpoint)) {
                bail!(
                    "{} is the checkpoint of a run with {difference}\n\
                     help: repeat that run's command, or name another file",
                    quoted_path(path)
                );
            }
            self.goal = reached.clone();
        }
        if earlier.must_restart && earlier.difference(&self.checkpoint).is_none() {
            messages::note(format!(
                "starting again: {} is from a Lifescope that ran range rules with B0 wrongly",
                quoted_path(path)
            ));
            return Ok(());
        }
        if !(&self.first..=&self.goal).contains(&reached) {
            bail!(
                "{} holds a generation outside its run\nhelp: remove it to start again",
                quoted_path(path)
            );
        }
        messages::note(match *reached == self.goal {
            true => format!("{} already holds the result", quoted_path(path)),
            false => format!("going on from generation {}", brief(reached)),
        });
        let notes = self.checkpoint.world.notes().clone();
        self.checkpoint = earlier;
        self.rows = rows;
        self.checkpoint.world = self.take_world().with_notes(notes);
        Ok(())
    }

    /// Moves out the generation to start from, so that its cells are not held twice.
    pub fn take_world(&mut self) -> World {
        std::mem::take(&mut self.checkpoint.world)
    }

    /// Advances to the goal. It writes checkpoints on the way, and one more however the run ends.
    pub fn advance(&mut self, simulation: &mut Simulation) -> anyhow::Result<()> {
        let bar = Bar::start();
        let mut seen = Progress::Generation(simulation.generation().clone());
        self.write_checkpoint(simulation)?;
        while *simulation.generation() < self.goal {
            let outcome = self.advance_until_due(simulation, &bar, &mut seen);
            match outcome.with_context(|| messages::cannot_write(&self.file.path))? {
                Ok(()) => {}
                Err(EngineError::Stopped { .. }) if !signals::was_received() => {
                    self.write_checkpoint(simulation)?
                }
                Err(error) => {
                    drop(bar);
                    self.write_checkpoint(simulation)?;
                    messages::note(format!(
                        "the same command goes on from {}",
                        quoted_path(&self.file.path)
                    ));
                    return Err(error.into());
                }
            }
        }
        self.write_checkpoint(simulation)?;
        let Some((path, _)) = self.series else { return Ok(()) };
        let written = save::replace_file(path, |out| self.rows.copy_to(out));
        match written.with_context(|| messages::cannot_write(path)) {
            Err(error) if exit::is_closed_pipe(&error) => Ok(()),
            outcome => outcome,
        }
    }

    /// Advances to the goal, or until a checkpoint is due. It stops for that only between two of the
    /// engine's steps, so that no work is lost. `seen` is the progress at the last check. The inner
    /// result is that of the run.
    fn advance_until_due(
        &mut self,
        simulation: &mut Simulation,
        bar: &Bar,
        seen: &mut Progress,
    ) -> io::Result<Result<(), EngineError>> {
        let Self { file, first, goal, series, rows, .. } = self;
        let limits = bar.limits_for_run(simulation, [first, goal]);
        let is_due = Cell::new(false);
        let limits = limits.part().stop_when(|| is_due.get()).on_progress(|progress| {
            let has_advanced = std::mem::replace(seen, progress.clone()) != *progress;
            is_due.set(has_advanced && file.is_due());
        });
        match series {
            Some((_, every)) => {
                series::advance_by_rows(simulation, goal, (first, every), &limits, rows.writer())
            }
            None => Ok(simulation.advance_within(&(&*goal - simulation.generation()), &limits)),
        }
    }

    /// Writes the checkpoint.
    fn write_checkpoint(&mut self, simulation: &Simulation) -> anyhow::Result<()> {
        self.file.write(|out| {
            self.checkpoint.world = simulation.world();
            let written = self.rows.read(|rows| self.checkpoint.write(rows, out));
            self.checkpoint.world = World::default();
            written?
        })
    }
}

/// Reads a checkpoint, and the rows in it.
fn read(path: &Path) -> anyhow::Result<(Checkpoint, Rows)> {
    let mut rows = Rows::beside(path).with_context(|| messages::cannot_write(path))?;
    let checkpoint = File::open(path)
        .and_then(|file| Checkpoint::read(BufReader::new(file), rows.writer()))
        .with_context(|| messages::cannot_read(path))?;
    Ok((checkpoint.map_err(|error| error.within(&path.to_string_lossy()))?, rows))
}

/// Returns the seed for a random start that was given none: the checkpoint's, or else a fresh one.
fn drawn_seed(arguments: &Arguments, earlier: Option<&Checkpoint>) -> Option<u64> {
    if arguments.reading.seed.is_some() || !source::is_random(&arguments.pattern) {
        return None;
    }
    let seed = earlier.and_then(|earlier| earlier.seed).unwrap_or_else(random::fresh_seed);
    messages::note(format!("the seed is {seed}; --seed {seed} gives these cells again"));
    Some(seed)
}
