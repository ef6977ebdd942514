//! Runs a job within its limits, and passes on its progress.

use std::time::Duration;

use lifescope_core::Limits;

use super::job::{Job, JobContext, LastAdvance};
use super::list::{AnyJob, Output};
use crate::problem::Problem;

/// The least time between two reports of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Runs jobs. Its only state is a cache, so any worker gives the same reply to a job.
pub(super) struct Worker {
    /// Does a job. It is a field so that a program which only plays patterns links no other work.
    run: fn(AnyJob, &JobContext<'_>) -> Result<Output, Problem>,
    last_advance: LastAdvance,
}

impl Default for Worker {
    /// Makes a worker for every kind of job.
    fn default() -> Self {
        Self { run: AnyJob::run, last_advance: LastAdvance::default() }
    }
}

impl Worker {
    /// Makes a worker that steps, and skips every other job.
    pub(super) fn for_stepping_only() -> Self {
        let run = |job, context: &JobContext<'_>| match job {
            AnyJob::Advance(job) => job.run(context).map(Output::Advance),
            AnyJob::FreeSimulation(job) => job.run(context).map(Output::FreeSimulation),
            _ => Ok(Output::Skipped),
        };
        Self { run, last_advance: LastAdvance::default() }
    }

    /// Does a job. `elapsed` gives the time since it began. `report` takes its progress, unless it
    /// runs on the drawing thread, where nobody could read that.
    pub(super) fn perform<'a>(
        &self,
        job: AnyJob,
        mut limits: Limits<'a>,
        elapsed: &'a dyn Fn() -> Duration,
        report: Option<&'a dyn Fn(Output)>,
    ) -> Result<Output, Problem> {
        if let Some(report) = report.filter(|_| job.kind().shows_progress()) {
            let mut due = PROGRESS_INTERVAL;
            limits = limits.on_progress(move |progress| {
                let now = elapsed();
                if now >= due {
                    due = now + PROGRESS_INTERVAL;
                    report(Output::Progress(progress.clone()));
                }
            });
        }
        (self.run)(job, &JobContext { limits: &limits, elapsed, last_advance: &self.last_advance })
    }
}
