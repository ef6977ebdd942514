//! Runs the many small experiments of an analysis, and remembers the objects that it has met.

use std::ops::ControlFlow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::orbit::Orbit;
use crate::engine::{EngineError, Settings, Simulation};
use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern};
use crate::model::rule::Rule;
use crate::model::world::World;

/// What an experiment gives, unless it is stopped or runs out of memory.
pub(crate) type Outcome<T> = Result<T, EngineError>;

/// Cells at some moment.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) pattern: Pattern,
    /// Whether the rule alternates, and the generation is odd.
    pub(crate) odd: bool,
}

/// A rule and a board to experiment with.
pub(crate) struct Lab<'a> {
    pub(super) rule: Rule,
    pub(super) board: Board,
    /// What experiments are forked from, so that the rule is compiled once.
    template: Simulation,
    watch: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    /// How far the main run has got, for `watch`.
    pub(super) reached: u64,
    /// For cells that start at the origin, their orbit, or the longest period looked for in vain.
    pub(super) orbits: FxHashMap<(Vec<Cell>, bool), Result<Rc<Orbit>, u64>>,
    /// The cells that `orbits` holds, and how many it may.
    pub(super) cells_held: usize,
    pub(super) most_cells_held: usize,
}

impl<'a> Lab<'a> {
    /// Sets up for a world's rule and board. `watch` is told the generations run so far.
    pub(crate) fn new(
        world: &World,
        mut settings: Settings,
        watch: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Self {
        // Up to three runs go on at once, beside the objects that are remembered.
        let share = settings.memory_budget() / 4;
        settings.memory = Some(share);
        Self {
            rule: world.rule.clone(),
            board: world.board,
            template: Simulation::new(World { pattern: Pattern::new(), ..world.clone() }, settings),
            watch,
            reached: 0,
            orbits: FxHashMap::default(),
            cells_held: 0,
            most_cells_held: (share / 64).min(1 << 21),
        }
    }

    /// Starts an experiment.
    pub(crate) fn start(&self, board: Board, state: &State) -> Simulation {
        self.template.fork(board, state.pattern.clone(), state.odd)
    }

    /// Advances an experiment.
    pub(super) fn advance(&mut self, run: &mut Simulation, count: u64) -> Outcome<()> {
        run.advance_watched(&count.into(), &mut |_| (self.watch)(self.reached))
    }

    /// Returns an experiment's present state.
    pub(super) fn state(&self, run: &Simulation) -> State {
        State { pattern: run.pattern(), odd: self.rule.alternates() && run.generation().bit(0) }
    }

    /// Returns a state `count` generations later.
    pub(super) fn later(&mut self, board: Board, state: &State, count: u64) -> Outcome<State> {
        let mut run = self.start(board, state);
        self.advance(&mut run, count)?;
        Ok(self.state(&run))
    }

    /// Returns the greatest distance at which two cells can affect one square.
    pub(super) fn reach(&self) -> i64 {
        2 * i64::from(self.rule.range())
    }
}
