//! HashLife: keep one copy of each distinct square, and remember its future.
//!
//! Influence moves one cell a generation, so a square of side 2^k determines its middle, of half
//! that side, 2^(k-2) generations later. That middle is the square's *future*. Equal squares share
//! their future, so regular patterns run very fast, while chaotic ones are better left to the dense
//! engine.
//!
//! A count of generations is run as *strides* that are powers of two, one for each binary digit.
//! The lowest digits come first, while the pattern is smallest. A longer stride reuses the futures
//! of the small squares from the shorter ones, so this costs little more than a single long stride.
//!
//! `advancer` takes a stride, with a `stepper` on each thread. That runs HashLife's `recursion`, or
//! StreamLife's in `streams`, on the same store.
//!
//! # Invariants
//! - The root holds a whole generation between steps, and a step that fails leaves it unchanged.
//! - The rule looks only at nearest neighbours, and leaves empty space empty.
//! - If the rule depends on a cell's parity, every square starts at an even column and row.

mod advancer;
mod convert;
mod edges;
mod leaves;
mod recursion;
mod root;
mod stepper;
mod store;
mod streams;

use num_bigint::{BigInt, BigUint};

use super::costs;
use super::cycles::{Cycle, CycleDetector};
use super::interface::{Engine, Step, StepError};
use super::limits::Limits;
use super::settings::EngineChoice;
use super::setup::Setup;
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Rect, node};
use crate::model::rule::{Rule, Tiling};
use advancer::Advancer;
use convert::{Exporter, Importer};
use root::Root;
use stepper::Stride;
use store::LEAF;

/// The cost of a stride, in CPU cycles, past which the last few strides of a run stop doubling.
/// That keeps the progress bar moving, and limits what Ctrl-C loses.
const LONG_STEP: f64 = 2e9;

/// The most squares that `population` visits before it gives up.
const MOST_SQUARES_COUNTED: usize = 10_000;

/// The HashLife engine.
pub(super) struct HashLife {
    board: Board,
    rule_alternates: bool,
    tiling: Tiling,
    advancer: Advancer,
    root: Root,
    /// The next stride may be 2 to this power.
    pub(super) power: u32,
    cycles: CycleDetector,
}

impl HashLife {
    /// Says whether it can run a rule.
    pub(super) fn supports(rule: &Rule) -> bool {
        rule.range() == 1
            && (rule.states() == 2 || rule.is_same_everywhere())
            && !rule.fills_empty_space()
    }

    /// Says whether StreamLife can run a rule.
    pub(super) fn supports_streams(Setup { rule, compiled, .. }: &Setup) -> bool {
        Self::supports(rule)
            && rule.states() == 2
            && rule.is_same_everywhere()
            && compiled.is_some()
    }

    /// Loads a pattern.
    pub(super) fn new(setup: &Setup, pattern: &Pattern) -> Result<Self, StepError> {
        let mut advancer = Advancer::new(setup).ok_or(StepError::OutOfMemory)?;
        if setup.settings.engine == EngineChoice::StreamLife {
            advancer.use_streams(true);
        }
        let root = import(&mut advancer, pattern).ok_or(StepError::OutOfMemory)?;
        Ok(Self {
            board: setup.board,
            rule_alternates: setup.rule.alternates(),
            tiling: setup.rule.tiling(),
            power: advancer.leaves.level - 1,
            advancer,
            root,
            cycles: CycleDetector::default(),
        })
    }

    /// Replaces the cells with those of a later generation. They are cut into squares along the same
    /// lines as before, so that the futures which it knows are of use.
    pub(super) fn catch_up(&mut self, pattern: &Pattern) -> Option<()> {
        let bounds = pattern.bounds()?;
        let mut root = self.root.clone();
        while !root.square().contains(&bounds) {
            root.level += 1;
        }
        self.reload(&pattern.regridded(&root.square()))
    }

    /// Counts its nodes.
    pub(super) fn node_count(&self) -> usize {
        self.advancer.store.node_count()
    }

    /// Returns the memory that its squares take.
    pub(super) fn bytes(&self) -> usize {
        self.advancer.store.bytes()
    }

    /// Returns a rectangle that holds the cells, with less than 32 to spare on each side.
    pub(super) fn rough_bounds(&self) -> Rect {
        self.root.bounds(&self.advancer.store, 5)
    }

    /// Returns the generations in its next stride, of at most `most`.
    pub(super) fn next_stride_length(&self, most: &BigUint) -> BigUint {
        self.stride(most).1
    }

    /// Chooses the next stride, of at most `most` generations.
    fn stride(&self, most: &BigUint) -> (Stride, BigUint) {
        let lowest_digits = most.iter_u32_digits().next().unwrap_or(0);
        match lowest_digits % self.advancer.leaves.most_generations() {
            0 => {
                let power = most.trailing_zeros().unwrap_or(0).min(self.power.into()) as u32;
                (Stride::Long(power), BigUint::from(1_u8) << power)
            }
            generations => (Stride::Short(generations), generations.into()),
        }
    }

    /// Skips as many whole cycles as fit in `most` generations, if a bounded board is known to
    /// repeat, and returns the generations skipped.
    pub(super) fn skip_cycles(&mut self, most: &BigUint) -> Option<Step> {
        let Cycle { period, shift } = self.cycles.cycle().filter(|it| it.period <= *most)?;
        let count = most / period;
        for (middle, by) in self.root.centre.iter_mut().zip(shift) {
            *middle += BigInt::from(count.clone()) * by;
        }
        Some(Step { generations: count * period, cost: 0.0 })
    }

    /// Takes one stride that reaches no edge.
    fn step_away_from_edges(
        &mut self,
        most: &BigUint,
        odd: bool,
        limits: &Limits,
    ) -> Result<Step, StepError> {
        let (stride, generations) = self.stride(most);
        let start = (self.root.clone(), &mut self.root);
        let (end, cost) = self.advancer.advanced(start, (stride, odd), limits)?;
        self.root = end;
        if let Stride::Long(power) = stride {
            let is_near_the_end = most.bits() <= u64::from(power) + 5;
            self.power = self.power.max(power + u32::from(cost < LONG_STEP || !is_near_the_end));
        }
        Ok(Step { generations, cost })
    }

    /// Says whether it could change to StreamLife, with the leaves that it has.
    pub(super) fn can_use_streams(&self) -> bool {
        Self::supports_streams(&self.advancer.setup) && self.advancer.leaves.suit_streams()
    }

    /// Says whether much of its latest work was on streams that pass each other.
    pub(super) fn meets_opposing_streams(&mut self) -> bool {
        self.advancer.meets_opposing_streams()
    }

    /// Changes to StreamLife, with a first stride of about 2 to a power.
    pub(super) fn start_streams(&mut self, power: u32) {
        self.advancer.use_streams(true);
        self.power = power.max(self.advancer.leaves.level + 2);
    }

    /// Puts the halves together, and goes back to HashLife.
    pub(super) fn stop_streams(&mut self) -> Result<(), StepError> {
        self.root = self.load(&self.pattern())?;
        self.advancer.use_streams(false);
        Ok(())
    }

    /// Runs one generation of a pattern that may touch the board's edges.
    fn step_at_the_edge(&mut self, odd: bool, limits: &Limits) -> Result<Step, StepError> {
        let present = self.pattern();
        let pattern =
            edges::with_wrapped_copies(self.board, &present).ok_or(StepError::OutOfMemory)?;
        let start = self.load(&pattern)?;
        let (end, cost) =
            self.advancer.advanced((start, &mut self.root), (Stride::Short(1), odd), limits)?;
        let clipped = self.board.clip(&self.export(&end));
        self.root = self.load(&clipped)?;
        self.check_for_cycle(present, odd);
        let converting = costs::EDGE_BYTE * clipped.memory() as f64 + costs::EDGE_OVERHEAD;
        Ok(Step { generations: 1_u8.into(), cost: cost + converting })
    }

    /// Looks for a cycle in a pattern that touches an edge. Those generations are run one by one,
    /// so a block against a wall or a glider circling a torus would otherwise never get faster.
    fn check_for_cycle(&mut self, present: Pattern, odd: bool) {
        let population = present.count();
        let fingerprint = population << 1 | u64::from(odd);
        let keeps_parity = |shift: &[i64; 2]| {
            self.tiling.lattice.is_uniform() || shift.iter().all(|by| by % 2 == 0)
        };
        let shift = |earlier: &_, later: &_| self.board.shift(earlier, later).filter(keeps_parity);
        self.cycles.check(fingerprint, || present, shift);
    }

    /// Adds a pattern to the store, collecting garbage if it has to.
    fn load(&mut self, pattern: &Pattern) -> Result<Root, StepError> {
        loop {
            if let Some(root) = import(&mut self.advancer, pattern) {
                return Ok(root);
            }
            let before = self.advancer.store.bytes();
            self.advancer.collect(&mut self.root.halves).ok_or(StepError::OutOfMemory)?;
            if before - self.advancer.store.bytes() < 2 * pattern.memory() {
                return import(&mut self.advancer, pattern).ok_or(StepError::OutOfMemory);
            }
        }
    }

    /// Returns a root's cells.
    fn export(&self, root: &Root) -> Pattern {
        let mut exporter = Exporter::new(&self.advancer.store, &self.advancer.leaves);
        let mut export = |half| {
            let [left, top] = root.corner();
            Pattern::from_tree(exporter.export(half, root.level), root.level, left, top)
        };
        match root.halves {
            [0, rest] => export(rest),
            [forward, rest] => export(forward).overlaid(&export(rest)),
        }
    }
}

/// Adds a pattern to a store, unless memory runs out.
fn import(advancer: &mut Advancer, pattern: &Pattern) -> Option<Root> {
    let (left, top) = (pattern.left.bit(0), pattern.top.bit(0));
    if advancer.leaves.need_even_corners && (left || top) {
        let Rect { x, y, width, height } = pattern.bounds().unwrap_or_default();
        let area =
            Rect::new(&x - u8::from(x.bit(0)), &y - u8::from(y.bit(0)), width + 1, height + 1);
        return import(advancer, &pattern.regridded(&area));
    }
    let (tree, level) = match pattern.level {
        level if level >= root::LOWEST_LEVEL => (pattern.root.clone(), level),
        level => (node::branch([pattern.root.clone(), None, None, None]), level + 1),
    };
    let id = Importer::new(&mut advancer.store, &advancer.leaves).import(&tree, level)?;
    let half = BigInt::from(1) << (level - 1);
    Some(Root { halves: [0, id], level, centre: [&pattern.left + &half, &pattern.top + &half] })
}

impl Engine for HashLife {
    /// Takes one stride.
    fn step(&mut self, most: &BigUint, odd: bool, limits: &Limits) -> Result<Step, StepError> {
        if self.root.is_empty() {
            return Ok(Step { generations: most.clone(), cost: 0.0 });
        }
        if let Some(step) = self.skip_cycles(most) {
            return Ok(step);
        }
        let odd = odd && self.rule_alternates;
        let is_bounded = self.board != Board::INFINITE;
        let step = match is_bounded
            .then(|| edges::clearance(self.board, &self.rough_bounds()))
            .flatten()
        {
            Some(0) => self.step_at_the_edge(odd, limits)?,
            Some(gap) => {
                self.step_away_from_edges(most.min(&(1_u32 << gap.ilog2()).into()), odd, limits)?
            }
            None => self.step_away_from_edges(most, odd, limits)?,
        };
        self.cycles.pass(&step.generations);
        Ok(step)
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        self.export(&self.root)
    }

    /// Counts a small pattern leaf by leaf.
    fn population(&self) -> Option<u64> {
        let mut pending = Vec::with_capacity(64);
        let mut count = 0;
        pending.extend(self.root.halves);
        for _ in 0..MOST_SQUARES_COUNTED {
            match pending.pop() {
                None => return Some(count),
                Some(id) if id & LEAF != 0 => {
                    count += self.advancer.leaves.population(self.advancer.store.leaf(id))
                }
                Some(id) => pending
                    .extend(self.advancer.store.quarters(id).into_iter().filter(|&id| id != 0)),
            }
        }
        None
    }

    /// Replaces the cells, and keeps the futures that are known.
    fn reload(&mut self, pattern: &Pattern) -> Option<()> {
        self.root = self.load(pattern).ok()?;
        self.power = self.advancer.leaves.level;
        self.cycles = CycleDetector::default();
        Some(())
    }
}
