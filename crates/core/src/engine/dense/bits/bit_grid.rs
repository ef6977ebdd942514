//! A rectangle of cells on bit planes, arranged so that stepping needs no bit shifts.
//!
//! The rectangle is cut into 64 × 8 equal parts, called strips, which are stepped in parallel. One
//! `Bits512` holds the cell at the same position in each of the 512 strips: the bit number picks
//! the strip across, and the word picks the strip down. The neighbours of all those cells are then
//! simply the eight `Bits512` values around it in the array.
//!
//! So the cell (x, y) is bit `x / columns` of word `y / rows`. That word is in the value at column
//! `x % columns` and row `y % rows`.
//!
//! A ring of extra values, the halo, holds the cells just outside each strip. So the array's
//! columns and rows are numbered from 0, and the strips' own cells start at 1.
//!
//! # Invariants
//! - Bits for cells past the width or height hold junk. It never spreads, because refreshing the
//!   halo overwrites the cells that touch the rectangle.
//! - There is one spare column, on the left or the right. Each generation is written one column
//!   over, towards the spare, so that no second array is needed.

use crate::engine::allocation;
use crate::engine::dense::grid::Summary;
use crate::engine::dense::region::Extent;
use crate::engine::simd::{Bits512, Kernel, LINE_WORDS, Vector};
use crate::model::pattern::tile;

/// The sizes of a grid.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) planes: usize,
    /// The number of cells across one strip.
    pub(super) columns: usize,
    /// The number of cells down one strip.
    pub(super) rows: usize,
}

impl Shape {
    /// Works out the strips, with their rows a multiple of `batch`.
    pub(super) fn new(width: usize, height: usize, planes: usize, batch: usize) -> Self {
        let rows = height.div_ceil(LINE_WORDS).next_multiple_of(batch);
        Self { width, height, planes, columns: width.div_ceil(64), rows }
    }

    /// Returns the number of lines in one plane of one column.
    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.rows + 2
    }

    /// Returns where one plane of a column starts.
    #[inline(always)]
    pub(super) fn start(&self, column: usize, plane: usize) -> usize {
        (column * self.planes + plane) * self.depth()
    }

    /// Returns the column and bit of the cells at `x`.
    #[inline(always)]
    pub(super) fn across(&self, x: usize) -> (usize, u32) {
        (1 + x % self.columns, (x / self.columns) as u32)
    }

    /// Returns the row and lane of the cells at `y`.
    #[inline(always)]
    pub(super) fn down(&self, y: usize) -> (usize, usize) {
        (1 + y % self.rows, y / self.rows)
    }

    /// Returns the bits of a column that stand for cells within the width.
    #[inline(always)]
    pub(super) fn mask(&self, column: usize) -> u64 {
        let strips = (self.width + 1).saturating_sub(column).div_ceil(self.columns);
        u64::MAX.checked_shr(64 - strips as u32).unwrap_or(0)
    }
}

/// The cells.
pub(super) struct BitGrid {
    pub(super) shape: Shape,
    /// All the columns, the spare one included.
    pub(super) lines: Vec<Bits512>,
    /// Whether the spare column comes first.
    pub(super) is_spare_first: bool,
}

impl BitGrid {
    /// Makes an empty grid.
    pub(super) fn new(shape: Shape) -> Option<Self> {
        let lines = allocation::zeroed(shape.start(shape.columns + 3, 0))?;
        Some(Self { shape, lines, is_spare_first: false })
    }

    /// Returns the lines from column 0 on.
    #[inline(always)]
    pub(super) fn cells(&self) -> &[Bits512] {
        &self.lines[self.shape.start(self.is_spare_first.into(), 0)..]
    }

    /// Returns the lines from column 0 on, to be changed.
    #[inline(always)]
    pub(super) fn cells_mut(&mut self) -> &mut [Bits512] {
        &mut self.lines[self.shape.start(self.is_spare_first.into(), 0)..]
    }

    /// Copies out the words of one plane of a column, for the rows of cells from `y`.
    pub(super) fn read(&self, column: usize, plane: usize, y: usize, words: &mut [u64]) {
        let lines = &self.cells()[self.shape.start(column, plane)..][..=self.shape.rows];
        let (mut row, mut lane) = self.shape.down(y);
        for word in words {
            *word = lines[row].0[lane];
            (row, lane) = if row == self.shape.rows { (1, lane + 1) } else { (row + 1, lane) };
        }
    }

    /// Copies in the words of one plane of a column, for the rows of cells from `y`.
    pub(super) fn write(&mut self, column: usize, plane: usize, y: usize, words: &[u64]) {
        let shape = self.shape;
        let lines = &mut self.cells_mut()[shape.start(column, plane)..][..=shape.rows];
        let (mut row, mut lane) = shape.down(y);
        for &word in words {
            lines[row].0[lane] = word;
            (row, lane) = if row == shape.rows { (1, lane + 1) } else { (row + 1, lane) };
        }
    }
}

/// A kernel that adds some rows of a grid to a summary.
pub(super) struct SummariseRows<'a> {
    pub(super) grid: &'a BitGrid,
    /// The rows of cells to look at.
    pub(super) rows: std::ops::Range<usize>,
    /// The row of the region that the first of them is.
    pub(super) top: usize,
    pub(super) summary: &'a mut Summary,
}

impl Kernel for SummariseRows<'_> {
    type Output = ();

    /// Finds the occupied columns and rows, and hashes every word.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { grid, rows, top, summary } = self;
        let shape = grid.shape;
        let is_wanted = |row, lane| u64::from(rows.contains(&(lane * shape.rows + row)));
        let wanted = |row| Bits512(std::array::from_fn(|lane| is_wanted(row, lane).wrapping_neg()));
        let wanted: Vec<Bits512> = (0..shape.rows).map(wanted).collect();
        let mut by_row = vec![Bits512::default(); shape.rows];
        let mut mixed = Bits512::default();
        for column in 1..=shape.columns {
            let mask = V::splat(shape.mask(column));
            let mut any = Bits512::default();
            for (plane, part) in (0..shape.planes * V::PARTS).map(|n| (n / V::PARTS, n % V::PARTS))
            {
                let lines = &grid.cells()[shape.start(column, plane) + 1..];
                let mut seen = V::load(&any, part);
                let mut mix = V::load(&mixed, part);
                for ((line, wanted), row) in lines.iter().zip(&wanted).zip(&mut by_row) {
                    let cells = V::load(line, part).and(V::load(wanted, part)).and(mask);
                    cells.or(V::load(row, part)).store(row, part);
                    seen = seen.or(cells);
                    mix = mix.xor(mix.shift_up(7)).xor(cells);
                    mix = mix.xor(mix.shift_down(9));
                }
                seen.store(&mut any, part);
                mix.store(&mut mixed, part);
            }
            add_columns(&mut summary.occupied, &shape, column, any.0.iter().fold(0, |a, b| a | b));
        }
        for (row, line) in by_row.iter().enumerate() {
            for lane in (0..LINE_WORDS).filter(|&lane| line.0[lane] != 0) {
                summary.occupied.add_row(lane * shape.rows + row - rows.start + top);
            }
        }
        summary.mix(mixed.0);
    }
}

/// Grows `extent` to take in the cells that `bits` stands for in one column of lines.
fn add_columns(extent: &mut Extent, shape: &Shape, column: usize, bits: u64) {
    let ends = [tile::set_bits(bits).next(), bits.checked_ilog2().map(|bit| bit as usize)];
    for bit in ends.into_iter().flatten() {
        extent.add_column(bit * shape.columns + column - 1);
    }
}
