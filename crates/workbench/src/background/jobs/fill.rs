//! Makes random cells for a rectangle.

use lifescope_core::{BigInt, Pattern, Rect, random};

use crate::background::job::{Job, JobContext};
use crate::fill::Fill;
use crate::problem::Problem;

/// The longest side of a rectangle that can be filled.
const LONGEST_SIDE: u32 = 8192;

/// Makes random cells for a rectangle.
pub(crate) struct FillArea(pub(crate) Rect, pub(crate) Fill);

impl Job for FillArea {
    type Output = (Rect, Pattern);

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Filling".into())
    }

    /// Returns the rectangle with its cells, unless it is too large.
    fn run(self, _: &JobContext<'_>) -> Result<(Rect, Pattern), Problem> {
        let Self(area, Fill { density, symmetry, seed }) = self;
        let side = |cells: &BigInt| u32::try_from(cells).ok().filter(|&side| side <= LONGEST_SIDE);
        let (width, height) = side(&area.width)
            .zip(side(&area.height))
            .ok_or(Problem::new("Select at most 8,192 cells each way to fill at random."))?;
        let cells = random::fill(width, height, density, symmetry, seed);
        Ok((area.clone(), cells.translated(area.x, area.y)))
    }
}
