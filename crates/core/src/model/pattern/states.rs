//! Changes the states of a pattern's cells, visiting each distinct square once.

use rustc_hash::FxHashMap;

use super::node::{self, Tree};
use super::tile::{self, TILE_SIDE};

/// Returns `tree` with each nonzero state `s` replaced by `new_state(s)`.
pub(super) fn mapped(
    tree: &Tree,
    new_state: &impl Fn(u8) -> u8,
    seen: &mut FxHashMap<usize, Tree>,
) -> Tree {
    tree.as_ref()?;
    if let Some(known) = seen.get(&node::address(tree)) {
        return known.clone();
    }
    let result = match node::planes(tree) {
        [] => node::branch(node::quarters(tree).each_ref().map(|it| mapped(it, new_state, seen))),
        old => {
            let mut planes = Vec::new();
            for y in 0..TILE_SIDE {
                for x in tile::set_bits(tile::occupied(old, y)) {
                    tile::set_state(&mut planes, x, y, new_state(tile::state_at(old, x, y)));
                }
            }
            node::tile(planes)
        }
    };
    seen.insert(node::address(tree), result.clone());
    result
}
