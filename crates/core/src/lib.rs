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
//! A [`Simulation`] advances one. Every long job takes [`Limits`], which hold its memory, its
//! threads, its time limit and a way to cancel it.
//!
//! What these pages show keeps working in later releases. The few items hidden from them serve
//! Lifescope's own front ends, and may change.

pub mod analysis;
pub mod check;
mod engine;
mod files;
pub mod format;
pub mod library;
mod model;
pub mod picture;
pub mod random;
mod repetition;
pub mod search;
mod text;

pub use engine::{
    Counters, EngineChoice, EngineError, FindProgress, Limits, Progress, Settings, Simulation,
    Threads,
};
#[doc(hidden)]
pub use files::checkpoint;
pub use files::{collection, listing, save, source};
pub use model::board::{Board, BoardError};
pub use model::count::{CountError, parse_count};
pub use model::limits;
pub use model::message::{Explain, Message, Remedy};
pub use model::pattern::{Cell, Pattern, Rect, Transform};
pub use model::rule::{Icon, Lattice, Look, Marks, Parity, Rule, RuleError, Tiling};
pub use model::world::{Notes, World, WorldError};
pub use num_bigint::{BigInt, BigUint};
pub use text::{printable, quoted_path};
