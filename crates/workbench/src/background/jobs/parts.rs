//! Advances part of a pattern by itself, or steps it back if it is periodic.

use lifescope_core::analysis::{DEFAULT_MAX_GENERATIONS, Kind};
use lifescope_core::{BigInt, BigUint, Board, EngineError, Limits, Pattern, Simulation, World};
use serde::{Deserialize, Serialize};

use super::identify::identify;
use crate::background::job::{Job, JobContext};
use crate::problem::Problem;

/// Advances some cells by `count` generations. A negative count goes back, which only a still life,
/// an oscillator or a spaceship can do.
#[derive(Serialize, Deserialize)]
pub(crate) struct AdvancePart {
    pub(crate) world: World,
    pub(crate) count: i64,
}

impl Job for AdvancePart {
    type Output = Pattern;
    const SHOWS_PROGRESS: bool = true;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Stepping".into())
    }

    /// Returns the cells of that generation.
    fn run(self, context: &JobContext<'_>) -> Result<Pattern, Problem> {
        let Self { world, count } = self;
        let limits = context.limits;
        if let Ok(count) = u64::try_from(count) {
            return Ok(advanced(&world, &count.into(), limits)?.pattern().clone());
        }
        // Going back is going forward by most of a period, which would leave a trail under a History
        // rule.
        let live = world.live_cells();
        let alone =
            live.with_board(Board::INFINITE).ok().filter(|it| it.pattern() == live.pattern());
        let alone = alone.unwrap_or_else(|| live.clone());
        let identity = identify(&alone, DEFAULT_MAX_GENERATIONS, limits)?;
        let (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, Some(period)) =
            (identity.kind, identity.period)
        else {
            let kinds = "a still life, an oscillator or a spaceship";
            return Err(Problem::new(format!(
                "Only {kinds} can be stepped back. This {}.",
                identity.summary()
            )));
        };
        let periods = count.div_euclid(period as i64);
        let rest = count.rem_euclid(period as i64);
        let (dx, dy) = identity.displacement.unwrap_or_default();
        let later = advanced(&alone, &rest.unsigned_abs().into(), limits)?;
        let earlier =
            later.pattern().translated(BigInt::from(dx) * periods, BigInt::from(dy) * periods);
        Ok(world.pattern_with_live_cells(&earlier))
    }
}

/// Returns a world after `count` generations.
pub(super) fn advanced(
    world: &World,
    count: &BigUint,
    limits: &Limits,
) -> Result<World, EngineError> {
    let mut simulation = Simulation::new(world.clone(), limits.settings);
    simulation.advance_within(count, limits)?;
    Ok(simulation.world())
}
