//! Leaves of 4×4 cells for a rule with many states, with a byte for each cell.

use crate::engine::logic::cache::RuleCache;
use crate::model::pattern::tile::Plane;
use crate::model::rule::Rule;

/// A leaf's rows, each with its leftmost cell in the lowest byte.
type Leaf = [u32; 4];

/// The lowest bit of each byte of a row.
const LOW_BITS: u32 = 0x0101_0101;

/// The cache of squares has 2 to this power entries.
const CACHE_BITS: u32 = 13;

/// What stepping these leaves needs.
pub(super) struct ByteLeaves {
    rule: RuleCache,
    /// Squares of 4×4 cells, each with the two rows of its middle one generation later. Each square
    /// has one place, and replaces whatever was there.
    squares: Box<[([u64; 2], [u16; 2]); 1 << CACHE_BITS]>,
    /// How many squares have not been there.
    pub(super) misses: usize,
}

impl ByteLeaves {
    /// Takes a rule, which must not alternate, and must leave empty space empty.
    pub(super) fn new(rule: &Rule) -> Self {
        let squares = vec![Default::default(); 1 << CACHE_BITS];
        Self {
            rule: RuleCache::new(rule, false),
            squares: squares.try_into().expect("the right length"),
            misses: 0,
        }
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
            self.step_rows::<3>(&mut rows);
        }
        if generations == 2 {
            self.step_rows::<2>(&mut rows);
        }
        let first = 2 - generations as usize;
        let row = |y: usize| (rows[first + y] >> (8 * first)) as u32;
        [row(0), row(1), row(2), row(3)]
    }

    /// Steps the square of side `2 * PAIRS + 2` at the top-left. It loses its outer ring, and what
    /// is left moves up and left by one.
    #[inline(always)]
    fn step_rows<const PAIRS: usize>(&mut self, rows: &mut [u64; 8]) {
        for pair in 0..PAIRS {
            let y = 2 * pair;
            let mut top = 0;
            let mut bottom = 0;
            for column in 0..PAIRS {
                let shift = 16 * column;
                let two_rows =
                    |y: usize| rows[y] >> shift & 0xffff_ffff | rows[y + 1] >> shift << 32;
                let [upper, lower] = self.next_middle([two_rows(y), two_rows(y + 2)]);
                (top, bottom) =
                    (top | u64::from(upper) << shift, bottom | u64::from(lower) << shift);
            }
            (rows[y], rows[y + 1]) = (top, bottom);
        }
    }

    /// Returns the two rows of the middle of a 4×4 square, one generation later. Each word of the
    /// square has two of its rows.
    #[inline(always)]
    fn next_middle(&mut self, square: [u64; 2]) -> [u16; 2] {
        let mixed = square[0].wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ square[1];
        let hash = (mixed ^ mixed >> 32).wrapping_mul(0xd1b5_4a32_d192_ed03);
        let entry = &mut self.squares[(hash >> (64 - CACHE_BITS)) as usize];
        if (entry.0[0] ^ square[0]) | (entry.0[1] ^ square[1]) != 0 {
            *entry = (square, evaluate(&mut self.rule, square));
            self.misses += 1;
        }
        entry.1
    }
}

/// Steps the middle of a 4×4 square that is not in the cache.
#[inline(never)]
fn evaluate(rule: &mut RuleCache, [upper, lower]: [u64; 2]) -> [u16; 2] {
    let rows = [upper as u32, (upper >> 32) as u32, lower as u32, (lower >> 32) as u32];
    let mut next = |[a, b, c]: [u32; 3]| {
        u16::from_le_bytes([rule.next_state([a, b, c]), rule.next_state([a >> 8, b >> 8, c >> 8])])
    };
    [next([rows[0], rows[1], rows[2]]), next([rows[1], rows[2], rows[3]])]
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
