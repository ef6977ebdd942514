//! Advances part of a pattern by itself, finds where it fits, and finds its lanes.

use lifescope_core::analysis::{DEFAULT_MAX_GENERATIONS, Kind};
use lifescope_core::{
    BigInt, BigUint, Board, EngineError, Limits, Pattern, Rule, Simulation, World,
};
use lifescope_find::circuit::{self, Lane, Place};
use serde::{Deserialize, Serialize};

use super::identify::identify;
use crate::background::job::{Job, JobContext, Role};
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

/// Finds the nearest place where some cells survive and act on a world.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FitPart {
    /// The world without them.
    pub(crate) world: World,
    pub(crate) cells: Pattern,
    /// How many places to pass over.
    pub(crate) skipped: usize,
}

impl Job for FitPart {
    type Output = Place;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Fitting".into())
    }

    /// Returns the place, or says why there is none.
    fn run(self, context: &JobContext<'_>) -> Result<Place, Problem> {
        Ok(circuit::fit(&self.world, &self.cells, self.skipped, context.limits)?)
    }
}

/// Finds the lanes of some cells under a rule, if they are spaceships.
pub(crate) struct FindLanes(pub(crate) Pattern, pub(crate) Rule);

impl Job for FindLanes {
    type Output = Vec<Lane>;
    const ROLE: Role = Role::Independent;

    /// Returns the lanes.
    fn run(self, _: &JobContext<'_>) -> Result<Vec<Lane>, Problem> {
        Ok(circuit::lanes(&self.0, &self.1))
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
