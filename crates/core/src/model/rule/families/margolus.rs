//! Margolus rules: the plane is cut into blocks of 2×2, and a table replaces each block.
//!
//! In even generations the blocks start at even columns and rows, and in odd ones at odd ones. A
//! block is numbered by adding 1 for a live cell at its top left, 2 top right, 4 bottom left, and 8
//! bottom right.

use crate::model::rule::lattice::{Lattice, Symmetry};
use crate::model::rule::tiling::Parity;

/// What each block becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MargolusTable(pub(crate) [u8; 16]);

/// Returns a cell's column and row within its block.
pub(crate) fn place_in_block(parity: Parity) -> (i32, i32) {
    ((parity.column != parity.generation).into(), (parity.row != parity.generation).into())
}

impl MargolusTable {
    /// Returns the tables for stepping from even and from odd generations.
    ///
    /// If empty and full blocks swap, the background flashes. Odd generations are then stored
    /// inverted, as they are under B0. No other table that fills an empty block can be stored.
    pub(crate) fn for_even_and_odd(self) -> Option<[Self; 2]> {
        match self.0 {
            [0, ..] => Some([self; 2]),
            [15, .., 0] => Some([
                Self(self.0.map(|block| 15 - block)),
                Self(std::array::from_fn(|block| self.0[15 - block])),
            ]),
            _ => None,
        }
    }

    /// Returns a cell's next state.
    pub(crate) fn next_state(&self, parity: Parity, cell_at: impl Fn(i32, i32) -> u8) -> u8 {
        let (x, y) = place_in_block(parity);
        let block: u8 = (0..4).map(|bit| cell_at(bit % 2 - x, bit / 2 - y) << bit).sum();
        self.0[usize::from(block)] >> (x + 2 * y) & 1
    }

    /// Lists the rotations and reflections that leave the table unchanged.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let turned = |block: u8, symmetry: Symmetry| -> u8 {
            let places = (0..4).filter(|bit| block >> bit & 1 == 1);
            places.map(|bit| symmetry.apply(bit % 2, bit / 2)).map(|(x, y)| 1 << (x + 2 * y)).sum()
        };
        let next = |block: u8| self.0[usize::from(block)];
        let mut symmetries = Lattice::Blocks.symmetries();
        symmetries.retain(|&it| (0..16).all(|old| next(turned(old, it)) == turned(next(old), it)));
        symmetries
    }
}
