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
//! Every answer but `unknown` has been checked. A period is confirmed cell by cell. A pattern has
//! settled only if each of its objects repeats alone, and no two can ever interact. It grows only
//! if a part of it, run alone, comes back with extra objects that move away and never disturb
//! anything.

mod apgcode;
mod clusters;
pub(crate) mod fate;
mod identify;
mod matching;
mod naming;
pub(crate) mod objects;
mod parts;
mod pick;
mod report;
#[cfg(test)]
mod tests;

pub(crate) use identify::identify_all_states;
pub use identify::{DEFAULT_MAX_GENERATIONS, identify, identify_briefly, identify_in_time};
pub use matching::{Likeness, copies, with_copies_replaced};
pub use naming::occurrences::pattern_at;
pub use parts::split;
pub use pick::{Object, object_at, whole_object_at};
pub use report::census::{Census, Tally};
pub use report::identity::{GrowthRate, Identity, Kind};
