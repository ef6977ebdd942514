//! Picks the cheapest kind of logic for a rule.

use super::circuit::Circuit;
use super::compile;
use super::counting::Counts;
use crate::engine::costs;
use crate::model::pattern::tile;
use crate::model::rule::Rule;
use crate::model::rule::families::Family;

/// The logic for one generation.
pub(crate) enum Logic {
    /// Conway's rule.
    Life,
    /// Any other two-state rule that depends only on the count of eight neighbours.
    Counts(Counts),
    /// Any other rule of nearest neighbours.
    Circuit(Circuit),
}

impl Logic {
    /// Returns the logic for stepping from an odd or an even generation, if it is small enough. A
    /// rule's two kinds of logic are both totalistic, or neither is.
    fn new(rule: &Rule, odd: bool) -> Option<Self> {
        let counts = match rule.family() {
            Family::Blocks(tables) if rule.states() == 2 => {
                let is_other_totalistic =
                    !rule.alternates() || tables[usize::from(!odd)].counts().is_some();
                tables[usize::from(odd)].counts().filter(|_| is_other_totalistic)
            }
            _ => None,
        };
        Some(match counts.map(|(birth, survival)| Counts::new(birth, survival)) {
            Some(counts) if counts.is_life() => Self::Life,
            Some(counts) => Self::Counts(counts),
            None => Self::Circuit(compile::compile(rule.decision_tree(odd)?)?),
        })
    }
}

/// A rule's logic for even and for odd generations.
pub(crate) struct CompiledRule {
    even: Logic,
    /// The logic for odd generations, if that differs.
    odd: Option<Logic>,
    /// The number of bit planes that a cell's state takes.
    pub(crate) planes: usize,
}

impl CompiledRule {
    /// Compiles a rule, unless it looks too far or needs too many gates.
    pub(crate) fn new(rule: &Rule) -> Option<Self> {
        let odd = if rule.alternates() { Some(Logic::new(rule, true)?) } else { None };
        let planes = tile::planes_for((rule.states() - 1) as u8);
        let compiled = Self { even: Logic::new(rule, false)?, odd, planes };
        log::debug!("{rule} takes about {} cycles for 512 cells", compiled.cost());
        Some(compiled)
    }

    /// Returns the logic for stepping from an odd or an even generation.
    #[inline(always)]
    pub(crate) fn at(&self, odd: bool) -> &Logic {
        match &self.odd {
            Some(logic) if odd => logic,
            _ => &self.even,
        }
    }

    /// Says whether it depends only on the count of eight neighbours.
    pub(crate) fn is_totalistic(&self) -> bool {
        !matches!(self.even, Logic::Circuit(_))
    }

    /// Estimates the CPU cycles for one generation of 512 cells, with AVX-512.
    pub(crate) fn cost(&self) -> f64 {
        match &self.even {
            Logic::Life => costs::LIFE,
            Logic::Counts(_) => costs::TOTALISTIC,
            Logic::Circuit(circuit) => circuit.cost(),
        }
    }
}
