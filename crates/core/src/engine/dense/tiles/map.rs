//! The tiles, their neighbours, and which of them are active.

use rustc_hash::FxHashMap;

use super::changes::Changes;
use super::set::TileSet;
use super::size::{OWN, ROUND, SIDE, TileRows};
use crate::engine::dense::region::Extent;
use crate::model::pattern::tile::set_bits;

/// The memory for each tile: its arrays may have just doubled, and it has figures and a hash entry.
pub(super) const TILE_BYTES: f64 = 700.0;

/// Where a tile is.
#[derive(Clone, Default)]
pub(super) struct Place {
    /// The tiles of the 3×3 block around it, row by row, or 0 where there is none.
    pub(super) neighbours: [u32; 9],
    /// Its first column and row.
    pub(super) corner: [u32; 2],
}

/// All the tiles, by number. Tile 0 stays empty, and stands for any that is missing.
pub(super) struct TileMap {
    pub(super) places: Vec<Place>,
    pub(super) rows: Vec<TileRows>,
    /// Where a round puts each tile's new rows.
    pub(super) next_rows: Vec<TileRows>,
    /// What the last round changed in each tile.
    pub(super) changes: Vec<Changes>,
    by_corner: FxHashMap<[u32; 2], u32>,
    /// The tiles that the next round steps, in order.
    pub(super) active: Vec<u32>,
    /// The tiles that have been made active, and are not listed yet.
    pub(super) activated: TileSet,
    /// The tiles that have been active since they were last measured.
    pub(super) unmeasured: TileSet,
    /// A column and a row on which tiles start. Both are less than a tile's side.
    origin: [usize; 2],
    /// The box around all the tiles.
    pub(super) extent: Extent,
}

impl TileMap {
    /// Makes an empty map, in which the square `middle` is in the middle of a tile.
    pub(super) fn new(middle: [usize; 2]) -> Self {
        Self {
            places: vec![Place::default()],
            rows: vec![TileRows::default()],
            next_rows: vec![TileRows::default()],
            changes: vec![Changes::default()],
            by_corner: FxHashMap::default(),
            active: Vec::new(),
            activated: TileSet::default(),
            unmeasured: TileSet::default(),
            origin: middle.map(|at| (at + SIDE / 2) % SIDE),
            extent: Extent::EMPTY,
        }
    }

    /// Counts the tiles.
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    /// Returns the tile that starts at `corner`, making it if there is none.
    fn tile_at(&mut self, corner: [u32; 2]) -> u32 {
        let new = self.len() as u32;
        let index = *self.by_corner.entry(corner).or_insert(new);
        if index == new {
            self.places.push(Place { corner, ..Place::default() });
            self.rows.push(TileRows::default());
            self.next_rows.push(TileRows::default());
            self.changes.push(Changes::default());
            self.activated.reserve(self.places.len());
            for offset in [0, SIDE - 1] {
                self.extent.add_column(corner[0] as usize + offset);
                self.extent.add_row(corner[1] as usize + offset);
            }
            for side in 0..9 {
                let Some(&other) = self.by_corner.get(&beside(corner, side)) else { continue };
                self.places[new as usize].neighbours[side] = other;
                self.places[other as usize].neighbours[8 - side] = new;
            }
        }
        index
    }

    /// Activates one tile of the 3×3 block around another, making it if need be.
    pub(super) fn activate(&mut self, index: u32, side: usize) {
        let other = match self.places[index as usize].neighbours[side] {
            0 => self.tile_at(beside(self.places[index as usize].corner, side)),
            other => other,
        };
        self.activated.add(other);
    }

    /// Makes the tiles that have been activated the active ones.
    pub(super) fn list_active(&mut self) {
        self.unmeasured.add_all(&self.activated);
        self.activated.drain_into(&mut self.active);
    }

    /// Brings to life the cells of some rows, each a word wide, whose top-left is (`left`, `top`).
    pub(super) fn add_rows(&mut self, [left, top]: [usize; 2], rows: &[u64]) {
        let first = |at: usize, axis: usize| at - (at - self.origin[axis]) % SIDE;
        let (first_x, first_y) = (first(left, 0), first(top, 1));
        for y in (first_y..top + rows.len()).step_by(SIDE) {
            let part = &rows[y.saturating_sub(top)..rows.len().min(y + SIDE - top)];
            let columns = part.iter().fold(0, |any, row| any | row);
            for x in (first_x..left + 64).step_by(SIDE) {
                let up = (left + ROUND).saturating_sub(x);
                let down = x.saturating_sub(left + ROUND);
                let own = |row: u64| (row << up >> down) as u32 & OWN;
                if own(columns) != 0 {
                    let mut new = TileRows::default();
                    new[top.saturating_sub(y)..]
                        .iter_mut()
                        .zip(part)
                        .for_each(|(new, &row)| *new = own(row));
                    self.add_to_tile([x as u32, y as u32], &new);
                }
            }
        }
    }

    /// Brings some cells of one tile to life.
    fn add_to_tile(&mut self, corner: [u32; 2], new: &TileRows) {
        let index = self.tile_at(corner);
        self.rows[index as usize].iter_mut().zip(new).for_each(|(own, new)| *own |= new);
        self.changes[index as usize].add_cells(new);
        let sides = self.changes[index as usize].sides_reached();
        set_bits(sides.into()).for_each(|side| self.activate(index, side));
    }

    /// Says for each tile whether it has a cell.
    fn occupied(&self) -> Vec<bool> {
        self.rows.iter().map(|rows| rows.iter().fold(0, |any, row| any | row) != 0).collect()
    }

    /// Drops the inactive tiles that have no cells in or beside them. The others are numbered anew.
    pub(super) fn drop_empty_tiles(&mut self) {
        let occupied = self.occupied();
        let is_near_cells =
            |place: &Place| place.neighbours.iter().any(|&it| occupied[it as usize]);
        let mut is_kept: Vec<bool> = self.places.iter().map(is_near_cells).collect();
        self.active.iter().for_each(|&index| is_kept[index as usize] = true);
        let mut numbers = vec![0; self.len()];
        let mut count = 1;
        self.unmeasured.clear();
        for old in (1..self.len()).filter(|&old| is_kept[old]) {
            numbers[old] = count as u32;
            self.places.swap(count, old);
            self.rows[count] = self.rows[old];
            self.changes[count] = self.changes[old];
            self.unmeasured.add(count as u32);
            count += 1;
        }
        self.places.truncate(count);
        self.rows.truncate(count);
        self.changes.truncate(count);
        self.next_rows.clone_from(&self.rows);
        let neighbours = self.places.iter_mut().flat_map(|place| &mut place.neighbours);
        for index in neighbours.chain(&mut self.active).chain(self.by_corner.values_mut()) {
            *index = numbers[*index as usize];
        }
        self.by_corner.retain(|_, index| *index != 0);
    }
}

/// Returns the corner of one of the 3×3 tiles around a tile.
fn beside([x, y]: [u32; 2], side: usize) -> [u32; 2] {
    let along = |at: u32, place: usize| at + (place * SIDE) as u32 - SIDE as u32;
    [along(x, side % 3), along(y, side / 3)]
}
