//! Conway's Game of Life and its relatives: patterns, rules, boards, file formats and engines.
//!
//! ```
//! use lifescope_core::source;
//!
//! let acorn = source::load("acorn", &Default::default())?.world;
//! let later = acorn.advance(5206)?;
//! assert_eq!(later.pattern().population(), 633_u16.into());
//! println!("{}", acorn.identify()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`World`] is a [`Pattern`] with its [`Rule`], [`Board`] and generation, and is cheap to clone.
//! A [`Simulation`] advances one with limits on memory and threads, and can be stopped.
//!
//! What these pages show keeps working in later releases. Items hidden from them serve Lifescope's
//! own front ends, and may change.

pub mod analysis;
mod board;
pub mod check;
#[doc(hidden)]
pub mod checkpoint;
mod count;
mod engine;
pub mod format;
pub mod library;
#[doc(hidden)]
pub mod limits;
mod pattern;
pub mod picture;
pub mod random;
mod rule;
pub mod save;
pub mod search;
pub mod source;
mod text;
mod world;

pub use board::{Board, BoardError};
pub use count::{CountError, parse_count};
pub use engine::{EngineChoice, EngineError, Settings, Simulation};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Cell, Pattern, Rect, Transform};
pub use rule::{Rule, RuleError};
#[doc(hidden)]
pub use text::printable;
pub use world::{Notes, World, WorldError};
