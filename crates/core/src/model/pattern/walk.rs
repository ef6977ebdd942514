//! Lists a pattern's tiles and cells in reading order.

use super::cell::Cell;
use super::node::{self, Tree};
use super::tile::{self, Plane, TILE_LEVEL};

/// A horizontal strip of tiles, 64 cells high. Positions count cells from the top-left of the tree.
pub(crate) struct Band {
    /// The first row.
    pub(crate) y: i64,
    /// The squares that hold cells, each with its first column, from left to right.
    squares: Vec<(i64, Tree)>,
    level: u32,
}

impl Band {
    /// Lists the tiles that hold cells, each with its first column, from left to right.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (i64, &[Plane])> {
        self.squares.iter().map(|(x, tree)| (*x, node::planes(tree)))
    }

    /// Returns the upper (0) or lower (1) half of a strip of squares above the tile level.
    fn half(&self, half: usize) -> Self {
        let level = self.level - 1;
        let squares = self.squares.iter().flat_map(|(x, tree)| {
            let quarters = &node::quarters(tree)[2 * half..];
            [(*x, quarters[0].clone()), (x + (1 << level), quarters[1].clone())]
        });
        let squares = squares.filter(|(_, tree)| tree.is_some()).collect();
        Self { y: self.y + ((half as i64) << level), squares, level }
    }

    /// Lists the cells of one of the 64 rows.
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Cell> {
        self.tiles().flat_map(move |(left, planes)| {
            tile::set_bits(tile::occupied(planes, row)).map(move |x| Cell {
                x: left + x as i64,
                y: self.y + row as i64,
                state: tile::state_at(planes, x, row),
            })
        })
    }
}

/// Lists the bands of a tree that hold cells, from the top.
pub(super) fn bands(root: Tree, level: u32) -> impl Iterator<Item = Band> {
    let squares = root.into_iter().map(|root| (0, Some(root))).collect();
    let mut pending = vec![Band { y: 0, squares, level }];
    std::iter::from_fn(move || {
        loop {
            let strip = pending.pop()?;
            if strip.squares.is_empty() {
                continue;
            }
            if strip.level == TILE_LEVEL {
                return Some(strip);
            }
            pending.extend([strip.half(1), strip.half(0)]);
        }
    })
}
