//! HashLife: keep one copy of each distinct square, and remember its future.
//!
//! Influence moves one cell a generation, so a square of side 2^k decides its middle 2^(k-2)
//! generations ahead. Equal squares share that answer: regular patterns fly, while chaotic ones are
//! better left to the dense engine.
//!
//! Any count of generations is run as strides that grow, taking its lowest binary digits first,
//! while the pattern is smallest. Strides share all the futures of the squares below their own
//! level, so this costs little more than one long step.
//!
//! # Invariants
//! - The root holds a whole generation between steps, and a step that halts leaves it unchanged.
//! - The rule looks only at nearest neighbours, and leaves empty space empty.

mod collect;
mod convert;
mod edges;
mod future;
mod laps;
mod leaves;
mod root;
mod store;
mod table;

use num_bigint::{BigInt, BigUint};

use super::{Engine, Halt, Progress, Setup, Watch};
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Rect, node};
use crate::model::rule::Rule;
use convert::{Exporter, Importer};
use future::{Stepper, Stride};
use laps::Laps;
use leaves::Leaves;
use root::Root;
use store::{LEAF, Store};

/// The work, in processor cycles, past which the last few strides stop growing, so that progress
/// shows and an interruption loses little.
const LONG_STEP: f64 = 2e9;

/// The most squares that are visited to count cells without regard to their sharing.
const MOST_SQUARES_COUNTED: usize = 10_000;

/// The engine.
pub(super) struct HashLife {
    board: Board,
    alternates: bool,
    store: Store,
    leaves: Leaves,
    root: Root,
    /// The next stride may be 2 to this power.
    power: u32,
    laps: Laps,
}

impl HashLife {
    /// Says whether it can run a rule.
    pub(super) fn supports(rule: &Rule) -> bool {
        rule.range() == 1 && rule.traits().space_period == 1 && !rule.fills_empty_space()
    }

    /// Takes in a pattern.
    pub(super) fn new(setup: &Setup, pattern: &Pattern) -> Result<Self, Halt> {
        let leaves = Leaves::new(setup);
        let mut store = Store::new(leaves.lines, setup.settings.memory_budget());
        let root = import(&mut store, &leaves, pattern).ok_or(Halt::OutOfMemory)?;
        let (board, alternates, power) = (setup.board, setup.rule.alternates(), leaves.level - 1);
        Ok(Self { board, alternates, store, leaves, root, power, laps: Laps::default() })
    }

    /// Returns a rectangle that holds the cells, with less than a leaf to spare on each side.
    pub(super) fn rough_bounds(&self) -> Rect {
        self.root.bounds(&self.store, self.leaves.level)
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
    pub(super) fn skip_cycles(&mut self, most: &BigUint) -> Option<Progress> {
        let (period, shift) = self.laps.cycle().filter(|cycle| cycle.0 <= most)?;
        let count = most / period;
        for (middle, by) in self.root.centre.iter_mut().zip(shift) {
            *middle += BigInt::from(count.clone()) * by;
        }
        Some(Progress { generations: count * period, work: 0.0 })
    }

    /// Returns `start` one stride later on the infinite plane, and the work that took.
    fn advanced(
        &mut self,
        mut start: Root,
        (stride, odd): (Stride, bool),
        watch: Watch,
    ) -> Result<(Root, f64), Halt> {
        // Two rings of space: one for the cells to grow into, and one that the future leaves out.
        let least = if let Stride::Long(power) = stride { power + 1 } else { 0 };
        let level = start.level.max(least) + 2;
        let mut work = 0.0;
        loop {
            let mut in_use = Vec::new();
            if self.store.make_room(5 * (level - start.level) as usize + 1).is_some() {
                (start.level..level).for_each(|_| start.widen(&mut self.store));
                let watch = &mut |done| watch(work + done);
                let mut stepper =
                    Stepper::new(&mut self.store, &mut self.leaves, (stride, odd), level, watch);
                let (outcome, done) = (stepper.futures([start.id], level), stepper.work());
                (in_use, work) = (stepper.in_use, work + done);
                match outcome {
                    Ok([id]) => {
                        let mut end = Root { id, level: level - 1, ..start };
                        end.trim(&mut self.store);
                        return Ok((end, work));
                    }
                    Err(Halt::Interrupted) => return Err(Halt::Interrupted),
                    Err(Halt::OutOfMemory) => {}
                }
            }
            in_use.splice(..0, [self.root.id, start.id]);
            self.store.collect(&mut in_use).ok_or(Halt::OutOfMemory)?;
            (self.root.id, start.id) = (in_use[0], in_use[1]);
        }
    }

    /// Takes one stride that reaches no edge.
    fn step_freely(&mut self, most: &BigUint, odd: bool, watch: Watch) -> Result<Progress, Halt> {
        let (stride, generations) = self.stride(most);
        let work;
        (self.root, work) = self.advanced(self.root.clone(), (stride, odd), watch)?;
        if let Stride::Long(power) = stride {
            let is_near_the_end = most.bits() <= u64::from(power) + 5;
            self.power = self.power.max(power + u32::from(work < LONG_STEP || !is_near_the_end));
        }
        Ok(Progress { generations, work })
    }

    /// Runs one generation of a pattern that may touch the board's edges.
    fn step_at_the_edge(&mut self, odd: bool, watch: Watch) -> Result<Progress, Halt> {
        let present = self.pattern();
        let pattern = edges::with_ghosts(self.board, &present).ok_or(Halt::OutOfMemory)?;
        let start = self.take_in(&pattern)?;
        let (end, work) = self.advanced(start, (Stride::Short(1), odd), watch)?;
        let clipped = self.board.clip(&self.export(&end));
        self.root = self.take_in(&clipped)?;
        self.laps.look(self.board, present, odd);
        let converting = 20.0 * clipped.memory() as f64 + 50_000.0;
        Ok(Progress { generations: 1_u8.into(), work: work + converting })
    }

    /// Brings in a pattern, collecting garbage if it has to.
    fn take_in(&mut self, pattern: &Pattern) -> Result<Root, Halt> {
        loop {
            if let Some(root) = import(&mut self.store, &self.leaves, pattern) {
                return Ok(root);
            }
            let before = self.store.bytes();
            self.store.collect(std::slice::from_mut(&mut self.root.id)).ok_or(Halt::OutOfMemory)?;
            if before - self.store.bytes() < 2 * pattern.memory() {
                return import(&mut self.store, &self.leaves, pattern).ok_or(Halt::OutOfMemory);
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

/// Brings a pattern into a store, unless memory runs out.
fn import(store: &mut Store, leaves: &Leaves, pattern: &Pattern) -> Option<Root> {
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
    fn step(&mut self, most: &BigUint, odd: bool, watch: Watch) -> Result<Progress, Halt> {
        if self.root.id == 0 {
            return Ok(Progress { generations: most.clone(), work: 0.0 });
        }
        if let Some(progress) = self.skip_cycles(most) {
            return Ok(progress);
        }
        let odd = odd && self.alternates;
        let is_bounded = self.board != Board::INFINITE;
        let progress = match is_bounded
            .then(|| edges::clearance(self.board, &self.rough_bounds()))
            .flatten()
        {
            Some(0) => self.step_at_the_edge(odd, watch)?,
            Some(gap) => self.step_freely(most.min(&(1_u32 << gap.ilog2()).into()), odd, watch)?,
            None => self.step_freely(most, odd, watch)?,
        };
        self.laps.pass(&progress.generations);
        Ok(progress)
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
                Some(id) if id & LEAF != 0 => {
                    count += self.leaves.population(self.store.leaf(id))?
                }
                Some(id) => {
                    pending.extend(self.store.quarters(id).into_iter().filter(|&id| id != 0))
                }
            }
        }
        None
    }

    /// Takes in other cells, keeping the futures that are known.
    fn reload(&mut self, pattern: &Pattern) -> Option<()> {
        self.root = self.take_in(pattern).ok()?;
        (self.power, self.laps) = (self.leaves.level, Laps::default());
        Some(())
    }
}
