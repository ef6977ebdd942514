//! The families of rules, each with its own way to compute a cell's next state.

pub(crate) mod block;
pub(crate) mod margolus;
pub(crate) mod marked;
pub(crate) mod range;
pub(crate) mod shape;
pub(super) mod table;
pub(crate) mod tree;
pub(super) mod von_neumann;

use super::lattice::{Lattice, Symmetry};
use super::traits::Traits;
use block::{BlockTable, Neighbourhood};
use margolus::MargolusTable;
use marked::Marks;
use range::RangeRule;
use table::Table;
use tree::DecisionTree;
use von_neumann::Machine;

/// How a rule computes a cell's next state. A pair of tables is for even generations and for odd
/// ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// From the 3×3 block of live cells. States above 1 decay, as in Generations rules.
    Blocks([BlockTable; 2]),
    /// From the 3×3 block of live cells, with extra states such as LifeHistory's.
    Marked(Marks, [BlockTable; 2]),
    /// From a count over a shape. States above 1 decay.
    Range(RangeRule),
    /// From the 2×2 block that the cell is in.
    Margolus([MargolusTable; 2]),
    /// As one of von Neumann's machines.
    VonNeumann(Machine),
    /// From a rule file's table.
    Table(Table),
    /// From a tree, such as a rule file's.
    Tree(DecisionTree),
}

impl Family {
    /// States the traits of a rule of this family.
    pub(super) fn traits(&self, neighbourhood: Neighbourhood, states: u16) -> Traits {
        let lattice = match self {
            Self::Range(rule) => rule.shape.lattice,
            Self::Margolus(_) => Lattice::Blocks,
            _ => neighbourhood.lattice(),
        };
        let only_identity = || lattice.symmetries()[..1].to_vec();
        // A rule file is tested for symmetry only if it has two states, and so 512 cases.
        let of_file = |next_state: &dyn Fn(usize) -> u8| match states {
            2 => BlockTable::from_fn(|block| next_state(block) == 1).symmetries(lattice),
            _ => only_identity(),
        };
        let (symmetries, range, time_period) = match self {
            Self::Blocks(tables) | Self::Marked(_, tables) => {
                (shared(tables, |table| table.symmetries(lattice)), 1, period(tables))
            }
            Self::Range(rule) => {
                (rule.shape.symmetries(), rule.shape.range(), period(&rule.transitions))
            }
            Self::Margolus(tables) => (shared(tables, MargolusTable::symmetries), 1, 2),
            Self::VonNeumann(_) => (only_identity(), 1, 1),
            Self::Table(table) => (of_file(&|it| table.next_state(block::cells(it))), 1, 1),
            Self::Tree(tree) => (of_file(&|it| tree.next_state(block::cells(it))), 1, 1),
        };
        Traits { lattice, symmetries, range, time_period }
    }
}

/// Returns 1 if even and odd generations have the same table, and otherwise 2.
fn period<T: PartialEq>([even, odd]: &[T; 2]) -> u32 {
    if even == odd { 1 } else { 2 }
}

/// Lists the symmetries that two tables share.
fn shared<T: PartialEq>([even, odd]: &[T; 2], of: impl Fn(&T) -> Vec<Symmetry>) -> Vec<Symmetry> {
    let mut symmetries = of(even);
    if even != odd {
        let others = of(odd);
        symmetries.retain(|symmetry| others.contains(symmetry));
    }
    symmetries
}
