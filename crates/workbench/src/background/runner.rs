//! Decides where a request is run. No other module of the workbench starts a thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::job::{JobKind, Reply, Request};
use super::worker::{JobContext, Worker};
use crate::problem::Problem;

/// The longest that a job which the user asked for may freeze the drawing thread.
const LONGEST_FREEZE: Duration = Duration::from_secs(3);
/// The longest that predicting a run's fate may freeze the drawing thread.
const LONGEST_PREDICTION: Duration = Duration::from_millis(150);
/// What is said of a job that ran out of time.
const TOO_LONG: &str = "That takes too long in a browser. The installed program has no such limit.";

/// Where background work runs.
#[derive(Clone)]
pub enum Runner {
    /// At once, on the caller's thread.
    Inline,
    /// At once, on the caller's thread, but a job is stopped if this clock shows that it is slow.
    Timed(fn() -> Duration),
    /// Wherever this function chooses to call [`Task::run`].
    Spawned(Arc<dyn Fn(Task) + Send + Sync>),
}

/// A request that is ready to run, with the means to reply to it and to hear that it is cancelled.
pub struct Task {
    pub(super) request: Request,
    pub(super) worker: Arc<Worker>,
    pub(super) is_cancelled: Arc<AtomicBool>,
    pub(super) replies: Sender<Reply>,
}

impl Runner {
    /// Runs each job on a thread of its own, which calls `wake` when it is done.
    pub fn threads(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let wake = Arc::new(wake);
        Self::Spawned(Arc::new(move |task| {
            let wake = Arc::clone(&wake);
            std::thread::spawn(move || {
                task.run();
                wake();
            });
        }))
    }

    /// Says whether jobs run on the caller's thread, and so hold up the drawing.
    pub(super) fn is_blocking(&self) -> bool {
        !matches!(self, Self::Spawned(_))
    }

    /// Starts a task.
    pub(super) fn start(&self, task: Task) {
        match self {
            Self::Inline => {
                let start = Instant::now();
                task.run_until(&|| start.elapsed(), Duration::MAX, false);
            }
            Self::Timed(clock) => {
                let limit = match task.request.header.kind {
                    JobKind::Advance => Duration::MAX,
                    JobKind::PredictFate | JobKind::Forecast => LONGEST_PREDICTION,
                    _ => LONGEST_FREEZE,
                };
                let start = clock();
                task.run_until(&|| clock().saturating_sub(start), limit, false);
            }
            Self::Spawned(spawn) => spawn(task),
        }
    }
}

impl Task {
    /// Does the work, and sends the reply.
    pub fn run(self) {
        let start = Instant::now();
        self.run_until(&|| start.elapsed(), Duration::MAX, true);
    }

    /// Does the work until it is finished, cancelled or past `limit`, and sends the reply.
    fn run_until(self, elapsed: &dyn Fn() -> Duration, limit: Duration, reports_progress: bool) {
        let is_late = || limit < Duration::MAX && elapsed() > limit;
        let Request { header, job } = self.request;
        let send = |result| _ = self.replies.send(Reply { header, result });
        let report = |progress| send(Ok(progress));
        let context = JobContext {
            is_cancelled: &|| self.is_cancelled.load(Ordering::Relaxed) || is_late(),
            elapsed,
            report_progress: reports_progress.then_some(&report),
        };
        let result = self.worker.perform(job, &context);
        send(result.map_err(|problem| if is_late() { Problem::new(TOO_LONG) } else { problem }));
    }
}
