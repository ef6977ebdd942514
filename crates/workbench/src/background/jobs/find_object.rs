//! Finds an object of a census on the board.

use std::collections::HashSet;

use lifescope_core::analysis::object_at;
use lifescope_core::{BigUint, Limits, Rect, World};
use serde::{Deserialize, Serialize};

use super::parts::advanced;
use crate::background::job::{Job, JobContext};
use crate::problem::Problem;

/// How many more generations are run, in turn, if the object is not yet there or is too near
/// another.
const DELAYS: [u32; 4] = [0, 32, 256, 4096];

/// Finds an object with an apgcode.
#[derive(Serialize, Deserialize)]
pub(crate) struct FindObject {
    pub(crate) world: World,
    /// Whether that is only the selection or the paste.
    pub(crate) is_part: bool,
    /// The earliest generation to look in.
    pub(crate) from: BigUint,
    pub(crate) apgcode: String,
    /// How many such objects to pass over. After the last comes the first again.
    pub(crate) skipped: usize,
}

/// An object that was found.
#[derive(Serialize, Deserialize)]
pub(crate) struct Found {
    /// The generation that it was found in.
    pub(crate) world: World,
    /// Whether that is only the selection or the paste.
    pub(crate) is_part: bool,
    pub(crate) area: Rect,
    /// How many others of its kind come before it.
    pub(crate) index: usize,
}

impl Job for FindObject {
    type Output = Found;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Finding the object".into())
    }

    /// Looks in a few generations, until one has the object.
    fn run(self, context: &JobContext<'_>) -> Result<Found, Problem> {
        let limits = context.limits;
        let mut world = self.world.clone();
        for delay in DELAYS {
            let goal = (&self.from).max(self.world.generation()) + delay;
            world = advanced(&world, &(goal - world.generation()), limits)?;
            let mut areas = self.areas_in(&world, limits);
            if !areas.is_empty() {
                let index = self.skipped % areas.len();
                let area = areas.swap_remove(index);
                return Ok(Found { world, is_part: self.is_part, area, index });
            }
        }
        Err(Problem::new("That object could not be found on the board."))
    }
}

impl FindObject {
    /// Lists where the objects are in one generation, in reading order, as far as the one that is
    /// wanted.
    fn areas_in(&self, world: &World, limits: &Limits) -> Vec<Rect> {
        let live = world.live_cells();
        let mut seen = HashSet::new();
        let mut areas = Vec::new();
        for cell in live.pattern().cells().into_iter().flatten() {
            if areas.len() > self.skipped || limits.should_stop() {
                break;
            }
            if !seen.remove(&cell)
                && let Some(object) = object_at(&live, cell.x, cell.y)
            {
                seen.extend(object.cells.cells().into_iter().flatten());
                areas.extend(
                    object
                        .cells
                        .bounds()
                        .filter(|_| object.apgcode.as_ref() == Some(&self.apgcode)),
                );
            }
        }
        areas
    }
}
