//! Starts and advances the many short runs that an analysis needs.

use super::cells;
use crate::engine::{EngineError, Limits, Progress, Settings, Simulation};
use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern};
use crate::model::rule::Rule;
use crate::model::world::World;

/// The result of work that runs an engine, and so may be cancelled or run out of memory.
pub(crate) type RunResult<T> = Result<T, EngineError>;

/// About the memory that a listed cell takes, with the tables that cluster, split and measure it.
const BYTES_PER_CELL: u64 = 128;

/// The cells of one generation.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) pattern: Pattern,
    /// Whether the rule alternates and the generation is odd.
    pub(crate) odd: bool,
}

impl Snapshot {
    /// Takes a world's present generation.
    pub(crate) fn of(world: &World) -> Self {
        let odd = world.rule.alternates() && world.generation.bit(0);
        Self { pattern: world.pattern.clone(), odd }
    }

    /// As [`Snapshot::of`], but moved to the origin along each axis on which the board has no
    /// limit, so that its coordinates fit in 64 bits.
    pub(crate) fn near_origin(world: &World) -> Self {
        let bounds = world.pattern.bounds().unwrap_or_default();
        let home = world.board.span(&Default::default());
        let present = world.board.span(&bounds);
        let [dx, dy] = match (world.board.width(), world.rule.tiling()) {
            // Only a move of whole pairs of rows leaves every column in place.
            (Some(_), tiling) if !tiling.lattice.is_uniform() => {
                [0.into(), (home.y - present.y) / 2 * 2]
            }
            (_, tiling) => tiling.snapped([home.x - present.x, home.y - present.y]),
        };
        let pattern = world.pattern.translated(dx, dy);
        Self { pattern, ..Self::of(world) }
    }
}

/// Runs any cells under one rule, which it compiles only once.
pub(crate) struct Simulator<'a> {
    pub(crate) rule: Rule,
    /// The board of the pattern that is being analysed.
    pub(crate) board: Board,
    /// The bytes that each run may use, and the object cache too.
    pub(crate) memory_share: usize,
    /// The generations that the pattern has been followed for.
    generations_done: u64,
    /// An empty simulation that holds the compiled rule. Every run is forked from it.
    template: Simulation,
    pub(crate) limits: &'a Limits<'a>,
}

impl<'a> Simulator<'a> {
    /// Sets up for a world's rule and board.
    pub(crate) fn new(world: &World, limits: &'a Limits<'a>) -> Self {
        // Up to three runs and the object cache are in memory at once.
        let memory_share = limits.settings.memory_budget() / 4;
        let settings = Settings { memory: Some(memory_share), ..limits.settings };
        Self {
            rule: world.rule.clone(),
            board: world.board,
            memory_share,
            generations_done: 0,
            template: Simulation::new(World { pattern: Pattern::new(), ..world.clone() }, settings),
            limits,
        }
    }

    /// Starts a run of some cells on a board.
    pub(crate) fn start(&self, board: Board, cells: &Snapshot) -> Simulation {
        self.template.fork(board, cells.pattern.clone(), cells.odd)
    }

    /// Advances a run by `count` generations.
    pub(crate) fn advance(&mut self, run: &mut Simulation, count: u64) -> RunResult<()> {
        run.advance_as_part(&count.into(), self.limits, |_| None)
    }

    /// Records how many generations the pattern has been followed for.
    pub(crate) fn report(&mut self, generations: u64) {
        self.generations_done = generations;
        self.limits.report(Progress::Followed(generations));
    }

    /// Returns how many generations the pattern has been followed for.
    pub(crate) fn generations_done(&self) -> u64 {
        self.generations_done
    }

    /// Returns a run's present generation.
    pub(crate) fn snapshot(&self, run: &Simulation) -> Snapshot {
        Snapshot { pattern: run.pattern(), odd: self.is_odd(run) }
    }

    /// Says whether the rule alternates and a run is at an odd generation.
    pub(crate) fn is_odd(&self, run: &Simulation) -> bool {
        self.rule.alternates() && run.generation().bit(0)
    }

    /// Returns what some cells become in `count` generations on a board.
    pub(crate) fn later(
        &mut self,
        board: Board,
        cells: &Snapshot,
        count: u64,
    ) -> RunResult<Snapshot> {
        let mut run = self.start(board, cells);
        self.advance(&mut run, count)?;
        Ok(self.snapshot(&run))
    }

    /// Returns the move that turns `first` into `second` on a board, if there is one that keeps
    /// parity.
    pub(crate) fn shift(
        &self,
        board: Board,
        first: &Pattern,
        second: &Pattern,
    ) -> Option<[i64; 2]> {
        board.shift(first, second).filter(|&by| self.rule.tiling().allows(by))
    }

    /// Returns the most cells that an analysis may list within its memory.
    pub(crate) fn most_cells(&self) -> u64 {
        (4 * self.memory_share as u64 / BYTES_PER_CELL).clamp(1 << 16, cells::MOST_CELLS)
    }

    /// Lists a pattern's cells in reading order, unless they are too many or too far out.
    pub(crate) fn list(&self, pattern: &Pattern) -> Option<Vec<Cell>> {
        (pattern.count() <= self.most_cells()).then(|| cells::list(pattern))?
    }

    /// Returns the greatest distance at which two cells interact, by both affecting one square.
    pub(crate) fn interaction_distance(&self) -> i64 {
        2 * i64::from(self.rule.range())
    }
}
