//! What every kind of job provides, and what it is given.

use std::sync::Mutex;
use std::time::Duration;

use lifescope_core::{Limits, Simulation, World};

use crate::problem::Problem;

/// A piece of background work, with all the data that it needs.
pub(crate) trait Job {
    /// What it makes.
    type Output;
    /// What it is for.
    const ROLE: Role = Role::AboutRevision;
    /// Whether the user is shown how far it has come.
    const SHOWS_PROGRESS: bool = false;

    /// Returns what the status line says while the user waits for it, if the user does wait.
    fn label(&self) -> Option<String> {
        None
    }

    /// Says whether it is worth sending to a worker that shares no memory and has no files.
    fn is_worth_sending(&self) -> bool {
        true
    }

    /// Does the work.
    fn run(self, context: &JobContext<'_>) -> Result<Self::Output, Problem>;
}

/// What a job is given by the code that runs it.
pub(crate) struct JobContext<'a> {
    /// Its memory and threads. They also stop it when it is cancelled, and take its progress.
    pub(super) limits: &'a Limits<'a>,
    /// Returns the time since it began. A browser has no clock that the limits could read.
    pub(super) elapsed: &'a dyn Fn() -> Duration,
    pub(super) last_advance: &'a LastAdvance,
}

/// The world that stepping last reached, and the simulation that computed it. Going on with the
/// same simulation reuses all that its engine has cached.
pub(super) type LastAdvance = Mutex<Option<(World, Simulation)>>;

/// What a job is for, which decides its place in the queue and what cancels it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Its result is only right for the revision that it was asked for, so an edit cancels it.
    AboutRevision,
    /// It outlasts edits, and waits for nothing.
    Independent,
    Opening,
    Pasting,
    Previewing,
    Saving,
    Exporting,
    Autosaving,
}

impl Role {
    /// Says whether it writes a file. Such a job is not cancelled by a later one of its kind.
    pub(super) fn writes_file(self) -> bool {
        matches!(self, Self::Saving | Self::Exporting | Self::Autosaving)
    }

    /// Says whether it puts the user's work on disk, and so must end before the program does.
    pub(crate) fn stores_work(self) -> bool {
        matches!(self, Self::Saving | Self::Autosaving)
    }

    /// Says whether it must not start until an `earlier` job has ended.
    pub(super) fn waits_for(self, earlier: Self) -> bool {
        match self {
            // The file to read may be the one being saved.
            Self::Opening => earlier == Self::Saving,
            // A paste is meant for the pattern being opened, too.
            Self::Pasting => matches!(earlier, Self::Saving | Self::Opening),
            // A preview cannot be interrupted, so scrolling would start any number of them.
            Self::Previewing => earlier == Self::Previewing,
            // An older file must not replace a newer one.
            _ => self.writes_file() && earlier == self,
        }
    }
}
