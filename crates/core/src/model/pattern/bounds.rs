//! Finds a pattern's bounding box by following each edge down the tree.

use num_bigint::BigInt;

use super::node::{self, Tree};
use super::tile::{self, TILE_LEVEL};

/// A side of a square.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

/// Counts the empty lines of cells at the left, top, right and bottom of a square that has cells.
pub(super) fn margins(root: &Tree, level: u32) -> [BigInt; 4] {
    [Side::Left, Side::Top, Side::Right, Side::Bottom].map(|side| margin(root, level, side))
}

/// Counts the empty lines of cells along one side of a square that is not empty.
fn margin(root: &Tree, level: u32, side: Side) -> BigInt {
    let (near, far) = match side {
        Side::Left => ([0, 2], [1, 3]),
        Side::Top => ([0, 1], [2, 3]),
        Side::Right => ([1, 3], [0, 2]),
        Side::Bottom => ([2, 3], [0, 1]),
    };
    let mut margin = BigInt::ZERO;
    let mut edge = vec![root];
    for half in (TILE_LEVEL..level).rev() {
        let mut next = occupied_quarters(&edge, near);
        if next.is_empty() {
            margin.set_bit(half.into(), true);
            next = occupied_quarters(&edge, far);
        }
        edge = next;
    }
    margin + edge.into_iter().map(|tile| tile_margin(tile, side)).min().unwrap_or(0)
}

/// Lists, once each, the chosen quarters of `squares` that hold cells.
fn occupied_quarters<'a>(squares: &[&'a Tree], chosen: [usize; 2]) -> Vec<&'a Tree> {
    let all = squares.iter().flat_map(|square| chosen.map(|index| &node::quarters(square)[index]));
    let mut found: Vec<&Tree> = all.filter(|quarter| quarter.is_some()).collect();
    found.sort_unstable_by_key(|quarter| node::address(quarter));
    found.dedup_by_key(|quarter| node::address(quarter));
    found
}

/// Counts the empty lines of cells along one side of a tile.
fn tile_margin(tile: &Tree, side: Side) -> usize {
    let rows = tile::occupied_rows(node::planes(tile)).into_iter();
    match side {
        Side::Left => rows.fold(0, |all, row| all | row).trailing_zeros() as usize,
        Side::Right => rows.fold(0, |all, row| all | row).leading_zeros() as usize,
        Side::Top => rows.take_while(|&row| row == 0).count(),
        Side::Bottom => rows.rev().take_while(|&row| row == 0).count(),
    }
}
