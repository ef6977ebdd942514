//! A request for background work, and its replies.

use lifescope_core::Settings;

use super::list::{AnyJob, JobKind, Output};
use crate::problem::Problem;

/// Tells one tab from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TabId(pub(crate) u32);

impl TabId {
    /// Stands for work that belongs to no tab.
    pub(crate) const NONE: Self = Self(u32::MAX);
}

/// Says what a request is for. Its reply carries the same header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) tab: TabId,
    /// The tab's revision when the request was made. Each edit starts a new revision. For an
    /// autosave, it is the serial number of the record's version.
    pub(crate) revision: u64,
    pub(crate) kind: JobKind,
}

/// A request for background work.
pub(crate) struct Request {
    pub(crate) header: Header,
    pub(crate) job: AnyJob,
    /// The memory and the threads that the job may use.
    pub(crate) settings: Settings,
}

/// The answer to a request, or a report of its progress.
pub(crate) struct Reply {
    pub(crate) header: Header,
    pub(crate) result: Result<Output, Problem>,
}

impl Reply {
    /// Says whether it is the last reply to its request.
    pub(super) fn is_final(&self) -> bool {
        !matches!(self.result, Ok(Output::Progress(_)))
    }
}
