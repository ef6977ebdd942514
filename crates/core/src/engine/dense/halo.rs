//! Fills in the cells around a sheet's strips, before each generation.
//!
//! Inside the rectangle, the end of one strip meets the start of the next, one bit or one lane
//! over. At the rectangle's own sides, the cell just outside is dead, or is copied from across a
//! join.

use super::sheet::{Shape, Sheet};
use super::window::{Joins, Window};
use crate::engine::kernel::{LINE_WORDS, Line, Vector};

/// What lies across a sheet's sides.
#[derive(Default)]
pub(super) struct Halo {
    wraps_x: bool,
    wraps_y: bool,
    /// The cells to copy one by one to just past the left and right sides.
    sides: Vec<Copying>,
    /// The same for the top and bottom, with the corners.
    ends: Vec<Copying>,
}

/// One cell to copy. A place is the number of a bit of the first plane, from column 0.
struct Copying {
    from: usize,
    to: usize,
}

impl Halo {
    /// Makes the halo of a band of rows, whose top and bottom are left dead.
    pub(super) fn of_band(wraps_x: bool) -> Self {
        Self { wraps_x, ..Self::default() }
    }

    /// Makes the halo of a sheet that is a whole window.
    pub(super) fn of_window(window: &Window, shape: &Shape) -> Self {
        if let Joins::Straight { wraps_x, wraps_y } = window.joins {
            return Self { wraps_x, wraps_y, ..Self::default() };
        }
        let place = |(column, bit): (usize, u32), (row, lane): (usize, usize)| {
            ((shape.start(column, 0) + row) * LINE_WORDS + lane) * 64 + bit as usize
        };
        let copying = |x: i64, y: i64, across, down| {
            let (x, y) = window.source(x, y)?;
            Some(Copying { from: place(shape.across(x), shape.down(y)), to: place(across, down) })
        };
        let (width, height) = (shape.width as i64, shape.height as i64);
        let (last_column, last_bit) = shape.across(shape.width - 1);
        let (last_row, last_lane) = shape.down(shape.height - 1);
        let mut halo = Self::default();
        for (x, across) in [(-1, (0, 0)), (width, (last_column + 1, last_bit))] {
            let cells = (0..height).filter_map(|y| copying(x, y, across, shape.down(y as usize)));
            halo.sides.extend(cells);
        }
        for across in
            (0..shape.columns + 2).flat_map(|column| (0..64).map(move |bit| (column, bit)))
        {
            let x = (across.1 as usize * shape.columns + across.0) as i64 - 1;
            if x <= width {
                halo.ends.extend(copying(x, -1, across, (0, 0)));
                halo.ends.extend(copying(x, height, across, (last_row + 1, last_lane)));
            }
        }
        halo
    }

    /// Fills in a sheet's halo from its cells.
    #[inline(always)]
    pub(super) fn refresh<V: Vector>(&self, sheet: &mut Sheet) {
        let shape = sheet.shape;
        for plane in 0..shape.planes {
            let lines = &mut sheet.cells_mut()[shape.start(0, plane)..];
            self.refresh_sides::<V>(lines, &shape);
            copy_cells(&self.sides, lines);
            self.refresh_ends(lines, &shape);
            copy_cells(&self.ends, lines);
        }
    }

    /// Fills in the first and last columns, and the cells just past the right side.
    #[inline(always)]
    fn refresh_sides<V: Vector>(&self, lines: &mut [Line], shape: &Shape) {
        let (edge, edge_bit) = shape.across(shape.width - 1);
        let [first, last, edge] = [1, shape.columns, edge].map(|column| shape.start(column, 0));
        let step = shape.start(1, 0);
        let (joined, outside) = (V::splat(self.wraps_x.into()), V::splat(1 << edge_bit));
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
    fn refresh_ends(&self, lines: &mut [Line], shape: &Shape) {
        let (edge, edge_lane) = shape.down(shape.height - 1);
        let joined = u64::from(self.wraps_y).wrapping_neg();
        for column in 0..shape.columns + 2 {
            let lines = &mut lines[shape.start(column, 0)..][..shape.depth()];
            let (top, bottom) = (lines[1].0[0] & joined, lines[edge].0[edge_lane] & joined);
            lines[0] = lines[shape.rows].after(bottom);
            lines[shape.rows + 1] = lines[1].before(top);
            if shape.height < shape.rows * LINE_WORDS {
                lines[edge + 1].0[edge_lane] = top;
            }
        }
    }
}

/// Copies single cells onto places that are clear.
#[inline(always)]
fn copy_cells(copies: &[Copying], lines: &mut [Line]) {
    let words: &mut [u64] = bytemuck::must_cast_slice_mut(lines);
    for &Copying { from, to } in copies {
        words[to / 64] |= (words[from / 64] >> (from % 64) & 1) << (to % 64);
    }
}
