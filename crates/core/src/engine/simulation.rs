//! A world that is being advanced, by whichever engine the settings ask for.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::choice;
use super::counters::Counters;
use super::error::EngineError;
use super::hashlife::HashLife;
use super::interface::{Engine, Step, StepError};
use super::limits::{Limits, Progress};
use super::settings::{EngineChoice, Settings};
use super::setup::Setup;
use super::simd::InstructionSet;
use super::soup::Island;
use crate::model::board::Board;
use crate::model::limits::COUNT_EXPONENT;
use crate::model::pattern::{Pattern, Rect};
use crate::model::world::{World, WorldError};

/// A world being advanced. It keeps its engine's caches from one call to the next.
pub struct Simulation {
    /// The world. Its cells are out of date while an engine holds them.
    world: World,
    settings: Settings,
    instructions: InstructionSet,
    /// The compiled rule and the threads, which its forks share.
    setup: Arc<OnceLock<Setup>>,
    counters: Arc<Counters>,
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
            counters: Arc::default(),
            engine: None,
        }
    }

    /// Starts a simulation of other cells, on the same board and at the same generation. It does not
    /// compile the rule again.
    pub fn with_pattern(&self, pattern: Pattern) -> Result<Self, WorldError> {
        let world = self.world.with_pattern(pattern)?;
        Ok(Self { world, ..self.fork(self.world.board, Pattern::new(), false) })
    }

    /// Advances by `count` generations.
    pub fn advance(&mut self, count: u64) -> Result<(), EngineError> {
        self.advance_within(&count.into(), &Limits::default())
    }

    /// Advances by `count` generations, which is at most 10^500, unless `limits` stop it first. The
    /// memory and the threads are those that the simulation was made with.
    pub fn advance_within(&mut self, count: &BigUint, limits: &Limits) -> Result<(), EngineError> {
        self.advance_as_part(count, limits, |reached| Some(Progress::Generation(reached.clone())))
    }

    /// Does the same as part of a larger job, whose `progress` at a generation may be reported.
    pub(crate) fn advance_as_part(
        &mut self,
        count: &BigUint,
        limits: &Limits,
        progress: impl Fn(&BigUint) -> Option<Progress>,
    ) -> Result<(), EngineError> {
        // HashLife recurses once for each bit of the count, so a larger one could overflow the
        // stack.
        if count.bits() > 64 && *count > BigUint::from(10_u8).pow(COUNT_EXPONENT) {
            return Err(EngineError::TooManyGenerations);
        }
        if self.settings.engine == EngineChoice::StreamLife
            && !HashLife::supports_streams(&self.setup(self.world.board))
        {
            return Err(EngineError::UnsuitableRule { rule: self.world.rule.to_string() });
        }
        let mut remaining = count.clone();
        while remaining != BigUint::ZERO {
            let generation = self.world.generation.clone();
            if let Some(progress) = progress(&generation) {
                limits.report(progress);
            }
            let outcome = match limits.should_stop() {
                false => self.step(&remaining, limits),
                true => Err(StepError::Cancelled),
            };
            let done = outcome.map_err(|error| match error {
                StepError::Cancelled => EngineError::Stopped { generation },
                StepError::OutOfMemory => {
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

    /// Returns the population and the bounding box. It is often far quicker than making the world.
    pub fn figures(&mut self) -> (BigUint, Option<Rect>) {
        if let Some((population, bounds)) = self.engine.as_mut().and_then(|it| it.figures()) {
            return (population.into(), bounds);
        }
        let pattern = self.pattern();
        (pattern.population(), pattern.bounds())
    }

    /// Returns the counts of what its engines do, which can be read during a step.
    pub fn counters(&self) -> Arc<Counters> {
        self.counters.clone()
    }

    /// Makes it use other vector instructions than the widest.
    #[cfg(test)]
    pub(super) fn with_instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// Returns the cells as they are now.
    pub(crate) fn pattern(&self) -> Pattern {
        self.engine.as_ref().map_or_else(|| self.world.pattern.clone(), |engine| engine.pattern())
    }

    /// Cuts all the cells into islands, if its engine knows them to be only small ash and spaceships.
    pub(crate) fn islands(&self) -> Option<Vec<Island>> {
        self.engine.as_ref()?.islands()
    }

    /// Counts the cells, up to the largest 64-bit number.
    pub(crate) fn population(&self) -> u64 {
        let quick = self.engine.as_ref().and_then(|engine| engine.population());
        quick.unwrap_or_else(|| self.pattern().count())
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
        Self {
            world,
            setup: self.setup.clone(),
            counters: self.counters.clone(),
            engine: None,
            ..*self
        }
    }

    /// Starts the soup engine, and says whether it could. That engine reports a lack of memory when
    /// a soup grows large.
    pub(crate) fn use_soup_engine(&mut self) -> bool {
        if self.engine.is_some() {
            return false;
        }
        self.engine = choice::start_soup_engine(&self.setup(self.world.board), &self.world.pattern);
        self.engine.is_some()
    }

    /// Starts again at generation 0 with a small soup, keeping the engine's caches.
    pub(crate) fn restart(&mut self, pattern: Pattern) {
        self.engine.take_if(|engine| engine.reload(&pattern).is_none());
        if self.engine.is_none() {
            self.engine = choice::start_for_many_soups(&self.setup(self.world.board), &pattern);
        }
        self.world.pattern = pattern;
        self.world.generation = BigUint::ZERO;
    }

    /// Runs from 1 to `most` generations, and returns how many.
    fn step(&mut self, most: &BigUint, limits: &Limits) -> Result<BigUint, StepError> {
        let board = self.world.board;
        let odd = self.world.generation.bit(0);
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => {
                let fertile = match self.settings.engine {
                    EngineChoice::Reference => board,
                    _ => board.fertile_part(),
                };
                if fertile != board && !fertile.holds(&self.world.pattern) {
                    // Cells in an infertile ring count as neighbours once.
                    let mut engine =
                        choice::start(self.setup(board.without_border()), &self.world.pattern)?;
                    let Step { generations, .. } = engine.step(&1_u8.into(), odd, limits)?;
                    self.world.pattern = fertile.clip(&engine.pattern());
                    return Ok(generations);
                }
                let engine = choice::start(self.setup(fertile), &self.world.pattern)?;
                self.world.pattern = Pattern::new();
                self.engine.insert(engine)
            }
        };
        Ok(engine.step(most, odd, limits)?.generations)
    }

    /// Returns what an engine needs to run on a board.
    fn setup(&self, board: Board) -> Setup {
        let compile = || Setup {
            counters: self.counters.clone(),
            ..Setup::new(&self.world.rule, board, self.settings, self.instructions)
        };
        Setup { board, ..self.setup.get_or_init(compile).clone() }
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
