//! The cells that compiled logic reads: three columns, a few lines at a time.

use crate::engine::simd::Vector;

/// The number of lines that a gate works on at once.
pub(crate) const BATCH: usize = 8;
/// The number of lines in an input column: a batch, and one more at each end.
pub(crate) const COLUMN: usize = BATCH + 2;

/// The cells that a batch looks at.
pub(crate) trait Source {
    /// Reads one part of a line of a plane: in the column to the west (0), middle or east (2), and
    /// from the row before the batch (0) to the one after it.
    fn load<V: Vector>(&self, plane: usize, side: usize, row: usize, part: usize) -> V;

    /// Reads one part of all the lines of a plane on one side.
    #[inline(always)]
    fn column<V: Vector>(&self, plane: usize, side: usize, part: usize) -> [V; COLUMN] {
        let mut column = [V::zeroed(); COLUMN];
        for (row, cells) in column.iter_mut().enumerate() {
            *cells = self.load(plane, side, row, part);
        }
        column
    }
}
