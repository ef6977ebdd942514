//! What an action returns: that it is done, or a job to wait for.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use crate::problem::Problem;

/// What became of an action that was not refused.
#[derive(Debug)]
pub enum Outcome {
    /// It is done.
    Done,
    /// It goes on in the background. Call [`crate::Workbench::tick`] until the job has a result.
    Started(JobHandle),
}

/// The background work that one action started.
#[derive(Debug)]
pub struct JobHandle {
    /// Each request of the job holds a sender until it has ended.
    problems: Receiver<Problem>,
    result: Option<Result<(), Problem>>,
}

impl JobHandle {
    /// Makes a handle, and the sender that its requests report a failure to.
    pub(crate) fn new() -> (Self, Sender<Problem>) {
        let (sender, problems) = mpsc::channel();
        (Self { problems, result: None }, sender)
    }

    /// Returns how the job ended, or `None` while it goes on. One that was cancelled has failed.
    pub fn result(&mut self) -> Option<Result<(), Problem>> {
        if self.result.is_none() {
            self.result = match self.problems.try_recv() {
                Ok(problem) => Some(Err(problem)),
                Err(TryRecvError::Disconnected) => Some(Ok(())),
                Err(TryRecvError::Empty) => None,
            };
        }
        self.result.clone()
    }
}
