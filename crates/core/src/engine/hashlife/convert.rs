//! Turns a pattern's tree into squares of the store and back, each distinct square once.

use rustc_hash::FxHashMap;

use super::leaves::Leaves;
use super::store::{self, Id, Store};
use crate::model::pattern::node::{self, Tree};
use crate::model::pattern::tile::{self, EMPTY_PLANE, Plane, TILE_LEVEL};

/// Adds patterns' trees to a store.
pub(super) struct Importer<'a> {
    store: &'a mut Store,
    leaves: &'a Leaves,
    seen: FxHashMap<usize, Id>,
    leaf: Vec<u64>,
}

impl<'a> Importer<'a> {
    /// Starts with no tree seen.
    pub(super) fn new(store: &'a mut Store, leaves: &'a Leaves) -> Self {
        Self { store, leaves, seen: FxHashMap::default(), leaf: vec![0; leaves.words] }
    }

    /// Returns the square with a tree's cells, unless memory runs out.
    pub(super) fn import(&mut self, tree: &Tree, level: u32) -> Option<Id> {
        let Some(shared) = tree else { return Some(0) };
        let is_shared = std::sync::Arc::strong_count(shared) > 1;
        if is_shared && let Some(&id) = self.seen.get(&node::address(tree)) {
            return Some(id);
        }
        let id = if level == TILE_LEVEL {
            self.store.make_room(1 << (2 * (TILE_LEVEL - self.leaves.level)))?;
            let planes = node::planes(tree);
            self.cut((planes, &tile::occupied_rows(planes)), 0, 0, level)
        } else {
            let mut quarters = [0; 4];
            for (id, quarter) in quarters.iter_mut().zip(node::quarters(tree)) {
                *id = self.import(quarter, level - 1)?;
            }
            self.store.make_room(1)?;
            self.store.writer().join(quarters)
        };
        if is_shared {
            self.seen.insert(node::address(tree), id);
        }
        Some(id)
    }

    /// Returns the square of a tile that starts at (`x`, `y`). The tile is given as its planes, and
    /// its occupied cells.
    fn cut(&mut self, tile: (&[Plane], &Plane), x: usize, y: usize, level: u32) -> Id {
        let (planes, occupied) = tile;
        let side = 1 << level;
        if occupied[y..][..side].iter().fold(0, |any, row| any | row) >> x << (64 - side) == 0 {
            return 0;
        }
        if level == self.leaves.level {
            self.leaves.cut(planes, x, y, &mut self.leaf);
            return self.store.writer().intern(&self.leaf, store::hash_leaf(&self.leaf));
        }
        let quarters = corners(x, y, level).map(|(x, y)| self.cut(tile, x, y, level - 1));
        self.store.writer().join(quarters)
    }
}

/// Makes patterns' trees from the squares of a store.
pub(super) struct Exporter<'a> {
    store: &'a Store,
    leaves: &'a Leaves,
    seen: FxHashMap<Id, Tree>,
}

impl<'a> Exporter<'a> {
    /// Starts with no square seen.
    pub(super) fn new(store: &'a Store, leaves: &'a Leaves) -> Self {
        Self { store, leaves, seen: FxHashMap::from_iter([(0, None)]) }
    }

    /// Returns the tree with a square's cells.
    pub(super) fn export(&mut self, id: Id, level: u32) -> Tree {
        if let Some(tree) = self.seen.get(&id) {
            return tree.clone();
        }
        let tree = if level == TILE_LEVEL {
            let mut planes = vec![EMPTY_PLANE; self.leaves.planes];
            self.paste(id, 0, 0, level, &mut planes);
            node::tile(planes)
        } else {
            let mut quarters = [const { None }; 4];
            for (tree, quarter) in quarters.iter_mut().zip(self.store.quarters(id)) {
                *tree = self.export(quarter, level - 1);
            }
            node::branch(quarters)
        };
        self.seen.insert(id, tree.clone());
        tree
    }

    /// Copies a square into a tile, starting at (`x`, `y`).
    fn paste(&self, id: Id, x: usize, y: usize, level: u32, planes: &mut [Plane]) {
        if id != 0 && level == self.leaves.level {
            self.leaves.paste(self.store.leaf(id), x, y, planes);
        } else if id != 0 {
            for (quarter, (x, y)) in self.store.quarters(id).into_iter().zip(corners(x, y, level)) {
                self.paste(quarter, x, y, level - 1, planes);
            }
        }
    }
}

/// Returns where the quarters start of the square of `level` that starts at (`x`, `y`).
fn corners(x: usize, y: usize, level: u32) -> [(usize, usize); 4] {
    let half = 1 << (level - 1);
    [(x, y), (x + half, y), (x, y + half), (x + half, y + half)]
}
