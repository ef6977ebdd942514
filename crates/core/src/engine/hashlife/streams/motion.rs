//! Finds what moves like a glider or like a lightweight spaceship, among the cells of four leaves.

use crate::engine::hashlife::leaves::Leaves;

/// The cells of a leaf: bit `x` of item `y` is the cell (x, y).
type Leaf = [u32; 32];
/// The cells of four leaves, in the same way.
pub(super) type Square = [u64; 64];

/// The generations in which a ship takes one of its moves.
const PERIOD: u32 = 4;
/// The move for each direction. The first four are forward, and the others are their opposites.
const MOVES: [(i32, i32); 8] =
    [(-1, -1), (0, -2), (1, -1), (2, 0), (1, 1), (0, 2), (-1, 1), (-2, 0)];
/// The number of forward directions. Each is along an *axis*, with its opposite.
pub(super) const AXES: usize = 4;

/// Returns the lane of a cell, along an axis. A ship's moves do not change it.
pub(super) fn lane(axis: usize, x: i64, y: i64) -> i64 {
    [x - y, x, x + y, y][axis]
}

/// Joins four leaves.
pub(super) fn joined(quarters: [&[u64]; 4]) -> Square {
    let mut square = [0; 64];
    for half in 0..2 {
        let west: &[u32] = &bytemuck::cast_slice(quarters[2 * half])[..32];
        let east: &[u32] = &bytemuck::cast_slice(quarters[2 * half + 1])[..32];
        for y in 0..32 {
            square[32 * half + y] = u64::from(west[y]) | u64::from(east[y]) << 32;
        }
    }
    square
}

/// Returns a square's rows from `margin` on, after `count` moves in a direction. Each row has the
/// `N` columns from `margin`, which must be at least the distance moved.
#[inline(always)]
fn moved<const N: usize>(square: &Square, direction: usize, count: i32, margin: i32) -> [u64; N] {
    let (dx, dy) = MOVES[direction];
    let mut rows = [0; N];
    for (row, from) in rows.iter_mut().zip(&square[(margin - dy * count) as usize..][..N]) {
        *row = from >> (margin - dx * count) & ((1 << N) - 1);
    }
    rows
}

/// The side of the part of a square that is known one period later.
const INNER: usize = 64 - 2 * PERIOD as usize;
/// The columns of that part.
const INNER_COLUMNS: u64 = (1 << INNER) - 1;

/// Returns the part of a square that is known one period later, as it is then.
fn one_period_later(square: &Square, leaves: &mut Leaves) -> [u64; INNER] {
    let rows = leaves.step_square(square, PERIOD);
    std::array::from_fn(|y| rows[y] >> PERIOD & INNER_COLUMNS)
}

/// Returns a bit for each direction in which all of a square is moving, as far as its cells decide.
pub(super) fn directions(square: &Square, leaves: &mut Leaves) -> u8 {
    let later = one_period_later(square, leaves);
    // One occupied row rules out most directions.
    let y = later.iter().position(|&row| row != 0).unwrap_or(0);
    let is_moving = |&direction: &usize| {
        let [dx, dy] = <[i32; 2]>::from(MOVES[direction]).map(|by| (PERIOD as i32 - by) as usize);
        square[y + dy] >> dx & INNER_COLUMNS == later[y]
            && moved(square, direction, 1, PERIOD as i32) == later
    };
    (0..MOVES.len()).filter(is_moving).fold(0, |all, direction| all | 1 << direction)
}

/// Splits some cells into forward ships and backward ships, or returns `None` if any is neither. A
/// cell is part of a ship if all within two cells of it is as `expected` says for some direction.
fn ships<const N: usize>(
    cells: &[u64; N],
    expected: impl Fn(usize) -> [u64; N],
) -> Option<[[u64; N]; 2]> {
    let mut ships = [[0; N]; 2];
    // A direction that explains every cell is taken at once. If several do, backward ones come
    // first.
    if let Some(direction) = (0..MOVES.len()).rfind(|&direction| expected(direction) == *cells) {
        ships[direction / AXES] = *cells;
        return Some(ships);
    }
    for direction in 0..MOVES.len() {
        let rows = expected(direction);
        let wrong: [u64; N] = std::array::from_fn(|y| {
            let wrong = rows[y] ^ cells[y];
            wrong | wrong << 1 | wrong << 2 | wrong >> 1 | wrong >> 2
        });
        for y in (0..N).filter(|&y| cells[y] != 0) {
            let near =
                wrong[y.saturating_sub(2)..N.min(y + 3)].iter().fold(0, |any, row| any | row);
            ships[direction / AXES][y] |= cells[y] & !near;
        }
    }
    let [forward, backward] = &mut ships;
    forward.iter_mut().zip(&*backward).for_each(|(forward, backward)| *forward &= !backward);
    (0..N).all(|y| forward[y] | backward[y] == cells[y]).then_some(ships)
}

/// Returns the forward ships in the middle of a square after a full step, if that holds only ships.
pub(super) fn forward_ships(square: &Square, middle: &Leaf) -> Option<Leaf> {
    // Most squares fail this at once, so it is worth doing before the rest.
    let is_expected = |y: usize| {
        let from = |(dx, dy): (i32, i32)| {
            (square[(16 + y as i32 - 4 * dy) as usize] >> (16 - 4 * dx)) as u32
        };
        MOVES.into_iter().fold(middle[y], |left, by| left & !from(by)) == 0
    };
    if !(0..32).all(|y| middle[y] == 0 || is_expected(y)) {
        return None;
    }
    let expected = |direction| moved::<32>(square, direction, 4, 16);
    Some(ships(&middle.map(u64::from), expected)?[0].map(|row| row as u32))
}

/// Says whether a square has forward ships and whether it has backward ones, if it holds only
/// ships.
pub(super) fn kinds_of_ships(square: &Square, leaves: &mut Leaves) -> Option<[bool; 2]> {
    let expected = |direction| moved(square, direction, 1, PERIOD as i32);
    Some(ships(&one_period_later(square, leaves), expected)?.map(|rows| rows != [0; INNER]))
}
