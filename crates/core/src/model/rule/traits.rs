//! The geometry of a rule: its lattice, symmetries, range and periods.
//!
//! Engines and apgcodes rely on these facts. They have no defaults, so each family of rules has to
//! state all of them.

use super::lattice::{Lattice, Symmetry};

/// What code that handles any rule may assume about one.
#[derive(Debug)]
pub(crate) struct Traits {
    /// The shape of its cells, which also gives its period in space: the moves that leave it
    /// unchanged.
    pub(crate) lattice: Lattice,
    /// The rotations and reflections that are known to leave it unchanged. A pattern turned by one
    /// of them evolves as the original does.
    pub(crate) symmetries: Vec<Symmetry>,
    /// How many cells away a cell can look.
    pub(crate) range: u32,
    /// 2 if odd and even generations follow different transitions, and otherwise 1.
    pub(crate) time_period: u32,
}

/// What empty space does under a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Background {
    /// It stays dead.
    Dead,
    /// It comes to life, and stays alive.
    Lit,
    /// It comes to life and dies in turn.
    Flashing,
}

impl Background {
    /// Takes whether a dead cell among dead ones is born, and a live one among live ones survives.
    pub(super) fn new(is_born: bool, survives: bool) -> Self {
        match (is_born, survives) {
            (false, _) => Self::Dead,
            (true, true) => Self::Lit,
            (true, false) => Self::Flashing,
        }
    }
}
