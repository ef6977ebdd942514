//! Super rules, such as LifeSuper: the seven states of a History rule, and nineteen more that
//! colour and label a pattern.
//!
//! Odd states are alive. States 9 and 11 leave trails of their own, and those from 13 on leave
//! none. A newborn cell takes its parents' colour if they agree on one. States 7 and 8 mark a line
//! that takes the trail off whatever crosses it. The even states from 14 on are labels.

use super::history::{self, WALL};
use super::state_set::StateSet;

/// Each state's name, and the colour that people know it by.
pub(super) const STATES: [(&str, u32); 26] = [
    ("empty", 0x303030),
    ("alive", 0x00ff00),
    ("once alive", 0x0000a0),
    ("marked, alive", 0xffd8ff),
    ("marked, dead", 0xff0000),
    ("alive from the start", 0xffff00),
    ("wall", 0x606060),
    ("trail remover, alive", 0xff69b4),
    ("trail remover, dead", 0x800080),
    ("alive, second trail", 0x00bfff),
    ("second trail", 0x004080),
    ("alive, third trail", 0x40e0d0),
    ("third trail", 0x008040),
    ("alive, white, no trail", 0xffffff),
    ("vanishing label", 0xff6347),
    ("alive, salmon, no trail", 0xfa8072),
    ("label that vanishes when touched", 0xdb7093),
    ("alive, orange, no trail", 0xffa500),
    ("first label colour", 0xf5deb3),
    ("alive, cyan, no trail", 0x00ffff),
    ("second label colour", 0xc0c0c0),
    ("alive, lime, no trail", 0xc0ff80),
    ("third label colour", 0xffb6c1),
    ("alive, green, no trail", 0x00ff7f),
    ("label that appears when touched", 0x010101),
    ("alive, magenta, no trail", 0xff007f),
];

/// The live states.
const ALIVE: StateSet = StateSet::of(&[1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25]);

/// Returns the state that follows `own`, given the states of its neighbours. `lives` says whether
/// the two-state rule has the cell alive next.
pub(super) fn next_state(own: u8, lives: bool, around: StateSet) -> u8 {
    let is_by_wall = around.has(WALL);
    let is_touched = around.meets(ALIVE) || around.has(14);
    match own {
        7 | 8 | 13.. if is_by_wall => 0,
        1 | 3..=6 => history::next_state(own, lives, is_by_wall),
        _ if ALIVE.has(own) && lives && !is_by_wall => own,
        7 | 9 | 11 => own + 1,
        _ if ALIVE.has(own) => 0,
        8 if lives => 7,
        _ if lives => newborn(around),
        14 => 0,
        16 if is_touched => 14,
        18 if around.has(22) => 22,
        20 if around.has(18) => 18,
        22 if around.has(20) => 20,
        24 if is_touched || around.has(18) => 18,
        _ => own,
    }
}

/// Returns the state of a cell that is born among neighbours in these states.
fn newborn(around: StateSet) -> u8 {
    let parents: Vec<u8> = around.iter().filter(|&state| ALIVE.has(state)).collect();
    match parents[..] {
        [colour @ 9..=25] | [3, colour @ 13..=25] | [7, colour @ (9 | 11)] => colour,
        [_, ..] if parents.iter().all(|&state| state == 7 || state >= 13) => 13,
        _ => 1,
    }
}

/// Returns the History state that is nearest in meaning to a Super state.
pub(super) fn to_history(state: u8) -> u8 {
    match state {
        ..=6 => state,
        7 | 8 => state - 4,
        10 | 12 => 2,
        _ => state % 2,
    }
}
