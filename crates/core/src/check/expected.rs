//! The right generations of a starting board, each worked out once.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cells::{self, Cells};
use crate::engine::{Settings, Simulation};
use crate::format::ReadError;
use crate::model::limits::ANSWER_BYTES;
use crate::model::world::World;

/// A starting board, and those of its generations that have been asked for.
pub(super) struct Expected {
    pub(super) start: World,
    settings: Settings,
    known: BTreeMap<u64, (World, Arc<Cells>)>,
    /// A simulation, and how many steps it has taken.
    running: (Simulation, u64),
}

impl Expected {
    /// Starts with no generation known.
    pub(super) fn new(start: &World, settings: Settings) -> Self {
        let running = (Simulation::new(start.clone(), settings), 0);
        Self { start: start.clone(), settings, known: BTreeMap::new(), running }
    }

    /// Returns the world after so many steps.
    pub(super) fn world(&mut self, steps: u64) -> Result<World, ReadError> {
        Ok(self.generation(steps)?.0.clone())
    }

    /// Returns the live cells after so many steps.
    pub(super) fn cells(&mut self, steps: u64) -> Result<Arc<Cells>, ReadError> {
        Ok(self.generation(steps)?.1.clone())
    }

    /// Returns a generation, and first computes it if that is needed.
    fn generation(&mut self, steps: u64) -> Result<&(World, Arc<Cells>), ReadError> {
        if !self.known.contains_key(&steps) {
            let world = self.compute(steps)?;
            if world.pattern().population() > ANSWER_BYTES.into() {
                let cause = format!("generation {steps} has more cells than an answer can show");
                return Err(ReadError::new(cause, "check a smaller pattern"));
            }
            let cells = cells::of_pattern(world.pattern(), world.board());
            self.known.insert(steps, (world, Arc::new(cells)));
        }
        Ok(&self.known[&steps])
    }

    /// Advances to a generation, from the latest one before it that is at hand.
    fn compute(&mut self, steps: u64) -> Result<World, ReadError> {
        let earlier = self.known.range(..steps).next_back();
        let (from, world) = earlier.map_or((0, &self.start), |(&from, known)| (from, &known.0));
        if !(from..=steps).contains(&self.running.1) {
            self.running = (Simulation::new(world.clone(), self.settings), from);
        }
        let (simulation, reached) = &mut self.running;
        let outcome = simulation.advance(steps - *reached);
        // A simulation that failed has stopped somewhere on the way, so it is not used again.
        *reached = if outcome.is_ok() { steps } else { u64::MAX };
        outcome.map_err(ReadError::caused_by)?;
        Ok(simulation.world())
    }
}
