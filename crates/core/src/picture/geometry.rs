//! The shapes of cells and the lines between them, which every picture and screen draws alike.

use std::ops::Range;

use num_integer::Integer;

use super::view::View;
use crate::model::board::Board;
use crate::model::rule::{Lattice, Tiling};

/// The shape of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellShape {
    /// It fills its column and its row.
    Square,
    /// Its tips reach into the rows above and below.
    Hexagon,
    /// Its base reaches halfway into the columns beside it.
    Triangle {
        /// Whether its base is at the bottom.
        points_up: bool,
    },
}

impl CellShape {
    /// Returns the shape of a cell on a lattice. `points_up` matters only to a triangle.
    pub fn new(lattice: Lattice, points_up: bool) -> Self {
        match lattice {
            Lattice::Square | Lattice::Blocks => Self::Square,
            Lattice::Hexagonal => Self::Hexagon,
            Lattice::Triangular => Self::Triangle { points_up },
        }
    }

    /// Lists its corners clockwise, in columns and rows from where its own column and row start.
    pub fn corners(self) -> impl Iterator<Item = [f64; 2]> {
        let sixths: &[[i8; 2]] = match self {
            Self::Square => &[[0, 0], [6, 0], [6, 6], [0, 6]],
            Self::Hexagon => &[[3, -1], [6, 1], [6, 5], [3, 7], [0, 5], [0, 1]],
            Self::Triangle { points_up: true } => &[[3, 0], [9, 6], [-3, 6]],
            Self::Triangle { points_up: false } => &[[-3, 0], [9, 0], [3, 6]],
        };
        sixths.iter().map(|corner| corner.map(|at| f64::from(at) / 6.0))
    }

    /// Returns its middle, counted in the same way. A triangle's is nearer its base.
    pub fn middle(self) -> [f64; 2] {
        match self {
            Self::Square | Self::Hexagon => [0.5, 0.5],
            Self::Triangle { points_up: true } => [0.5, 2.0 / 3.0],
            Self::Triangle { points_up: false } => [0.5, 1.0 / 3.0],
        }
    }
}

/// A line between the square cells of a view.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridLine {
    /// 0 if it lies between columns, and 1 if between rows.
    pub axis: usize,
    /// The column or row of the view that comes after it.
    pub index: usize,
    /// The rows or columns that it runs past.
    pub span: Range<usize>,
    /// Whether it is one of the stronger lines.
    pub is_major: bool,
}

impl View {
    /// Lists the lines around the cells of a board, or none unless those are squares. The board's
    /// edges are major lines, and so is one in `major_every`, or on Margolus blocks their sides. If
    /// that is 0, no line is.
    pub fn grid_lines(&self, board: Board, tiling: Tiling, major_every: u32) -> Vec<GridLine> {
        let (origin, spacing) = match tiling.lattice {
            Lattice::Square => ([board.left(), board.top()], major_every.max(1)),
            Lattice::Blocks => (tiling.origin, 2),
            Lattice::Hexagonal | Lattice::Triangular => return Vec::new(),
        };
        let spans = self.within(board, 0);
        let mut lines = Vec::new();
        for axis in (0..2).filter(|_| !spans.iter().any(Range::is_empty)) {
            let first = [&self.left, &self.top][axis] - origin[axis];
            let phase = u64::try_from(first.mod_floor(&spacing.into())).unwrap_or(0);
            let is_bounded = [board.width(), board.height()][axis].is_some();
            for index in spans[axis].start..=spans[axis].end {
                let is_edge = is_bounded && index == spans[axis].end;
                let is_counted = (phase + index as u64).is_multiple_of(spacing.into());
                let is_major = major_every > 0 && (is_edge || is_counted);
                lines.push(GridLine { axis, index, span: spans[1 - axis].clone(), is_major });
            }
        }
        lines
    }
}
