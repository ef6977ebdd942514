//! The cells of a two-state rule on the plane, of which only the tiles where something changes are
//! stepped.
//!
//! A tile has 24×24 cells. With a border of 4 cells from its neighbours, it can be run for a
//! *round* of 4 generations. A tile that a round leaves as it was, as it does blocks and blinkers,
//! is skipped until something near it changes. Tiles this small follow the activity closely, and
//! are stepped in groups, side by side in the lanes of a vector.
//!
//! # Invariants
//! - A tile that is not active would be unchanged by a round, and has the same rows as its next rows.
//! - Every tile within 4 cells of a live cell exists.

mod estimate;
mod figures;
mod grid;
mod group;
mod map;
mod round;
mod set;

pub(super) use estimate::estimate;
pub(super) use grid::Tiles;
