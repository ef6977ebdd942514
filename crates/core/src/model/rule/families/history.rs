//! History rules, such as LifeHistory: a two-state rule, with extra states that leave a trail and
//! mark cells.
//!
//! Odd states are alive. 0 is empty, 1 alive, 2 once alive, 3 marked and alive, 4 marked and dead,
//! 5 a start cell, and 6 a wall.

use super::block::{self, BlockTable};

/// The state that never changes, and kills live cells beside it.
pub(crate) const WALL: u8 = 6;

/// The colours that people know these states by.
pub(crate) const COLORS: [[u8; 3]; 7] = [
    [48, 48, 48],
    [0, 255, 0],
    [0, 0, 128],
    [216, 255, 216],
    [255, 0, 0],
    [255, 255, 0],
    [96, 96, 96],
];

/// Returns a cell's next state, given the states around it and whether a neighbour is a wall.
pub(crate) fn next_state(
    table: &BlockTable,
    cell_at: impl Fn(i32, i32) -> u8,
    by_wall: bool,
) -> u8 {
    let lives = table.lives(block::number(|dx, dy| cell_at(dx, dy) % 2 == 1));
    match cell_at(0, 0) {
        0 | 2 if lives => 1,
        4 if lives => 3,
        state @ (1 | 3 | 5) if lives && !by_wall => state,
        1 => 2,
        3 | 5 => 4,
        state => state,
    }
}
