//! A grid of 64×64 cells under Conway's rule, which runs a small collision in about a microsecond.
//!
//! The core's engines take longer than that to start, and a search runs a billion collisions.

use lifescope_core::Cell;

use crate::cells::Bounds;

/// The cells along each side. The cell (0, 0) is in the middle.
pub(super) const SIDE: i32 = 64;
/// The rows that are stepped together, so that the compiler uses vector instructions.
const BAND: usize = 8;
/// The empty rows above the first.
const MARGIN: usize = 2;
/// The rows that are stored, which leaves room for a band that starts at the last.
const ROWS: usize = MARGIN + SIDE as usize + 2 * BAND;
/// The columns at the edges, where cells would be stepped wrongly.
const EDGE_COLUMNS: u64 = 1 | 1 << 63;
/// The longest period that is recognised.
pub(super) const LONGEST_PERIOD: u32 = 30;

/// A number that stands for some cells, wherever they are and however they are turned.
pub(super) type Key = u64;

/// Some cells.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    /// Each row, with its leftmost cell in the lowest bit.
    rows: [u64; ROWS],
    /// The first row that has a cell, and the one after the last. They are equal if none has.
    top: usize,
    bottom: usize,
    /// The columns that have a cell.
    columns: u64,
}

/// When a reaction is given up.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// The most cells that it may span, across or down.
    pub(super) span: u32,
    pub(super) generations: u32,
}

impl Patience {
    /// For collisions of two or three gliders, which are few.
    pub(super) const FULL: Self = Self { span: 60, generations: 512 };
    /// For collisions of four. One that spreads or lasts seldom ends in a single object.
    pub(super) const BRIEF: Self = Self { span: 30, generations: 128 };
}

/// Cells to look out for in every generation, as they do not last.
#[derive(Clone, Copy)]
pub(super) struct Passing {
    pub(super) population: u32,
    pub(super) key: Key,
}

impl PartialEq for Grid {
    /// Compares the cells.
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl Grid {
    /// A grid with no cells.
    pub(super) const EMPTY: Self =
        Self { rows: [0; ROWS], top: MARGIN, bottom: MARGIN, columns: 0 };

    /// Adds some cells, unless any is at the edge or beyond it. Says whether it did.
    pub(super) fn add(&mut self, cells: [(i32, i32); 5]) -> bool {
        let inside = 1 - SIDE / 2..SIDE / 2 - 1;
        if !cells.iter().all(|(x, y)| inside.contains(x) && inside.contains(y)) {
            return false;
        }
        for (x, y) in cells {
            let row = MARGIN + (y + SIDE / 2) as usize;
            let is_first = self.columns == 0;
            self.top = if is_first { row } else { self.top.min(row) };
            self.bottom = if is_first { row + 1 } else { self.bottom.max(row + 1) };
            self.rows[row] |= 1 << (x + SIDE / 2);
            self.columns |= 1 << (x + SIDE / 2);
        }
        true
    }

    /// Lists the rows that may have cells, each with its y.
    pub(super) fn rows(&self) -> impl Iterator<Item = (i32, u64)> {
        (self.top..self.bottom).map(|row| ((row - MARGIN) as i32 - SIDE / 2, self.rows[row]))
    }

    /// Counts the cells.
    pub(super) fn population(&self) -> u32 {
        self.rows().map(|(_, row)| row.count_ones()).sum()
    }

    /// Says whether it has no more than so many cells. It is quicker than counting them all.
    pub(super) fn has_at_most(&self, most: u32) -> bool {
        self.rows().try_fold(most, |left, (_, row)| left.checked_sub(row.count_ones())).is_some()
    }

    /// Returns the cells' width or their height, whichever is greater.
    pub(super) fn span(&self) -> u32 {
        let width =
            64_u32.saturating_sub(self.columns.leading_zeros() + self.columns.trailing_zeros());
        width.max((self.bottom - self.top) as u32)
    }

    /// Says whether a cell is at the edge, so that the next generation would be wrong.
    pub(super) fn is_at_edge(&self) -> bool {
        let is_at_top_or_bottom = self.top == MARGIN || self.bottom == MARGIN + SIDE as usize;
        self.columns != 0 && (self.columns & EDGE_COLUMNS != 0 || is_at_top_or_bottom)
    }

    /// Returns the next generation.
    pub(super) fn next(&self) -> Self {
        let mut next = Self::EMPTY;
        self.step_into(&mut next);
        next
    }

    /// Overwrites a grid with the next generation. Says whether that changed it.
    #[inline]
    fn step_into(&self, next: &mut Self) -> bool {
        let (mut top, mut bottom) = (self.top - 1, self.bottom + 1);
        if next.columns != 0 {
            (top, bottom) = (top.min(next.top), bottom.max(next.bottom));
        }
        let mut changes = [0; BAND];
        let mut columns = [0; BAND];
        for first in (top..bottom).step_by(BAND) {
            let old = &self.rows[first - 1..][..BAND + 2];
            let new = &mut next.rows[first..][..BAND];
            for index in 0..BAND {
                let row = next_row(old[index], old[index + 1], old[index + 2]);
                changes[index] |= row ^ new[index];
                columns[index] |= row;
                new[index] = row;
            }
        }
        next.columns = columns.into_iter().fold(0, |all, row| all | row);
        if next.columns == 0 {
            (top, bottom) = (MARGIN, MARGIN);
        } else {
            top += next.rows[top..].iter().take_while(|&&row| row == 0).count();
            bottom -= next.rows[..bottom].iter().rev().take_while(|&&row| row == 0).count();
        }
        (next.top, next.bottom) = (top, bottom);
        changes.into_iter().fold(0, |all, row| all | row) != 0
    }

    /// Returns the cells moved to the middle.
    fn centred(&self) -> Self {
        let height = self.bottom - self.top;
        let top = MARGIN + (SIDE as usize - height) / 2;
        let left = self.columns.trailing_zeros();
        let spare = left + self.columns.leading_zeros();
        let shifted = |row: u64| row.wrapping_shr(left).wrapping_shl(spare / 2);
        let mut rows = [0; ROWS];
        rows[top..].iter_mut().zip(self.rows()).for_each(|(new, (_, old))| *new = shifted(old));
        Self { rows, top, bottom: top + height, columns: shifted(self.columns) }
    }

    /// Returns a hash of the cells that is the same wherever they are, but changes if they turn.
    pub(super) fn shape(&self) -> u64 {
        let left = self.columns.trailing_zeros();
        self.rows().fold(0, |hash, (_, row)| mixed(hash ^ row.wrapping_shr(left)))
    }

    /// Lists the cells in reading order.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(64);
        for (y, mut row) in self.rows() {
            while row != 0 {
                let x = row.trailing_zeros() as i32 - SIDE / 2;
                cells.push(Cell { x: x.into(), y: y.into(), state: 1 });
                row &= row - 1;
            }
        }
        cells
    }

    /// Returns the key of the cells.
    pub(super) fn key(&self) -> Key {
        key_of(&self.cells())
    }

    /// Runs until the cells repeat, in place or not, or until they are the `passing` ones. Returns
    /// them as they then are, unless patience runs out first.
    pub(super) fn outcome(self, patience: Patience, passing: Option<Passing>) -> Option<Self> {
        self.run_until(patience, |now| {
            passing.is_some_and(|it| it.population == now.population() && it.key == now.key())
        })
    }

    /// Does the same, but shows each generation to `is_wanted`, and stops at one that it accepts.
    pub(super) fn run_until(
        self,
        patience: Patience,
        mut is_wanted: impl FnMut(&Self) -> bool,
    ) -> Option<Self> {
        let mut grids = [self, Self::EMPTY];
        let [now, before] = &mut grids;
        let (mut now, mut before) = (now, before);
        for _ in 0..patience.generations {
            if now.span() > patience.span {
                return None;
            }
            if is_wanted(now) {
                return Some(now.clone());
            }
            if now.is_at_edge() {
                (*now, *before) = (now.centred(), Self::EMPTY);
                if now.repeats_within(4) {
                    return Some(now.clone());
                }
            }
            if !now.step_into(before) {
                return Some(before.clone());
            }
            std::mem::swap(&mut now, &mut before);
        }
        Some(now.centred()).filter(|it| it.repeats_within(LONGEST_PERIOD))
    }

    /// Says whether the cells come back, in place or not, within some generations.
    fn repeats_within(&self, generations: u32) -> bool {
        let (shape, span) = (self.shape(), self.span());
        let mut grid = self.clone();
        for _ in 0..generations {
            if grid.is_at_edge() {
                return false;
            }
            grid = grid.next();
            if grid.span() == span && grid.shape() == shape {
                return true;
            }
        }
        false
    }
}

/// Returns what the middle one of three rows becomes.
#[inline(always)]
fn next_row(above: u64, row: u64, below: u64) -> u64 {
    // Each block of nine is added up, with its middle cell.
    let (column_ones, column_twos) = added(above, row, below);
    let (ones, carried_twos) = added(column_ones << 1, column_ones, column_ones >> 1);
    let (twos, fours) = added(column_twos << 1, column_twos, column_twos >> 1);
    let has_one_two = carried_twos ^ twos;
    let is_three = ones & has_one_two & !fours;
    let is_four = !ones & !has_one_two & (twos ^ fours);
    is_three | (row & is_four)
}

/// Adds three bits in each position, and returns the ones and the twos.
#[inline(always)]
fn added(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// Returns the key of some cells: the least of the hashes of their eight orientations.
pub(super) fn key_of(cells: &[Cell]) -> Key {
    let Bounds { low: [left, top], high: [right, bottom] } = Bounds::of(cells);
    let mut hashes = [0_u64; 8];
    for &Cell { x, y, .. } in cells {
        for (index, hash) in hashes.iter_mut().enumerate() {
            let across = if index & 1 == 0 { x - left } else { right - x } as u64;
            let down = if index & 2 == 0 { y - top } else { bottom - y } as u64;
            let place = if index & 4 == 0 { across << 32 | down } else { down << 32 | across };
            *hash = hash.wrapping_add(mixed(place));
        }
    }
    hashes.into_iter().min().unwrap_or(0)
}

/// Scrambles a number, as SplitMix64 does.
pub(super) fn mixed(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}
