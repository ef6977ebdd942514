//! Advances worlds: the engines, and the choice among them.

pub(crate) mod allocation;
mod choice;
mod dense;
mod hashlife;
pub(crate) mod kernel;
pub(crate) mod logic;
mod reference;
mod settings;
mod setup;
#[cfg(test)]
mod tests;
mod tiles;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

pub use settings::{EngineChoice, Settings};

use crate::model::board::Board;
use crate::model::message::{Explain, Message, Remedy};
use crate::model::pattern::Pattern;
use crate::model::world::World;
use choice::Auto;
use dense::Dense;
use hashlife::HashLife;
use kernel::InstructionSet;
use reference::Reference;
use setup::Setup;
use tiles::Tiles;

/// Cells that can be advanced.
trait Engine: Send {
    /// Runs from 1 to `most` generations; `odd` says whether the present one is odd. A step that
    /// may take long consults `watch`. If it halts, the cells are as they were.
    fn step(&mut self, most: &BigUint, odd: bool, watch: Watch) -> Result<Progress, Halt>;

    /// Returns the present cells.
    fn pattern(&self) -> Pattern;

    /// Counts the present cells, if it can do so faster than by making the pattern.
    fn population(&self) -> Option<u64> {
        None
    }

    /// Replaces the cells and keeps what it has learnt, or returns `None` if it cannot.
    fn reload(&mut self, _: &Pattern) -> Option<()> {
        None
    }
}

/// Is told the work that a step has done so far, and says whether to go on.
type Watch<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// What one step of an engine did.
struct Progress {
    generations: BigUint,
    /// Roughly the processor cycles that it took.
    work: f64,
}

/// Why a step was not taken.
#[derive(Clone, Copy, Debug)]
enum Halt {
    Interrupted,
    OutOfMemory,
}

/// Why a simulation stopped short. It still holds a whole generation, and can go on from there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.explain())]
pub enum EngineError {
    /// The watcher asked it to stop.
    #[non_exhaustive]
    Stopped {
        /// The generation reached.
        generation: BigUint,
    },
    /// The pattern does not fit in the memory allowed.
    #[non_exhaustive]
    OutOfMemory {
        /// The generation reached.
        generation: BigUint,
        /// The bytes allowed.
        budget: usize,
    },
}

impl Explain for EngineError {
    /// Says how far the simulation came, and why it stopped there.
    fn explain(&self) -> Message {
        match self {
            Self::Stopped { generation } => format!("stopped at generation {generation}").into(),
            Self::OutOfMemory { generation, budget } => {
                let allowed = in_units(*budget);
                let text =
                    format!("out of memory at generation {generation}, with {allowed} allowed");
                Message::new(text, Remedy::AllowMoreMemory)
            }
        }
    }
}

/// Writes a number of bytes in the unit that suits it.
fn in_units(bytes: usize) -> String {
    if bytes < 1 << 20 { format!("{} KiB", bytes >> 10) } else { format!("{} MiB", bytes >> 20) }
}

/// A world being advanced. It keeps what its engine has learnt from one call to the next.
pub struct Simulation {
    /// The world, whose cells are stale while there is an engine.
    world: World,
    settings: Settings,
    instructions: InstructionSet,
    /// The compiled rule and the threads, which its forks share.
    setup: Arc<OnceLock<Setup>>,
    engine: Option<Box<dyn Engine>>,
}

impl Simulation {
    /// Starts a simulation. No work is done until it is advanced.
    pub fn new(world: World, settings: Settings) -> Self {
        Self {
            world,
            settings,
            instructions: InstructionSet::best(),
            setup: Arc::default(),
            engine: None,
        }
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
        let mut remaining = count.clone();
        while remaining != BigUint::ZERO {
            let generation = self.world.generation.clone();
            let outcome = match watch(&generation) {
                ControlFlow::Continue(()) => self.step(&remaining, &mut |_| watch(&generation)),
                ControlFlow::Break(()) => Err(Halt::Interrupted),
            };
            let done = outcome.map_err(|halt| match halt {
                Halt::Interrupted => EngineError::Stopped { generation },
                Halt::OutOfMemory => {
                    EngineError::OutOfMemory { generation, budget: self.settings.memory_budget() }
                }
            })?;
            remaining -= &done;
            self.world.generation += done;
        }
        Ok(())
    }

    /// Returns the generation reached.
    pub fn generation(&self) -> &BigUint {
        self.world.generation()
    }

    /// Returns the world as it is now.
    pub fn world(&self) -> World {
        World { pattern: self.pattern(), ..self.world.clone() }
    }

    /// Returns the cells as they are now.
    pub(crate) fn pattern(&self) -> Pattern {
        self.engine.as_ref().map_or_else(|| self.world.pattern.clone(), |engine| engine.pattern())
    }

    /// Counts the cells, up to the largest 64-bit number.
    pub(crate) fn population(&self) -> u64 {
        let quick = self.engine.as_ref().and_then(|engine| engine.population());
        quick.unwrap_or_else(|| self.pattern().root.map_or(0, |root| root.population))
    }

    /// Starts a simulation of other cells under the same rule, at generation 1 if `odd`, or else 0.
    pub(crate) fn fork(&self, board: Board, pattern: Pattern, odd: bool) -> Self {
        let world = World {
            pattern,
            board,
            rule: self.world.rule.clone(),
            generation: u8::from(odd).into(),
            notes: Default::default(),
        };
        Self { world, setup: self.setup.clone(), engine: None, ..*self }
    }

    /// Says whether no engine has been started or asked for.
    fn is_free_to_choose(&self) -> bool {
        self.engine.is_none() && self.settings.engine == EngineChoice::Auto
    }

    /// Takes the engine that is fastest on small soups, and says whether it could. That engine
    /// halts as if out of memory when a soup grows large.
    pub(crate) fn take_tiles(&mut self) -> bool {
        if !self.is_free_to_choose() {
            return false;
        }
        let tiles = Tiles::new(&self.setup(self.world.board), &self.world.pattern);
        self.engine = tiles.map(|it| Box::new(it) as _);
        self.engine.is_some()
    }

    /// Starts again at generation 0 with a small soup, keeping what the engine has learnt. The
    /// automatic choice is then the tiles, or else HashLife.
    pub(crate) fn restart(&mut self, pattern: Pattern) {
        self.engine.take_if(|engine| engine.reload(&pattern).is_none());
        (self.world.pattern, self.world.generation) = (pattern, BigUint::ZERO);
        if self.is_free_to_choose() && !self.take_tiles() && HashLife::supports(&self.world.rule) {
            let engine = HashLife::new(&self.setup(self.world.board), &self.world.pattern);
            self.engine = engine.ok().map(|it| Box::new(it) as _);
        }
    }

    /// Runs from 1 to `most` generations, and returns how many.
    fn step(&mut self, most: &BigUint, watch: Watch) -> Result<BigUint, Halt> {
        let (board, odd) = (self.world.board, self.world.generation.bit(0));
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => {
                let fertile = match self.settings.engine {
                    EngineChoice::Reference => board,
                    _ => board.fertile_part(),
                };
                if fertile != board && !fertile.holds(&self.world.pattern) {
                    // Cells in an infertile ring count as neighbours once.
                    let mut engine = self.start(board.without_border())?;
                    let Progress { generations, .. } = engine.step(&1_u8.into(), odd, watch)?;
                    self.world.pattern = fertile.clip(&engine.pattern());
                    return Ok(generations);
                }
                let engine = self.start(fertile)?;
                self.world.pattern = Pattern::new();
                self.engine.insert(engine)
            }
        };
        Ok(engine.step(most, odd, watch)?.generations)
    }

    /// Returns what an engine needs to run on a board.
    fn setup(&self, board: Board) -> Setup {
        let compile = || Setup::new(&self.world.rule, board, self.settings, self.instructions);
        Setup { board, ..self.setup.get_or_init(compile).clone() }
    }

    /// Makes the engine that the settings ask for, or the dense one where HashLife cannot run.
    fn start(&self, board: Board) -> Result<Box<dyn Engine>, Halt> {
        let World { rule, pattern, .. } = &self.world;
        let setup = self.setup(board);
        let can_hash = HashLife::supports(rule);
        Ok(match self.settings.engine {
            EngineChoice::Reference => Box::new(Reference { setup, pattern: pattern.clone() }),
            EngineChoice::Auto if can_hash => Box::new(Auto::new(&setup, pattern.clone())),
            EngineChoice::HashLife if can_hash => Box::new(HashLife::new(&setup, pattern)?),
            choice => {
                if choice != EngineChoice::Dense {
                    log::info!("dense engine: HashLife cannot run {rule}");
                }
                Box::new(Dense::new(&setup, pattern.clone()))
            }
        })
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
