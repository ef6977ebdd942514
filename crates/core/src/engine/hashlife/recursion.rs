//! HashLife's recursion, which finds a square's future.
//!
//! A square is covered by nine overlapping squares of half its side. Their futures are found first,
//! and are put together into four squares. In a full step, the futures of those four are the
//! quarters of the result. In a shorter step, their present middles are.
//!
//! When the store fills, the recursion returns early, and each level lists the squares that it was
//! using. The garbage collector keeps those and their futures, so the next attempt soon catches up.
//!
//! # Threads
//! Every thread runs this same recursion from the root. A thread claims a large square before it
//! works on it, and leaves to the last any square that another has claimed. If that square is still
//! unknown by then, the thread goes into it and takes whichever of its parts are unclaimed. So no
//! thread ever waits. Two threads may work out one future, which is harmless: they get the same id.

use super::leaves::Leaves;
use super::store::{self, Id, Store, Tag, Writer};
use crate::engine::simd::LINE_WORDS;
use crate::engine::{allocation, costs};

/// Threads claim squares from this many levels above a node made of leaves. Smaller ones take less
/// time than a claim would save.
const CLAIMED_LEVELS: u32 = 2;

/// How far to step.
#[derive(Clone, Copy)]
pub(super) enum Stride {
    /// Fewer generations than four leaves determine.
    Short(u32),
    /// 2 to this power, which is at least what four leaves determine.
    Long(u32),
}

/// Why an attempt returned early.
#[derive(Clone, Copy)]
pub(super) enum Pause {
    /// The step is no longer wanted.
    Cancelled,
    /// The store must grow or be collected, or it is time to reconsider how the step is run.
    Retry,
}

/// What all the threads of one attempt have in common.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) stride: Stride,
    /// Whether the rule alternates and is at an odd generation.
    pub(super) odd: bool,
    /// The lookups from one check to the next.
    pub(super) interval: usize,
    /// The most squares that all the threads can make between one check and their return.
    pub(super) room: usize,
}

/// Is called at each check with the cost so far, and with the id and level of the square in hand.
pub(super) type OnCheck<'a> = &'a mut dyn FnMut(f64, (Id, u32)) -> Result<(), Pause>;

/// One thread's attempt at a step.
pub(super) struct Stepper<'a> {
    pub(super) store: &'a Store,
    pub(super) writer: Writer<'a>,
    pub(super) leaves: &'a mut Leaves,
    on_check: OnCheck<'a>,
    plan: Plan,
    /// Which thread it is, from 0.
    thread: usize,
    /// The level of a node made of leaves.
    pub(super) base: u32,
    /// The highest level whose full step is within the stride.
    pub(super) full_level: u32,
    /// The tags for squares up to `full_level`, and for those above it.
    tags: [Tag; 2],
    /// The generations for a node made of leaves.
    pub(super) leaf_generations: u32,
    pub(super) lookups: usize,
    next_check: usize,
    pub(super) leaf_steps: usize,
    /// Room for nine new leaves.
    new_leaves: Vec<u64>,
    /// The squares that were in use when it returned early.
    pub(super) in_use: Vec<Id>,
}

impl<'a> Stepper<'a> {
    /// Starts one thread's attempt. The store must have the room that the plan names.
    pub(super) fn new(
        plan: Plan,
        (thread, writer): (usize, Writer<'a>),
        leaves: &'a mut Leaves,
        on_check: OnCheck<'a>,
    ) -> Self {
        let (full_level, kind, leaf_generations) = match plan.stride {
            Stride::Short(generations) => (0, 1 + generations, generations),
            Stride::Long(power) => (power + 2, 32 + power, leaves.most_generations()),
        };
        Self {
            store: writer.store,
            base: leaves.level + 1,
            full_level,
            tags: [1, kind].map(|kind| 2 * kind as Tag + Tag::from(plan.odd)),
            leaf_generations,
            lookups: 0,
            next_check: plan.interval,
            leaf_steps: 0,
            new_leaves: vec![0; 9 * leaves.words],
            in_use: Vec::new(),
            writer,
            leaves,
            on_check,
            plan,
            thread,
        }
    }

    /// Returns the cost so far, in CPU cycles.
    pub(super) fn cost(&self) -> f64 {
        let share =
            f64::from(self.leaf_generations + 2) / f64::from(self.leaves.most_generations() + 2);
        self.lookups as f64 * costs::HASH_LOOKUP + self.leaf_steps as f64 * self.leaves.cost * share
    }

    /// Returns the tag of this step's futures for squares of a level.
    #[inline(always)]
    pub(super) fn tag(&self, level: u32) -> Tag {
        self.tags[usize::from(level > self.full_level)]
    }

    /// Returns the futures of some squares of one level.
    #[inline(always)]
    pub(super) fn futures<const N: usize>(
        &mut self,
        ids: [Id; N],
        level: u32,
    ) -> Result<[Id; N], Pause> {
        let tag = self.tag(level);
        let is_shared = self.writer.is_shared;
        let mut futures = [0; N];
        let mut unknown = 0_u32;
        for index in 0..N {
            let is_known;
            (futures[index], is_known) = self.store.node(ids[index]).look_up(tag, is_shared);
            unknown |= u32::from(!is_known & (ids[index] != 0)) << index;
        }
        if unknown != 0 && level == self.base {
            self.step_leaves(&ids, unknown, tag, &mut futures);
        } else if unknown != 0 && is_shared && level >= self.base + CLAIMED_LEVELS {
            self.share_nodes(&ids, unknown, level, tag, &mut futures)?;
        } else if unknown != 0 {
            self.step_nodes(&ids, unknown, level, tag, &mut futures)?;
        }
        Ok(futures)
    }

    /// Does what `step_nodes` does, beside other threads: first the nodes that it can claim, and
    /// then those that are still unknown. Each thread starts at a different node.
    fn share_nodes(
        &mut self,
        ids: &[Id],
        unknown: u32,
        level: u32,
        tag: Tag,
        futures: &mut [Id],
    ) -> Result<(), Pause> {
        let mut left = unknown;
        set_bits(unknown).for_each(|index| self.prefetch_quarters(ids[index]));
        for must_claim in [true, false] {
            for turn in 0..ids.len() {
                let turn = (turn + self.thread / 2 * 2) % ids.len();
                let index = if self.thread.is_multiple_of(2) { turn } else { ids.len() - 1 - turn };
                let node = self.store.node(ids[index]);
                if left >> index & 1 == 0 || (must_claim && !node.claim(tag)) {
                    continue;
                }
                left &= !(1 << index);
                match node.future() {
                    (future, known) if known == tag => futures[index] = future,
                    _ => self.step_nodes(ids, 1 << index, level, tag, futures)?,
                }
            }
        }
        Ok(())
    }

    /// Starts fetching a node's quarters.
    #[inline(always)]
    fn prefetch_quarters(&self, id: Id) {
        self.store.quarters(id).into_iter().for_each(|id| self.store.prefetch(id));
    }

    /// Works out the futures of the nodes that `unknown` has a bit for.
    fn step_nodes(
        &mut self,
        ids: &[Id],
        unknown: u32,
        level: u32,
        tag: Tag,
        futures: &mut [Id],
    ) -> Result<(), Pause> {
        set_bits(unknown).for_each(|index| self.prefetch_quarters(ids[index]));
        if unknown.count_ones() > 1 {
            for index in set_bits(unknown) {
                for square in self.inner_squares(ids[index]) {
                    self.store.hash_and_prefetch(square);
                }
            }
        }
        // Each result is looked up only after all are computed, to give its prefetch time to
        // finish.
        let mut results = [([0; 4], 0); 9];
        let mut done = 0;
        let mut outcome = Ok(());
        for index in set_bits(unknown) {
            results[index] = match set_bits(done).find(|&same| ids[same] == ids[index]) {
                Some(same) => results[same],
                None => match self.future_quarters(ids[index], level) {
                    Ok(quarters) => (quarters, self.store.hash_and_prefetch(quarters)),
                    Err(error) => {
                        outcome = Err(error);
                        break;
                    }
                },
            };
            done |= 1 << index;
        }
        set_bits(done).for_each(|index| self.store.prefetch_likely_node(results[index].1));
        for index in set_bits(done) {
            futures[index] = self.writer.join_hashed(results[index].0, results[index].1);
            self.store.node(ids[index]).remember(futures[index], tag);
        }
        outcome.inspect_err(|_| self.mark_in_use(ids))
    }

    /// Works out the quarters of the future of a node whose own quarters are nodes.
    #[inline(always)]
    fn future_quarters(&mut self, id: Id, level: u32) -> Result<[Id; 4], Pause> {
        self.count_lookups(10, (id, level))?;
        let nine = self.nine_squares(id);
        let four = overlapping_fours(self.futures(nine, level - 1)?);
        if level > self.full_level {
            return Ok(self.middles(four, level - 1));
        }
        let four = self.writer.join_all(four);
        self.futures(four, level - 1).inspect_err(|_| self.mark_in_use(&nine))
    }

    /// Returns the nine overlapping squares of half a node's side, in reading order.
    #[inline(always)]
    pub(super) fn nine_squares(&mut self, id: Id) -> [Id; 9] {
        let [nw, ne, sw, se] = self.store.quarters(id);
        let [north, west, middle, east, south] = self.writer.join_all(self.inner_squares(id));
        [nw, north, ne, west, middle, east, sw, south, se]
    }

    /// Returns the present middles of four squares of `level`, which are given by their quarters.
    #[inline(always)]
    pub(super) fn middles(&mut self, four: [[Id; 4]; 4], level: u32) -> [Id; 4] {
        if level == self.base {
            return four.map(|quarters| self.middle_leaf(quarters));
        }
        let store = self.store;
        let middle = |[a, b, c, d]: [Id; 4]| {
            [store.quarters(a)[3], store.quarters(b)[2], store.quarters(c)[1], store.quarters(d)[0]]
        };
        self.writer.join_all([middle(four[0]), middle(four[1]), middle(four[2]), middle(four[3])])
    }

    /// Returns the quarters of the five squares that overlap a node's own quarters: north, west,
    /// middle, east and south.
    #[inline(always)]
    fn inner_squares(&self, id: Id) -> [[Id; 4]; 5] {
        let [nw, ne, sw, se] = self.store.quarters(id);
        let (a, b) = (self.store.quarters(nw), self.store.quarters(ne));
        let (c, d) = (self.store.quarters(sw), self.store.quarters(se));
        [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]
    }

    /// Works out the futures of the nodes of leaves that `unknown` has a bit for.
    fn step_leaves(&mut self, ids: &[Id], unknown: u32, tag: Tag, futures: &mut [Id]) {
        for index in set_bits(unknown) {
            for quarter in self.store.quarters(ids[index]) {
                for word in self.store.leaf(quarter).iter().step_by(LINE_WORDS) {
                    allocation::prefetch(word);
                }
            }
        }
        let generations = self.leaf_generations;
        let odd = self.plan.odd;
        let words = self.leaves.words;
        let mut hashes = [0; 9];
        for index in set_bits(unknown) {
            let quarters = self.store.four_leaves(self.store.quarters(ids[index]));
            let new_leaves = &mut self.new_leaves[index * words..][..words];
            self.leaves.step(quarters, generations, odd, new_leaves);
            hashes[index] = self.store.hash_and_prefetch_leaf(new_leaves);
        }
        for index in set_bits(unknown) {
            futures[index] =
                self.writer.intern(&self.new_leaves[index * words..][..words], hashes[index]);
            self.store.node(ids[index]).remember(futures[index], tag);
        }
        self.leaf_steps += unknown.count_ones() as usize;
        self.lookups += unknown.count_ones() as usize;
    }

    /// Returns the present middle of four leaves.
    fn middle_leaf(&mut self, quarters: [Id; 4]) -> Id {
        if quarters == [0; 4] {
            return 0;
        }
        let new_leaves = &mut self.new_leaves[..self.leaves.words];
        self.leaves.step(self.store.four_leaves(quarters), 0, false, new_leaves);
        self.writer.intern(new_leaves, store::hash_leaf(new_leaves))
    }

    /// Lists some squares, and their futures, as in use.
    #[cold]
    pub(super) fn mark_in_use(&mut self, ids: &[Id]) {
        self.in_use.extend(ids.iter().flat_map(|&id| [id, self.store.node(id).future().0]));
    }

    /// Counts the lookups that a square is about to take, and now and then checks whether to go on.
    #[inline(always)]
    pub(super) fn count_lookups(&mut self, count: usize, square: (Id, u32)) -> Result<(), Pause> {
        self.lookups += count;
        if self.lookups >= self.next_check { self.check(square) } else { Ok(()) }
    }

    /// Reports the cost, and makes sure of room for every square that can be made before the next
    /// check.
    #[cold]
    fn check(&mut self, square: (Id, u32)) -> Result<(), Pause> {
        let cost = self.cost();
        (self.on_check)(cost, square)?;
        self.next_check = self.lookups + self.plan.interval;
        if self.store.has_room(self.plan.room) { Ok(()) } else { Err(Pause::Retry) }
    }
}

/// Groups nine squares, in reading order, as the quarters of four overlapping ones.
#[inline(always)]
pub(super) fn overlapping_fours([a, b, c, d, e, f, g, h, i]: [Id; 9]) -> [[Id; 4]; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}

/// Lists the positions of the set bits.
#[inline(always)]
pub(super) fn set_bits(bits: u32) -> impl Iterator<Item = usize> {
    crate::model::pattern::tile::set_bits(bits.into())
}
