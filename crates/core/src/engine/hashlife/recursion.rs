//! HashLife's recursion, which finds a square's future.
//!
//! A square is covered by nine overlapping squares of half its side. Their futures are found first,
//! and are put together into four squares. In a full step, the futures of those four are the
//! quarters of the result. In a shorter step, their present middles are.
//!
//! Most of the time would go on waiting for memory. So the recursion takes a *batch* of squares of
//! one level at once, and asks for all that a stage needs before it reads any of it.
//!
//! When the store fills, the recursion returns early, and lists the squares that it was using. The
//! garbage collector keeps those and their futures, so the next attempt soon catches up.
//!
//! # Threads
//! Every thread runs this same recursion from the root. A thread claims a square before it works on
//! it, and leaves to the last any square that another has claimed. If that square is still unknown
//! by then, the thread goes into it and takes whichever of its parts are unclaimed. So no thread ever
//! waits. Two threads may work out one future, which is harmless: they get the same id.

use std::ops::Range;

use super::leaves::Leaves;
use super::store::{self, Id, LEAF, Store, Tag, Writer};
use crate::engine::costs;

/// The most squares that a batch makes for each of its own, between two looks at the room.
pub(super) const MADE_PER_SQUARE: usize = 5;
/// The fewest squares that one of several threads claims at once, if there are so many.
const LEAST_SHARE: usize = 4;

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
    /// How many threads take part.
    pub(super) threads: usize,
    /// The most squares in a batch.
    pub(super) batch: usize,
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
    /// Whether it takes squares from the last, as every second thread does. So two threads start on
    /// different ones.
    pub(super) goes_backwards: bool,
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
    batches: usize,
    pub(super) leaf_steps: usize,
    /// What the leaves' misses had cost before this attempt.
    earlier_misses: f64,
    /// The lists of squares that each level of the recursion is working on, one after another.
    stack: Vec<Id>,
    /// The quarters of nodes that are about to be looked up, each with its hash.
    wanted: Vec<([Id; 4], u32)>,
    /// Room for the cells and the hashes of new leaves.
    new_leaves: Vec<u64>,
    leaf_hashes: Vec<u32>,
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
            batches: 0,
            leaf_steps: 0,
            earlier_misses: leaves.cost_of_misses(),
            stack: Vec::with_capacity(256),
            wanted: Vec::new(),
            new_leaves: vec![0; leaves.words],
            leaf_hashes: Vec::new(),
            in_use: Vec::new(),
            writer,
            leaves,
            on_check,
            plan,
            goes_backwards: thread % 2 == 1,
        }
    }

    /// Returns the cost so far, in CPU cycles.
    pub(super) fn cost(&self) -> f64 {
        let share =
            f64::from(self.leaf_generations + 2) / f64::from(self.leaves.most_generations() + 2);
        self.lookups as f64 * costs::HASH_LOOKUP
            + self.batches as f64 * costs::HASH_BATCH
            + self.leaf_steps as f64 * self.leaves.cost * share
            + (self.leaves.cost_of_misses() - self.earlier_misses)
    }

    /// Returns the tag of this step's futures for squares of a level.
    #[inline(always)]
    pub(super) fn tag(&self, level: u32) -> Tag {
        self.tags[usize::from(level > self.full_level)]
    }

    /// Returns the futures of some squares of one level.
    pub(super) fn futures<const N: usize>(
        &mut self,
        ids: [Id; N],
        level: u32,
    ) -> Result<[Id; N], Pause> {
        self.stack.clear();
        self.stack.extend(ids);
        if let Err(pause) = self.push_futures(0..N, level) {
            let stack = std::mem::take(&mut self.stack);
            self.mark_in_use(&stack);
            return Err(pause);
        }
        Ok(self.listed(N))
    }

    /// Returns the squares on the stack from the place `first`.
    #[inline(always)]
    fn listed<const N: usize>(&self, first: usize) -> [Id; N] {
        *self.stack[first..].first_chunk().expect("a list that long")
    }

    /// Adds to the stack the futures of the squares at its end, which are of one level.
    fn push_futures(&mut self, ids: Range<usize>, level: u32) -> Result<(), Pause> {
        let tag = self.tag(level);
        // The first time round it takes the squares that it can claim, and then any that are left.
        let mut is_first_time = true;
        loop {
            let unknown = self.look_up(ids.clone(), tag, is_first_time);
            if unknown.is_empty() {
                return Ok(());
            }
            let share = unknown.len().div_ceil(self.plan.threads).max(LEAST_SHARE);
            let full = unknown.end + share.min(self.plan.batch);
            for index in unknown.clone() {
                let id = self.stack[index];
                let node = self.store.node(id);
                let is_taken = match is_first_time {
                    true => node.claim(tag, self.writer.is_shared),
                    false => node.future().1 != tag && !self.stack[unknown.end..].contains(&id),
                };
                if is_taken {
                    self.stack.push(id);
                }
                let end = self.stack.len();
                if end == full || (index + 1 == unknown.end && end > unknown.end) {
                    self.step_batch(unknown.end..end, level)?;
                    self.stack.truncate(unknown.end);
                }
            }
            is_first_time = false;
        }
    }

    /// Puts after some squares on the stack their futures, as far as those are known, and then the
    /// squares whose futures are not. Returns where the latter are.
    #[inline(always)]
    fn look_up(&mut self, ids: Range<usize>, tag: Tag, counts_as_use: bool) -> Range<usize> {
        let first = ids.end + ids.len();
        self.stack.resize(first + ids.len(), 0);
        let (squares, rest) = self.stack[ids.start..].split_at_mut(ids.len());
        let (futures, unknown) = rest.split_at_mut(ids.len());
        let mut count = 0;
        for (&id, future) in squares.iter().zip(futures) {
            let node = self.store.node(id);
            let is_known;
            (*future, is_known) = match counts_as_use {
                true => node.look_up(tag, self.writer.is_shared),
                false => node.peek(tag),
            };
            unknown[count] = id;
            count += usize::from(!is_known & (id != 0));
        }
        if self.goes_backwards {
            unknown[..count].reverse();
        }
        self.stack.truncate(first + count);
        first..first + count
    }

    /// Works out and remembers the futures of the squares at the end of the stack.
    fn step_batch(&mut self, batch: Range<usize>, level: u32) -> Result<(), Pause> {
        self.batches += 1;
        if level == self.base {
            self.count_lookups(batch.len(), (self.stack[batch.start], level))?;
            self.push_stepped_leaves(batch.clone());
        } else {
            self.push_stepped_nodes(batch.clone(), level)?;
        }
        let tag = self.tag(level);
        let futures = &self.stack[self.stack.len() - batch.len()..];
        for (&id, &future) in self.stack[batch].iter().zip(futures) {
            self.store.node(id).remember(future, tag);
        }
        Ok(())
    }

    /// Works out the futures of some nodes whose quarters are nodes, and leaves them at the end of
    /// the stack.
    #[inline(always)]
    fn push_stepped_nodes(&mut self, batch: Range<usize>, level: u32) -> Result<(), Pause> {
        let sample = (self.stack[batch.start], level);
        self.count_lookups(5 * batch.len(), sample)?;
        let nines = self.push_nines(batch.clone());
        self.push_futures(nines.clone(), level - 1)?;
        self.count_lookups(4 * batch.len(), sample)?;
        let futures = nines.end..self.stack.len();
        if level > self.full_level {
            self.push_middles(futures, level - 1);
        } else {
            for first in futures.step_by(9) {
                overlapping_fours(self.listed(first)).into_iter().for_each(|it| self.want(it));
            }
            let fours = self.push_wanted();
            self.push_futures(fours, level - 1)?;
        }
        self.count_lookups(batch.len(), sample)?;
        let end = self.stack.len();
        (end - 4 * batch.len()..end).step_by(4).for_each(|first| self.want(self.listed(first)));
        self.push_wanted();
        Ok(())
    }

    /// Adds to the stack the nine overlapping squares of each of some nodes, and returns where.
    #[inline(always)]
    fn push_nines(&mut self, batch: Range<usize>) -> Range<usize> {
        for &id in &self.stack[batch.clone()] {
            self.store.quarters(id).into_iter().for_each(|id| self.store.prefetch(id));
        }
        for index in batch.clone() {
            self.inner_squares(self.stack[index]).into_iter().for_each(|it| self.want(it));
        }
        let inner = self.push_wanted();
        for (index, first) in batch.zip(inner.clone().step_by(5)) {
            let nine = nine_of(self.store.quarters(self.stack[index]), self.listed(first));
            self.stack.extend(nine);
        }
        inner.end..self.stack.len()
    }

    /// Adds to the stack, for each nine futures, the present middles of their four overlapping
    /// squares, which are of `level`.
    #[inline(always)]
    fn push_middles(&mut self, futures: Range<usize>, level: u32) {
        if level > self.base {
            self.stack[futures.clone()].iter().for_each(|&id| self.store.prefetch(id));
        }
        for first in futures.step_by(9) {
            for quarters in overlapping_fours(self.listed(first)) {
                if level == self.base {
                    let middle = self.middle_leaf(quarters);
                    self.stack.push(middle);
                } else {
                    self.want(self.middle_quarters(quarters));
                }
            }
        }
        self.push_wanted();
    }

    /// Starts to look up the node that has some quarters.
    #[inline(always)]
    fn want(&mut self, quarters: [Id; 4]) {
        self.wanted.push((quarters, self.store.hash_and_prefetch(quarters)));
    }

    /// Adds to the stack each node that is wanted, and returns where.
    fn push_wanted(&mut self) -> Range<usize> {
        let Self { store, writer, stack, wanted, .. } = self;
        let first = stack.len();
        wanted.iter().for_each(|&(_, hash)| store.prefetch_likely_node(hash));
        stack.extend(wanted.iter().map(|&(quarters, hash)| writer.join_hashed(quarters, hash)));
        wanted.clear();
        first..stack.len()
    }

    /// Returns the nine overlapping squares of half a node's side, in reading order.
    #[inline(always)]
    pub(super) fn nine_squares(&mut self, id: Id) -> [Id; 9] {
        nine_of(self.store.quarters(id), self.writer.join_all(self.inner_squares(id)))
    }

    /// Returns the present middles of four squares of `level`, which are given by their quarters.
    #[inline(always)]
    pub(super) fn middles(&mut self, four: [[Id; 4]; 4], level: u32) -> [Id; 4] {
        if level == self.base {
            return four.map(|quarters| self.middle_leaf(quarters));
        }
        self.writer.join_all(four.map(|quarters| self.middle_quarters(quarters)))
    }

    /// Returns the quarters of the present middle of four nodes.
    #[inline(always)]
    fn middle_quarters(&self, [a, b, c, d]: [Id; 4]) -> [Id; 4] {
        let store = self.store;
        [store.quarters(a)[3], store.quarters(b)[2], store.quarters(c)[1], store.quarters(d)[0]]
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

    /// Adds to the stack the futures of some nodes of leaves.
    #[inline(never)]
    fn push_stepped_leaves(&mut self, batch: Range<usize>) {
        let Self { store, writer, leaves, stack, new_leaves, leaf_hashes, .. } = self;
        let words = leaves.words;
        for &id in &stack[batch.clone()] {
            store.quarters(id).into_iter().for_each(|leaf| store.prefetch_leaf(leaf));
        }
        new_leaves.resize(new_leaves.len().max(batch.len() * words), 0);
        let new_leaves = &mut new_leaves[..batch.len() * words];
        let squares = stack[batch.clone()].iter().map(|&id| store.four_leaves(store.quarters(id)));
        leaves.step_all(squares, self.leaf_generations, self.plan.odd, new_leaves);
        leaf_hashes.clear();
        let new = new_leaves.chunks_exact(words);
        leaf_hashes.extend(new.map(|cells| store.hash_and_prefetch_leaf(cells)));
        leaf_hashes.iter().for_each(|&hash| store.prefetch_likely_leaf(hash));
        let new = leaf_hashes.iter().zip(new_leaves.chunks_exact(words));
        stack.extend(new.map(|(&hash, cells)| writer.intern(cells, hash)));
        self.leaf_steps += batch.len();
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
        let nodes = ids.iter().filter(|&id| id & LEAF == 0);
        self.in_use.extend(nodes.map(|&id| self.store.node(id).future().0));
        self.in_use.extend(ids);
    }

    /// Counts the lookups that are about to be made, and now and then checks whether to go on.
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

/// Puts a node's quarters and the five squares between them in reading order.
#[inline(always)]
fn nine_of([nw, ne, sw, se]: [Id; 4], [north, west, middle, east, south]: [Id; 5]) -> [Id; 9] {
    [nw, north, ne, west, middle, east, sw, south, se]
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
