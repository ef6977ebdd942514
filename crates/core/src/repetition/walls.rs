//! The walls of a History or Super pattern, and the fixtures of an Investigator one.
//!
//! Such a pattern is analysed as its live cells alone, since its trail and marks never affect them.
//! Walls can, so where they do, the pattern is analysed with its walls.

use super::simulator::{RunResult, Simulator, Snapshot};
use crate::engine::{Limits, Settings, Simulation};
use crate::model::world::World;

/// The generations between two comparisons, while no live cell can reach a wall in that time.
const FAR_STRIDE: u64 = 32;

/// Returns just a world's live cells and its walls, under a rule that leaves no trail. Returns
/// `None` if it has no walls.
pub(crate) fn with_live_cells(world: &World) -> Option<World> {
    let marks = world.rule.marks().filter(|_| !world.fixtures().is_empty())?;
    let rule = world.rule.without_trail()?;
    let pattern = world.pattern.map_states(|state| marks.converted(state, rule.marks()));
    Some(World { pattern, rule, ..world.clone() })
}

/// Says whether the live cells ever differ from what they would be with no walls, within some
/// `generations`. The two runs may part and then meet again, so while a cell is near a wall they
/// are compared in every generation.
pub(crate) fn have_effect(world: &World, generations: u64, limits: &Limits) -> RunResult<bool> {
    let Some(walled) = with_live_cells(world) else { return Ok(false) };
    let mut simulator = Simulator::new(&walled, limits);
    let mut with_walls = simulator.start(world.board, &Snapshot::of(&walled));
    let settings = Settings { memory: Some(simulator.memory_share), ..limits.settings };
    let mut without_walls = Simulation::new(world.live_cells(), settings);
    let near = world.fixtures().bounds().unwrap_or_default().expanded(FAR_STRIDE + 1);
    let mut done = 0;
    let mut is_far = false;
    while done < generations {
        let count = if is_far { FAR_STRIDE } else { 1 }.min(generations - done);
        simulator.advance(&mut with_walls, count)?;
        simulator.advance(&mut without_walls, count)?;
        let live = without_walls.pattern();
        if with_walls.pattern().map_states(|state| (state == 1).into()) != live {
            return Ok(true);
        }
        done += count;
        // A fixture that blinks may give birth by itself, in either of its two phases.
        is_far = done >= 2 && !world.board.wraps() && live.cropped(&near).is_empty();
    }
    Ok(false)
}
