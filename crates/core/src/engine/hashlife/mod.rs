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
//! # Invariants
//! - The root holds a whole generation between steps, and a step that fails leaves it unchanged.
//! - The rule looks only at nearest neighbours, and leaves empty space empty.
//! - If the rule depends on a cell's parity, every square starts at an even column and row.

mod collect;
mod convert;
mod cycles;
mod edges;
mod leaves;
mod recursion;
mod root;
mod store;
mod table;

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::costs;
use super::counters::{Counters, Event};
use super::interface::{Engine, OnProgress, Step, StepError};
use super::setup::Setup;
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Rect, node};
use crate::model::rule::{Rule, Tiling};
use collect::collect;
use convert::{Exporter, Importer};
use cycles::CycleDetector;
use leaves::Leaves;
use recursion::{Stepper, Stride};
use root::Root;
use store::{LEAF, Store};

/// The cost of a stride, in CPU cycles, past which the last few strides of a run stop doubling.
/// That keeps the progress bar moving, and limits what Ctrl-C loses.
const LONG_STEP: f64 = 2e9;

/// The most squares that `population` visits before it gives up.
const MOST_SQUARES_COUNTED: usize = 10_000;

/// The garbage collections in one stride that show that the memory is too small for the pattern.
const THRASHING_COLLECTIONS: u32 = 8;

/// The HashLife engine.
pub(super) struct HashLife {
    board: Board,
    rule_alternates: bool,
    tiling: Tiling,
    store: Store,
    leaves: Leaves,
    root: Root,
    /// The next stride may be 2 to this power.
    power: u32,
    cycles: CycleDetector,
    counters: Arc<Counters>,
}

impl HashLife {
    /// Says whether it can run a rule.
    pub(super) fn supports(rule: &Rule) -> bool {
        rule.range() == 1
            && (rule.states() == 2 || rule.is_same_everywhere())
            && !rule.fills_empty_space()
    }

    /// Loads a pattern.
    pub(super) fn new(setup: &Setup, pattern: &Pattern) -> Result<Self, StepError> {
        let leaves = Leaves::new(setup);
        let mut store = Store::new(leaves.words, setup.settings.memory_budget());
        let root = import(&mut store, &leaves, pattern).ok_or(StepError::OutOfMemory)?;
        let (board, rule_alternates, power) =
            (setup.board, setup.rule.alternates(), leaves.level - 1);
        Ok(Self {
            board,
            rule_alternates,
            tiling: setup.rule.tiling(),
            store,
            leaves,
            root,
            power,
            cycles: CycleDetector::default(),
            counters: setup.counters.clone(),
        })
    }

    /// Lets its next stride be as long as `generations`, a power of two, without first trying shorter ones.
    pub(super) fn allow_strides_of(&mut self, generations: u32) {
        self.power = self.power.max(generations.ilog2());
    }

    /// Takes a step whose stride may be of any length.
    pub(super) fn step_unlimited(
        &mut self,
        most: &BigUint,
        odd: bool,
        on_progress: OnProgress,
    ) -> Result<Step, StepError> {
        let power = std::mem::replace(&mut self.power, most.bits() as u32);
        let outcome = self.step(most, odd, on_progress);
        self.power = power.max(outcome.as_ref().map_or(0, |step| step.generations.bits() as u32));
        outcome
    }

    /// Returns the memory that its squares take.
    pub(super) fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Returns a rectangle that holds the cells, with less than 32 to spare on each side.
    pub(super) fn rough_bounds(&self) -> Rect {
        self.root.bounds(&self.store, 5)
    }

    /// Chooses the next stride, of at most `most` generations.
    fn stride(&self, most: &BigUint) -> (Stride, BigUint) {
        let lowest_digits = most.iter_u32_digits().next().unwrap_or(0);
        match lowest_digits % self.leaves.most_generations() {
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
        let (period, shift) = self.cycles.cycle().filter(|cycle| cycle.0 <= most)?;
        let count = most / period;
        for (middle, by) in self.root.centre.iter_mut().zip(shift) {
            *middle += BigInt::from(count.clone()) * by;
        }
        Some(Step { generations: count * period, cost: 0.0 })
    }

    /// Returns `start` one stride later on the infinite plane, and what that cost.
    fn advanced(
        &mut self,
        mut start: Root,
        (stride, odd): (Stride, bool),
        on_progress: OnProgress,
    ) -> Result<(Root, f64), StepError> {
        // Two rings of space: one for the cells to grow into, and one that the future leaves out.
        let least = if let Stride::Long(power) = stride { power + 1 } else { 0 };
        let level = start.level.max(least) + 2;
        let (mut cost, mut collections) = (0.0, 0);
        loop {
            let mut in_use = Vec::new();
            if self.store.make_room(5 * (level - start.level) as usize + 1).is_some() {
                (start.level..level).for_each(|_| start.widen(&mut self.store));
                let on_progress = &mut |done| on_progress(cost + done);
                let mut stepper = Stepper::new(
                    &mut self.store,
                    &mut self.leaves,
                    (stride, odd),
                    level,
                    on_progress,
                );
                let (outcome, done) = (stepper.futures([start.id], level), stepper.cost());
                (in_use, cost) = (stepper.in_use, cost + done);
                match outcome {
                    Ok([id]) => {
                        let mut end = Root { id, level: level - 1, ..start };
                        end.trim(&mut self.store);
                        return Ok((end, cost));
                    }
                    Err(StepError::Cancelled) => return Err(StepError::Cancelled),
                    Err(StepError::OutOfMemory) => {}
                }
            }
            in_use.splice(..0, [self.root.id, start.id]);
            collect(&mut self.store, &mut in_use).ok_or(StepError::OutOfMemory)?;
            collections += 1;
            self.counters.record(Event::Collection);
            if collections == THRASHING_COLLECTIONS {
                self.counters.record(Event::MemoryShortage);
            }
            (self.root.id, start.id) = (in_use[0], in_use[1]);
        }
    }

    /// Takes one stride that reaches no edge.
    fn step_away_from_edges(
        &mut self,
        most: &BigUint,
        odd: bool,
        on_progress: OnProgress,
    ) -> Result<Step, StepError> {
        let (stride, generations) = self.stride(most);
        let cost;
        (self.root, cost) = self.advanced(self.root.clone(), (stride, odd), on_progress)?;
        if let Stride::Long(power) = stride {
            let is_near_the_end = most.bits() <= u64::from(power) + 5;
            self.power = self.power.max(power + u32::from(cost < LONG_STEP || !is_near_the_end));
        }
        Ok(Step { generations, cost })
    }

    /// Runs one generation of a pattern that may touch the board's edges.
    fn step_at_the_edge(&mut self, odd: bool, on_progress: OnProgress) -> Result<Step, StepError> {
        let present = self.pattern();
        let pattern =
            edges::with_wrapped_copies(self.board, &present).ok_or(StepError::OutOfMemory)?;
        let start = self.load(&pattern)?;
        let (end, cost) = self.advanced(start, (Stride::Short(1), odd), on_progress)?;
        let clipped = self.board.clip(&self.export(&end));
        self.root = self.load(&clipped)?;
        self.cycles.check((self.board, self.tiling), present, odd);
        let converting = costs::EDGE_BYTE * clipped.memory() as f64 + costs::EDGE_OVERHEAD;
        Ok(Step { generations: 1_u8.into(), cost: cost + converting })
    }

    /// Adds a pattern to the store, collecting garbage if it has to.
    fn load(&mut self, pattern: &Pattern) -> Result<Root, StepError> {
        loop {
            if let Some(root) = import(&mut self.store, &self.leaves, pattern) {
                return Ok(root);
            }
            let before = self.store.bytes();
            collect(&mut self.store, std::slice::from_mut(&mut self.root.id))
                .ok_or(StepError::OutOfMemory)?;
            if before - self.store.bytes() < 2 * pattern.memory() {
                return import(&mut self.store, &self.leaves, pattern)
                    .ok_or(StepError::OutOfMemory);
            }
        }
    }

    /// Returns a root's cells.
    fn export(&self, root: &Root) -> Pattern {
        let tree = Exporter::new(&self.store, &self.leaves).export(root.id, root.level);
        let [left, top] = root.corner();
        Pattern::from_tree(tree, root.level, left, top)
    }
}

/// Adds a pattern to a store, unless memory runs out.
fn import(store: &mut Store, leaves: &Leaves, pattern: &Pattern) -> Option<Root> {
    let (left, top) = (pattern.left.bit(0), pattern.top.bit(0));
    if leaves.need_even_corners && (left || top) {
        let Rect { x, y, width, height } = pattern.bounds().unwrap_or_default();
        let area =
            Rect::new(&x - u8::from(x.bit(0)), &y - u8::from(y.bit(0)), width + 1, height + 1);
        return import(store, leaves, &pattern.regridded(&area));
    }
    let (tree, level) = match pattern.level {
        level if level >= root::LOWEST_LEVEL => (pattern.root.clone(), level),
        level => (node::branch([pattern.root.clone(), None, None, None]), level + 1),
    };
    let id = Importer::new(store, leaves).import(&tree, level)?;
    let half = BigInt::from(1) << (level - 1);
    Some(Root { id, level, centre: [&pattern.left + &half, &pattern.top + &half] })
}

impl Engine for HashLife {
    /// Takes one stride.
    fn step(
        &mut self,
        most: &BigUint,
        odd: bool,
        on_progress: OnProgress,
    ) -> Result<Step, StepError> {
        if self.root.id == 0 {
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
            Some(0) => self.step_at_the_edge(odd, on_progress)?,
            Some(gap) => self.step_away_from_edges(
                most.min(&(1_u32 << gap.ilog2()).into()),
                odd,
                on_progress,
            )?,
            None => self.step_away_from_edges(most, odd, on_progress)?,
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
        let (mut pending, mut count) = (Vec::with_capacity(64), 0);
        pending.push(self.root.id);
        for _ in 0..MOST_SQUARES_COUNTED {
            match pending.pop() {
                None => return Some(count),
                Some(id) if id & LEAF != 0 => count += self.leaves.population(self.store.leaf(id)),
                Some(id) => {
                    pending.extend(self.store.quarters(id).into_iter().filter(|&id| id != 0))
                }
            }
        }
        None
    }

    /// Replaces the cells, and keeps the futures that are known.
    fn reload(&mut self, pattern: &Pattern) -> Option<()> {
        self.root = self.load(pattern).ok()?;
        (self.power, self.cycles) = (self.leaves.level, CycleDetector::default());
        Some(())
    }
}
