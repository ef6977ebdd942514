//! Leaves of 8×8 cells for a two-state rule, stepped by table lookup at one cost for any rule.
//!
//! A leaf is one word, in which bit `x` of byte `y` is the cell (x, y).

use crate::model::pattern::tile::Plane;
use crate::model::rule::{Parity, Rule};

/// For each 4×4 square, its middle 2×2 one generation later. The square has 4 bits for each row.
/// The result has its top row in bits 0 and 1, and its bottom row in bits 4 and 5.
type Table = Box<[u8; 1 << 16]>;

/// A rule, as tables.
pub(super) struct BitLeaves {
    /// The tables for even generations, and then for odd ones if those differ. If the rule depends
    /// on a cell's parity, each has one for squares that start at an even column and row, and one
    /// for odd.
    tables: Vec<Vec<Table>>,
}

impl BitLeaves {
    /// Tabulates a rule.
    pub(super) fn new(rule: &Rule) -> Self {
        let corners = if rule.tiling().lattice.is_uniform() { 0..1 } else { 0..2 };
        let tables =
            |odd| corners.clone().map(|at| tabulate(rule, Parity::new(odd, at, at))).collect();
        Self { tables: (0..rule.traits().time_period).map(|turn| tables(turn == 1)).collect() }
    }

    /// Returns the middle of four leaves after up to 4 generations.
    #[inline]
    pub(super) fn step(&self, quarters: [u64; 4], generations: u32, odd: bool) -> u64 {
        let [nw, ne, sw, se] = quarters.map(u64::to_le_bytes);
        let mut rows = [0; 16];
        for y in 0..8 {
            rows[y] = u16::from_le_bytes([nw[y], ne[y]]);
            rows[y + 8] = u16::from_le_bytes([sw[y], se[y]]);
        }
        let steps = [step_rows::<7>, step_rows::<6>, step_rows::<5>, step_rows::<4>];
        for (done, step) in steps[..generations as usize].iter().enumerate() {
            let tables = &self.tables[(usize::from(odd) + done) & (self.tables.len() - 1)];
            step(&tables[done & (tables.len() - 1)], &mut rows);
        }
        let first = 4 - generations as usize;
        u64::from_le_bytes(std::array::from_fn(|y| (rows[first + y] >> first) as u8))
    }
}

/// Steps the square of side `2 * PAIRS + 2` at the top-left. It loses its outer ring, and what is
/// left moves up and left by one.
fn step_rows<const PAIRS: usize>(table: &Table, rows: &mut [u16; 16]) {
    for pair in 0..PAIRS {
        let four = (0..4).fold(0, |all, y| all | u64::from(rows[2 * pair + y]) << (16 * y));
        let (mut top, mut bottom) = (0, 0);
        for x in (0..PAIRS).map(|column| 2 * column) {
            // The product gathers the four rows' nibbles into its top 16 bits.
            let square =
                (four >> x & 0x000f_000f_000f_000f).wrapping_mul(0x0001_0010_0100_1000) >> 48;
            let next = u16::from(table[square as usize]);
            (top, bottom) = (top | (next & 3) << x, bottom | (next >> 4) << x);
        }
        (rows[2 * pair], rows[2 * pair + 1]) = (top, bottom);
    }
}

/// Makes the table for squares whose top-left cell has some parity.
fn tabulate(rule: &Rule, corner: Parity) -> Table {
    // The next state of each 3×3 block, then of the middle two cells of each 4×3 one.
    let one = |x: i64, y: i64| -> [u8; 512] {
        std::array::from_fn(|block| {
            rule.next_state(corner.moved(x, y), |dx, dy| (block >> (4 + dx + 3 * dy) & 1) as u8)
        })
    };
    let block = |rows: usize| rows & 7 | rows >> 1 & 0o70 | rows >> 2 & 0o700;
    let [upper, lower]: [[u8; 4096]; 2] = [1, 2].map(|y| {
        let (left, right) = (one(1, y), one(2, y));
        std::array::from_fn(|rows| left[block(rows)] | right[block(rows >> 1)] << 1)
    });
    let mut table: Table = Box::new([0; 1 << 16]);
    for (lower_rows, squares) in table.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        for (square, top) in squares.iter_mut().zip(&upper[lower_rows % 256 * 16..][..16]) {
            *square = top | lower[lower_rows] << 4;
        }
    }
    table
}

/// Returns the square of a tile that starts at (`x`, `y`).
pub(super) fn cut(tile: &Plane, x: usize, y: usize) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|row| (tile[y + row] >> x) as u8))
}

/// Copies `leaf` into the empty square of a tile that starts at (`x`, `y`).
pub(super) fn paste(leaf: u64, x: usize, y: usize, tile: &mut Plane) {
    tile[y..]
        .iter_mut()
        .zip(leaf.to_le_bytes())
        .for_each(|(word, row)| *word |= u64::from(row) << x);
}
