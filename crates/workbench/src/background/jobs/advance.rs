//! Steps the pattern that is shown, with one simulation for as long as its cells are not edited.

use std::time::Duration;

use lifescope_core::{BigUint, EngineError, Simulation, World};
use serde::{Deserialize, Serialize};

use crate::background::job::{Job, JobContext, Role};
use crate::problem::Problem;

/// Advances `start` to generation `goal`, but stops soon after `time_limit`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Advance {
    pub(crate) start: World,
    pub(crate) goal: BigUint,
    pub(crate) time_limit: Duration,
}

/// Where an [`Advance`] ended.
#[derive(Serialize, Deserialize)]
pub(crate) struct Advanced {
    pub(crate) world: World,
    /// The bytes that the world's cells take.
    pub(crate) bytes: usize,
    /// The time spent on stepping, without that of reading the cells afterwards.
    pub(crate) stepping: Duration,
    /// Why it ended before its goal, if it did.
    pub(crate) error: Option<Problem>,
    /// Whether that was only its time limit, or a cancellation.
    pub(crate) was_stopped: bool,
}

impl Job for Advance {
    type Output = Advanced;
    const SHOWS_PROGRESS: bool = true;

    /// Steps, and keeps the simulation for the next advance.
    fn run(self, context: &JobContext<'_>) -> Result<Advanced, Problem> {
        let Self { start, goal, time_limit } = self;
        let count = goal - start.generation();
        let cached = replace_last_advance(context, None).filter(|(reached, _)| *reached == start);
        let mut simulation = match cached {
            Some((_, simulation)) => simulation,
            None => Simulation::new(start, context.limits.settings),
        };
        let started = (context.elapsed)();
        let elapsed = || (context.elapsed)().saturating_sub(started);
        let slice = context.limits.part().stop_when(|| elapsed() > time_limit);
        let outcome = simulation.advance_within(&count, &slice);
        let stepping = elapsed();
        let world = simulation.world();
        if !context.limits.should_stop() {
            replace_last_advance(context, Some((world.clone(), simulation)));
        }
        let bytes = world.pattern().memory();
        let was_stopped = matches!(outcome, Err(EngineError::Stopped { .. }));
        let error = outcome.err().map(Problem::from);
        Ok(Advanced { world, bytes, stepping, error, was_stopped })
    }
}

/// Frees the memory of the last [`Advance`], whose cells have since been edited.
#[derive(Serialize, Deserialize)]
pub(crate) struct FreeSimulation;

impl Job for FreeSimulation {
    type Output = ();
    const ROLE: Role = Role::Independent;

    /// Drops the simulation.
    fn run(self, context: &JobContext<'_>) -> Result<(), Problem> {
        replace_last_advance(context, None);
        Ok(())
    }
}

/// Replaces the cached simulation, and returns the old one.
fn replace_last_advance(
    context: &JobContext<'_>,
    new: Option<(World, Simulation)>,
) -> Option<(World, Simulation)> {
    std::mem::replace(&mut *context.last_advance.lock().ok()?, new)
}
