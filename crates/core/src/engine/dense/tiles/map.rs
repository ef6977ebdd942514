//! The tiles, their neighbours, and which of them are active.

use rustc_hash::FxHashMap;

use crate::engine::dense::region::Extent;
use crate::engine::simd::{Bits512, LINE_WORDS};
use crate::model::pattern::tile::set_bits;

/// The generations in a round, and so the width of the border that a tile needs around it.
pub(super) const ROUND: usize = 8;
/// A tile's side.
pub(super) const SIDE: usize = 48;
/// The bits of a row that are a tile's own.
pub(super) const OWN: u64 = ((1 << SIDE) - 1) << ROUND;

/// A tile's rows, with their cells in the `OWN` bits.
pub(super) type TileRows = [Bits512; SIDE / LINE_WORDS];

/// A square of cells.
#[derive(Clone, Default)]
pub(super) struct Tile {
    pub(super) rows: TileRows,
    /// The tiles of the 3×3 block around it, row by row, or 0 where there is none.
    pub(super) neighbours: [u32; 9],
    /// Its first column and row.
    pub(super) corner: [usize; 2],
    pub(super) has_cells: bool,
    pub(super) is_active: bool,
    /// Whether it has been measured since it was last made active.
    pub(super) is_measured: bool,
}

/// All the tiles. Tile 0 stays empty, and stands for any that is missing.
pub(super) struct TileMap {
    pub(super) tiles: Vec<Tile>,
    by_corner: FxHashMap<[usize; 2], u32>,
    pub(super) active: Vec<u32>,
    /// A column and a row on which tiles start. Both are less than a tile's side.
    origin: [usize; 2],
    /// The box around all the tiles.
    pub(super) extent: Extent,
}

impl TileMap {
    /// Makes an empty map, in which the square `middle` is in the middle of a tile.
    pub(super) fn new(middle: [usize; 2]) -> Self {
        let origin = middle.map(|at| (at + SIDE / 2) % SIDE);
        Self {
            tiles: vec![Tile::default()],
            by_corner: FxHashMap::default(),
            active: Vec::new(),
            origin,
            extent: Extent::EMPTY,
        }
    }

    /// Returns the tile that starts at `corner`, making it if there is none.
    fn tile_at(&mut self, corner: [usize; 2]) -> u32 {
        let new = self.tiles.len() as u32;
        let index = *self.by_corner.entry(corner).or_insert(new);
        if index == new {
            self.tiles.push(Tile { corner, ..Tile::default() });
            for offset in [0, SIDE - 1] {
                self.extent.add_column(corner[0] + offset);
                self.extent.add_row(corner[1] + offset);
            }
            for side in 0..9 {
                let Some(&other) = self.by_corner.get(&beside(corner, side)) else { continue };
                self.tiles[new as usize].neighbours[side] = other;
                self.tiles[other as usize].neighbours[8 - side] = new;
            }
        }
        index
    }

    /// Activates the tiles of the 3×3 block around one that `sides` has a bit for, row by row.
    #[inline]
    pub(super) fn activate(&mut self, index: u32, sides: u32) {
        for side in set_bits(sides.into()) {
            let other = match self.tiles[index as usize].neighbours[side] {
                0 => self.tile_at(beside(self.tiles[index as usize].corner, side)),
                other => other,
            };
            let tile = &mut self.tiles[other as usize];
            tile.is_measured = false;
            if !std::mem::replace(&mut tile.is_active, true) {
                self.active.push(other);
            }
        }
    }

    /// Brings to life the cells of some rows, each a word wide, whose top-left is (`left`, `top`).
    pub(super) fn add_rows(&mut self, [left, top]: [usize; 2], rows: &[u64]) {
        let first = |at: usize, axis: usize| at - (at - self.origin[axis]) % SIDE;
        let (first_x, first_y) = (first(left, 0), first(top, 1));
        for y in (first_y..top + rows.len()).step_by(SIDE) {
            let part = &rows[y.saturating_sub(top)..rows.len().min(y + SIDE - top)];
            for x in (first_x..left + 64).step_by(SIDE) {
                let up = (left + ROUND).saturating_sub(x);
                let down = x.saturating_sub(left + ROUND);
                let mut words = [0; SIDE];
                for (word, row) in words[top.saturating_sub(y)..].iter_mut().zip(part) {
                    *word = row << up >> down & OWN;
                }
                self.add_to_tile([x, y], &words);
            }
        }
    }

    /// Brings some cells of one tile to life.
    fn add_to_tile(&mut self, corner: [usize; 2], words: &[u64; SIDE]) {
        let columns = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row);
        let all = columns(words);
        if all != 0 {
            let index = self.tile_at(corner);
            let tile = &mut self.tiles[index as usize];
            let own: &mut [u64; SIDE] = bytemuck::must_cast_mut(&mut tile.rows);
            own.iter_mut().zip(words).for_each(|(own, word)| *own |= word);
            tile.has_cells = true;
            let (first, last) = (columns(&words[..ROUND]), columns(&words[SIDE - ROUND..]));
            self.activate(index, sides_reached([first, all, last]));
        }
    }

    /// Drops the inactive tiles that have no cells in or beside them. The others are numbered anew.
    pub(super) fn drop_empty_tiles(&mut self) {
        let has_cells = |&index: &u32| self.tiles[index as usize].has_cells;
        let mut count = 0;
        let number = |tile: &Tile| {
            let is_kept = tile.is_active || tile.neighbours.iter().any(has_cells);
            count += u32::from(is_kept);
            if is_kept { count } else { 0 }
        };
        let numbers: Vec<u32> = self.tiles.iter().map(number).collect();
        let mut indices = 0..;
        self.tiles.retain(|_| indices.next().is_some_and(|old| old == 0 || numbers[old] != 0));
        let neighbours = self.tiles.iter_mut().flat_map(|tile| &mut tile.neighbours);
        for index in neighbours.chain(&mut self.active).chain(self.by_corner.values_mut()) {
            *index = numbers[*index as usize];
        }
        self.by_corner.retain(|_, index| *index != 0);
        self.tiles.iter_mut().for_each(|tile| tile.is_measured = false);
    }
}

/// Returns the corner of one of the 3×3 tiles around a tile.
fn beside([x, y]: [usize; 2], side: usize) -> [usize; 2] {
    [x + side % 3 * SIDE - SIDE, y + side / 3 * SIDE - SIDE]
}

/// Returns a bit for each tile of the 3×3 block that a change can affect in the next round. It is
/// given the columns that changed in the first 8 rows, in any row, and in the last 8 rows.
#[inline(always)]
pub(super) fn sides_reached([first, all, last]: [u64; 3]) -> u32 {
    let three = |bits: u64| {
        u32::from(bits << (64 - 2 * ROUND) != 0)
            | u32::from(bits != 0) << 1
            | u32::from(bits >> SIDE != 0) << 2
    };
    three(first) | three(all) << 3 | three(last) << 6
}
