//! Runs the jobs that may be slow in a worker that shares no memory, such as a browser's Web
//! Worker.
//!
//! Both ends are the same build, so the messages have no version, and are never stored.

use std::time::Duration;

use lifescope_core::Limits;

use super::list::Output;
use super::request::Request;
use super::worker::Worker;
use crate::problem::Problem;

/// The far end: it does the jobs that [`crate::Task::to_message`] describes.
#[derive(Default)]
pub struct RemoteWorker(Worker);

impl RemoteWorker {
    /// Does a job, and gives `send` each message for [`crate::Task::deliver`]. Nothing cancels it
    /// but ending the worker.
    pub fn serve(&self, message: &[u8], clock: fn() -> Duration, send: &dyn Fn(&[u8])) {
        let reply = |result: Result<Output, Problem>| {
            send(&postcard::to_allocvec(&result).unwrap_or_default());
        };
        let Ok((job, settings)) = postcard::from_bytes(message) else {
            return reply(Err(garbled()));
        };
        let start = clock();
        let elapsed = || clock().saturating_sub(start);
        let report = |progress| reply(Ok(progress));
        reply(self.0.perform(job, Limits::new(settings), &elapsed, Some(&report)));
    }
}

/// Returns a request as a message, unless its job is quick or needs files.
pub(super) fn request_message(Request { job, settings, .. }: &Request) -> Option<Vec<u8>> {
    job.is_worth_sending().then(|| postcard::to_allocvec(&(job, settings)).ok())?
}

/// Reads a worker's message.
pub(super) fn reply_from(message: &[u8]) -> Result<Output, Problem> {
    postcard::from_bytes(message).map_err(|_| garbled())?
}

/// Says that a message could not be read, as when its worker ran out of memory.
fn garbled() -> Problem {
    Problem::new("That job was ended, perhaps for lack of memory. Your cells are unchanged.")
}
