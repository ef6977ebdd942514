//! Cuts out a square that does not line up with a tree's own nodes.

use num_bigint::BigUint;

use super::memo::Memo;
use super::node::{self, Tree};
use super::tile::{self, TILE_LEVEL};

/// Returns the square of side 2^`level` that starts at (x, y) within a 2×2 block of such squares.
pub(super) fn shifted(block: [&Tree; 4], level: u32, x: &BigUint, y: &BigUint) -> Tree {
    Shift { x, y }.apply(block, level, &mut Memo::default())
}

/// Cuts squares out of 2×2 blocks of squares, at one offset.
struct Shift<'a> {
    x: &'a BigUint,
    y: &'a BigUint,
}

impl Shift<'_> {
    /// Returns the square at the offset, taken modulo 2^`level`, within four squares of that level.
    fn apply(&self, block: [&Tree; 4], level: u32, memo: &mut Memo<[usize; 4], Tree>) -> Tree {
        let is_aligned =
            |offset: &BigUint| offset.trailing_zeros().is_none_or(|n| n >= level.into());
        let key = block.map(node::address);
        if key == [0; 4] || (is_aligned(self.x) && is_aligned(self.y)) {
            return block[0].clone();
        }
        memo.get_or(key, |memo| match level {
            TILE_LEVEL => self.on_tiles(block),
            _ => self.on_branches(block, level, memo),
        })
    }

    /// Shifts each quarter out of the block's 4×4 grid of quarters.
    fn on_branches(
        &self,
        block: [&Tree; 4],
        level: u32,
        memo: &mut Memo<[usize; 4], Tree>,
    ) -> Tree {
        let at = |x: usize, y: usize| &node::quarters(block[x / 2 + y / 2 * 2])[x % 2 + y % 2 * 2];
        let [dx, dy] = [self.x, self.y].map(|offset| usize::from(offset.bit((level - 1).into())));
        node::branch(std::array::from_fn(|quarter| {
            let (x, y) = (dx + quarter % 2, dy + quarter / 2);
            self.apply([at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)], level - 1, memo)
        }))
    }

    /// Shifts the words of four tiles.
    fn on_tiles(&self, block: [&Tree; 4]) -> Tree {
        let low_bits =
            |offset: &BigUint| offset.iter_u32_digits().next().unwrap_or(0) as usize % 64;
        let (dx, dy) = (low_bits(self.x), low_bits(self.y));
        let tiles = block.map(node::planes);
        let depth = tiles.iter().map(|planes| planes.len()).max().unwrap_or(0);
        let row = |plane: usize, y: usize| {
            let [west, east] = [0, 1].map(|x| tile::word(tiles[x + y / 64 * 2], plane, y % 64));
            ((u128::from(east) << 64 | u128::from(west)) >> dx) as u64
        };
        node::tile((0..depth).map(|plane| std::array::from_fn(|y| row(plane, y + dy))).collect())
    }
}
