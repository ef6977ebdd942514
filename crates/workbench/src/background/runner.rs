//! Decides where a request is run. No other module of the workbench starts a thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lifescope_core::Limits;

use super::list::JobKind;
use super::remote;
use super::request::{Reply, Request};
use super::worker::Worker;

/// The longest that predicting a run's fate may freeze the drawing thread.
const LONGEST_PREDICTION: Duration = Duration::from_millis(150);

/// Where background work runs.
#[derive(Clone)]
pub enum Runner {
    /// At once, on the caller's thread. It reads the system's clock, which WebAssembly lacks.
    #[cfg(not(target_arch = "wasm32"))]
    Inline,
    /// At once, on the caller's thread, timed by this clock. A slow prediction is given up.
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
            #[cfg(not(target_arch = "wasm32"))]
            Self::Inline => {
                let start = Instant::now();
                task.perform(&|| start.elapsed(), Duration::MAX, false);
            }
            Self::Timed(clock) => task.run_by(*clock),
            Self::Spawned(spawn) => spawn(task),
        }
    }
}

impl Task {
    /// Does the work, and sends the reply.
    pub fn run(self) {
        let start = Instant::now();
        self.perform(&|| start.elapsed(), Duration::MAX, true);
    }

    /// Does the work at once, where the system has no clock but this one.
    pub fn run_by(self, clock: fn() -> Duration) {
        let start = clock();
        let is_unasked = matches!(
            self.request.header.kind,
            JobKind::PredictFate | JobKind::Forecast | JobKind::NameObject
        );
        let limit = if is_unasked { LONGEST_PREDICTION } else { Duration::MAX };
        self.perform(&|| clock().saturating_sub(start), limit, false);
    }

    /// Returns the request as a message for a [`crate::RemoteWorker`], if it is one that may be
    /// slow.
    pub fn to_message(&self) -> Option<Vec<u8>> {
        remote::request_message(&self.request)
    }

    /// Returns a number for its kind. Tasks of one kind should go to one worker, in order. Stepping
    /// is 0.
    pub fn lane(&self) -> u32 {
        if self.request.header.kind == JobKind::FreeSimulation {
            JobKind::Advance as u32
        } else {
            self.request.header.kind as u32
        }
    }

    /// Says whether its reply is still wanted. If not, its worker may be ended and the task
    /// dropped.
    pub fn is_wanted(&self) -> bool {
        !self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Passes on a message from its worker, and says whether that was the last.
    pub fn deliver(&self, message: &[u8]) -> bool {
        let reply = Reply { header: self.request.header, result: remote::reply_from(message) };
        let is_final = reply.is_final();
        _ = self.replies.send(reply);
        is_final
    }

    /// Does the work until it is finished, cancelled or past `limit`, and sends the reply.
    fn perform(self, elapsed: &dyn Fn() -> Duration, limit: Duration, reports_progress: bool) {
        let Request { header, job, settings } = self.request;
        let send = |result| _ = self.replies.send(Reply { header, result });
        let report = |progress| send(Ok(progress));
        let is_late = || limit < Duration::MAX && elapsed() > limit;
        let limits = Limits::new(settings)
            .stop_when(|| self.is_cancelled.load(Ordering::Relaxed) || is_late());
        send(self.worker.perform(job, limits, elapsed, reports_progress.then_some(&report)));
    }
}
