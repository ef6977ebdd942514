//! The choices for filling a rectangle with random cells.

use lifescope_core::random::{self, Symmetry};

/// How to fill a rectangle at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    /// The share of the cells that are alive.
    pub density: f64,
    /// The symmetry, which may leave a row or column at the edge empty.
    pub symmetry: Symmetry,
    /// The same seed gives the same cells.
    pub seed: u64,
}

impl Default for Fill {
    /// Returns a density of one half, with no symmetry and a fresh seed.
    fn default() -> Self {
        Self { density: 0.5, symmetry: Symmetry::C1, seed: random::fresh_seed() }
    }
}
