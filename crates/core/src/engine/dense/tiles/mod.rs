//! The cells of a two-state rule on the plane, of which only the tiles where something changes are
//! stepped.
//!
//! A tile has 48×48 cells. With a border of 8 cells from its neighbours, it can be run for a
//! *round* of 8 generations. A tile that a round leaves as it was, as it does blocks and blinkers,
//! is skipped until something near it changes.
//!
//! # Invariants
//! - A tile that is not active would be unchanged by a round.
//! - Every tile within 8 cells of a live cell exists.

mod figures;
mod grid;
mod map;
mod round;

pub(super) use grid::{Tiles, estimate};
