//! Where hexagons and triangles lie in a picture.
//!
//! Both are regular. A hexagon is one column wide, and each row is half a column to the left of the
//! one above. A triangle is two columns wide, so it reaches across half of each neighbour's column.

use super::geometry::CellShape;
use crate::model::rule::{Lattice, Parity, Tiling};

/// The hexagons or triangles of a picture. Columns and rows count from its first cell.
#[derive(Clone, Copy)]
pub(super) struct Outlines {
    pub(super) tiling: Tiling,
    /// The parity of the first cell.
    pub(super) corner: Parity,
    pub(super) rows: usize,
    /// A column's width in pixels.
    pub(super) width: f64,
}

/// Returns the width and height, in columns' widths, that some columns and rows take on a lattice.
pub(super) fn extent(lattice: Lattice, [columns, rows]: [f64; 2]) -> [f64; 2] {
    match lattice {
        Lattice::Square | Lattice::Blocks => [columns, rows],
        Lattice::Hexagonal => {
            [columns + (rows - 1.0) / 2.0, (rows + 1.0 / 3.0) * row_height(lattice)]
        }
        Lattice::Triangular => [columns + 1.0, rows * row_height(lattice)],
    }
}

/// Returns the distance between rows of hexagons or triangles, in columns' widths.
fn row_height(lattice: Lattice) -> f64 {
    3_f64.sqrt() / if lattice == Lattice::Hexagonal { 2.0 } else { 1.0 }
}

impl Outlines {
    /// Returns how many pixels to the right and down a move of some columns and rows is.
    pub(super) fn offset(&self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        let slant = if self.tiling.lattice == Lattice::Hexagonal { rows / 2.0 } else { 0.0 };
        [(columns - slant) * self.width, rows * row_height(self.tiling.lattice) * self.width]
    }

    /// Lists the corners of a cell, in pixels.
    pub(super) fn corners(&self, column: i64, row: i64) -> impl Iterator<Item = [f64; 2]> + use<> {
        let shape = CellShape::new(self.tiling.lattice, self.points_up(column, row));
        let [left, top] = self.top_left(column, row);
        // The box around a cell starts before its column or its row does.
        let [dx, dy] = if shape == CellShape::Hexagon { [0.0, 1.0 / 6.0] } else { [0.5, 0.0] };
        let (width, height) = (self.width, self.height());
        shape.corners().map(move |[x, y]| [left + (x + dx) * width, top + (y + dy) * height])
    }

    /// Returns the column and row of the cell at a point.
    pub(super) fn cell_at(&self, [x, y]: [f64; 2]) -> (i64, i64) {
        let row = (y / self.height()).floor() as i64;
        let down = y / self.height() - row as f64;
        let columns = |row| (x - self.top_left(0, row)[0]) / self.width;
        let column = columns(row).floor() as i64;
        let across = columns(row).rem_euclid(1.0);
        match self.tiling.lattice {
            Lattice::Hexagonal if down < (2.0 * across - 1.0).abs() / 3.0 => {
                (columns(row - 1).floor() as i64, row - 1)
            }
            Lattice::Hexagonal => (column, row),
            _ => {
                let left_edge = if self.points_up(column, row) { 1.0 - down } else { down };
                (column - i64::from(across < left_edge), row)
            }
        }
    }

    /// Returns the top-left of the box around a cell.
    fn top_left(&self, column: i64, row: i64) -> [f64; 2] {
        let [x, y] = self.offset([column as f64, row as f64]);
        [x - self.offset([0.0, self.rows as f64 - 1.0])[0], y]
    }

    /// Returns the distance between rows.
    fn height(&self) -> f64 {
        row_height(self.tiling.lattice) * self.width
    }

    /// Says whether a cell is a triangle that points up.
    fn points_up(&self, column: i64, row: i64) -> bool {
        self.tiling.points_up(self.corner.moved(column, row))
    }
}
