//! Generates random cells from a seed.

use std::hash::{BuildHasher, RandomState};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::symmetry::Symmetry;
use crate::model::pattern::{Builder, Pattern};

/// The side of a search soup, before its symmetry repeats it.
const SOUP_SIDE: i64 = 16;
/// Densities are rounded to this many binary places.
const DENSITY_BITS: u32 = 24;

/// Returns a seed that differs from run to run. In a browser, take one from the clock instead.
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
    if symmetry.group.len() == 1 {
        return plain;
    }
    symmetry.impose(plain.cells().into_iter().flatten().map(|cell| (cell.x, cell.y)), size)
}

/// Returns a density as a fixed-point number with `DENSITY_BITS` binary places.
fn chance(density: f64) -> u32 {
    (density.clamp(0.0, 1.0) * f64::from(1_u32 << DENSITY_BITS)).round() as u32
}

/// Returns 64 random cells, each alive with the fixed-point probability `chance`.
///
/// It goes through the bits of `chance` from the lowest. For a 1 it ORs in a random word, which
/// takes the probability p to (1 + p) / 2. For a 0 it ANDs one in, which takes p to p / 2.
fn word(generator: &mut Xoshiro256PlusPlus, chance: u32) -> u64 {
    if chance >> DENSITY_BITS != 0 {
        return u64::MAX;
    }
    (chance.trailing_zeros()..DENSITY_BITS).fold(0, |word, place| {
        let random = generator.next_u64();
        if chance >> place & 1 == 1 { word | random } else { word & random }
    })
}

/// Returns the seed of soup number `index` of the search with `seed`.
pub(super) fn seed_of_soup(seed: u64, index: u64) -> u64 {
    Xoshiro256PlusPlus::seed_from_u64(seed).next_u64().wrapping_add(index)
}

/// Returns the sides of a soup of the usual size, once its symmetry has repeated it.
pub(super) fn soup_size(symmetry: Symmetry) -> [i64; 2] {
    symmetry.even.map(|even| even.map_or(SOUP_SIDE, |even| 2 * SOUP_SIDE - i64::from(!even)))
}

/// Returns the cells of soup number `index` of the search with `seed`.
pub(crate) fn soup(symmetry: Symmetry, seed: u64, index: u64, density: f64) -> Pattern {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed_of_soup(seed, index));
    let rows: [u64; SOUP_SIDE as usize] =
        std::array::from_fn(|_| word(&mut generator, chance(density)) >> 48);
    if symmetry == Symmetry::C1 {
        let mut builder = Builder::default();
        builder.plane(0, 0, 0)[..rows.len()].copy_from_slice(&rows);
        return builder.finish();
    }
    let squares = (0..SOUP_SIDE).flat_map(|y| (0..SOUP_SIDE).map(move |x| (x, y)));
    let cells = squares.filter(|&(x, y)| rows[y as usize] >> x & 1 == 1);
    if symmetry.group.len() == 1 {
        let numbers = cells.map(|(x, y)| SOUP_SIDE * y + x);
        return numbers
            .map(|number| (number % symmetry.soup_width, number / symmetry.soup_width))
            .collect();
    }
    symmetry.impose(cells, soup_size(symmetry))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Transform;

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
