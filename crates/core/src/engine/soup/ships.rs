//! Takes small spaceships out of the tiles, moves them, and puts them back when anything is near.

use super::tiles::{ROUND, Row, Rows, TileMap};

/// The side of a box that holds a ship.
const SIZE: usize = 8;
/// The gap across which nothing can interact within a round.
const GAP: i64 = 2 * ROUND as i64 + 2;
/// The most ships tracked, since each is compared with all the others.
const MOST_SHIPS: usize = 48;

/// Cells that a round moves without changing them.
pub(super) struct Ship {
    /// The top-left corner of their bounding box.
    at: [i64; 2],
    /// How far they move in a round.
    velocity: [i64; 2],
    cells: [u8; SIZE],
}

impl Ship {
    /// Makes a ship with no velocity from a tile's cells, if they fit in a ship's box.
    fn of_rows(rows: &Rows) -> Option<Self> {
        let words: &[u64] = bytemuck::must_cast_slice(rows);
        let (top, columns) = (
            words.iter().position(|&word| word != 0)?,
            words.iter().fold(0, |any, word| any | word),
        );
        let left = columns.trailing_zeros();
        let fits =
            columns >> left < 1 << SIZE && words.iter().skip(top + SIZE).all(|&word| word == 0);
        let cells =
            std::array::from_fn(|y| words.get(top + y).map_or(0, |word| (word >> left) as u8));
        fits.then_some(Self { at: [left.into(), top as i64], velocity: [0; 2], cells })
    }

    /// Lists its rows.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        (self.at[1]..).zip(self.cells).map(|(y, bits)| (self.at[0], y, bits.into()))
    }

    /// Counts its cells.
    pub(super) fn population(&self) -> u64 {
        u64::from_ne_bytes(self.cells).count_ones().into()
    }

    /// Returns the corners of the box in which there must be no other cell.
    fn clear_zone(&self) -> [i64; 4] {
        let ([x, y], far) = (self.at, SIZE as i64 - 1 + GAP);
        [x - GAP, y - GAP, x + far, y + far]
    }

    /// Says whether another ship is within its clear zone.
    fn is_near(&self, other: &Self) -> bool {
        (0..2).all(|axis| (self.at[axis] - other.at[axis]).abs() < SIZE as i64 + GAP)
    }
}

/// Moves the ships through the round that the tiles have just run. Then it takes out new ships, and
/// puts back those that are near something.
pub(super) fn update(ships: &mut Vec<Ship>, map: &mut TileMap) {
    for ship in ships.iter_mut() {
        ship.at = [0, 1].map(|axis| ship.at[axis] + ship.velocity[axis]);
    }
    for isolated in 0..map.isolated.len() {
        if ships.len() < MOST_SHIPS {
            ships.extend(extract(map, map.isolated[isolated]));
        }
    }
    // A ship that is put back may be near one that was already checked, so the loop starts again.
    let mut index = 0;
    while let Some(ship) = ships.get(index) {
        if map.is_clear(ship.clear_zone(), 0)
            && !ships[index + 1..].iter().any(|other| ship.is_near(other))
        {
            index += 1;
        } else {
            ships.swap_remove(index).rows().for_each(|(x, y, bits)| map.add_row(x, y, bits));
            index = 0;
        }
    }
}

/// Takes a ship out of an isolated tile, if the last round only moved its cells and nothing is
/// near.
fn extract(map: &mut TileMap, stepped: usize) -> Option<Ship> {
    let (index, before) = &map.stepped[stepped];
    let (index, tile) = (*index, &map.tiles[*index as usize]);
    let is_narrow = tile.columns.checked_shr(tile.columns.trailing_zeros())? < 1 << SIZE;
    (is_narrow && tile.is_active).then_some(())?;
    let (old, new) = (Ship::of_rows(before)?, Ship::of_rows(&tile.rows)?);
    let velocity = [0, 1].map(|axis| new.at[axis] - old.at[axis]);
    let ship = Ship { at: [0, 1].map(|axis| tile.corner()[axis] + new.at[axis]), velocity, ..new };
    // Anything else that the old cells produced would be within 8 cells of them, and so in this
    // zone.
    (old.cells == ship.cells && velocity != [0; 2] && map.is_clear(ship.clear_zone(), index))
        .then_some(())?;
    let tile = &mut map.tiles[index as usize];
    (tile.rows, tile.columns, tile.population) = (Rows::default(), 0, Some(0));
    Some(ship)
}
