//! The walls of a History or Super pattern, and the fixtures of an Investigator one.
//!
//! Such a pattern is analysed as its live cells alone, since its trail and marks never affect them.
//! Walls can, so where they do, the pattern is analysed with its walls.

use std::ops::ControlFlow;

use super::simulator::{RunResult, Simulator, Snapshot};
use crate::engine::{Settings, Simulation};
use crate::model::world::World;

/// Returns just a world's live cells and its walls, under a rule that leaves no trail. Returns
/// `None` if it has no walls.
pub(super) fn with_live_cells(world: &World) -> Option<World> {
    let marks = world.rule.marks().filter(|_| !world.fixtures().is_empty())?;
    let rule = world.rule.without_trail()?;
    let pattern = world.pattern.map_states(|state| marks.converted(state, rule.marks()));
    Some(World { pattern, rule, ..world.clone() })
}

/// Says whether the live cells ever differ from what they would be with no walls, within some
/// `generations`. It compares them after every `stride`, as two runs may part and then meet again.
pub(super) fn have_effect(
    world: &World,
    (generations, stride): (u64, u64),
    settings: Settings,
    on_progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> RunResult<bool> {
    let Some(walled) = with_live_cells(world) else { return Ok(false) };
    let mut simulator = Simulator::new(&walled, settings, on_progress);
    let mut with_walls = simulator.start(world.board, &Snapshot::of(&walled));
    let mut without_walls = Simulation::new(world.live_cells(), settings);
    for _ in 0..generations.div_ceil(stride) {
        simulator.advance(&mut with_walls, stride)?;
        simulator.advance(&mut without_walls, stride)?;
        if with_walls.pattern().map_states(|state| (state == 1).into()) != without_walls.pattern() {
            return Ok(true);
        }
    }
    Ok(false)
}
