//! The tiles, their neighbours, and which of them are active.

use rustc_hash::FxHashMap;

use crate::engine::simd::{Bits512, LINE_WORDS};
use crate::model::pattern::Pattern;

/// The generations in a round, and so the width of the border that a tile needs around it.
pub(super) const ROUND: u64 = 8;
/// A tile's side.
pub(super) const SIDE: i64 = 48;
/// The bits of a row that are a tile's own.
pub(super) const OWN: u64 = ((1 << SIDE) - 1) << ROUND;
/// Where the cell (0, 0) is in its tile, so that a soup starts in the middle of one.
const ORIGIN: i64 = 16;

/// A tile's rows, with their cells in the `OWN` bits.
pub(super) type Rows = [Bits512; SIDE as usize / LINE_WORDS];

/// Up to 64 cells side by side: the first one's x and y, and a bit for each.
pub(super) type Row = (i64, i64, u64);

/// A square of cells.
#[derive(Clone, Default)]
pub(super) struct Tile {
    pub(super) rows: Rows,
    /// The tiles of the 3×3 block around it, row by row, or 0 where there is none yet.
    pub(super) neighbours: [u32; 9],
    /// Its column and row.
    place: [i64; 2],
    /// A bit for each column that has a cell.
    pub(super) columns: u64,
    /// Its population, unless it has changed since it was counted.
    pub(super) population: Option<u32>,
    pub(super) is_active: bool,
}

impl Tile {
    /// Returns the x of a row's lowest bit, and the first row's y.
    pub(super) fn corner(&self) -> [i64; 2] {
        [self.place[0] * SIDE - ORIGIN - ROUND as i64, self.place[1] * SIDE - ORIGIN]
    }
}

/// All the tiles. Tile 0 stays empty, and stands for any that is missing.
#[derive(Default)]
pub(super) struct TileMap {
    pub(super) tiles: Vec<Tile>,
    by_place: FxHashMap<[i64; 2], u32>,
    /// How far from place (0, 0) the farthest tile is, along either axis.
    radius: i64,
    pub(super) active: Vec<u32>,
    /// The last round's tiles, and their rows before it.
    pub(super) stepped: Vec<(u32, Rows)>,
    /// The indices in `stepped` of the tiles that had no cell in their border.
    pub(super) isolated: Vec<usize>,
}

/// Returns the column or row of the tile that holds a coordinate.
fn tile_of(at: i64) -> i64 {
    (at + ORIGIN).div_euclid(SIDE)
}

/// Lists a pattern's rows, unless its cells are many or far out.
pub(super) fn rows_of(pattern: &Pattern) -> Option<Vec<Row>> {
    let [left, top] =
        [i32::try_from(&pattern.left).ok()?, i32::try_from(&pattern.top).ok()?].map(i64::from);
    (pattern.level < 30 && pattern.root.as_ref().is_none_or(|root| root.population < 1 << 20))
        .then_some(())?;
    let mut rows = Vec::new();
    for band in pattern.bands() {
        for (x, planes) in band.tiles() {
            rows.extend(
                (0..)
                    .zip(planes[0])
                    .filter(|row| row.1 != 0)
                    .map(|(y, bits)| (left + x, top + band.y + y, bits)),
            );
        }
    }
    Some(rows)
}

impl TileMap {
    /// Leaves only tile 0.
    pub(super) fn clear(&mut self) {
        self.tiles.clear();
        self.tiles.push(Tile::default());
        self.by_place.clear();
        self.active.clear();
        self.radius = 0;
    }

    /// Says whether it has at most `active` active tiles, and room to grow within `bytes`.
    pub(super) fn fits(&self, active: usize, bytes: usize) -> bool {
        self.active.len() <= active && 4 * size_of_val(&self.tiles[..]) <= bytes
    }

    /// Returns the tile at a place, making it if there is none.
    fn tile_at(&mut self, place: [i64; 2]) -> u32 {
        let new = self.tiles.len() as u32;
        let index = *self.by_place.entry(place).or_insert(new);
        if index == new {
            self.tiles.push(Tile { place, population: Some(0), ..Tile::default() });
            self.radius = self.radius.max(place[0].abs()).max(place[1].abs());
            for side in 0..9 {
                let Some(&other) = self.by_place.get(&beside(place, side)) else { continue };
                self.tiles[new as usize].neighbours[side] = other;
                self.tiles[other as usize].neighbours[8 - side] = new;
            }
        }
        index
    }

    /// Activates the tiles of the 3×3 block around one that `sides` has a bit for, row by row.
    #[inline]
    pub(super) fn activate(&mut self, index: u32, sides: u32) {
        for side in crate::model::pattern::tile::set_bits(sides.into()) {
            let other = match self.tiles[index as usize].neighbours[side] {
                0 => self.tile_at(beside(self.tiles[index as usize].place, side)),
                other => other,
            };
            if !std::mem::replace(&mut self.tiles[other as usize].is_active, true) {
                self.active.push(other);
            }
        }
    }

    /// Brings some cells of a row to life.
    pub(super) fn add_row(&mut self, mut x: i64, y: i64, mut bits: u64) {
        while bits != 0 {
            (x, bits) = (x + i64::from(bits.trailing_zeros()), bits >> bits.trailing_zeros());
            let index = self.tile_at([tile_of(x), tile_of(y)]);
            let tile = &mut self.tiles[index as usize];
            let [left, top] = tile.corner();
            let (own, row) = (bits << (x - left) & OWN, (y - top) as usize);
            tile.rows[row / LINE_WORDS].0[row % LINE_WORDS] |= own;
            (tile.columns, tile.population) = (tile.columns | own, None);
            bits ^= own >> (x - left);
            let [first, last] = [0, SIDE as usize / LINE_WORDS - 1]
                .map(|line| if row / LINE_WORDS == line { own } else { 0 });
            self.activate(index, sides_reached([first, own, last]));
        }
    }

    /// Says whether the tiles within a box, but for `except`, have been empty since the last count.
    pub(super) fn is_clear(&self, [left, top, right, bottom]: [i64; 4], except: u32) -> bool {
        let span = |first, last| tile_of(first).max(-self.radius)..=tile_of(last).min(self.radius);
        span(top, bottom).all(|row| {
            let mut found =
                span(left, right).filter_map(|column| self.by_place.get(&[column, row]));
            found.all(|&index| index == except || self.tiles[index as usize].population == Some(0))
        })
    }

    /// Adds up the tiles' counts.
    pub(super) fn population(&self) -> u64 {
        self.tiles.iter().filter_map(|tile| tile.population).map(u64::from).sum()
    }

    /// Lists the rows of the tiles that have cells.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        self.tiles.iter().filter(|tile| tile.columns != 0).flat_map(|tile| {
            let [left, top] = tile.corner();
            (top..)
                .zip(bytemuck::must_cast_slice(&tile.rows))
                .map(move |(y, &bits)| (left, y, bits))
        })
    }
}

/// Returns one of the 3×3 places around a place.
fn beside([column, row]: [i64; 2], side: usize) -> [i64; 2] {
    [column + side as i64 % 3 - 1, row + side as i64 / 3 - 1]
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
