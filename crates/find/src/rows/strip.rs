//! The columns that a ship must keep to, and how rows evolve in them.

use std::ops::RangeInclusive;

use lifescope_core::{Pattern, Rule};
use serde::{Deserialize, Serialize};

/// One bit for each free cell of a row. With a mirror line, bit 0 is the cell nearest to it.
pub(super) type Row = u32;

/// A width to search, with or without a mirror line down its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Strip {
    pub(super) width: u32,
    pub(super) is_mirrored: bool,
}

/// What lies beside a row's bit 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    /// Cells that must stay dead.
    Dead,
    /// The image of bit 1, as the width is odd.
    Odd,
    /// The image of bit 0, as the width is even.
    Even,
}

impl Strip {
    /// Returns the number of free cells in a row.
    pub(super) fn bits(self) -> u32 {
        if self.is_mirrored { self.width.div_ceil(2) } else { self.width }
    }

    /// Returns what lies beside bit 0.
    pub(super) fn edge(self) -> Edge {
        match (self.is_mirrored, self.width % 2) {
            (false, _) => Edge::Dead,
            (true, 1) => Edge::Odd,
            (true, _) => Edge::Even,
        }
    }

    /// Says whether every ship that fits in another strip fits in this one.
    pub(super) fn includes(self, other: Self) -> bool {
        other.width <= self.width && (!self.is_mirrored || self.edge() == other.edge())
    }

    /// Returns a row's bits in the opposite order.
    pub(super) fn reversed(self, row: Row) -> Row {
        row.reverse_bits() >> (Row::BITS - self.bits())
    }

    /// Returns the number of live cells in a whole row.
    pub(super) fn population(self, row: Row) -> u32 {
        match self.edge() {
            Edge::Dead => row.count_ones(),
            Edge::Odd => 2 * row.count_ones() - (row & 1),
            Edge::Even => 2 * row.count_ones(),
        }
    }

    /// Returns the cells of some rows, from the top.
    pub(super) fn cells<'a>(self, rows: impl Iterator<Item = &'a Row>) -> Pattern {
        let mut cells = Vec::new();
        for (y, row) in (0_i64..).zip(rows) {
            for x in (0..i64::from(self.bits())).filter(|x| row >> x & 1 == 1) {
                cells.push((x, y));
                if self.is_mirrored {
                    cells.push((i64::from(self.width % 2) - 1 - x, y));
                }
            }
        }
        cells.into_iter().collect()
    }
}

/// A rule, applied to the rows of a strip.
///
/// Columns are counted from the one outside bit 0, so that column x is bit x − 1. A *triple* is the
/// cells of a row in a column and on both sides of it, as three bits.
#[derive(Clone)]
pub(super) struct RowRule {
    pub(super) strip: Strip,
    /// Whether a cell lives, for each triple above it, through it and below it.
    lives: [[[bool; 8]; 8]; 8],
}

impl RowRule {
    /// Makes the table of an isotropic rule.
    pub(super) fn new(rule: &Rule, strip: Strip) -> Self {
        use std::array::from_fn;
        let lives = |triples: [usize; 3]| {
            let cell = |dx: i32, dy: i32| (triples[(dy + 1) as usize] >> (dx + 1) & 1) as u8;
            rule.next_state(false, cell) == 1
        };
        let lives = from_fn(|top| from_fn(|middle| from_fn(|bottom| lives([top, middle, bottom]))));
        Self { strip, lives }
    }

    /// Returns a cell's next state, from the triples above it, through it and below it.
    pub(super) fn next_cell(&self, top: usize, middle: usize, bottom: usize) -> usize {
        self.lives[top][middle][bottom].into()
    }

    /// Returns a row with two more cells before bit 0, so that shifting it right by a column's
    /// number gives that column's triple.
    pub(super) fn padded(&self, row: Row) -> usize {
        let image = match self.strip.edge() {
            Edge::Dead => 0,
            Edge::Odd => row & 2,
            Edge::Even => (row & 1) << 1,
        };
        (row << 2 | image) as usize
    }

    /// Returns the columns whose next state matters: the row's own, and the dead ones beside it.
    pub(super) fn columns(&self) -> RangeInclusive<u32> {
        u32::from(self.strip.is_mirrored)..=self.strip.bits() + 1
    }

    /// Returns what the middle one of three rows becomes in some columns, unless a cell is born
    /// there outside the strip.
    pub(super) fn evolve(&self, rows: [Row; 3], columns: RangeInclusive<u32>) -> Option<Row> {
        let [top, middle, bottom] = rows.map(|row| self.padded(row));
        let next = |x: u32| self.next_cell(top >> x & 7, middle >> x & 7, bottom >> x & 7) << x;
        let cells = columns.map(next).sum::<usize>() as Row;
        (cells & 1 == 0 && cells >> 1 >> self.strip.bits() == 0).then_some(cells >> 1)
    }
}
