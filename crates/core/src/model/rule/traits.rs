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
