//! The period finder: how soon a whole pattern repeats, and how far it moves.
//!
//! The first `STRIDE` generations are compared with the start, and their hashes are kept. After
//! that only every `STRIDE`th generation is needed: if the pattern repeats, one of those equals one
//! of the first.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::simulator::{RunResult, Simulator, Snapshot};
use crate::engine::Simulation;
use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::model::pattern::memo::{Folded, fold};
use crate::model::rule::Tiling;

/// The generations between checks of a long run.
pub(crate) const STRIDE: u64 = 32;
/// A pattern is given up once it takes this many bytes, and twice what it started with.
const LARGE: usize = 4 << 20;

/// How a pattern repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub(crate) period: u64,
    /// How far it moves to the right and down in one period.
    pub(crate) shift: [i64; 2],
}

impl Cycle {
    /// Returns the cells moved in a generation, to the right and down.
    pub(crate) fn velocity(self) -> [f64; 2] {
        self.shift.map(|by| by as f64 / self.period as f64)
    }
}

/// Says whether a pattern that started with `first` bytes has grown too large to follow.
pub(crate) fn has_outgrown(pattern: &Pattern, first: usize) -> bool {
    pattern.count() > 20_000 && pattern.memory() > LARGE.max(2 * first)
}

/// Finds how `start` itself repeats, if it does within `limit` generations. A limit over
/// `STRIDE` is rounded up to a multiple of it.
pub(crate) fn find_cycle(
    simulator: &mut Simulator,
    board: Board,
    start: &Snapshot,
    limit: u64,
) -> RunResult<Option<Cycle>> {
    find_cycle_by_strides(simulator, board, start, (limit, STRIDE), |_, _| {})
}

/// As [`find_cycle`], with another even stride. A longer one suits a long period.
/// `after_step` gets the generations run so far.
pub(crate) fn find_cycle_by_strides(
    simulator: &mut Simulator,
    board: Board,
    start: &Snapshot,
    (limit, stride): (u64, u64),
    after_step: fn(&mut Simulator, u64),
) -> RunResult<Option<Cycle>> {
    let mut run = simulator.start(board, start);
    let mut phase = start.clone();
    let mut early = EarlyPhases::new(simulator, board, start);
    for period in 1..=limit.min(stride) {
        if limit > stride {
            early.add(&phase);
        }
        simulator.advance(&mut run, 1)?;
        after_step(simulator, period);
        phase = simulator.snapshot(&run);
        match early.cycle_to(period, &phase) {
            None if !phase.pattern.is_empty() => {}
            found => return Ok(found),
        }
    }
    let first_size = start.pattern.memory();
    for strides in 2..=limit.div_ceil(stride) {
        simulator.advance(&mut run, stride)?;
        after_step(simulator, strides * stride);
        let count = run.population();
        if count == 0 || (strides.is_power_of_two() && has_outgrown(&run.pattern(), first_size)) {
            break;
        }
        if let Some(period) = early.likely_period(&run, strides * stride, count) {
            drop(run);
            return early.confirm(simulator, period);
        }
    }
    Ok(None)
}

/// A pattern, and enough about its first generations to recognise them when they come again.
pub(crate) struct EarlyPhases {
    board: Board,
    tiling: Tiling,
    start: Snapshot,
    /// The population of each generation, whether it is odd, and its fingerprint.
    phases: Vec<(u64, bool, u64)>,
}

impl EarlyPhases {
    /// Starts with no generation added.
    fn new(simulator: &Simulator, board: Board, start: &Snapshot) -> Self {
        Self { board, tiling: simulator.rule.tiling(), start: start.clone(), phases: Vec::new() }
    }

    /// Runs a pattern through its first `STRIDE` generations.
    pub(crate) fn of(simulator: &mut Simulator, start: &Snapshot) -> RunResult<Self> {
        let mut early = Self::new(simulator, simulator.board, start);
        let mut run = simulator.start(simulator.board, start);
        for _ in 0..STRIDE {
            early.add(&simulator.snapshot(&run));
            simulator.advance(&mut run, 1)?;
        }
        Ok(early)
    }

    /// Adds the next generation.
    fn add(&mut self, Snapshot { pattern, odd }: &Snapshot) {
        self.phases.push((pattern.count(), *odd, fingerprint(self.board, self.tiling, pattern)));
    }

    /// Returns the period, if a run of the pattern seems to be back at an early generation. Its `age`
    /// must be even.
    pub(crate) fn likely_period(&self, run: &Simulation, age: u64, population: u64) -> Option<u64> {
        self.phases.iter().find(|seen| seen.0 == population)?;
        let hash = fingerprint(self.board, self.tiling, &run.pattern());
        let index = self.phases.iter().position(|it| *it == (population, self.start.odd, hash))?;
        Some(age - index as u64)
    }

    /// Runs the pattern for a likely period, and returns its cycle if it does repeat.
    pub(crate) fn confirm(
        &self,
        simulator: &mut Simulator,
        period: u64,
    ) -> RunResult<Option<Cycle>> {
        Ok(self.cycle_to(period, &simulator.later(self.board, &self.start, period)?))
    }

    /// Returns the cycle, if the cells that are `period` generations later are the first ones again.
    fn cycle_to(&self, period: u64, later: &Snapshot) -> Option<Cycle> {
        (later.odd == self.start.odd).then_some(())?;
        let shift = self.board.shift(&self.start.pattern, &later.pattern)?;
        self.tiling.allows(shift).then_some(Cycle { period, shift })
    }
}

/// Hashes a pattern without its position along any unbounded axis, apart from the parity that its
/// tiling needs.
fn fingerprint(board: Board, tiling: Tiling, pattern: &Pattern) -> u64 {
    let area = board.span(&pattern.bounds().unwrap_or_default());
    let corner = [&area.x, &area.y].map(|at| i64::from(at.bit(0)));
    let [x, y] = tiling.snapped(corner);
    let cells = fold(&pattern.regridded(&area).root, |folded| match folded {
        Folded::Tile(planes) => FxBuildHasher.hash_one(planes),
        Folded::Branch(quarters) => FxBuildHasher.hash_one(quarters),
    });
    FxBuildHasher.hash_one((cells, corner[0] - x, corner[1] - y))
}
