//! The cells of a two-state rule on the plane, of which only the tiles where something changes are
//! stepped.
//!
//! A tile has 24×24 cells. With a border of 4 cells from its neighbours, it can be run for a
//! *round* of 4 generations. A tile that a round leaves as it was, as it does blocks and blinkers,
//! is skipped until something near it changes. Tiles are stepped in groups, side by side in the
//! lanes of a vector.
//!
//! Under a rule that is not totalistic, only a *strip* of each tile is stepped: the rows near a
//! change. A totalistic rule is so cheap that finding those would cost more than it saves.
//!
//! # Invariants
//! - A row that is in no strip would be unchanged by a round, and is the same in the next rows.
//! - A tile is active exactly when some changes can affect it.
//! - Every tile within 4 cells of a live cell exists.

mod changes;
mod estimate;
mod figures;
mod grid;
mod group;
mod map;
mod round;
mod set;
mod size;

pub(super) use estimate::estimate;
pub(super) use grid::Tiles;
