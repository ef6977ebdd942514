//! Advances worlds: the engines, and the choice among them.

mod reference;
mod settings;

use std::ops::ControlFlow;

use num_bigint::BigUint;

pub use settings::{EngineChoice, Settings};

use crate::world::World;

/// Why a simulation stopped short. It still holds a whole generation, and can go on from there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The watcher asked it to stop.
    #[error("stopped at generation {generation}")]
    #[non_exhaustive]
    Stopped {
        /// The generation reached.
        generation: BigUint,
    },
    /// The pattern does not fit in the memory allowed.
    #[error("out of memory at generation {generation}, with {} MiB allowed\nhelp: allow more with --memory", budget >> 20)]
    #[non_exhaustive]
    OutOfMemory {
        /// The generation reached.
        generation: BigUint,
        /// The bytes allowed.
        budget: usize,
    },
}

/// A world being advanced. It keeps what its engine has learnt from one call to the next.
pub struct Simulation {
    world: World,
    settings: Settings,
}

impl Simulation {
    /// Starts a simulation. No work is done until it is advanced.
    pub fn new(world: World, settings: Settings) -> Self {
        Self { world, settings }
    }

    /// Advances by `count` generations.
    pub fn advance(&mut self, count: u64) -> Result<(), EngineError> {
        self.advance_watched(&count.into(), &mut |_| ControlFlow::Continue(()))
    }

    /// Advances by `count` generations, telling `watch` the generation reached every few
    /// milliseconds of work. It stops if `watch` returns `Break`.
    pub fn advance_watched(
        &mut self,
        count: &BigUint,
        watch: &mut dyn FnMut(&BigUint) -> ControlFlow<()>,
    ) -> Result<(), EngineError> {
        let budget = self.settings.memory_budget();
        let world = &mut self.world;
        let goal = &world.generation + count;
        while world.generation < goal {
            let generation = world.generation.clone();
            if watch(&generation).is_break() {
                return Err(EngineError::Stopped { generation });
            }
            let next = reference::next_generation(
                &world.pattern,
                &world.rule,
                world.board,
                generation.bit(0),
                budget,
            );
            world.pattern = next.ok_or(EngineError::OutOfMemory { generation, budget })?;
            world.generation += 1_u8;
        }
        Ok(())
    }

    /// Returns the generation reached.
    pub fn generation(&self) -> &BigUint {
        self.world.generation()
    }

    /// Returns the world as it is now.
    pub fn world(&self) -> World {
        self.world.clone()
    }
}

impl World {
    /// Returns this world `count` generations later, with the default settings.
    pub fn advance(&self, count: u64) -> Result<Self, EngineError> {
        let mut simulation = Simulation::new(self.clone(), Settings::default());
        simulation.advance(count)?;
        Ok(simulation.world())
    }
}
