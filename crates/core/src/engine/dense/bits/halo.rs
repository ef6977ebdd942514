//! Fills in the halo of a `BitGrid` before each generation: the cells just outside each strip.
//!
//! Inside the rectangle, those cells belong to the next strip, which is one bit or one word over.
//! At the rectangle's own sides they are dead, or are copied from the side that the board joins to
//! it.

use super::bit_grid::{BitGrid, Shape};
use crate::engine::dense::region::{Joins, Region};
use crate::engine::simd::{Bits512, LINE_WORDS, Vector};

/// What lies across a grid's sides.
#[derive(Default)]
pub(super) struct Halo {
    wraps_x: bool,
    wraps_y: bool,
    /// The cells to copy one by one to just past the left and right sides.
    sides: Vec<CellCopy>,
    /// The same for the top and bottom, with the corners.
    ends: Vec<CellCopy>,
}

/// One cell to copy. Each end is the index of a bit in the grid's first plane.
struct CellCopy {
    from: usize,
    to: usize,
}

impl Halo {
    /// Makes the halo of a band of rows, whose top and bottom are left dead.
    pub(super) fn of_band(wraps_x: bool) -> Self {
        Self { wraps_x, ..Self::default() }
    }

    /// Makes the halo of a grid that is a whole region.
    pub(super) fn of_region(region: &Region, shape: &Shape) -> Self {
        if let Joins::Straight { wraps_x, wraps_y } = region.joins {
            return Self { wraps_x, wraps_y, ..Self::default() };
        }
        let place = |(column, bit): (usize, u32), (row, lane): (usize, usize)| {
            ((shape.start(column, 0) + row) * LINE_WORDS + lane) * 64 + bit as usize
        };
        let cell_copy = |x: i64, y: i64, across, down| {
            let (x, y) = region.source(x, y)?;
            Some(CellCopy { from: place(shape.across(x), shape.down(y)), to: place(across, down) })
        };
        let (width, height) = (shape.width as i64, shape.height as i64);
        let (last_column, last_bit) = shape.across(shape.width - 1);
        let (last_row, last_lane) = shape.down(shape.height - 1);
        let mut halo = Self::default();
        for (x, across) in [(-1, (0, 0)), (width, (last_column + 1, last_bit))] {
            let cells = (0..height).filter_map(|y| cell_copy(x, y, across, shape.down(y as usize)));
            halo.sides.extend(cells);
        }
        for across in
            (0..shape.columns + 2).flat_map(|column| (0..64).map(move |bit| (column, bit)))
        {
            let x = (across.1 as usize * shape.columns + across.0) as i64 - 1;
            if x <= width {
                halo.ends.extend(cell_copy(x, -1, across, (0, 0)));
                halo.ends.extend(cell_copy(x, height, across, (last_row + 1, last_lane)));
            }
        }
        halo
    }

    /// Fills in a grid's halo from its cells.
    #[inline(always)]
    pub(super) fn refresh<V: Vector>(&self, grid: &mut BitGrid) {
        let shape = grid.shape;
        for plane in 0..shape.planes {
            let lines = &mut grid.cells_mut()[shape.start(0, plane)..];
            self.refresh_sides::<V>(lines, &shape);
            copy_cells(&self.sides, lines);
            self.refresh_ends(lines, &shape);
            copy_cells(&self.ends, lines);
        }
    }

    /// Fills in the first and last columns, and the cells just past the right side.
    #[inline(always)]
    fn refresh_sides<V: Vector>(&self, lines: &mut [Bits512], shape: &Shape) {
        let (edge, edge_bit) = shape.across(shape.width - 1);
        let [first, last, edge] = [1, shape.columns, edge].map(|column| shape.start(column, 0));
        let step = shape.start(1, 0);
        let joined = V::splat(self.wraps_x.into());
        let outside = V::splat(1 << edge_bit);
        for row in 1..=shape.rows {
            for part in 0..V::PARTS {
                let start = V::load(&lines[first + row], part);
                let from_right = V::load(&lines[edge + row], part).shift_down(edge_bit).and(joined);
                V::load(&lines[last + row], part)
                    .shift_up(1)
                    .or(from_right)
                    .store(&mut lines[row], part);
                let mut past_edge = start.shift_down(1);
                if edge != last {
                    past_edge.store(&mut lines[last + step + row], part);
                    past_edge = V::load(&lines[edge + step + row], part);
                }
                let from_left = start.and(joined).shift_up(edge_bit);
                outside.select(from_left, past_edge).store(&mut lines[edge + step + row], part);
            }
        }
    }

    /// Fills in the first and last rows, and the cells just past the bottom.
    #[inline(always)]
    fn refresh_ends(&self, lines: &mut [Bits512], shape: &Shape) {
        let (edge, edge_lane) = shape.down(shape.height - 1);
        let joined = u64::from(self.wraps_y).wrapping_neg();
        for column in 0..shape.columns + 2 {
            let lines = &mut lines[shape.start(column, 0)..][..shape.depth()];
            let (top, bottom) = (lines[1].0[0] & joined, lines[edge].0[edge_lane] & joined);
            lines[0] = lines[shape.rows].shifted_to_next_lane(bottom);
            lines[shape.rows + 1] = lines[1].shifted_to_previous_lane(top);
            if shape.height < shape.rows * LINE_WORDS {
                lines[edge + 1].0[edge_lane] = top;
            }
        }
    }
}

/// Copies single cells onto places that are clear.
#[inline(always)]
fn copy_cells(copies: &[CellCopy], lines: &mut [Bits512]) {
    let words: &mut [u64] = bytemuck::must_cast_slice_mut(lines);
    for &CellCopy { from, to } in copies {
        words[to / 64] |= (words[from / 64] >> (from % 64) & 1) << (to % 64);
    }
}
