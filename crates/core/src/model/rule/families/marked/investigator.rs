//! Investigator rules, such as LifeInvestigator: a two-state rule, with nineteen states of fixtures
//! that act on the cells beside them.
//!
//! Only states 0 and 1 follow the rule. A fixture never changes, or else swaps with its partner in
//! every generation. It may count as a live neighbour, kill the cells beside it, or give birth to
//! them.

use super::state_set::StateSet;

/// The fixture that acts as a History rule's wall does.
pub(super) const WALL: u8 = 3;

/// Each state's name, and the colour that people know it by.
pub(super) const STATES: [(&str, u32); 21] = [
    ("empty", 0x000000),
    ("alive", 0x00ec5b),
    ("killer, counts as alive", 0x00c0fe),
    ("killer, counts as dead", 0xfe0000),
    ("always alive", 0xfefefe),
    ("always dead", 0x4b4b4b),
    ("blinking killer, alive", 0xef29fe),
    ("blinking killer, dead", 0x400080),
    ("egg, counts as alive", 0xfee600),
    ("egg, counts as dead", 0x968000),
    ("blinking, alive", 0x82c800),
    ("blinking, dead", 0x007828),
    ("blinking egg, alive", 0xfe8c00),
    ("blinking egg, dead", 0x8c4600),
    ("inverter", 0x0000fe),
    ("catalyst", 0xc0c0c0),
    ("killing catalyst", 0x808080),
    ("counts only for births", 0xfe708c),
    ("counts only for survival", 0xae00a8),
    ("blinking, counts for births", 0x00987f),
    ("blinking, counts for survival", 0x00493b),
];

/// The fixtures that kill the live cells beside them.
const KILLERS: StateSet = StateSet::of(&[2, 3, 6, 7, 14, 16]);

/// The fixtures that give birth to the dead cells beside them.
const EGGS: StateSet = StateSet::of(&[8, 9, 12, 13, 14]);

/// The fixtures beside which a birth needs a neighbour in state 1.
const CATALYSTS: StateSet = StateSet::of(&[15, 16]);

/// Says whether a neighbour in `state` counts as alive to a cell in state `own`.
pub(super) fn counts_as_alive(state: u8, own: u8) -> bool {
    match state {
        17 | 19 => own == 0,
        18 | 20 => own != 0,
        _ => matches!(state, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16),
    }
}

/// Returns the state that follows `own`, given the states of its neighbours. `lives` says whether
/// the two-state rule has the cell alive next.
pub(super) fn next_state(own: u8, lives: bool, around: StateSet) -> u8 {
    match own {
        0 if around.meets(EGGS) => 1,
        0 if around.meets(CATALYSTS) && !around.has(1) => 0,
        1 if around.meets(KILLERS) => 0,
        0 | 1 => lives.into(),
        6 | 10 | 12 | 19 => own + 1,
        7 | 11 | 13 | 20 => own - 1,
        _ => own,
    }
}
