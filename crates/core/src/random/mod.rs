//! Seeded random patterns. One seed gives the same cells on every machine and in every release.

mod name;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub use name::{SoupName, SoupNameError};

use crate::model::message::{Explain, Message};
use crate::model::pattern::Transform::{
    self, AntiTranspose, FlipX, FlipY, Identity, RotateHalf, RotateLeft, RotateRight, Transpose,
};
use crate::model::pattern::{Builder, Pattern};

/// The side of a search soup, before its symmetry repeats it.
const SOUP_SIDE: i64 = 16;
/// Densities are rounded to this many binary places.
const DENSITY_BITS: u32 = 24;

/// A symmetry of a soup, by its name in Catagolue: `C1` (none), `C2_4`, `D2_+1`, `D8_1` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    group: &'static [Transform],
    /// Whether the centre lies between two columns, and between two rows; `None` if either will do.
    even: [Option<bool>; 2],
}

const ODD: Option<bool> = Some(false);
const EVEN: Option<bool> = Some(true);
const HALF_TURN: &[Transform] = &[Identity, RotateHalf];
const QUARTER_TURNS: &[Transform] = &[Identity, RotateRight, RotateHalf, RotateLeft];
const BOTH_AXES: &[Transform] = &[Identity, FlipX, FlipY, RotateHalf];
const BOTH_DIAGONALS: &[Transform] = &[Identity, Transpose, AntiTranspose, RotateHalf];

/// Why some text is not a symmetry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
pub struct SymmetryError(String);

impl Explain for SymmetryError {
    /// Lists the symmetries that there are.
    fn explain(&self) -> Message {
        let names = Symmetry::ALL.map(|symmetry| symmetry.name).join(", ");
        Message::new(format!("{:?} is not a symmetry", self.0), format!("use one of {names}"))
    }
}

impl Symmetry {
    /// No symmetry.
    pub const C1: Self = Self::new("C1", &[Identity], [None, None]);
    /// Every symmetry, starting with none.
    #[doc(hidden)]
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
        Self { name, group, even }
    }

    /// Returns the largest size within the given one that has this symmetry about its middle.
    fn fitted(self, width: i64, height: i64) -> [i64; 2] {
        let is_square = self.group.iter().any(|turn| matches!(turn, Transpose | RotateRight));
        let sides = if is_square { [width.min(height); 2] } else { [width, height] };
        let misfits = |axis: usize| self.even[axis] == Some(sides[axis] % 2 == 1);
        [0, 1].map(|axis| (sides[axis] - i64::from(misfits(axis))).max(0))
    }

    /// Lists the cells that must be like (x, y) in a box of `size`, that one included.
    fn images(self, x: i64, y: i64, [width, height]: [i64; 2]) -> impl Iterator<Item = (i64, i64)> {
        self.group.iter().map(move |transform| {
            let (x, y) = transform.apply(2 * x + 1 - width, 2 * y + 1 - height);
            ((x + width - 1) / 2, (y + height - 1) / 2)
        })
    }

    /// Repeats the cells that come first among their images, and drops the others.
    fn impose(self, cells: impl Iterator<Item = (i64, i64)>, size: [i64; 2]) -> Pattern {
        let leads = |&(x, y): &(i64, i64)| {
            let order = |(x, y): (i64, i64)| (x.max(y), x, y);
            self.images(x, y, size).all(|image| order((x, y)) <= order(image))
        };
        cells.filter(leads).flat_map(|(x, y)| self.images(x, y, size)).collect()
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
        let found = Self::ALL.into_iter().find(|one| one.name.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| SymmetryError(text.into()))
    }
}

impl fmt::Display for Symmetry {
    /// Writes the name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Draws a seed that differs from run to run. In a browser, take one from the clock instead.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0_u8) >> 32
}

/// Fills a box whose top-left is (0, 0), making each cell alive with the chance `density`.
///
/// The box shrinks where the symmetry needs a square, or a side that is odd or even.
pub fn fill(width: u32, height: u32, density: f64, symmetry: Symmetry, seed: u64) -> Pattern {
    let size @ [width, height] = symmetry.fitted(width.into(), height.into());
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    let chance = chance(density);
    let mut builder = Builder::default();
    for y in 0..height {
        for x in (0..width).step_by(64) {
            let inside = u64::MAX >> (64 - (width - x).min(64));
            builder.plane(x / 64, y / 64, 0)[y as usize % 64] =
                word(&mut generator, chance) & inside;
        }
    }
    let plain = builder.finish();
    if symmetry == Symmetry::C1 {
        return plain;
    }
    symmetry.impose(plain.cells().into_iter().flatten().map(|cell| (cell.x, cell.y)), size)
}

/// Returns a density as a whole number of its smallest steps.
fn chance(density: f64) -> u32 {
    (density.clamp(0.0, 1.0) * f64::from(1_u32 << DENSITY_BITS)).round() as u32
}

/// Draws 64 cells. Each binary place of `chance`, from the last, halves the dead or the live ones.
fn word(generator: &mut Xoshiro256PlusPlus, chance: u32) -> u64 {
    if chance >> DENSITY_BITS != 0 {
        return u64::MAX;
    }
    (chance.trailing_zeros()..DENSITY_BITS).fold(0, |word, place| {
        let coins = generator.next_u64();
        if chance >> place & 1 == 1 { word | coins } else { word & coins }
    })
}

/// Returns the cells of soup number `index` of the search with `seed`.
pub(crate) fn soup(symmetry: Symmetry, seed: u64, index: u64, density: f64) -> Pattern {
    let stream = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(stream.wrapping_add(index));
    let rows: [u64; SOUP_SIDE as usize] =
        std::array::from_fn(|_| word(&mut generator, chance(density)) >> 48);
    if symmetry == Symmetry::C1 {
        let mut builder = Builder::default();
        builder.plane(0, 0, 0)[..rows.len()].copy_from_slice(&rows);
        return builder.finish();
    }
    let side = |even: Option<bool>| even.map_or(SOUP_SIDE, |even| 2 * SOUP_SIDE - i64::from(!even));
    let squares = (0..SOUP_SIDE).flat_map(|y| (0..SOUP_SIDE).map(move |x| (x, y)));
    let cells = squares.filter(|&(x, y)| rows[y as usize] >> x & 1 == 1);
    symmetry.impose(cells, symmetry.even.map(side))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts a pattern's cells.
    fn count(pattern: &Pattern) -> f64 {
        u32::try_from(pattern.population()).unwrap().into()
    }

    /// Soups and fills have the symmetry that they were asked for.
    #[test]
    fn symmetries_hold() {
        for symmetry in Symmetry::ALL {
            assert_eq!(symmetry.to_string().to_lowercase().parse(), Ok(symmetry));
            for pattern in [soup(symmetry, 1, 2, 0.5), fill(70, 41, 0.5, symmetry, 3)] {
                assert!(count(&pattern) > 90.0, "{symmetry}");
                for transform in Transform::ALL {
                    let is_same =
                        pattern.transformed(transform).placed_at(0, 0) == pattern.placed_at(0, 0);
                    assert_eq!(is_same, symmetry.group.contains(&transform), "{symmetry}");
                }
            }
        }
    }

    /// The share of live cells is the density.
    #[test]
    fn density_is_kept() {
        for density in [0.0, 0.01, 0.3, 0.5, 0.875, 1.0] {
            let share = count(&fill(1000, 500, density, Symmetry::C1, 7)) / 500_000.0;
            assert!((share - density).abs() < 0.003, "{share} for {density}");
        }
    }

    /// The cells are the bits of xoshiro256++ as published, seeded through SplitMix64 from 0.
    #[test]
    fn seeds_are_stable() {
        let row = fill(64, 1, 0.5, Symmetry::C1, 0);
        let bits = row.cells().unwrap().fold(0_u64, |bits, cell| bits | 1 << cell.x);
        assert_eq!(bits, 5_987_356_902_031_041_503);
        assert_ne!(soup(Symmetry::C1, 1, 2, 0.5), soup(Symmetry::C1, 2, 1, 0.5));
    }
}
