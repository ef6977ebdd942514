//! The geometry of a rule: its lattice, symmetries, range and periods.
//!
//! Engines and apgcodes rely on these facts. They have no defaults, so each family of rules has to
//! state all of them.

use crate::model::pattern::Transform;

/// What code that handles any rule may assume about one.
#[derive(Debug)]
pub(crate) struct Traits {
    /// The shape of its cells.
    pub(crate) lattice: Lattice,
    /// The rotations and reflections that are known to leave it unchanged. A pattern turned by one
    /// of them evolves as the original does.
    pub(crate) symmetries: Vec<Symmetry>,
    /// How many cells away a cell can look.
    pub(crate) range: u32,
    /// 2 if odd and even generations follow different transitions, and otherwise 1.
    pub(crate) time_period: u32,
    /// The smallest move, along either axis, that leaves the rule unchanged.
    pub(crate) space_period: u32,
}

/// The shape of a rule's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lattice {
    Square,
    /// Hexagons, stored as squares whose north-east and south-west corners are not neighbours.
    Hexagonal,
}

impl Lattice {
    /// Lists its rotations and reflections: 8 for squares, and 12 for hexagons.
    pub(crate) fn symmetries(self) -> Vec<Symmetry> {
        let (smallest_turn, turns) = match self {
            Self::Square => (Symmetry::from(Transform::RotateRight), 4),
            Self::Hexagonal => (Symmetry { east: (1, 1), south: (-1, 0) }, 6),
        };
        let rotations_of = |first: Symmetry| {
            std::iter::successors(Some(first), move |last| Some(last.then(smallest_turn)))
                .take(turns)
        };
        [Symmetry::IDENTITY, Transform::Transpose.into()]
            .into_iter()
            .flat_map(rotations_of)
            .collect()
    }
}

/// A rotation or reflection of a lattice about the cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    /// Where the cell (1, 0) goes.
    east: (i64, i64),
    /// Where the cell (0, 1) goes.
    south: (i64, i64),
}

impl Symmetry {
    /// The symmetry that moves nothing.
    pub(crate) const IDENTITY: Self = Self { east: (1, 0), south: (0, 1) };

    /// Returns where the cell (x, y) goes.
    pub(crate) fn apply(self, x: i64, y: i64) -> (i64, i64) {
        (x * self.east.0 + y * self.south.0, x * self.east.1 + y * self.south.1)
    }

    /// Returns this symmetry followed by `next`.
    fn then(self, next: Self) -> Self {
        let [east, south] = [self.east, self.south].map(|(x, y)| next.apply(x, y));
        Self { east, south }
    }
}

impl From<Transform> for Symmetry {
    /// Converts a symmetry of the square grid.
    fn from(transform: Transform) -> Self {
        Self { east: transform.apply(1, 0), south: transform.apply(0, 1) }
    }
}
