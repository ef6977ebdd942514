//! One cell, with its position and state.

/// One cell of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downward.
    pub y: i64,
    /// 0 for dead, 1 for alive, and higher under rules with more states.
    pub state: u8,
}
