//! History rules, such as LifeHistory: a two-state rule, with extra states that leave a trail and
//! mark cells.
//!
//! Odd states are alive. A wall never changes, and kills the live cells beside it. No other state
//! changes which cells live.

/// The state of a wall.
pub(super) const WALL: u8 = 6;

/// Each state's name, and the colour that people know it by.
pub(super) const STATES: [(&str, u32); 7] = [
    ("empty", 0x303030),
    ("alive", 0x00ff00),
    ("once alive", 0x000080),
    ("marked, alive", 0xd8ffd8),
    ("marked, dead", 0xff0000),
    ("alive from the start", 0xffff00),
    ("wall", 0x606060),
];

/// Returns the state that follows `own`. `lives` says whether the two-state rule has the cell alive
/// next.
pub(super) fn next_state(own: u8, lives: bool, is_by_wall: bool) -> u8 {
    match own {
        0 | 2 if lives => 1,
        4 if lives => 3,
        1 | 3 | 5 if lives && !is_by_wall => own,
        1 => 2,
        3 | 5 => 4,
        _ => own,
    }
}
