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
//! On a board with no edges only each generation's shape is compared, since a grid has no position.

mod answer;
mod diagnose;
mod difference;
mod judge;
mod mistake;
mod numbering;
mod program;
mod repeats;
#[cfg(test)]
mod tests;
mod verdict;
mod wrong_rules;

pub use difference::Difference;
pub use judge::{check, check_with};
pub use mistake::Mistake;
pub use verdict::{Grade, Options, Verdict};
