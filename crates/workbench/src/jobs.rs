//! Work other than stepping that may take long, such as reading a file. All of it can be cancelled.

use std::time::Duration;

use crate::Workbench;
use crate::task::Task;

/// The longest that a job may hold up the drawing, where it has no thread of its own.
const LONGEST_HOLD: Duration = Duration::from_secs(3);
/// What is said of a job that was cut short.
const TOO_LONG: &str = "That takes too long in a browser. The installed program has no such limit.";

/// What is done to the workbench when a job ends well.
type Finish = Box<dyn FnOnce(&mut Workbench) + Send>;

/// A job under way.
pub(crate) struct Job {
    label: String,
    /// Whether it writes a file, and so is waited for when the session closes.
    pub(crate) is_saving: bool,
    /// Whether it identifies the cells, and so is of no use once they are edited.
    pub(crate) is_identifying: bool,
    task: Task<Result<Finish, String>>,
}

impl Workbench {
    /// Says what is being waited for, if anything is. [`crate::Action::Cancel`] stops it.
    pub fn progress(&self) -> Option<String> {
        self.journey_progress().or_else(|| Some(format!("{}…", self.jobs.last()?.label)))
    }

    /// Starts `work`, whose result is given to `finish` and whose error becomes a notice.
    pub(crate) fn start_job<T: Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce(&dyn Fn() -> bool) -> Result<T, String> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) -> &mut Job {
        let task = self.runner.start_within(LONGEST_HOLD, move |is_cancelled| {
            let result = work(is_cancelled)
                .map_err(|problem| if is_cancelled() { TOO_LONG.into() } else { problem })?;
            Ok(Box::new(move |bench: &mut Self| finish(bench, result)) as Finish)
        });
        self.jobs.push_mut(Job {
            label: label.into(),
            is_saving: false,
            is_identifying: false,
            task,
        })
    }

    /// Waits for the jobs that are saving the world, and cancels the rest.
    pub(crate) fn finish_saving(&mut self) {
        self.jobs.retain(|job| job.is_saving);
        for job in std::mem::take(&mut self.jobs) {
            match job.task.wait() {
                Some(Ok(finish)) => finish(self),
                Some(Err(problem)) => self.complain(problem),
                None => {}
            }
        }
    }

    /// Takes in the jobs that have ended. Returns when to call again.
    pub(crate) fn tick_jobs(&mut self) -> Option<Duration> {
        let mut ended = Vec::new();
        self.jobs.retain(|job| job.task.poll().map(|result| ended.push(result)).is_none());
        for result in ended {
            self.revision += 1;
            match result.unwrap_or_else(|fault| Err(fault.into())) {
                Ok(finish) => finish(self),
                Err(problem) => self.complain(problem),
            }
        }
        (!self.jobs.is_empty()).then(|| self.runner.patience())
    }
}
