//! Walks over a tree that visit each distinct node once, however often it is shared.

use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::node::{self, Tree};
use super::tile::{self, Plane, TILE_SIDE};

/// The results of a recursion so far, by the addresses of the nodes that each was worked out from.
#[derive(Default)]
pub(super) struct Memo<K, T>(FxHashMap<K, T>);

impl<K: Eq + Hash, T: Clone> Memo<K, T> {
    /// Returns the result for `key`. It calls `work`, which may recurse, only the first time.
    pub(super) fn get_or(&mut self, key: K, work: impl FnOnce(&mut Self) -> T) -> T {
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let result = work(self);
        self.0.insert(key, result.clone());
        result
    }
}

/// A node as [`fold`] shows it.
pub(crate) enum Folded<'a, T> {
    /// A tile's planes.
    Tile(&'a [Plane]),
    /// The results for a branch's four quarters.
    Branch([T; 4]),
}

/// Works out a result for a tree from the tiles up. An empty square's is the default.
pub(crate) fn fold<'a, T: Clone + Default>(
    tree: &'a Tree,
    mut visit: impl FnMut(Folded<'a, T>) -> T,
) -> T {
    fold_with(tree, &mut visit, &mut Memo::default())
}

/// Does what [`fold`] does, with the results so far.
fn fold_with<'a, T: Clone + Default>(
    tree: &'a Tree,
    visit: &mut impl FnMut(Folded<'a, T>) -> T,
    memo: &mut Memo<usize, T>,
) -> T {
    if tree.is_none() {
        return T::default();
    }
    memo.get_or(node::address(tree), |memo| {
        let folded = match node::planes(tree) {
            [] => {
                Folded::Branch(node::quarters(tree).each_ref().map(|it| fold_with(it, visit, memo)))
            }
            planes => Folded::Tile(planes),
        };
        visit(folded)
    })
}

/// Counts a square's cells exactly.
pub(super) fn population(tree: &Tree, memo: &mut Memo<usize, BigUint>) -> BigUint {
    let stored = tree.as_ref().map_or(0, |node| node.population);
    if stored < u64::MAX {
        return stored.into();
    }
    let quarters = node::quarters(tree).iter();
    memo.get_or(node::address(tree), |memo| quarters.map(|it| population(it, memo)).sum())
}

/// Returns `tree` with each nonzero state `s` replaced by `new_state(s)`.
pub(super) fn with_states(tree: &Tree, new_state: impl Fn(u8) -> u8) -> Tree {
    fold(tree, |folded| match folded {
        Folded::Branch(quarters) => node::branch(quarters),
        Folded::Tile(old) => {
            let mut planes = Vec::new();
            for y in 0..TILE_SIDE {
                for x in tile::set_bits(tile::occupied(old, y)) {
                    tile::set_state(&mut planes, x, y, new_state(tile::state_at(old, x, y)));
                }
            }
            node::tile(planes)
        }
    })
}
