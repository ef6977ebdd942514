//! The dense engine: steps the cells directly, one generation after another, and remembers nothing.
//!
//! It wins on chaotic patterns, and loses on regular ones. It holds a rectangular region, in one of
//! five ways (`loaded` picks one):
//!
//! - `bits`: bit planes, for a rule that compiles to logic. Every cell is stepped.
//! - A `byte_grid`, for any other rule. Every cell is stepped.
//! - `tiles`, for a two-state rule where most of the area is empty or at rest.
//! - A list of `changes`, for a rule with many states where few cells change.
//! - `patches` around the live cells, for a long-range rule.
//!
//! When the whole region starts to repeat, the remaining cycles are skipped.
//!
//! # Invariants
//! - No cell reaches a side of the region where the board goes on: a larger region is made first.
//! - A cycle is skipped only after the cells at both its ends have been compared in full.

mod bits;
mod byte_grid;
mod changes;
mod engine;
mod grid;
mod loaded;
mod patches;
mod region;
mod tiles;

pub(super) use engine::Dense;
pub(super) use grid::Estimate;
pub(super) use loaded::{estimate, estimate_changes};
