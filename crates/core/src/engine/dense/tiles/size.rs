//! The size of a tile, and where its cells are in its rows.

use crate::engine::simd::Vector;

/// The generations in a round, and so the width of the border that a tile needs around it.
pub(super) const ROUND: usize = 4;
/// A tile's side.
pub(super) const SIDE: usize = 24;
/// The bits of a row that are a tile's own.
pub(super) const OWN: u32 = ((1 << SIDE) - 1) << ROUND;

/// A tile's rows, with their cells in the `OWN` bits.
pub(super) type TileRows = [u32; SIDE];

/// Returns a vector with the `OWN` bits of each tile.
#[inline(always)]
pub(super) fn own_columns<V: Vector>() -> V {
    V::splat(u64::from(OWN) << 32 | u64::from(OWN))
}
