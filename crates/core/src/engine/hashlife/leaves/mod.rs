//! The smallest squares: how their cells are stored, and how four of them are stepped.
//!
//! A large leaf needs fewer nodes, but when one cell in it changes, all of it is stepped again. So
//! the more a rule costs for each cell, the smaller its leaves are:
//!
//! | Rule | Leaf | Stepped by |
//! |---|---|---|
//! | Totalistic, or other cheap logic | 32×32 cells, as bit planes | vector instructions |
//! | Any other, with two states | 8×8 bits | a table of every 4×4 square |
//! | Any other | 4×4 bytes | caches of the squares and neighbourhoods seen so far |
//!
//! A rule in which no cell is born, such as Wireworld, has the smallest leaves however cheap it is.
//! Its signals keep to fixed wires, so few small squares ever turn up.

mod bits;
mod bytes;
mod planes;

use crate::engine::costs;
use crate::engine::settings::EngineChoice;
use crate::engine::setup::Setup;
use crate::model::pattern::tile::{self, Plane};
use crate::model::rule::families::tree::DecisionTree;
use bits::BitLeaves;
use bytes::ByteLeaves;
use planes::PlaneLeaves;

/// The kind of leaf that a rule has. A leaf is a slice of words, which are all 0 if it is empty.
pub(super) struct Leaves {
    kind: Kind,
    /// A leaf's side is 2 to this power.
    pub(super) level: u32,
    /// The words that a leaf takes.
    pub(super) words: usize,
    /// The bit planes that the rule's states take.
    pub(super) planes: usize,
    /// Roughly the CPU cycles for the longest step of four leaves.
    pub(super) cost: f64,
    /// Whether a leaf must start at an even column and row, as the rule depends on a cell's parity.
    pub(super) need_even_corners: bool,
}

/// The three kinds of leaf.
enum Kind {
    Planes(PlaneLeaves),
    Bits(BitLeaves),
    Bytes(ByteLeaves),
}

impl Leaves {
    /// Chooses the kind for a rule of nearest neighbours. StreamLife needs the largest.
    pub(super) fn new(setup: &Setup) -> Self {
        let Setup { rule, instructions, .. } = setup;
        let most = if setup.settings.engine == EngineChoice::StreamLife {
            f64::INFINITY
        } else if rule.states() == 2 {
            costs::MOST_FOR_PLANES_OF_BITS
        } else if setup.compiled.is_some()
            && rule.decision_tree(false).is_some_and(DecisionTree::has_births)
        {
            costs::MOST_FOR_PLANES_OF_BYTES
        } else {
            0.0
        };
        let compiled =
            setup.compiled.as_ref().map(|it| (it, it.cost() * costs::slowdown(*instructions)));
        let cheap = compiled.filter(|&(logic, cost)| logic.is_totalistic() || cost <= most);
        let (kind, level, words, cost) = match cheap {
            Some((compiled, cost)) => {
                let kind = Kind::Planes(PlaneLeaves::new(compiled.clone(), *instructions));
                (kind, 5, 16 * compiled.planes, costs::PLANE_LEAF_STEP * cost)
            }
            None if rule.states() == 2 => {
                (Kind::Bits(BitLeaves::new(rule)), 3, 1, costs::BIT_LEAF_STEP)
            }
            None => (Kind::Bytes(ByteLeaves::new(rule)), 2, 2, costs::BYTE_LEAF_STEP),
        };
        let planes = tile::planes_for((rule.states() - 1) as u8);
        Self {
            kind,
            level,
            words,
            planes,
            cost,
            need_even_corners: !rule.tiling().lattice.is_uniform(),
        }
    }

    /// Returns the CPU cycles that all its steps so far have taken besides their `cost`.
    pub(super) fn cost_of_misses(&self) -> f64 {
        let Kind::Bytes(leaves) = &self.kind else { return 0.0 };
        leaves.misses as f64 * costs::BYTE_LEAF_MISS
    }

    /// Returns the most generations for which four leaves determine their middle.
    pub(super) fn most_generations(&self) -> u32 {
        1 << (self.level - 1)
    }

    /// Computes the middle of four leaves after `generations`; `odd` says whether the present one
    /// is odd.
    #[inline]
    pub(super) fn step(
        &mut self,
        quarters: [&[u64]; 4],
        generations: u32,
        odd: bool,
        middle: &mut [u64],
    ) {
        match &mut self.kind {
            Kind::Planes(leaves) => leaves.step(quarters, generations, odd, middle),
            Kind::Bits(leaves) => {
                let [a, b, c, d] = quarters;
                middle[0] = leaves.step([a[0], b[0], c[0], d[0]], generations, odd);
            }
            Kind::Bytes(leaves) => {
                let [a, b, c, d] = quarters;
                let quarters =
                    bytemuck::must_cast([a[0], a[1], b[0], b[1], c[0], c[1], d[0], d[1]]);
                [middle[0], middle[1]] = bytemuck::must_cast(leaves.step(quarters, generations));
            }
        }
    }

    /// Does what `step` does for some squares, whose middles are put one after another.
    #[inline]
    pub(super) fn step_all<'a>(
        &mut self,
        mut squares: impl ExactSizeIterator<Item = [&'a [u64]; 4]>,
        generations: u32,
        odd: bool,
        middles: &mut [u64],
    ) {
        if let Kind::Planes(leaves) = &mut self.kind {
            leaves.step_groups(&mut squares, generations, odd, middles);
        }
        let first_left = middles.len() - squares.len() * self.words;
        for (quarters, middle) in squares.zip(middles[first_left..].chunks_exact_mut(self.words)) {
            self.step(quarters, generations, odd, middle);
        }
    }

    /// Says whether its leaves are those that StreamLife needs: one plane of 32×32 bits.
    pub(super) fn suit_streams(&self) -> bool {
        matches!(self.kind, Kind::Planes(_)) && self.planes == 1
    }

    /// Steps a square of 64×64 cells, if `suit_streams`. Each generation moves its rows up by one.
    pub(super) fn step_square(&mut self, rows: &[u64; 64], generations: u32) -> &[u64] {
        let Kind::Planes(leaves) = &mut self.kind else {
            unreachable!("only StreamLife steps a square")
        };
        leaves.step_square(rows, generations)
    }

    /// Counts a leaf's cells that are not in state 0.
    pub(super) fn population(&self, leaf: &[u64]) -> u64 {
        match self.kind {
            Kind::Planes(_) => planes::population(leaf),
            Kind::Bits(_) => leaf[0].count_ones().into(),
            Kind::Bytes(_) => bytes::population(leaf),
        }
    }

    /// Copies into `leaf` the square of a tile that starts at (`x`, `y`).
    pub(super) fn cut(&self, tile: &[Plane], x: usize, y: usize, leaf: &mut [u64]) {
        match self.kind {
            Kind::Planes(_) => planes::cut(tile, x, y, leaf),
            Kind::Bits(_) => leaf[0] = bits::cut(&tile[0], x, y),
            Kind::Bytes(_) => bytes::cut(tile, x, y, leaf),
        }
    }

    /// Copies `leaf` into the empty square of a tile that starts at (`x`, `y`).
    pub(super) fn paste(&self, leaf: &[u64], x: usize, y: usize, tile: &mut [Plane]) {
        match self.kind {
            Kind::Planes(_) => planes::paste(leaf, x, y, tile),
            Kind::Bits(_) => bits::paste(leaf[0], x, y, &mut tile[0]),
            Kind::Bytes(_) => bytes::paste(leaf, x, y, tile),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Settings;
    use crate::engine::simd::InstructionSet;
    use crate::model::board::Board;

    /// A totalistic rule has large leaves, and so StreamLife, on any instructions.
    #[test]
    fn totalistic_rules_have_large_leaves_everywhere() {
        for instructions in InstructionSet::with_every_cost() {
            for rule in ["B3/S23", "B3678/S34678"] {
                let setup = Setup::new(
                    &rule.parse().unwrap(),
                    Board::INFINITE,
                    Settings::default(),
                    instructions,
                );
                assert!(Leaves::new(&setup).suit_streams(), "{rule} on {instructions:?}");
            }
        }
    }

    /// Costlier rules get smaller leaves, so the engine tests, which have these rules, cover each
    /// kind.
    #[test]
    fn the_leaf_follows_the_rules_cost() {
        let costly = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8";
        for (rule, side) in [("B3/S23", 32), (costly, 8), ("2-a3/2ek4w/3", 4)] {
            let narrowest = InstructionSet::available().last().expect("plain words");
            let instructions = if side == 32 { InstructionSet::best() } else { narrowest };
            let setup = Setup::new(
                &rule.parse().unwrap(),
                Board::INFINITE,
                Settings::default(),
                instructions,
            );
            assert_eq!(1 << Leaves::new(&setup).level, side, "{rule}");
        }
    }
}
