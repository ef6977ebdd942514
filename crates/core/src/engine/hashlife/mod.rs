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
//! `advancer` takes a stride, on one thread or many. `streams` is StreamLife, a second recursion on
//! the same store.
//!
//! # Invariants
//! - The root holds a whole generation between steps, and a step that fails leaves it unchanged.
//! - The rule looks only at nearest neighbours, and leaves empty space empty.
//! - If the rule depends on a cell's parity, every square starts at an even column and row.

mod advancer;
mod convert;
mod cycles;
mod edges;
mod leaves;
mod recursion;
mod root;
mod store;
mod streams;

use num_bigint::{BigInt, BigUint};

use super::costs;
use super::counters::Event;
use super::interface::{Engine, Step, StepError, to_float, within};
use super::limits::Limits;
use super::settings::EngineChoice;
use super::setup::Setup;
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Rect, node};
use crate::model::rule::{Rule, Tiling};
use advancer::Advancer;
use convert::{Exporter, Importer};
use cycles::CycleDetector;
use recursion::Stride;
use root::Root;
use store::LEAF;
use streams::StreamTrial;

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
    power: u32,
    cycles: CycleDetector,
    /// The generations that the run still needs, which may be more than a step is asked for.
    pub(super) generations_wanted: f64,
    /// The accounts that decide when StreamLife is used, if that is left to the engine.
    stream_trial: Option<StreamTrial>,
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
        let board = setup.board;
        let rule_alternates = setup.rule.alternates();
        let power = advancer.leaves.level - 1;
        let may_choose = setup.settings.engine == EngineChoice::Auto
            && Self::supports_streams(setup)
            && advancer.leaves.suit_streams();
        Ok(Self {
            stream_trial: may_choose.then(|| StreamTrial::new(advancer.store.node_count())),
            board,
            rule_alternates,
            tiling: setup.rule.tiling(),
            advancer,
            root,
            power,
            cycles: CycleDetector::default(),
            generations_wanted: 0.0,
        })
    }

    /// Lets its next stride be as long as `generations`, a power of two, without first trying
    /// shorter ones.
    pub(super) fn allow_strides_of(&mut self, generations: u32) {
        self.power = self.power.max(generations.ilog2());
    }

    /// Takes a step whose stride may be of any length.
    pub(super) fn step_unlimited(
        &mut self,
        most: &BigUint,
        odd: bool,
        limits: &Limits,
    ) -> Result<Step, StepError> {
        let power = std::mem::replace(&mut self.power, most.bits() as u32);
        let outcome = self.step(most, odd, limits);
        self.power = power.max(outcome.as_ref().map_or(0, |step| step.generations.bits() as u32));
        outcome
    }

    /// Returns the memory that its squares take.
    pub(super) fn bytes(&self) -> usize {
        self.advancer.store.bytes()
    }

    /// Returns a rectangle that holds the cells, with less than 32 to spare on each side.
    pub(super) fn rough_bounds(&self) -> Rect {
        self.root.bounds(&self.advancer.store, 5)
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
        let (period, shift) = self.cycles.cycle().filter(|cycle| cycle.0 <= most)?;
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
        let limit =
            self.stream_trial.as_ref().map_or(f64::INFINITY, |it| it.limit(to_float(&generations)));
        let start = (self.root.clone(), &mut self.root);
        let apart = self.advancer.setup.counters.count(Event::HalvesAdvancedApart);
        let cost;
        (self.root, cost) =
            match within(limit, limits, |it| self.advancer.advanced(start, (stride, odd), it)) {
                Ok(Some(end)) => end,
                Ok(None) | Err(StepError::OutOfMemory) if limit < f64::INFINITY => {
                    self.give_up_streams()?;
                    return self.step_away_from_edges(most, odd, limits);
                }
                Ok(None) => unreachable!("no cost is over an infinite limit"),
                Err(error) => return Err(error),
            };
        if let Stride::Long(power) = stride {
            let is_near_the_end = most.bits() <= u64::from(power) + 5;
            self.power = self.power.max(power + u32::from(cost < LONG_STEP || !is_near_the_end));
        }
        let step = Step { generations, cost };
        self.review_streams(
            &step,
            self.advancer.setup.counters.count(Event::HalvesAdvancedApart) > apart,
        );
        Ok(step)
    }

    /// Says whether a trial of StreamLife would be due after some more cost, and looks likely to
    /// pay.
    pub(super) fn wants_streams_after(&mut self, cost: f64) -> bool {
        self.stream_trial.as_ref().is_some_and(|trial| trial.is_due_after(cost))
            && self.advancer.meets_opposing_streams()
    }

    /// Records a stride, and starts or ends a trial of StreamLife if it is time to.
    fn review_streams(&mut self, step: &Step, has_advanced_apart: bool) {
        let Some(trial) = &mut self.stream_trial else { return };
        let generations = to_float(&step.generations);
        trial.record(generations, step.cost);
        if trial.is_running() && !has_advanced_apart && step.cost > costs::FIRST_STREAM_TRIAL {
            // If there is no memory to put the halves together, they stay apart.
            _ = self.give_up_streams();
        } else if trial.is_due_after(0.0)
            && trial.could_repay(step.cost / generations * self.generations_wanted)
            && self.advancer.meets_opposing_streams()
        {
            log::info!("StreamLife: a trial, as streams of spaceships pass each other");
            trial.start(step.cost / generations);
            self.advancer.use_streams(true);
            self.advancer.setup.counters.record(Event::StreamLifeChosen);
            let shorter = (generations / costs::RUN_PER_STREAM_TRIAL).log2() as u32;
            self.power = shorter.max(self.advancer.leaves.level + 2);
        } else if trial.is_due_after(0.0) {
            trial.put_off(costs::WAIT_AFTER_NO_STREAMS);
        }
    }

    /// Puts the halves together, and goes back to HashLife.
    fn give_up_streams(&mut self) -> Result<(), StepError> {
        log::info!("HashLife again: StreamLife did not pay");
        self.root = self.load(&self.pattern())?;
        self.stream_trial
            .iter_mut()
            .for_each(|trial| trial.put_off(costs::WAIT_AFTER_STREAM_TRIAL));
        self.advancer.use_streams(false);
        self.advancer.setup.counters.record(Event::StreamLifeGivenUp);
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
        self.cycles.check((self.board, self.tiling), present, odd);
        let converting = costs::EDGE_BYTE * clipped.memory() as f64 + costs::EDGE_OVERHEAD;
        Ok(Step { generations: 1_u8.into(), cost: cost + converting })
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
        (self.power, self.cycles) = (self.advancer.leaves.level, CycleDetector::default());
        Some(())
    }
}
