//! Conway's Game of Life and its relatives: patterns, rules, boards, file formats and engines.

mod board;
mod engine;
mod pattern;
mod rule;
mod world;

pub use board::{Board, BoardError};
pub use engine::{EngineChoice, EngineError, Settings, Simulation};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Cell, Pattern, Rect, Transform};
pub use rule::{Rule, RuleError};
pub use world::{Notes, World, WorldError};
