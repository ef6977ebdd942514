//! A set of narrow rows, with one bit for each row that there could be.

use std::ops::{BitAnd, BitOrAssign};

use crate::rows::strip::Row;

/// A set of rows whose values are below 64 × `WORDS`.
#[derive(Clone, Copy)]
pub(super) struct RowSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> RowSet<WORDS> {
    /// The set of no rows.
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    /// Returns the set of one row.
    #[inline(always)]
    pub(super) fn of(row: Row) -> Self {
        let mut set = Self::EMPTY;
        set.insert(row);
        set
    }

    /// Adds a row.
    #[inline(always)]
    pub(super) fn insert(&mut self, row: Row) {
        self.0[row as usize / 64 % WORDS] |= 1 << (row % 64);
    }

    /// Says whether it has a row.
    #[inline(always)]
    pub(super) fn contains(&self, row: Row) -> bool {
        self.0[row as usize / 64 % WORDS] >> (row % 64) & 1 == 1
    }

    /// Says whether it has no row.
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Lists its rows, the lowest first.
    #[inline(always)]
    pub(super) fn rows(self) -> impl Iterator<Item = Row> {
        let mut words = self.0;
        let mut occupied: u32 = (0..WORDS).map(|at| u32::from(words[at] != 0) << at).sum();
        std::iter::from_fn(move || {
            if occupied == 0 {
                return None;
            }
            let at = occupied.trailing_zeros() as usize % WORDS;
            let word = words[at];
            words[at] = word & (word - 1);
            occupied &= occupied - u32::from(words[at] == 0);
            Some(64 * at as Row + word.trailing_zeros())
        })
    }
}

impl<const WORDS: usize> BitAnd for RowSet<WORDS> {
    type Output = Self;

    /// Returns the rows that are in both.
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> BitOrAssign for RowSet<WORDS> {
    /// Adds the rows of another.
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|at| self.0[at] | other.0[at]);
    }
}
