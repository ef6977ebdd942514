//! The cells that compiled logic reads: three columns, a few rows at a time.

use crate::engine::simd::Vector;

/// The number of rows that a gate works on at once.
pub(crate) const BATCH: usize = 8;
/// The number of rows in an input column: a batch, and one more at each end.
pub(crate) const COLUMN: usize = BATCH + 2;

/// The cells that a batch looks at. Each row is one vector.
pub(crate) trait Source<V: Vector> {
    /// Reads a row of a plane: in the column to the west (0), middle or east (2), and from the row
    /// before the batch (0) to the one after it.
    fn load(&self, plane: usize, side: usize, row: usize) -> V;

    /// Reads all the rows of a plane on one side.
    #[inline(always)]
    fn column(&self, plane: usize, side: usize) -> [V; COLUMN] {
        let mut column = [V::zeroed(); COLUMN];
        for (row, cells) in column.iter_mut().enumerate() {
            *cells = self.load(plane, side, row);
        }
        column
    }
}

/// Returns the cells to the west (0), the same cells or those to the east (2), in rows whose
/// neighbouring cells are neighbouring bits.
#[inline(always)]
pub(crate) fn shifted<V: Vector>(rows: V, side: usize) -> V {
    rows.shift_up((side == 0).into()).shift_down((side == 2).into())
}
