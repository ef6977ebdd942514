//! Cuts a pattern into a tree on another grid, without expanding what it shares.

use num_bigint::{BigInt, BigUint, Sign};
use rustc_hash::FxHashMap;

use super::node::{self, Tree};
use super::tile::{self, TILE_LEVEL};
use super::{Pattern, Rect};

impl Pattern {
    /// Returns the square of side 2^`level` whose top-left cell is (`left`, `top`).
    pub(crate) fn square(&self, left: &BigInt, top: &BigInt, level: u32) -> Tree {
        let (x, y) = (left - &self.left, top - &self.top);
        let (column, row) = (&x >> level, &y >> level);
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.aligned_square(&(&column + dx), &(&row + dy), level));
        let (x, y) = (x - (column << level), y - (row << level));
        let mut shift = Shift { x: x.magnitude(), y: y.magnitude(), seen: FxHashMap::default() };
        shift.apply(block.each_ref(), level)
    }

    /// Returns the same cells in a tree that starts at the top-left of `area` and covers it.
    pub(crate) fn regridded(&self, area: &Rect) -> Self {
        let longest = (&area.width).max(&area.height) - 1_u8;
        let level = TILE_LEVEL.max(longest.bits() as u32);
        let root = self.square(&area.x, &area.y, level);
        Self::from_tree(root, level, area.x.clone(), area.y.clone())
    }

    /// Returns the same cells in the smallest tree that covers `area` and keeps the tiles as they
    /// are.
    pub(crate) fn covering(&self, area: &Rect) -> Self {
        let x = &self.left + ((&area.x - &self.left) >> TILE_LEVEL << TILE_LEVEL);
        let y = &self.top + ((&area.y - &self.top) >> TILE_LEVEL << TILE_LEVEL);
        let (width, height) = (area.right() - &x, area.bottom() - &y);
        self.regridded(&Rect::new(x, y, width, height))
    }

    /// Returns the same cells in a tree grown until it covers `area`, sharing the whole old tree.
    pub(crate) fn grown_over(&self, area: &Rect) -> Self {
        let mut grown = self.clone();
        while !grown.extent().contains(area) {
            let side = BigInt::from(1) << grown.level;
            let (west, north) = (area.x < grown.left, area.y < grown.top);
            let mut quarters = [const { None }; 4];
            quarters[usize::from(west) + 2 * usize::from(north)] = grown.root.take();
            grown.root = node::branch(quarters);
            grown.level += 1;
            grown.left -= &side * u8::from(west);
            grown.top -= &side * u8::from(north);
        }
        grown
    }

    /// Returns the square that the tree covers.
    pub(crate) fn extent(&self) -> Rect {
        let side = BigInt::from(1) << self.level;
        Rect::new(self.left.clone(), self.top.clone(), side.clone(), side)
    }

    /// Returns one square of the tree's own grid at `level`, counted from the tree's top-left.
    pub(crate) fn aligned_square(&self, column: &BigInt, row: &BigInt, level: u32) -> Tree {
        let depth = u64::from(self.level.saturating_sub(level));
        if [column, row].iter().any(|index| index.sign() == Sign::Minus || index.bits() > depth) {
            return None;
        }
        let found = (0..depth).rev().fold(&self.root, |tree, bit| {
            &node::quarters(tree)[usize::from(column.bit(bit)) + 2 * usize::from(row.bit(bit))]
        });
        (self.level..level).fold(found.clone(), |tree, _| node::branch([tree, None, None, None]))
    }
}

/// Cuts squares out of 2×2 blocks of squares, at one offset.
struct Shift<'a> {
    x: &'a BigUint,
    y: &'a BigUint,
    seen: FxHashMap<[usize; 4], Tree>,
}

impl Shift<'_> {
    /// Returns the square at the offset's low `level` bits, within four squares of that level.
    fn apply(&mut self, block: [&Tree; 4], level: u32) -> Tree {
        let is_whole = |offset: &BigUint| offset.trailing_zeros().is_none_or(|n| n >= level.into());
        let key = block.map(node::address);
        if key == [0; 4] || (is_whole(self.x) && is_whole(self.y)) {
            return block[0].clone();
        }
        if let Some(known) = self.seen.get(&key) {
            return known.clone();
        }
        let square =
            if level == TILE_LEVEL { self.on_tiles(block) } else { self.on_branches(block, level) };
        self.seen.insert(key, square.clone());
        square
    }

    /// Shifts each quarter out of the block's 4×4 grid of quarters.
    fn on_branches(&mut self, block: [&Tree; 4], level: u32) -> Tree {
        let at = |x: usize, y: usize| &node::quarters(block[x / 2 + y / 2 * 2])[x % 2 + y % 2 * 2];
        let [dx, dy] = [self.x, self.y].map(|offset| usize::from(offset.bit((level - 1).into())));
        node::branch(std::array::from_fn(|quarter| {
            let (x, y) = (dx + quarter % 2, dy + quarter / 2);
            self.apply([at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)], level - 1)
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
