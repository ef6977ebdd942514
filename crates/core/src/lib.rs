//! Conway's Game of Life and its relatives: patterns, rules, boards, file formats and engines.

pub mod analysis;
mod board;
pub mod check;
mod count;
mod engine;
pub mod format;
pub mod library;
pub mod limits;
mod pattern;
pub mod picture;
pub mod random;
mod rule;
pub mod save;
pub mod search;
pub mod source;
mod world;

pub use board::{Board, BoardError};
pub use count::{CountError, parse_count};
pub use engine::{EngineChoice, EngineError, Settings, Simulation};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Cell, Pattern, Rect, Transform};
pub use rule::{Rule, RuleError};
pub use world::{Notes, World, WorldError};
