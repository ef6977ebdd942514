//! Long jobs, off the drawing thread. No other module knows of threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

/// Where long jobs run.
#[derive(Clone)]
pub enum Runner {
    /// At once, on the caller's thread: for tests.
    Inline,
    /// At once, on a thread that also draws. This clock cuts short a job that would hold it up.
    Timed(fn() -> Duration),
    /// Each on its own thread, which calls this when it is done.
    Threads(Arc<dyn Fn() + Send + Sync>),
}

/// A job under way. Dropping it tells the job to stop.
pub(crate) struct Task<T> {
    result: Receiver<T>,
    cancelled: Arc<AtomicBool>,
}

impl Runner {
    /// Returns how soon to look again at a job under way. A thread says itself when it is done.
    pub(crate) fn patience(&self) -> Duration {
        match self {
            Self::Inline | Self::Timed(_) => Duration::ZERO,
            Self::Threads(_) => Duration::from_millis(200),
        }
    }

    /// Starts a job, which is given a way to ask whether it has been cancelled.
    pub(crate) fn start<T: Send + 'static>(
        &self,
        job: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Task<T> {
        self.start_within(Duration::MAX, job)
    }

    /// Starts a job that counts as cancelled once it has held up the drawing for `limit`.
    pub(crate) fn start_within<T: Send + 'static>(
        &self,
        limit: Duration,
        job: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Task<T> {
        let clock = if let Self::Timed(clock) = *self { Some((clock, clock())) } else { None };
        let is_late =
            move || clock.is_some_and(|(clock, start)| clock().saturating_sub(start) > limit);
        let (sender, result) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&cancelled);
        let work = move || drop(sender.send(job(&|| flag.load(Ordering::Relaxed) || is_late())));
        match self.clone() {
            Self::Inline | Self::Timed(_) => work(),
            Self::Threads(wake) => drop(std::thread::spawn(move || {
                work();
                wake();
            })),
        }
        Task { result, cancelled }
    }
}

impl<T> Task<T> {
    /// Waits for the job to end, and returns its result unless it broke down.
    pub(crate) fn wait(&self) -> Option<T> {
        self.result.recv().ok()
    }

    /// Returns the job's result once it has ended, or a message if it broke down.
    pub(crate) fn poll(&self) -> Option<Result<T, &'static str>> {
        match self.result.try_recv() {
            Ok(result) => Some(Ok(result)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err("a fault in Lifescope ended that job; your cells are unchanged"))
            }
        }
    }
}

impl<T> Drop for Task<T> {
    /// Tells the job to stop.
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
