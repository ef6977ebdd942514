//! Does the work that a job describes.

use std::sync::Mutex;
use std::time::Duration;

use lifescope_core::{
    BigUint, EngineError, Limits, Progress, Settings, Simulation, World, analysis, search,
};
use lifescope_find::Answer;

use super::identify::{Identification, identify};
use super::job::{Advanced, Job, Output};
use super::parts;
use crate::names::format_count;
use crate::problem::{Problem, word_remark};
use crate::storage::source::Source;
use crate::view::preview::Preview;

/// The least time between two reports of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Runs jobs. Its only state is a cache, so any worker gives the same reply to a job.
pub(super) struct Worker {
    /// Does the jobs other than stepping. It is a field so that a program which only plays patterns
    /// links none of that code.
    do_other_job: fn(Job, &JobContext<'_>) -> Result<Output, Problem>,
    /// The world that the last `Advance` reached, and the simulation that computed it. Going on
    /// with the same simulation reuses all that its engine has cached.
    last_advance: Mutex<Option<(World, Simulation)>>,
}

/// What a job can ask of the code that runs it.
pub(super) struct JobContext<'a> {
    /// Says whether the job should stop.
    pub(super) is_cancelled: &'a dyn Fn() -> bool,
    /// Returns the time since the job began.
    pub(super) elapsed: &'a dyn Fn() -> Duration,
    /// Takes a report of progress. It is `None` for a job on the drawing thread, where nobody
    /// could read a report.
    pub(super) report_progress: Option<&'a dyn Fn(Output)>,
}

impl JobContext<'_> {
    /// Returns the limits for a job with some settings, which stop it when it is cancelled.
    fn limits(&self, settings: Settings) -> Limits<'_> {
        Limits::new(settings).stop_when(self.is_cancelled)
    }

    /// Returns the same limits, which also report how far a pattern has been followed.
    fn following_limits(&self, settings: Settings) -> Limits<'_> {
        self.reporting_limits(settings, |progress| {
            let Progress::Followed(count) = *progress else { return None };
            Some(Output::Status(format!("{} generations", format_count(&count.into()))))
        })
    }

    /// Returns the same limits, which also report the progress that `output` has a message for.
    fn reporting_limits(
        &self,
        settings: Settings,
        output: fn(&Progress) -> Option<Output>,
    ) -> Limits<'_> {
        let Some(report) = self.report_progress else { return self.limits(settings) };
        let mut due = (self.elapsed)() + PROGRESS_INTERVAL;
        self.limits(settings).on_progress(move |progress| {
            let now = (self.elapsed)();
            if now >= due {
                due = now + PROGRESS_INTERVAL;
                output(progress).into_iter().for_each(report);
            }
        })
    }
}

impl Default for Worker {
    /// Makes a worker for every kind of job.
    fn default() -> Self {
        Self { do_other_job, last_advance: Mutex::default() }
    }
}

impl Worker {
    /// Makes a worker that steps, and skips every other job.
    pub(super) fn for_stepping_only() -> Self {
        Self { do_other_job: |_, _| Ok(Output::Done), last_advance: Mutex::default() }
    }

    /// Does a job.
    pub(super) fn perform(&self, job: Job, context: &JobContext<'_>) -> Result<Output, Problem> {
        Ok(match job {
            Job::Advance { start, goal, time_limit, settings } => {
                Output::Advanced(self.advance(start, &goal, time_limit, settings, context))
            }
            Job::FreeSimulation => {
                self.replace_last_advance(None);
                Output::Done
            }
            other => return (self.do_other_job)(other, context),
        })
    }

    /// Advances `start` towards `goal`, and stops soon after `time_limit`.
    fn advance(
        &self,
        start: World,
        goal: &BigUint,
        time_limit: Duration,
        settings: Settings,
        context: &JobContext<'_>,
    ) -> Advanced {
        let cached = self.replace_last_advance(None).filter(|(reached, _)| *reached == start);
        let count = goal - start.generation();
        let mut simulation = cached.map_or_else(|| Simulation::new(start, settings), |last| last.1);
        let started = (context.elapsed)();
        let elapsed = || (context.elapsed)().saturating_sub(started);
        let limits = context.reporting_limits(settings, |progress| match progress {
            Progress::Generation(reached) => Some(Output::Progress(reached.clone())),
            _ => None,
        });
        let outcome =
            simulation.advance_within(&count, &limits.part().stop_when(|| elapsed() > time_limit));
        let stepping = elapsed();
        let world = simulation.world();
        if !(context.is_cancelled)() {
            self.replace_last_advance(Some((world.clone(), simulation)));
        }
        let bytes = world.pattern().memory();
        let was_stopped = matches!(outcome, Err(EngineError::Stopped { .. }));
        Advanced { world, bytes, stepping, error: outcome.err().map(Problem::from), was_stopped }
    }

    /// Replaces the cached simulation, and returns the old one.
    fn replace_last_advance(
        &self,
        new: Option<(World, Simulation)>,
    ) -> Option<(World, Simulation)> {
        std::mem::replace(&mut *self.last_advance.lock().ok()?, new)
    }
}

/// Does a job that needs no cached simulation.
fn do_other_job(job: Job, context: &JobContext<'_>) -> Result<Output, Problem> {
    Ok(match job {
        Job::Advance { .. } | Job::FreeSimulation => unreachable!("the worker does these itself"),
        Job::Identify { world, settings } => Output::Identified(
            Identification::of(&world, &context.following_limits(settings))?.into(),
        ),
        Job::PredictFate { world, generations, settings } => {
            Output::Fate(identify(&world, generations, &context.limits(settings))?.into())
        }
        Job::Forecast { world, generations, settings } => {
            Output::Forecast(identify(&world, generations, &context.limits(settings))?.into())
        }
        Job::FindPeriod { world, settings } => {
            let identity =
                Identification::of(&world, &context.following_limits(settings))?.identity;
            let no_period =
                || Problem::new(format!("There is no period: this {}.", identity.summary()));
            Output::Period(identity.period.ok_or_else(no_period)?)
        }
        Job::SearchSoups { plan, mut findings, time_limit, settings } => {
            // The soups in hand are reported only once it stops, so a stretch that made no
            // headway is run again for longer.
            let (before, mut deadline) = (findings.soups(), time_limit);
            let limits = context.limits(settings);
            while findings.soups() == before && !limits.should_stop() {
                let stretch = limits.part().stop_when(move || (context.elapsed)() > deadline);
                search::search_into(&mut findings, &plan, &stretch, |_| {})?;
                deadline *= 3;
            }
            Output::Soups(findings)
        }
        Job::Find { query, settings } => {
            let answer =
                query.find(&context.reporting_limits(settings, |progress| match progress {
                    Progress::Finding(progress) => Some(Output::FindProgress(progress.clone())),
                    _ => None,
                }));
            let Answer { sentence, patterns, .. } = answer?;
            Output::Answer(sentence, patterns.first().map(|world| world.pattern().clone()))
        }
        Job::FindObject(search) => {
            let limits = context.limits(search.settings);
            Output::Found(search.run(&limits)?)
        }
        Job::AdvancePart { world, count, settings } => {
            Output::Part(parts::stepped(&world, count, &context.following_limits(settings))?)
        }
        Job::NameObject { world, square: [x, y] } => Output::ObjectName(
            analysis::object_at(&world, x, y)
                .and_then(|object| object.name.map(String::from).or(object.apgcode)),
        ),
        Job::Fill { area, fill } => Output::Filled { cells: fill.cells_in(&area)?, area },
        Job::Open { source, rules } => {
            let (loaded, name) = (source.load_with(rules)?, source.file_name());
            let file = if let Source::File(path) = source { Some(path) } else { None };
            Output::Opened {
                world: loaded.world,
                notices: loaded.messages.iter().map(word_remark).collect(),
                file,
                name,
                script: loaded.script,
            }
        }
        Job::Paste { source, rules } => {
            let loaded = source.load_with(rules)?;
            Output::Pasted {
                world: loaded.world,
                notices: loaded.messages.iter().map(word_remark).collect(),
            }
        }
        Job::Preview { source, rule_folders, side, theme } => {
            Output::Preview(Preview::new(&source, &rule_folders, side, theme))
        }
        Job::Write { contents, target } => {
            let limits = context.limits(contents.settings());
            Output::Written(target.write(contents, &limits)?)
        }
        Job::Encode(record) => Output::Encoded(record.encode()?),
        Job::Store(folder, request) => {
            folder.serve(request).map_or(Output::Done, Output::FromStore)
        }
    })
}
