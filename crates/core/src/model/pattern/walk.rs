//! Lists a pattern's tiles and cells in reading order.

use super::node::{self, Tree};
use super::tile::{self, Plane, TILE_LEVEL, TILE_SIDE};
use super::{Cell, Pattern};

/// The tiles that share 64 rows. Positions count cells from the top-left of the tree.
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
    fn row(&self, row: usize) -> impl Iterator<Item = Cell> {
        self.tiles().flat_map(move |(left, planes)| {
            tile::set_bits(tile::occupied(planes, row)).map(move |x| Cell {
                x: left + x as i64,
                y: self.y + row as i64,
                state: tile::state_at(planes, x, row),
            })
        })
    }
}

impl Pattern {
    /// Lists the bands that hold cells, from the top. The tree's level must be below 63.
    pub(crate) fn bands(&self) -> impl Iterator<Item = Band> + use<> {
        let squares = self.root.iter().map(|root| (0, Some(root.clone()))).collect();
        let mut pending = vec![Band { y: 0, squares, level: self.level }];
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

    /// Lists the cells that are not in state 0, row by row.
    ///
    /// Returns `None` if the bounds are past ±2^61: crop the pattern, or move it to the origin,
    /// first. The time goes by the population, which a small file can make enormous.
    pub fn cells(&self) -> Option<impl Iterator<Item = Cell> + use<>> {
        let bounds = self.bounds().unwrap_or_default();
        bounds.to_i64()?;
        let near = if self.is_empty() { Self::new() } else { self.covering(&bounds) };
        let (left, top) = (i64::try_from(&near.left).ok()?, i64::try_from(&near.top).ok()?);
        let cells = near
            .bands()
            .flat_map(|band| (0..TILE_SIDE).flat_map(move |row| band.row(row).collect::<Vec<_>>()));
        Some(cells.map(move |cell| Cell { x: cell.x + left, y: cell.y + top, ..cell }))
    }
}
