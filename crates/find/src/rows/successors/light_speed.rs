//! Lists the rows that may come next in a ship that moves at the speed of light.
//!
//! Such a row depends only on itself and the two before it, a generation earlier. So a row of the
//! first phase is free, and decides the same row of every other phase. After a period, it must have
//! come back.

use super::definition::Successors;
use crate::rows::sequence::{Sequence, back};
use crate::rows::strip::{Row, RowRule};

/// One thread's way to list rows.
#[derive(Clone)]
pub(super) struct LightSpeed {
    rule: RowRule,
    sequence: Sequence,
}

impl LightSpeed {
    /// Makes one.
    pub(super) fn new(rule: &RowRule, sequence: &Sequence) -> Self {
        Self { rule: rule.clone(), sequence: sequence.clone() }
    }

    /// Returns what a row becomes, if it is at a place in the sequence.
    fn evolve(&self, rows: &[Row], place: usize, row: Row) -> Option<Row> {
        let period = self.sequence.period;
        self.rule.evolve([rows[place - 2 * period], rows[place - period], row], self.rule.columns())
    }
}

impl Successors for LightSpeed {
    /// Adds every row that comes back after a period, or else the one row that is decided.
    fn list(&mut self, rows: &[Row], found: &mut Vec<Row>) -> u64 {
        let (place, period) = (rows.len(), self.sequence.period);
        if !(place - self.sequence.margin()).is_multiple_of(period) {
            found.extend(self.evolve(rows, place - 1, back(rows, 1)));
            return 1;
        }
        let after_period =
            |row| (place..place + period).try_fold(row, |row, at| self.evolve(rows, at, row));
        let row_count: Row = 1 << self.rule.strip.bits();
        found.extend((0..row_count).filter(|&row| after_period(row) == Some(row)));
        1 + u64::from(row_count) / 8
    }

    /// Returns another.
    fn duplicate(&self) -> Box<dyn Successors> {
        Box::new(self.clone())
    }
}
