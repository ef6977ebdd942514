//! The dense engine: steps every cell of a rectangular region, whether or not it is active.
//!
//! Its cost depends only on the area and the generations, so it wins on chaotic patterns and loses on
//! sparse or regular ones. Rules that compile to logic run on bit planes (`bands`), and the rest on a
//! `byte_grid`. When the whole region starts to repeat, the remaining cycles are skipped.
//!
//! # Invariants
//! - No cell reaches a side of the region where the board goes on: a larger region is made first.
//! - A cycle is skipped only after the cells at both its ends have been compared in full.

mod bands;
mod bit_grid;
mod byte_grid;
mod cycles;
mod engine;
mod grid;
mod halo;
mod range;
mod region;
mod sweep;
mod transpose;

pub(super) use engine::{Dense, estimate};
