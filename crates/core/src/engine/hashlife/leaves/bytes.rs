//! Leaves of 4×4 cells for a rule with many states, with a byte for each cell.

use crate::engine::logic::cache::RuleCache;
use crate::model::pattern::tile::Plane;
use crate::model::rule::Rule;

/// A leaf's rows, each with its leftmost cell in the lowest byte.
type Leaf = [u32; 4];

/// The lowest bit of each byte of a row.
const LOW_BITS: u32 = 0x0101_0101;

/// What stepping these leaves needs.
pub(super) struct ByteLeaves(RuleCache);

impl ByteLeaves {
    /// Takes a rule, which must not alternate.
    pub(super) fn new(rule: &Rule) -> Self {
        Self(RuleCache::new(rule))
    }

    /// Returns the middle of four leaves after up to 2 generations.
    #[inline]
    pub(super) fn step(&mut self, [nw, ne, sw, se]: [Leaf; 4], generations: u32) -> Leaf {
        let mut rows = [0; 8];
        for y in 0..4 {
            rows[y] = u64::from(nw[y]) | u64::from(ne[y]) << 32;
            rows[y + 4] = u64::from(sw[y]) | u64::from(se[y]) << 32;
        }
        if generations >= 1 {
            self.step_rows::<6>(&mut rows);
        }
        if generations == 2 {
            self.step_rows::<4>(&mut rows);
        }
        let first = 2 - generations as usize;
        std::array::from_fn(|y| (rows[first + y] >> (8 * first)) as u32)
    }

    /// Steps the square of side `SIDE + 2` at the top-left. It loses its outer ring, and what is left
    /// moves up and left by one.
    #[inline(always)]
    fn step_rows<const SIDE: usize>(&mut self, rows: &mut [u64; 8]) {
        for y in 0..SIDE {
            let mut next = 0;
            for shift in (0..SIDE).map(|x| 8 * x) {
                let block = [0, 1, 2].map(|dy| (rows[y + dy] >> shift) as u32);
                next |= u64::from(self.0.next_state(block)) << shift;
            }
            rows[y] = next;
        }
    }
}

/// Counts a leaf's cells that are not in state 0.
pub(super) fn population(leaf: &[u64]) -> u64 {
    bytemuck::must_cast_slice::<_, u8>(leaf).iter().map(|&state| u64::from(state != 0)).sum()
}

/// Copies into `leaf` the square of a tile that starts at (`x`, `y`).
pub(super) fn cut(tile: &[Plane], x: usize, y: usize, leaf: &mut [u64]) {
    let mut rows = Leaf::default();
    for (index, plane) in tile.iter().enumerate() {
        for (row, word) in rows.iter_mut().zip(&plane[y..][..4]) {
            // The product spreads four bits to the four bytes.
            *row |= ((((word >> x) as u32 & 15) * 0x0020_4081) & LOW_BITS) << index;
        }
    }
    [leaf[0], leaf[1]] = bytemuck::must_cast(rows);
}

/// Copies `leaf` into the empty square of a tile that starts at (`x`, `y`).
pub(super) fn paste(leaf: &[u64], x: usize, y: usize, tile: &mut [Plane]) {
    let rows: Leaf = bytemuck::must_cast([leaf[0], leaf[1]]);
    for (index, plane) in tile.iter_mut().enumerate() {
        for (word, row) in plane[y..][..4].iter_mut().zip(rows) {
            // The product gathers one bit of each byte into its top four bits.
            *word |= u64::from((row >> index & LOW_BITS).wrapping_mul(0x1020_4080) >> 28) << x;
        }
    }
}
