//! Finds spaceships, oscillators, still lifes, parents and glider syntheses, and where the parts of a
//! [`circuit`] go.
//!
//! ```
//! use lifescope_find::{Goal, Query, Verdict};
//!
//! let query = Query::new(Goal::spaceship(4, (1, 1), (4, 4)));
//! let answer = query.find(&Default::default())?;
//! assert_eq!(answer.verdict, Verdict::Found);
//! assert_eq!(answer.patterns[0].notes().name.as_deref(), Some("glider"));
//! # Ok::<(), lifescope_find::FindError>(())
//! ```
//!
//! `rows` builds orthogonal ships one row at a time, `backtrack` drives the library of rlifesrc, and
//! `parent` the SAT solver BatSat. Whatever they return goes through `results`, which checks it with
//! the reference engine and lists each object once.

mod answer;
#[cfg(feature = "solvers")]
mod backtrack;
mod cells;
pub mod circuit;
mod lock;
#[cfg(feature = "solvers")]
mod parent;
mod query;
#[cfg(feature = "solvers")]
mod results;
#[cfg(feature = "solvers")]
mod rows;
mod run;
mod synthesis;

pub use answer::{Answer, RuledOut, Verdict};
pub use query::{FindError, Goal, MOST_GLIDERS, Query};
#[cfg(feature = "solvers")]
pub use rows::ShipSearch;
#[doc(hidden)]
pub use synthesis::survey;
