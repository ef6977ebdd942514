//! Filling a rectangle with random cells.

use lifescope_core::random::{self, Symmetry};
use lifescope_core::{BigInt, Pattern, Rect};

use crate::problem::Problem;

/// The longest side of a rectangle that can be filled.
const LONGEST_SIDE: u32 = 8192;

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

impl Fill {
    /// Returns the random cells for a rectangle, unless it is too large.
    pub(crate) fn cells_in(self, area: &Rect) -> Result<Pattern, Problem> {
        let side = |cells: &BigInt| u32::try_from(cells).ok().filter(|&side| side <= LONGEST_SIDE);
        let (width, height) = side(&area.width)
            .zip(side(&area.height))
            .ok_or(Problem::new("Select at most 8,192 cells each way to fill at random."))?;
        let cells = random::fill(width, height, self.density, self.symmetry, self.seed);
        Ok(cells.translated(area.x.clone(), area.y.clone()))
    }
}
