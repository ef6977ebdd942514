//! Says what a pattern is, or what it becomes.
//!
//! ```
//! use lifescope_core::{analysis::Kind, library};
//!
//! let identity = library::find("diehard").expect("a built-in").world().identify()?;
//! assert_eq!((identity.kind, identity.lifespan), (Kind::Dies, Some(130_u8.into())));
//! # Ok::<(), lifescope_core::EngineError>(())
//! ```
//!
//! Nothing is claimed that was not established. A period is confirmed cell by cell. A pattern has
//! settled only when each of its parts repeats alone, and no two can ever come within reach of each
//! other. It grows only when a part of it, run alone, comes back with something to spare.

mod ash;
mod cells;
mod census;
mod code;
mod cycle;
mod describe;
pub(crate) mod fate;
mod growth;
mod identity;
pub(crate) mod lab;
pub(crate) mod lifespan;
mod measures;
mod object;
mod orbit;
mod pieces;
mod sentence;
#[cfg(test)]
mod tests;

pub use census::{Census, Tally};
pub use describe::{DEFAULT_MAX_GENERATIONS, identify};
pub use identity::{Identity, Kind};
pub use object::{Object, object_at};
