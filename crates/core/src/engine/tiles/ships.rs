//! Lifts small spaceships out of the tiles, flies them, and puts them back when anything is near.

use super::field::{Field, ROUND, Row, Rows};

/// The side of a box that holds a ship.
const SIZE: usize = 8;
/// The gap across which nothing can interact within a round.
const GAP: i64 = 2 * ROUND as i64 + 2;
/// The most ships lifted, since each is compared with all the others.
const MOST_SHIPS: usize = 48;

/// Cells that are the same after a round, but for their place.
pub(super) struct Ship {
    /// The top-left corner of their bounding box.
    at: [i64; 2],
    /// How far they move in a round.
    velocity: [i64; 2],
    cells: [u8; SIZE],
}

impl Ship {
    /// Takes a tile's cells as a ship at rest within it, if they fit in a ship's box.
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
    fn room(&self) -> [i64; 4] {
        let ([x, y], far) = (self.at, SIZE as i64 - 1 + GAP);
        [x - GAP, y - GAP, x + far, y + far]
    }

    /// Says whether another ship is within its room.
    fn is_near(&self, other: &Self) -> bool {
        (0..2).all(|axis| (self.at[axis] - other.at[axis]).abs() < SIZE as i64 + GAP)
    }
}

/// Moves the ships through the round that the tiles have just run, then lifts and lands ships.
pub(super) fn fly(ships: &mut Vec<Ship>, field: &mut Field) {
    for ship in ships.iter_mut() {
        ship.at = [0, 1].map(|axis| ship.at[axis] + ship.velocity[axis]);
    }
    for lone in 0..field.lone.len() {
        if ships.len() < MOST_SHIPS {
            ships.extend(lift(field, field.lone[lone]));
        }
    }
    // A ship that lands may be near one that was passed over.
    let mut index = 0;
    while let Some(ship) = ships.get(index) {
        if field.is_clear(ship.room(), 0)
            && !ships[index + 1..].iter().any(|other| ship.is_near(other))
        {
            index += 1;
        } else {
            ships.swap_remove(index).rows().for_each(|(x, y, bits)| field.add_row(x, y, bits));
            index = 0;
        }
    }
}

/// Empties a tile that was stepped alone, if its cells only moved and nothing is near them.
fn lift(field: &mut Field, stepped: usize) -> Option<Ship> {
    let (index, before) = &field.stepped[stepped];
    let (index, tile) = (*index, &field.tiles[*index as usize]);
    let is_narrow = tile.columns.checked_shr(tile.columns.trailing_zeros())? < 1 << SIZE;
    (is_narrow && tile.is_awake).then_some(())?;
    let (old, new) = (Ship::of_rows(before)?, Ship::of_rows(&tile.rows)?);
    let velocity = [0, 1].map(|axis| new.at[axis] - old.at[axis]);
    let ship = Ship { at: [0, 1].map(|axis| tile.corner()[axis] + new.at[axis]), velocity, ..new };
    // Whatever else the old cells became lies within a round's reach of them, and so in this room.
    (old.cells == ship.cells && velocity != [0; 2] && field.is_clear(ship.room(), index))
        .then_some(())?;
    let tile = &mut field.tiles[index as usize];
    (tile.rows, tile.columns, tile.population) = (Rows::default(), 0, Some(0));
    Some(ship)
}
