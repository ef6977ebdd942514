//! The walls of a History or Super pattern, and the fixtures of an Investigator one.
//!
//! Such a pattern is analysed as its live cells alone, since its trail and marks never affect them.
//! Walls can, so where they do, the pattern is analysed with its walls.

use std::ops::ControlFlow;

use super::simulator::{RunResult, Simulator, Snapshot};
use crate::engine::Settings;
use crate::model::pattern::Pattern;
use crate::model::rule::Marks;
use crate::model::world::World;

/// Returns the walls or fixtures of a pattern. Only one with marks can have any.
pub(super) fn of(world: &World) -> Pattern {
    let walls = |marks: Marks| world.pattern.map_states(|state| marks.is_fixture(state).into());
    world.rule.marks().map(walls).unwrap_or_default()
}

/// Returns just a world's live cells and its walls, under a rule that leaves no trail. Returns
/// `None` if it has no walls.
pub(super) fn with_live_cells(world: &World) -> Option<World> {
    let marks = world.rule.marks().filter(|_| !of(world).is_empty())?;
    let rule = world.rule.without_trail()?;
    let pattern = world.pattern.map_states(|state| marks.converted(state, rule.marks()));
    Some(World { pattern, rule, ..world.clone() })
}

/// Says whether the live cells after `generations` differ from what they would be with no walls.
pub(super) fn have_effect(
    world: &World,
    generations: u64,
    settings: Settings,
    on_progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> RunResult<bool> {
    let Some(walled) = with_live_cells(world) else { return Ok(false) };
    let mut live_cells_later = |world: &World| {
        let mut simulator = Simulator::new(world, settings, on_progress);
        let later = simulator.later(world.board, &Snapshot::of(world), generations)?;
        RunResult::Ok(later.pattern.map_states(|state| (state == 1).into()))
    };
    Ok(live_cells_later(&walled)? != live_cells_later(&world.live_cells())?)
}
