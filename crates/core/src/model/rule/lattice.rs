//! The lattices that cells lie on, and their rotations and reflections.
//!
//! Every lattice is stored as squares, in columns and rows.

/// The shape of a rule's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    /// Squares that are all alike.
    #[default]
    Square,
    /// Squares in blocks of 2×2, as under a Margolus rule. A block starts at (0, 0).
    Blocks,
    /// Hexagons, stored as squares whose north-east and south-west corners are not neighbours.
    Hexagonal,
    /// Triangles, which point down where x + y is even, and up where it is odd.
    Triangular,
}

impl Lattice {
    /// Says whether all its cells are alike, so that a pattern behaves the same wherever it is.
    pub fn is_uniform(self) -> bool {
        matches!(self, Self::Square | Self::Hexagonal)
    }

    /// Lists its rotations and reflections, the identity first: 8 for squares, and otherwise 12.
    pub(crate) fn symmetries(self) -> Vec<Symmetry> {
        let rotations = |is_mirrored| {
            (0..self.turns()).map(move |turns| Symmetry { lattice: self, is_mirrored, turns })
        };
        rotations(false).chain(rotations(true)).collect()
    }

    /// Returns how many of its smallest rotations make a whole turn.
    pub(super) fn turns(self) -> u8 {
        match self {
            Self::Square | Self::Blocks => 4,
            Self::Hexagonal | Self::Triangular => 6,
        }
    }

    /// Returns where a cell goes when left and right, as they are drawn, are swapped.
    fn mirrored(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self {
            Self::Square | Self::Triangular => (-x, y),
            Self::Blocks => (1 - x, y),
            Self::Hexagonal => (y - x, y),
        }
    }

    /// Returns where a cell goes in the smallest clockwise rotation.
    fn rotated(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self {
            Self::Square => (-y, x),
            Self::Blocks => (1 - y, x),
            Self::Hexagonal => (x - y, x),
            Self::Triangular => {
                // A triangle is where three strips cross: its row, and one along each slanted edge.
                // The rotation takes each kind of strip to the next.
                let rising = (x + y + 1) >> 1;
                let falling = (y - x + 1) >> 1;
                (-falling - y, rising - 1)
            }
        }
    }
}

/// A rotation or reflection of a lattice, about a point at or beside the cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub(super) lattice: Lattice,
    /// Whether left and right are swapped first.
    pub(super) is_mirrored: bool,
    /// How many of the smallest clockwise rotations follow.
    pub(super) turns: u8,
}

impl Symmetry {
    /// Returns where the cell (x, y) goes.
    pub(crate) fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let start = if self.is_mirrored { self.lattice.mirrored((x, y)) } else { (x, y) };
        (0..self.turns).fold(start, |cell, _| self.lattice.rotated(cell))
    }
}
