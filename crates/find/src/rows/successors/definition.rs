//! What every way to list rows offers.

use crate::rows::strip::Row;

/// One thread's way to list the rows that may come next.
pub(in crate::rows) trait Successors: Send {
    /// Adds to `found` the rows that may follow `rows`, which start with the sequence's margin.
    /// Returns the steps that it took: one, or more for a wide row.
    fn list(&mut self, rows: &[Row], found: &mut Vec<Row>) -> u64;

    /// Returns another, for another thread.
    fn duplicate(&self) -> Box<dyn Successors>;
}
