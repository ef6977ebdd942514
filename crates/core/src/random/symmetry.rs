//! The symmetries that a random pattern can be given.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::model::message::{Explain, Message};
use crate::model::pattern::Pattern;
use crate::model::pattern::Transform::{
    self, AntiTranspose, FlipX, FlipY, Identity, RotateHalf, RotateLeft, RotateRight, Transpose,
};

/// A symmetry of a soup, by its name in Catagolue: `C1` (none), `C2_4`, `D2_+1`, `D8_1` and so on.
///
/// `8x32`, `4x64`, `2x128` and `1x256` are no symmetry, for a soup of that shape. `G1`, `H2_+1` and
/// the like are Catagolue's other names for `C1` and `D2_+1`, in searches on a graphics card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    pub(super) group: &'static [Transform],
    /// Whether the centre lies between two columns, and between two rows; `None` if either will do.
    pub(super) even: [Option<bool>; 2],
    /// The width in which a soup's 256 squares are laid out.
    pub(super) soup_width: i64,
}

const ODD: Option<bool> = Some(false);
const EVEN: Option<bool> = Some(true);
const HALF_TURN: &[Transform] = &[Identity, RotateHalf];
const QUARTER_TURNS: &[Transform] = &[Identity, RotateRight, RotateHalf, RotateLeft];
const BOTH_AXES: &[Transform] = &[Identity, FlipX, FlipY, RotateHalf];
const BOTH_DIAGONALS: &[Transform] = &[Identity, Transpose, AntiTranspose, RotateHalf];

/// The names that Catagolue uses for searches on a graphics card, with their indices in `ALL`.
const OTHER_NAMES: [(&str, usize); 9] = [
    ("G1", 0),
    ("G2_1", 1),
    ("G2_2", 2),
    ("G2_4", 3),
    ("H2_+1", 6),
    ("H2_+2", 7),
    ("H4_+1", 9),
    ("H4_+2", 10),
    ("H4_+4", 11),
];

/// Why some text is not a symmetry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
pub struct SymmetryError(String);

impl Explain for SymmetryError {
    /// Lists the symmetries that there are.
    fn explain(&self) -> Message {
        let names = Symmetry::with_shapes()
            .filter(|&it| it == it.plain())
            .map(|symmetry| symmetry.name)
            .collect::<Vec<_>>()
            .join(", ");
        Message::new(format!("{:?} is not a symmetry", self.0), format!("use one of {names}"))
    }
}

impl Symmetry {
    /// No symmetry.
    pub const C1: Self = Self::new("C1", &[Identity], [None, None]);
    /// Every symmetry, starting with none.
    pub const ALL: [Self; 16] = [
        Self::C1,
        Self::new("C2_1", HALF_TURN, [ODD, ODD]),
        Self::new("C2_2", HALF_TURN, [ODD, EVEN]),
        Self::new("C2_4", HALF_TURN, [EVEN, EVEN]),
        Self::new("C4_1", QUARTER_TURNS, [ODD, ODD]),
        Self::new("C4_4", QUARTER_TURNS, [EVEN, EVEN]),
        Self::new("D2_+1", &[Identity, FlipY], [None, ODD]),
        Self::new("D2_+2", &[Identity, FlipY], [None, EVEN]),
        Self::new("D2_x", &[Identity, Transpose], [None, None]),
        Self::new("D4_+1", BOTH_AXES, [ODD, ODD]),
        Self::new("D4_+2", BOTH_AXES, [ODD, EVEN]),
        Self::new("D4_+4", BOTH_AXES, [EVEN, EVEN]),
        Self::new("D4_x1", BOTH_DIAGONALS, [ODD, ODD]),
        Self::new("D4_x4", BOTH_DIAGONALS, [EVEN, EVEN]),
        Self::new("D8_1", &Transform::ALL, [ODD, ODD]),
        Self::new("D8_4", &Transform::ALL, [EVEN, EVEN]),
    ];

    /// Defines a symmetry.
    const fn new(name: &'static str, group: &'static [Transform], even: [Option<bool>; 2]) -> Self {
        Self { name, group, even, soup_width: 16 }
    }

    /// Lists every symmetry, then the shapes of soup that are not square, and then the other names.
    pub(super) fn with_shapes() -> impl Iterator<Item = Self> {
        let shapes = [("8x32", 32), ("4x64", 64), ("2x128", 128), ("1x256", 256)];
        Self::ALL
            .into_iter()
            .chain(shapes.map(|(name, soup_width)| Self { name, soup_width, ..Self::C1 }))
            .chain(OTHER_NAMES.map(|(name, index)| Self { name, ..Self::ALL[index] }))
    }

    /// Returns the same symmetry under its usual name.
    pub(crate) fn plain(self) -> Self {
        let other = OTHER_NAMES.iter().find(|other| other.0 == self.name);
        other.map_or(self, |other| Self::ALL[other.1])
    }

    /// Says whether it stands for a shape of soup, such as `8x32`.
    pub(crate) fn is_a_shape(self) -> bool {
        self.soup_width != Self::C1.soup_width
    }

    /// Says whether Catagolue has it for hexagons.
    pub(crate) fn suits_hexagons(self) -> bool {
        self.group.len() == 1
            || ["C2_1", "C2_4", "D2_x", "D4_x1", "D4_x4"].contains(&self.plain().name)
    }

    /// Returns the largest size within the given one that has this symmetry about its middle.
    pub(super) fn fitted(self, width: i64, height: i64) -> [i64; 2] {
        let is_square = self.group.iter().any(|turn| matches!(turn, Transpose | RotateRight));
        let sides = if is_square { [width.min(height); 2] } else { [width, height] };
        let has_wrong_parity = |axis: usize| self.even[axis] == Some(sides[axis] % 2 == 1);
        [0, 1].map(|axis| (sides[axis] - i64::from(has_wrong_parity(axis))).max(0))
    }

    /// Lists the cells that the symmetry maps (x, y) to in a box of `size`, including (x, y)
    /// itself.
    fn images(self, x: i64, y: i64, [width, height]: [i64; 2]) -> impl Iterator<Item = (i64, i64)> {
        self.group.iter().map(move |transform| {
            let (x, y) = transform.apply(2 * x + 1 - width, 2 * y + 1 - height);
            ((x + width - 1) / 2, (y + height - 1) / 2)
        })
    }

    /// Makes cells symmetric. In each set of cells that map to each other, the first one decides
    /// whether all of them are alive.
    pub(super) fn impose(self, cells: impl Iterator<Item = (i64, i64)>, size: [i64; 2]) -> Pattern {
        let is_first = |&(x, y): &(i64, i64)| {
            let order = |(x, y): (i64, i64)| (x.max(y), x, y);
            self.images(x, y, size).all(|image| order((x, y)) <= order(image))
        };
        cells.filter(is_first).flat_map(|(x, y)| self.images(x, y, size)).collect()
    }
}

impl Default for Symmetry {
    /// Returns no symmetry.
    fn default() -> Self {
        Self::C1
    }
}

impl FromStr for Symmetry {
    type Err = SymmetryError;

    /// Reads a symmetry's name, in either case.
    fn from_str(text: &str) -> Result<Self, SymmetryError> {
        let found = Self::with_shapes().find(|one| one.name.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| SymmetryError(text.into()))
    }
}

impl Serialize for Symmetry {
    /// Serialises its name.
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for Symmetry {
    /// Deserialises a name.
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(de::Error::custom)
    }
}

impl fmt::Display for Symmetry {
    /// Writes the name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
