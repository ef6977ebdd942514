//! Compares a program's printed generations with the right ones, and names its mistake.
//!
//! ```
//! use lifescope_core::format::{self, ReadOptions};
//! use lifescope_core::{Settings, check};
//!
//! let mut options = ReadOptions::default();
//! options.board = Some("3x3".parse()?);
//! let blinker = format::read(b"...\nXXX\n...", &options)?.world;
//! let verdict = check::check(&blinker, b"Generation 1\n.X.\n.X.\n.X.", Settings::default())?;
//! assert_eq!(verdict.difference, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An answer's layout is learnt from the boards that it should show, so any regular one will do.
//! On a board with no edges only each generation's shape is compared, since a grid has no position.

mod answer;
mod assignment;
mod candidate;
mod cells;
mod checker;
mod difference;
mod expected;
mod judge;
mod mistakes;
mod numbering;
#[cfg(test)]
mod tests;
mod verdict;

pub use assignment::starting_boards;
pub use checker::{Checker, check, check_with, diagnose_together};
pub use difference::Difference;
pub use mistakes::kind::Mistake;
pub use verdict::{Grade, Options, Verdict};
