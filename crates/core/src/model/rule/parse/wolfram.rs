//! Wolfram's one-dimensional rules, such as `W110`.
//!
//! Live cells stay, and a dead one is born from the three above it, so each generation draws one
//! more row. An odd rule brings empty space to life, so it is drawn as what differs from the
//! background:
//!
//! - From 129 on, the background stays alive, and the dead cells are drawn.
//! - Below that it flashes. Rows are drawn in turn as live cells in state 1, and dead ones in state
//!   2.

use crate::model::rule::definition::Definition;
use crate::model::rule::families::Family;
use crate::model::rule::families::block::{self, BlockTable, CENTRE, Neighbourhood};
use crate::model::rule::families::tree::{DecisionTree, ORDER};
use crate::model::rule::look::Look;

/// The states of a rule whose background flashes.
const STATES: [(&str, u32); 3] = [
    ("background", 0x000000),
    ("alive, in an even row", 0x00ffc0),
    ("dead, in an odd row", 0x00c0ff),
];

/// Says whether lower-case `text` is meant as this kind of rule.
pub(super) fn recognises(text: &str) -> bool {
    text.strip_prefix('w').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Reads a lower-case rule string.
pub(super) fn parse(text: &str) -> Result<Definition, String> {
    let number: u8 = text[1..].parse().map_err(|_| "Wolfram's number must be from 0 to 255")?;
    let name = format!("W{number}");
    let drawn = match number {
        _ if number.is_multiple_of(2) => number,
        128.. => !number.reverse_bits(),
        _ => {
            let tree =
                DecisionTree::from_fn(ORDER.into(), 3, |state| state, |at| flashing(number, at));
            let family = Family::Tree(tree.ok_or("its table is too large")?);
            return Ok(Definition::with_look(
                name,
                family,
                Neighbourhood::Moore,
                Look::of_states(STATES),
            ));
        }
    };
    let table = BlockTable::from_fn(|block| block & CENTRE != 0 || drawn >> (block >> 6) & 1 == 1);
    Definition::of_blocks(name, table, Neighbourhood::Moore, 2)
}

/// Returns a cell's next state under a rule whose background flashes. A cell is drawn only if all
/// that is around it is in the row above, and in one state.
fn flashing(number: u8, cell_at: &dyn Fn(i32, i32) -> u8) -> u8 {
    let [ones, twos] = [1, 2].map(|state| block::number(|dx, dy| cell_at(dx, dy) == state));
    match (ones, twos) {
        _ if (ones | twos) % 64 != 0 => cell_at(0, 0),
        (1.., 0) => 2 * (!number >> (ones >> 6) & 1),
        (0, 1..) => number >> (7 - (twos >> 6)) & 1,
        _ => 0,
    }
}
