//! Any two-state rule of nearest neighbours, as a table that vector instructions look cells up in.
//!
//! One instruction looks up a vector of 4-bit numbers in a table of 16 bytes. A block has 9 cells:
//!
//! ```text
//! a a a    These, and the cell to the west, pick a byte from each of four tables.
//! a b b    These pick one of those four bytes.
//! c c c    These pick a bit of that byte.
//! ```
//!
//! Each cell needs a byte of its own for this, so a vector of cells takes eight turns.

use super::source::{BATCH, Source};
use crate::engine::simd::{LOW_BITS, Vector};
use crate::model::rule::families::tree::DecisionTree;

/// The table that turns the low three bits of a number into a byte with only that bit set.
const SINGLE_BITS: u128 = 0x8040_2010_0804_0201_8040_2010_0804_0201;

/// The next state of every block.
pub(super) struct BlockTable([u128; 4]);

impl BlockTable {
    /// Tabulates a rule.
    pub(super) fn new(tree: &DecisionTree) -> Self {
        let mut tables = [0; 4];
        for block in 0..512_usize {
            let next = tree.next_state(|dx, dy| (block >> (4 + dx + 3 * dy) & 1) as u8);
            tables[block >> 4 & 3] |= u128::from(next) << (block % 16 * 8 + block / 64);
        }
        Self(tables)
    }

    /// Works out the next state of a batch.
    #[inline(always)]
    pub(super) fn evaluate<V: Vector>(&self, source: &impl Source<V>, next: &mut [V]) {
        let [first, second, third, fourth] = self.0;
        let mut above = numbers(source, 0, source.load(0, 0, 1));
        let mut level = numbers(source, 1, source.load(0, 0, 2));
        for (row, next) in (1..).zip(&mut next[..BATCH]) {
            let below = numbers(source, row + 1, source.load(0, 0, (row + 2).min(BATCH + 1)));
            let (own, east) = (source.load(0, 1, row), source.load(0, 2, row));
            *next = V::zeroed();
            for bit in 0..8 {
                let (own, east) = (own.shift_up(7 - bit as u32), east.shift_up(7 - bit as u32));
                let number = above[bit];
                let east_dead = own.select_bytes(number.look_up(second), number.look_up(first));
                let east_alive = own.select_bytes(number.look_up(fourth), number.look_up(third));
                let byte = east.select_bytes(east_alive, east_dead);
                let is_dead = byte.and(below[bit].look_up(SINGLE_BITS)).zero_bytes();
                *next = next.or(V::splat(LOW_BITS << bit).and_not(is_dead));
            }
            (above, level) = (level, below);
        }
    }
}

/// Makes a 4-bit number for each cell of a row, from the three cells across it and from `fourth`.
/// Vector `n` has the numbers for bit `n` of each byte.
#[inline(always)]
fn numbers<V: Vector>(source: &impl Source<V>, row: usize, fourth: V) -> [V; 8] {
    let [a, b] = exchange(source.load(0, 0, row), source.load(0, 1, row), 1, 0x55);
    let [c, d] = exchange(source.load(0, 2, row), fourth, 1, 0x55);
    let [a, c] = exchange(a, c, 2, 0x33);
    let [b, d] = exchange(b, d, 2, 0x33);
    let mask = V::splat(0x0f * LOW_BITS);
    let mut numbers = [V::zeroed(); 8];
    for (bit, pairs) in [a, b, c, d].into_iter().enumerate() {
        numbers[bit] = pairs.and(mask);
        numbers[bit + 4] = pairs.shift_down(4).and(mask);
    }
    numbers
}

/// Swaps the bits that `mask` picks in each byte of `second` with the bits `distance` higher in
/// `first`.
#[inline(always)]
fn exchange<V: Vector>(first: V, second: V, distance: u32, mask: u64) -> [V; 2] {
    let differ = first.shift_down(distance).xor(second).and(V::splat(mask * LOW_BITS));
    [first.xor(differ.shift_up(distance)), second.xor(differ)]
}
