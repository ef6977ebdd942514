//! Where a round changed a tile, and so which rows the next round must step.

use super::size::{ROUND, SIDE, TileRows, own_columns};
use crate::engine::simd::{LOW_BITS, Vector};

/// The bands in a tile. A band has as many rows as a change can spread across in a round.
const BANDS: usize = SIDE / ROUND;
/// The heights that are stepped are multiples of this many rows.
pub(super) const HEIGHT_UNIT: usize = 2 * ROUND;

/// A bit for each band that changed: in the 4 columns at the west, in any column, and in the 4
/// columns at the east.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes([u8; 3]);

/// Some rows of a tile, to be stepped.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub(super) tile: u32,
    /// Its first row, which starts a band.
    pub(super) top: u16,
    pub(super) height: u16,
}

impl Changes {
    /// Marks where two versions of some rows differ, for tiles that are side by side. The result has
    /// a word for `Changes::from_marks` in each half of a lane.
    #[inline(always)]
    pub(super) fn mark<V: Vector>(before: &[V], after: &[V]) -> V {
        let own = own_columns::<V>();
        let bands = before.as_chunks::<ROUND>().0.iter().zip(after.as_chunks::<ROUND>().0);
        let mut marks = V::zeroed();
        let mut bit = V::splat(LOW_BITS);
        for (before, after) in bands {
            let mut columns = V::zeroed();
            for y in 0..ROUND {
                columns = columns.or(before[y].xor(after[y]));
            }
            marks = marks.or(bit.and_not(columns.and(own).zero_bytes()));
            bit = bit.shift_up(1);
        }
        marks
    }

    /// Takes the marks of a strip from the row `top`. Each byte has a bit for each band in which that
    /// byte of the rows changed.
    #[inline(always)]
    pub(super) fn from_marks(marks: u32, top: u16) -> Self {
        let [west, second, third, east] = (marks << (top / ROUND as u16)).to_le_bytes();
        Self([west, west | second | third | east, east])
    }

    /// Adds some cells that have been brought to life.
    pub(super) fn add_cells(&mut self, rows: &TileRows) {
        let marks = Self::mark::<u64>(&[0; SIDE], &rows.map(u64::from));
        let new = Self::from_marks(marks as u32, 0);
        self.0.iter_mut().zip(new.0).for_each(|(own, new)| *own |= new);
    }

    /// Returns a bit for each tile of the 3×3 block that they can affect in the next round.
    #[inline(always)]
    pub(super) fn sides_reached(self) -> u32 {
        let down = |bands: u8| {
            let bands = u32::from(bands);
            bands & 1 | u32::from(bands != 0) << 3 | bands >> (BANDS - 1) << 6
        };
        down(self.0[0]) | down(self.0[1]) << 1 | down(self.0[2]) << 2
    }
}

impl Strip {
    /// Returns the rows of a tile that the changes of the 3×3 block around it can affect.
    #[inline(always)]
    pub(super) fn affected(tile: u32, changes_at: impl Fn(usize) -> Changes) -> Self {
        let across = |first: usize| {
            u32::from(
                changes_at(first).0[2] | changes_at(first + 1).0[1] | changes_at(first + 2).0[0],
            )
        };
        let changed = across(0) | across(3) << BANDS | across(6) << (2 * BANDS);
        let bands = (changed << 1 | changed | changed >> 1) >> BANDS & ((1 << BANDS) - 1);
        let first = bands.trailing_zeros() as usize;
        let count = (u32::BITS - bands.leading_zeros()) as usize - first;
        let height = (count * ROUND).next_multiple_of(HEIGHT_UNIT);
        Self { tile, top: (first * ROUND) as u16, height: height as u16 }
    }

    /// Returns all the rows of a tile.
    #[inline(always)]
    pub(super) fn whole(tile: u32) -> Self {
        Self { tile, top: 0, height: SIDE as u16 }
    }

    /// Gives it a height that is at least its own. It moves up if it would end below its tile.
    #[inline(always)]
    pub(super) fn stretch(&mut self, height: u16) {
        self.top = self.top.min(SIDE as u16 - height);
        self.height = height;
    }
}
