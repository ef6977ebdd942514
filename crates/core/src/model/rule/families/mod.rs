//! The families of rules, each with its own way to compute a cell's next state.

pub(crate) mod block;
pub(crate) mod history;
pub(crate) mod range;
pub(super) mod table;
pub(crate) mod tree;

use super::traits::{Symmetry, Traits};
use block::{BlockTable, Neighbourhood};
use range::RangeRule;
use table::Table;
use tree::DecisionTree;

/// How a rule computes a cell's next state.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// From the 3×3 block of live cells, with one table for even generations and one for odd.
    /// States above 1 decay, as in Generations rules.
    Blocks([BlockTable; 2]),
    /// From the 3×3 block of live cells, with LifeHistory's states.
    History(BlockTable),
    /// From a count over a longer range. States above 1 decay.
    Range(RangeRule),
    /// From a rule file's table.
    Table(Table),
    /// From a rule file's tree.
    Tree(DecisionTree),
}

impl Family {
    /// States the traits of a rule of this family.
    pub(super) fn traits(&self, neighbourhood: Neighbourhood, states: u16) -> Traits {
        let lattice = neighbourhood.lattice();
        // A rule file is tested for symmetry only if it has two states, and so 512 cases.
        let of_file = |next_state: &dyn Fn(usize) -> u8| match states {
            2 => BlockTable::from_fn(|block| next_state(block) == 1).symmetries(lattice),
            _ => vec![Symmetry::IDENTITY],
        };
        let (symmetries, range, time_period, space_period) = match self {
            Self::Blocks([even, odd]) => {
                (even.symmetries(lattice), 1, if even == odd { 1 } else { 2 }, 1)
            }
            Self::History(table) => (table.symmetries(lattice), 1, 1, 1),
            Self::Range(rule) => {
                let [even, odd] = &rule.transitions;
                (lattice.symmetries(), rule.range(), if even == odd { 1 } else { 2 }, 1)
            }
            Self::Table(table) => (of_file(&|it| table.next_state(block::cells(it))), 1, 1, 1),
            Self::Tree(tree) => (of_file(&|it| tree.next_state(block::cells(it))), 1, 1, 1),
        };
        Traits { lattice, symmetries, range, time_period, space_period }
    }
}
