//! A lattice in its place on a board, and the moves and turns that keep a pattern's meaning on it.
//!
//! On triangles and on Margolus blocks, what a cell does depends on its *parity*: whether its
//! column and row are odd or even. A pattern stays the same pattern only if each of its cells keeps
//! that.

use num_integer::Integer;

use super::lattice::{Lattice, Symmetry};
use crate::model::board::{Board, Edges};
use crate::model::pattern::{Cell, Pattern, Transform};

/// The most cells that are turned one by one, as those of hexagons and triangles must be.
const MOST_TURNED: u32 = 10_000_000;

/// Whether a cell's generation, column and row are odd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parity {
    /// Whether the generation is odd.
    pub generation: bool,
    /// Whether x is odd.
    pub column: bool,
    /// Whether y is odd.
    pub row: bool,
}

impl Parity {
    /// Returns the parity of the cell (x, y); `odd` says whether the generation is odd.
    pub fn new(odd: bool, x: i64, y: i64) -> Self {
        Self::from(odd).moved(x, y)
    }

    /// Returns the parity of the cell at an offset from this one.
    #[must_use]
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { column: self.column ^ dx.is_odd(), row: self.row ^ dy.is_odd(), ..self }
    }
}

impl From<bool> for Parity {
    /// Returns the parity of the cell (0, 0), in an odd generation or an even one.
    fn from(generation: bool) -> Self {
        Self { generation, column: false, row: false }
    }
}

/// A lattice, and where it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tiling {
    /// The shape of the cells.
    pub lattice: Lattice,
    /// The square that is the lattice's own cell (0, 0). Its x and y are each 0 or 1.
    pub origin: [i64; 2],
}

impl Tiling {
    /// Says whether the cell with this parity is a triangle that points up.
    pub fn points_up(self, parity: Parity) -> bool {
        let own = self.relative(parity);
        self.lattice == Lattice::Triangular && own.column != own.row
    }

    /// Returns a move that keeps parity: the one given, or up to one cell less along each axis.
    pub fn snapped<T: Integer>(self, [dx, dy]: [T; 2]) -> [T; 2] {
        let less_one_if = |is_odd: bool, by: T| if is_odd { by - T::one() } else { by };
        match self.lattice {
            Lattice::Square | Lattice::Hexagonal => [dx, dy],
            Lattice::Blocks => [dx, dy].map(|by| less_one_if(by.is_odd(), by)),
            Lattice::Triangular => [less_one_if(dx.is_odd() != dy.is_odd(), dx), dy],
        }
    }

    /// Returns the shortest move that keeps parity and goes a way: up, down, left or right.
    pub fn nudge(self, [dx, dy]: [i64; 2]) -> [i64; 2] {
        match self.lattice {
            Lattice::Square | Lattice::Hexagonal => [dx, dy],
            Lattice::Blocks => [2 * dx, 2 * dy],
            Lattice::Triangular => [2 * dx + dy, dy],
        }
    }

    /// Lists the offsets of the cells that share an edge with a cell.
    pub fn sides(self, parity: Parity) -> &'static [(i64, i64)] {
        match self.lattice {
            Lattice::Square | Lattice::Blocks => &[(-1, 0), (1, 0), (0, -1), (0, 1)],
            Lattice::Hexagonal => &[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1)],
            Lattice::Triangular if self.points_up(parity) => &[(-1, 0), (1, 0), (0, 1)],
            Lattice::Triangular => &[(-1, 0), (1, 0), (0, -1)],
        }
    }

    /// Says whether a move keeps parity.
    pub(crate) fn allows(self, by: [i64; 2]) -> bool {
        self.snapped(by) == by
    }

    /// Returns a pattern moved so that its bounding box starts at (x, y), or as little after that
    /// as keeps its parity.
    pub fn placed<T: Into<num_bigint::BigInt>>(self, pattern: &Pattern, [x, y]: [T; 2]) -> Pattern {
        let bounds = pattern.bounds().unwrap_or_default();
        let [dx, dy] = self.snapped([bounds.x - x.into(), bounds.y - y.into()]);
        pattern.translated(-dx, -dy)
    }

    /// Returns a pattern rotated or flipped as it is drawn. Hexagons and triangles rotate by a sixth
    /// of a turn. It turns about a point at or beside (0, 0), unless it is very far from there.
    /// Returns `None` if there are too many hexagons or triangles.
    pub fn turned(self, pattern: &Pattern, transform: Transform) -> Option<Pattern> {
        let [x, y] = self.origin;
        let own = pattern.translated(-x, -y);
        let symmetry = self.symmetry(transform);
        if self.lattice.turns() == 4 {
            let (dx, dy) = symmetry.apply(0, 0);
            return Some(own.transformed(transform).translated(dx + x, dy + y));
        }
        if (self.lattice, transform) == (Lattice::Triangular, Transform::FlipY) {
            // A mirror and a half turn would also slide it sideways, as their centres differ.
            return Some(own.transformed(transform).translated(x, y + 1));
        }
        let is_near = own.bounds().is_none_or(|it| it.x.bits().max(it.y.bits()) < 40);
        let own = if is_near { own } else { self.placed(&own, [0, 0]) };
        let cells = own.cells();
        let turn = |cell: Cell| {
            let (new_x, new_y) = symmetry.apply(cell.x, cell.y);
            Cell { x: new_x + x, y: new_y + y, ..cell }
        };
        Some(cells.filter(|_| pattern.population() <= MOST_TURNED.into())?.map(turn).collect())
    }

    /// Returns a parity as the lattice sees it, counted from its own cell (0, 0).
    pub(super) fn relative(self, parity: Parity) -> Parity {
        parity.moved(self.origin[0], self.origin[1])
    }

    /// Says whether the lattice goes on unbroken across a board's joined edges.
    pub(super) fn is_seamless_on(self, board: Board) -> bool {
        let [width, height] = [board.width(), board.height()].map(|it| it.unwrap_or(0).into());
        match board.edges {
            Edges::Dead | Edges::Infertile => true,
            Edges::Torus { shift_x, shift_y } => {
                self.allows([width, shift_y.into()]) && self.allows([shift_x.into(), height])
            }
            _ => self.lattice.is_uniform(),
        }
    }

    /// Returns the symmetry of the lattice that a transform of squares stands for.
    fn symmetry(self, transform: Transform) -> Symmetry {
        let whole = self.lattice.turns();
        let (is_mirrored, turns) = match transform {
            Transform::Identity => (false, 0),
            Transform::RotateRight => (false, 1),
            Transform::RotateHalf => (false, whole / 2),
            Transform::RotateLeft => (false, whole - 1),
            Transform::FlipX => (true, 0),
            Transform::AntiTranspose => (true, 1),
            Transform::FlipY => (true, whole / 2),
            Transform::Transpose => (true, whole - 1),
        };
        Symmetry { lattice: self.lattice, is_mirrored, turns }
    }
}
