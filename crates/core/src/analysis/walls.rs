//! The walls of a History pattern: cells in state 6, which kill the live cells beside them.
//!
//! A History pattern is analysed as its live cells alone, since its trail never affects them. Walls
//! can, so where they do, the pattern is analysed with its walls.

use std::ops::ControlFlow;

use super::simulator::{RunResult, Simulator, Snapshot};
use crate::engine::Settings;
use crate::model::pattern::Pattern;
use crate::model::rule::families::history::WALL;
use crate::model::world::World;

/// Returns the walls of a History pattern. Any other pattern has none.
pub(super) fn of(world: &World) -> Pattern {
    let has_walls = world.rule.without_history().is_some() && world.pattern.highest_state() == WALL;
    if has_walls { world.pattern.map_states(|it| u8::from(it == WALL)) } else { Pattern::new() }
}

/// Returns a History world's live cells in state 1 and its walls in state 2, under a rule that leaves
/// no trail. Returns `None` if it has no walls.
pub(super) fn with_live_cells(world: &World) -> Option<World> {
    if of(world).is_empty() {
        return None;
    }
    let pattern = world.pattern.map_states(|state| if state == WALL { 2 } else { state % 2 });
    Some(World { pattern, rule: world.rule.without_trail()?, ..world.clone() })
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
        RunResult::Ok(later.pattern.map_states(|state| state % 2))
    };
    Ok(live_cells_later(&walled)? != live_cells_later(&world.live_cells())?)
}
