//! A square of cells, from which 64 columns of any few rows can be read at once.
//!
//! It is stored as vertical strips, each one word wide. So consecutive rows are consecutive words,
//! and any 64 columns are two words shifted together.

use super::area::Area;
use crate::engine::simd::Vector;

/// The bitmap's side.
pub(super) const SIDE: i32 = 1024;
/// The words from one strip to the next. It is no power of two, which would crowd the cache.
const STRIDE: usize = SIDE as usize + 24;
/// Where cells may be. The rest is a margin, so that reading around them needs no clipping.
pub(super) const INSIDE: Area = Area { left: 40, top: 40, right: SIDE - 40, bottom: SIDE - 40 };
/// An area of no size, in the middle.
const MIDDLE: Area = Area { left: SIDE / 2, top: SIDE / 2, right: SIDE / 2, bottom: SIDE / 2 };

/// The cells.
pub(super) struct Bitmap {
    words: Vec<u64>,
    /// An area that holds every cell.
    pub(super) used: Area,
}

/// The place of some rows of 64 columns.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The first column and row.
    pub(super) corner: [i32; 2],
    /// The word that holds that cell, and its bit in the word, which is never bit 0.
    start: usize,
    shift: u32,
}

impl Window {
    /// Places a window at an area's top-left, or one column to the left of that.
    #[inline(always)]
    pub(super) fn at(area: Area) -> Self {
        // From an odd column, neither of the two shifts is by a whole word.
        let left = (area.left - 1) | 1;
        let start = left as usize / 64 * STRIDE + area.top as usize;
        Self { corner: [left, area.top], start, shift: left as u32 % 64 }
    }

    /// Returns a bit for each of an area's columns, which must be in the window.
    #[inline(always)]
    pub(super) fn columns_of(self, area: Area) -> u64 {
        u64::MAX >> (64 - area.width()) << (area.left - self.corner[0])
    }
}

impl Bitmap {
    /// Makes an empty bitmap.
    pub(super) fn new() -> Self {
        Self { words: vec![0; (SIDE as usize / 64 + 1) * STRIDE], used: MIDDLE }
    }

    /// Removes every cell.
    pub(super) fn clear(&mut self) {
        for strip in self.used_strips() {
            let rows = self.used.top as usize..self.used.bottom as usize;
            self.words[strip * STRIDE..][rows].fill(0);
        }
        self.used = MIDDLE;
    }

    /// Reads a vector of a window's rows, from its row `y`.
    #[inline(always)]
    pub(super) fn read<V: Vector>(&self, window: Window, y: usize) -> V {
        let words = &self.words[window.start + y..][..STRIDE + V::LANES];
        let east = V::read(&words[STRIDE..]).shift_up(64 - window.shift);
        V::read(words).shift_down(window.shift).or(east)
    }

    /// Toggles some cells in a vector of a window's rows, from its row `y`. The caller must add
    /// them to `used`.
    #[inline(always)]
    pub(super) fn toggle<V: Vector>(&mut self, window: Window, y: usize, cells: V) {
        let words = &mut self.words[window.start + y..][..STRIDE + V::LANES];
        V::read(words).xor(cells.shift_up(window.shift)).write(words);
        let east = &mut words[STRIDE..];
        V::read(east).xor(cells.shift_down(64 - window.shift)).write(east);
    }

    /// Brings to life some rows of dead cells, whose bounding box is `area`. Bit 0 of each is the
    /// area's first column. Returns `None` if they would be too near the edge.
    pub(super) fn add(&mut self, area: Area, rows: impl IntoIterator<Item = u64>) -> Option<()> {
        INSIDE.contains(area).then_some(())?;
        let window = Window::at(area);
        for (y, row) in (0..area.height() as usize).zip(rows) {
            self.toggle(window, y, row << (area.left - window.corner[0]));
        }
        self.used = self.used.union(area);
        Some(())
    }

    /// Returns the box around the cells within an area of up to 63 columns and 56 rows, if it has
    /// any.
    #[inline(always)]
    pub(super) fn bounds_within<V: Vector>(&self, area: Area) -> Option<Area> {
        let window = Window::at(area);
        let height = area.height() as usize;
        let mask = V::splat(window.columns_of(area));
        let mut columns = V::zeroed();
        let mut rows = 0;
        // The last vector overlaps the one before it, so as to end at the last row.
        for index in 0..height.div_ceil(V::LANES) {
            let y = (index * V::LANES).min(height - V::LANES);
            let cells = self.read::<V>(window, y).and(mask);
            (columns, rows) = (columns.or(cells), rows | cells.nonzero_lanes() << y);
        }
        if rows == 0 { None } else { Some(Area::around(window.corner, columns.any_lane(), rows)) }
    }

    /// Lists the strips that may have cells.
    #[inline(always)]
    pub(super) fn used_strips(&self) -> std::ops::Range<usize> {
        self.used.left as usize / 64..(self.used.right as usize).div_ceil(64)
    }

    /// Returns the rows of a strip that may have cells.
    #[inline(always)]
    pub(super) fn used_rows(&self, strip: usize) -> &[u64] {
        &self.words[strip * STRIDE..][self.used.top as usize..self.used.bottom as usize]
    }
}
