//! Work that may take long, such as stepping, identifying or reading a file.
//!
//! A request and its reply are plain data, with no callbacks and no references to the workbench,
//! so the work can be done on the caller's thread, on another thread or in another process.
//!
//! - `job` says what a job is, and `jobs` has a type for each kind. `list` names them all.
//! - `queue` holds the requests that await a reply. It orders them, and cancels them.
//! - `runner` decides where a request is run, and `worker` runs it.
//! - `remote` sends jobs to a worker that shares no memory.
//!
//! To add a kind of job, implement `Job` for a type in `jobs`, name that in `list`, and take its
//! output in the `replies` of the tab or the workbench.

mod job;
pub(crate) mod jobs;
mod list;
mod queue;
mod remote;
mod request;
mod runner;
mod worker;

pub(crate) use job::Role;
pub use jobs::Identification;
pub(crate) use list::{JobKind, Output};
pub(crate) use queue::{Queue, TabQueue};
pub use remote::RemoteWorker;
pub(crate) use request::{Header, Reply, TabId};
pub use runner::{Runner, Task};
