//! A two-state rule that is a rule of counts, but for a few arrangements.
//!
//! Many isotropic rules are so. Matching each exception in registers is cheaper than a diagram's
//! gates, which all go through memory.

use super::circuit::{BATCH, COLUMN, Source};
use super::counting::{CountRule, Counts, Sum};
use crate::engine::kernel::{Line, Vector};
use crate::rule::tree::DecisionTree;

/// The rule.
pub(super) struct Patched {
    counts: Counts,
    /// The blocks whose next state is the other one: all ones for each dead cell, row by row.
    exceptions: Vec<[[u64; 3]; 3]>,
}

impl Patched {
    /// Gives each count the answer that most of its blocks have, and lists the other blocks.
    pub(super) fn new(tree: &DecisionTree) -> Self {
        let lives =
            |block: &u32| tree.next_state(|dx, dy| (block >> (4 + dx + 3 * dy) & 1) as u8) == 1;
        let (mut sets, mut exceptions) = ([0; 2], Vec::new());
        for (own, count) in (0..2).flat_map(|own| (0..9).map(move |count| (own, count))) {
            let blocks = (0..512_u32)
                .filter(|block| block >> 4 & 1 == own && block.count_ones() == count + own);
            let (yes, no): (Vec<u32>, Vec<u32>) = blocks.partition(lives);
            sets[own as usize] |= u16::from(yes.len() > no.len()) << count;
            exceptions.extend(if yes.len() > no.len() { no } else { yes });
        }
        let masks = |block: u32| {
            [0, 3, 6]
                .map(|row| [0, 1, 2].map(|x| u64::from(block >> (row + x) & 1).wrapping_sub(1)))
        };
        Self {
            counts: Counts { birth: sets[0], survival: sets[1] },
            exceptions: exceptions.into_iter().map(masks).collect(),
        }
    }

    /// Estimates the processor cycles for one line, with AVX-512.
    pub(super) fn cost(&self) -> f64 {
        22.0 + 5.0 * self.exceptions.len() as f64
    }

    /// Works out one part of the next state of a batch.
    #[inline(always)]
    pub(super) fn evaluate<V: Vector>(&self, source: &impl Source, next: &mut [Line], part: usize) {
        let mut rows = [[V::zeroed(); 3]; COLUMN];
        for (row, cells) in rows.iter_mut().enumerate() {
            *cells = [
                source.load(0, 0, row, part),
                source.load(0, 1, row, part),
                source.load(0, 2, row, part),
            ];
        }
        let mut results = [V::zeroed(); BATCH];
        let (mut above, mut level) = (sum(rows[0]), sum(rows[1]));
        for (row, result) in results.iter_mut().enumerate() {
            let below = sum(rows[row + 2]);
            *result = self.counts.next(rows[row + 1][1], [above, level, below]);
            (above, level) = (level, below);
        }
        for [first, second, third] in &self.exceptions {
            for (row, result) in results.iter_mut().enumerate() {
                let found = matching(V::splat(u64::MAX), rows[row], first);
                *result = result.xor(matching(
                    matching(found, rows[row + 1], second),
                    rows[row + 2],
                    third,
                ));
            }
        }
        for (line, result) in next[..BATCH].iter_mut().zip(results) {
            result.store(line, part);
        }
    }
}

/// Adds a row of three cells.
#[inline(always)]
fn sum<V: Vector>([west, own, east]: [V; 3]) -> Sum<V> {
    Sum::of(west, own, east)
}

/// Keeps the bits of `found` where three cells differ from their masks.
#[inline(always)]
fn matching<V: Vector>(mut found: V, cells: [V; 3], masks: &[u64; 3]) -> V {
    for (cell, &mask) in cells.into_iter().zip(masks) {
        found = match V::HAS_TERNARY {
            true => V::ternary::<0x60>(found, V::splat(mask), cell),
            false => found.and(cell.xor(V::splat(mask))),
        };
    }
    found
}
