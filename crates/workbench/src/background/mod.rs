//! Work that may take long, such as stepping, identifying or reading a file.
//!
//! A request and its reply are plain data, with no callbacks and no references to the workbench,
//! so the work can be done on the caller's thread, on another thread or in another process.
//!
//! - `job` defines the requests and the replies.
//! - `queue` holds the requests that await a reply. It orders them, and cancels them.
//! - `runner` decides where a request is run.
//! - `remote` sends jobs to a worker that shares no memory, in the forms that `wire` gives their
//!   parts.
//! - `worker` does the work, with `identify`, `find` and `parts`.

mod find;
mod identify;
mod job;
mod parts;
mod queue;
mod remote;
mod runner;
mod wire;
mod worker;

pub(crate) use find::{Found, Search};
pub use identify::Identification;
pub(crate) use job::{Advanced, Job, JobKind, Output, Reply, TabId};
pub(crate) use queue::{Queue, TabQueue};
pub use remote::RemoteWorker;
pub use runner::{Runner, Task};
