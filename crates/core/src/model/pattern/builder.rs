//! Collects cells or whole words into a pattern.

use std::hash::BuildHasher;

use num_bigint::BigInt;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cell::Cell;
use super::definition::Pattern;
use super::node::{self, Tree};
use super::tile::{self, EMPTY_PLANE, Plane, TILE_LEVEL};

/// A pattern under construction. The tile at (`column`, `row`) starts at the cell (64 × `column`,
/// 64 × `row`).
#[derive(Default)]
pub(crate) struct Builder {
    tiles: FxHashMap<(i64, i64), Vec<Plane>>,
}

impl Builder {
    /// Sets the state of one cell.
    pub(crate) fn set(&mut self, x: i64, y: i64, state: u8) {
        let planes = self.tiles.entry((x >> TILE_LEVEL, y >> TILE_LEVEL)).or_default();
        tile::set_state(planes, (x & 63) as usize, (y & 63) as usize, state);
    }

    /// Adds a row of states that starts at (x, y), where there are no cells yet.
    pub(crate) fn set_row(&mut self, mut x: i64, y: i64, mut states: &[u8]) {
        while !states.is_empty() {
            let (part, rest) = states.split_at(states.len().min(64 - (x & 63) as usize));
            let planes = tile::planes_for(part.iter().fold(0, |any, state| any | state));
            if planes > 0 {
                let mut padded = [0; 64];
                padded[(x & 63) as usize..][..part.len()].copy_from_slice(part);
                for (index, plane) in self.planes(x >> 6, y >> 6, planes).iter_mut().enumerate() {
                    plane[(y & 63) as usize] |= bits_of(&padded, index);
                }
            }
            x += part.len() as i64;
            states = rest;
        }
    }

    /// Brings to life the cells of some rows, each a word wide, whose top-left is (x, y).
    pub(crate) fn add_rows(&mut self, x: i64, mut y: i64, mut rows: &[u64]) {
        while !rows.is_empty() {
            let (part, rest) = rows.split_at(rows.len().min(64 - (y & 63) as usize));
            let any = part.iter().fold(0, |any, row| any | row);
            let (up, down) = (x & 63, 63 - (x & 63));
            if any << up != 0 {
                let words = &mut self.plane(x >> 6, y >> 6, 0)[(y & 63) as usize..];
                words.iter_mut().zip(part).for_each(|(word, row)| *word |= row << up);
            }
            if any >> 1 >> down != 0 {
                let words = &mut self.plane((x >> 6) + 1, y >> 6, 0)[(y & 63) as usize..];
                words.iter_mut().zip(part).for_each(|(word, row)| *word |= row >> 1 >> down);
            }
            y += part.len() as i64;
            rows = rest;
        }
    }

    /// Returns one bit plane of one tile, so that 64 cells can be written at once.
    pub(crate) fn plane(&mut self, column: i64, row: i64, plane: usize) -> &mut Plane {
        &mut self.planes(column, row, plane + 1)[plane]
    }

    /// Returns the first `count` bit planes of one tile.
    fn planes(&mut self, column: i64, row: i64, count: usize) -> &mut [Plane] {
        let planes = self.tiles.entry((column, row)).or_default();
        if planes.len() < count {
            planes.reserve_exact(count - planes.len());
            planes.resize(count, EMPTY_PLANE);
        }
        &mut planes[..count]
    }

    /// Counts the tiles that have been written to.
    pub(crate) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// Joins the tiles into a tree.
    pub(crate) fn finish(self) -> Pattern {
        self.join(node::tile, node::branch)
    }

    /// Joins the tiles into a tree in which equal squares are one node.
    pub(crate) fn finish_sharing(self) -> Pattern {
        let mut tiles = FxHashMap::<u64, Tree>::default();
        let mut branches = FxHashMap::<[usize; 4], Tree>::default();
        let tile = |planes| {
            let tree = node::tile(planes);
            let hash = FxBuildHasher.hash_one(node::planes(&tree));
            let known = tiles.entry(hash).or_insert_with(|| tree.clone());
            if node::planes(known) == node::planes(&tree) { known.clone() } else { tree }
        };
        let branch = |quarters: [Tree; 4]| {
            let key = quarters.each_ref().map(node::address);
            branches.entry(key).or_insert_with(|| node::branch(quarters)).clone()
        };
        self.join(tile, branch)
    }

    /// Joins the tiles into a tree, whose nodes are made by `tile` and `branch`.
    fn join(
        self,
        mut tile: impl FnMut(Vec<Plane>) -> Tree,
        mut branch: impl FnMut([Tree; 4]) -> Tree,
    ) -> Pattern {
        let left = self.tiles.keys().map(|key| key.0).min().unwrap_or(0);
        let top = self.tiles.keys().map(|key| key.1).min().unwrap_or(0);
        let tiles = self.tiles.into_iter();
        let mut squares: Vec<((i64, i64), Tree)> =
            tiles.map(|((x, y), planes)| ((x - left, y - top), tile(planes))).collect();
        let mut level = TILE_LEVEL;
        while squares.len() > 1 {
            let mut parents: FxHashMap<(i64, i64), [Tree; 4]> = FxHashMap::default();
            for ((x, y), tree) in squares {
                parents.entry((x / 2, y / 2)).or_default()[(x % 2 + y % 2 * 2) as usize] = tree;
            }
            squares = parents.into_iter().map(|(at, parts)| (at, branch(parts))).collect();
            level += 1;
        }
        let root = squares.pop().and_then(|(_, tree)| tree);
        let [left, top] = [left, top].map(|index| BigInt::from(index) << TILE_LEVEL);
        Pattern::from_tree(root, level, left, top)
    }
}

/// Returns one bit of each of 64 states.
fn bits_of(states: &[u8; 64], bit: usize) -> u64 {
    // The product gathers the lowest bit of each byte into its top byte.
    let of_eight = |eight| {
        (u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101)
            .wrapping_mul(0x0102_0408_1020_4080)
            >> 56
    };
    states.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | of_eight(eight))
}

impl FromIterator<Cell> for Pattern {
    /// Collects cells; of two in one place, the later wins.
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut builder = Builder::default();
        for cell in cells {
            builder.set(cell.x, cell.y, cell.state);
        }
        builder.finish()
    }
}

impl FromIterator<(i64, i64)> for Pattern {
    /// Collects the positions of live cells.
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        cells.into_iter().map(|(x, y)| Cell { x, y, state: 1 }).collect()
    }
}
