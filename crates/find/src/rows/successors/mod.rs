//! Lists the rows that may come next.
//!
//! A row must solve its own equation. It is also dropped if the equations that come later can be
//! seen to have no solution. The ways below look ahead by different amounts, but none drops a row
//! that leads to a ship, so a search may change from one to another at any time.
//!
//! | Module | Is for |
//! |---|---|
//! | `lookahead` | Narrow rows. It uses `tables` of `row_set`s, and is the fastest. |
//! | `columns` | Wide rows, and searches that are too short to repay the tables |
//! | `light_speed` | Ships that move one row in every generation |

mod columns;
mod definition;
mod light_speed;
mod lookahead;
mod row_set;
mod tables;

use super::sequence::Sequence;
use super::strip::RowRule;
use columns::Columns;
pub(super) use definition::Successors;
use light_speed::LightSpeed;
use lookahead::Lookahead;

/// The most free cells in a row for which there are tables.
const MOST_TABLE_BITS: u32 = 10;

/// Returns a way that needs no time to set up.
pub(super) fn without_tables(rule: &RowRule, sequence: &Sequence) -> Box<dyn Successors> {
    if sequence.is_light_speed() {
        Box::new(LightSpeed::new(rule, sequence))
    } else {
        Box::new(Columns::new(rule, sequence))
    }
}

/// Returns the bytes of the tables that [`with_tables`] makes, if it can.
pub(super) fn table_bytes(rule: &RowRule, sequence: &Sequence) -> Option<usize> {
    let bits = rule.strip.bits();
    (bits <= MOST_TABLE_BITS && !sequence.is_light_speed()).then(|| tables::bytes(bits.max(6)))
}

/// Makes the tables, and returns the way that uses them.
pub(super) fn with_tables(rule: &RowRule, sequence: &Sequence) -> Box<dyn Successors> {
    match rule.strip.bits() {
        ..=6 => Box::new(Lookahead::<1>::new(rule, sequence)),
        7 => Box::new(Lookahead::<2>::new(rule, sequence)),
        8 => Box::new(Lookahead::<4>::new(rule, sequence)),
        9 => Box::new(Lookahead::<8>::new(rule, sequence)),
        _ => Box::new(Lookahead::<16>::new(rule, sequence)),
    }
}
