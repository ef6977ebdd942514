//! Does the work that a job describes.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use lifescope_core::{BigUint, Settings, Simulation, World, analysis};

use super::identify::{Identification, identify};
use super::job::{Advanced, Job, Output};
use crate::problem::{Problem, word_remark};
use crate::storage::autosave;
use crate::storage::source::Source;
use crate::view::preview::Preview;

/// The least time between two reports of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Runs jobs. Its only state is a cache, so any worker gives the same reply to a job.
#[derive(Default)]
pub(super) struct Worker {
    /// The world that the last `Advance` reached, and the simulation that computed it. Going on
    /// with the same simulation reuses all that its engine has cached.
    last_advance: Mutex<Option<(World, Simulation)>>,
}

/// What a job can ask of the code that runs it.
pub(super) struct JobContext<'a> {
    /// Says whether the job should stop.
    pub(super) is_cancelled: &'a dyn Fn() -> bool,
    /// Takes the generation reached. It is `None` for a job on the drawing thread, where nobody
    /// could read a report, and where there may be no clock.
    pub(super) report_progress: Option<&'a dyn Fn(BigUint)>,
}

impl Worker {
    /// Does a job.
    pub(super) fn perform(&self, job: Job, context: &JobContext<'_>) -> Result<Output, Problem> {
        let is_cancelled = context.is_cancelled;
        Ok(match job {
            Job::Advance { start, goal, most_reports, settings } => {
                Output::Advanced(self.advance(start, &goal, most_reports, settings, context))
            }
            Job::FreeSimulation => {
                self.replace_last_advance(None);
                Output::Done
            }
            Job::Identify { world, settings } => {
                Output::Identified(Identification::of(&world, settings, is_cancelled)?.into())
            }
            Job::PredictFate { world, generations, settings } => {
                Output::Fate(identify(&world, generations, settings, is_cancelled)?.into())
            }
            Job::NameObject { world, square: [x, y] } => Output::ObjectName(
                analysis::object_at(&world, x, y)
                    .and_then(|object| object.name.map(String::from).or(object.apgcode)),
            ),
            Job::Fill { area, fill } => Output::Filled { cells: fill.cells_in(&area)?, area },
            Job::Open { source, rule_folders } => {
                let loaded = source.load(&rule_folders)?;
                let file = if let Source::File(path) = source { Some(path) } else { None };
                Output::Opened {
                    world: loaded.world,
                    notices: loaded.messages.iter().map(word_remark).collect(),
                    file,
                }
            }
            Job::Paste { source, rule_folders } => {
                let loaded = source.load(&rule_folders)?;
                Output::Pasted {
                    world: loaded.world,
                    notices: loaded.messages.iter().map(word_remark).collect(),
                }
            }
            Job::Preview { source, rule_folders, side, theme } => {
                Output::Preview(Preview::new(&source, &rule_folders, side, theme))
            }
            Job::Write { contents, target } => {
                Output::Written(target.write(contents, is_cancelled)?)
            }
            Job::Autosave { work, path } => {
                autosave::write(work.as_ref(), &path)?;
                Output::Done
            }
            Job::CheckUnsaved(unsaved) => {
                unsaved.read()?;
                Output::Checked(unsaved)
            }
            Job::Restore(unsaved) => {
                let work = unsaved.read()?;
                Output::Restored(unsaved, work)
            }
        })
    }

    /// Advances `start` towards `goal`, for at most `reports_left` of the engine's reports.
    fn advance(
        &self,
        start: World,
        goal: &BigUint,
        mut reports_left: u64,
        settings: Settings,
        context: &JobContext<'_>,
    ) -> Advanced {
        let cached = self.replace_last_advance(None).filter(|(reached, _)| *reached == start);
        let count = goal - start.generation();
        let mut simulation = cached.map_or_else(|| Simulation::new(start, settings), |last| last.1);
        let started = context.report_progress.map(|_| Instant::now());
        let mut next_report = PROGRESS_INTERVAL;
        let outcome = simulation.advance_watched(&count, &mut |generation| {
            if let Some((report, started)) = context.report_progress.zip(started)
                && started.elapsed() >= next_report
            {
                report(generation.clone());
                next_report = started.elapsed() + PROGRESS_INTERVAL;
            }
            let should_stop = (context.is_cancelled)() || reports_left == 0;
            reports_left = reports_left.saturating_sub(1);
            if should_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let world = simulation.world();
        if !(context.is_cancelled)() {
            self.replace_last_advance(Some((world.clone(), simulation)));
        }
        let bytes = world.pattern().memory();
        let duration = started.map(|started| started.elapsed());
        Advanced { world, bytes, duration, error: outcome.err() }
    }

    /// Replaces the cached simulation, and returns the old one.
    fn replace_last_advance(
        &self,
        new: Option<(World, Simulation)>,
    ) -> Option<(World, Simulation)> {
        std::mem::replace(&mut *self.last_advance.lock().ok()?, new)
    }
}
