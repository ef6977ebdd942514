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
    /// For each level, the places in its list of the squares whose futures are not known yet.
    unknown: Vec<u32>,
    /// The quarters of nodes that are about to be looked up.
    wanted: Vec<[Id; 4]>,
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
            unknown: Vec::new(),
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

    /// Returns the future of a square.
    pub(super) fn future(&mut self, id: Id, level: u32) -> Result<Id, Pause> {
        self.stack = vec![id];
        self.unknown.clear();
        let outcome = self.push_futures(0, level);
        let stack = std::mem::take(&mut self.stack);
        outcome.map(|first| stack[first]).inspect_err(|_| self.mark_in_use(&stack))
    }

    /// Adds to the stack the squares that are wanted. Then it adds the futures of all its squares from
    /// the place `first`, which are of one level, and returns where those start.
    #[inline(always)]
    fn push_futures(&mut self, first: usize, level: u32) -> Result<usize, Pause> {
        let first_unknown = self.unknown.len();
        let futures = self.look_up(first, self.tag(level));
        if self.unknown.len() > first_unknown {
            self.work_out(first_unknown, [first, futures], level)?;
        }
        Ok(futures)
    }

    /// Does the part of `push_futures` that needs no stepping, and lists the other squares as
    /// unknown.
    #[inline(always)]
    fn look_up(&mut self, first: usize, tag: Tag) -> usize {
        let Self { store, writer, stack, unknown, wanted, .. } = self;
        let listed = stack.len() - first;
        let count = listed + wanted.len();
        let mut end = unknown.len();
        stack.resize(first + 2 * count, 0);
        unknown.resize(end + count, 0);
        let (ids, futures) = stack[first..].split_at_mut(count);
        let lists = [&mut ids[listed..], &mut futures[listed..], &mut unknown[end..]];
        let new = writer.find_futures(wanted, tag, lists);
        unknown[end..][..new].iter_mut().for_each(|place| *place += listed as u32);
        end += new;
        for (place, (&id, future)) in (0..).zip(ids[..listed].iter().zip(futures)) {
            let is_known;
            (*future, is_known) = store.node(id).look_up(tag, writer.is_shared);
            unknown[end] = place;
            end += usize::from(!is_known & (id != 0));
        }
        unknown.truncate(end);
        wanted.clear();
        first + count
    }

    /// Fills in the futures that are listed as unknown, from the place `first` of that list. `ids` and
    /// `futures` say where the level's lists start on the stack.
    fn work_out(&mut self, first: usize, [ids, futures]: [usize; 2], level: u32) -> Result<(), Pause> {
        let tag = self.tag(level);
        let batch = self.stack.len();
        if self.goes_backwards {
            self.unknown[first..].reverse();
        }
        // The first time round it takes the squares that it can claim, and then any that are left.
        let mut is_first_time = true;
        while self.unknown.len() > first {
            let last = self.unknown.len() - 1;
            let share = (last + 1 - first).div_ceil(self.plan.threads).max(LEAST_SHARE);
            let full = batch + share.min(self.plan.batch);
            for index in first..=last {
                let id = self.stack[ids + self.unknown[index] as usize];
                let node = self.store.node(id);
                let is_taken = match is_first_time {
                    true => node.claim(tag, self.writer.is_shared),
                    false => node.future().1 != tag && !self.stack[batch..].contains(&id),
                };
                if is_taken {
                    self.stack.push(id);
                }
                let end = self.stack.len();
                if end == full || (index == last && end > batch) {
                    self.step_batch(batch..end, level)?;
                    self.stack.truncate(batch);
                }
            }
            let mut end = first;
            for index in first..=last {
                let place = self.unknown[index];
                let node = self.store.node(self.stack[ids + place as usize]);
                let is_known;
                (self.stack[futures + place as usize], is_known) = node.peek(tag);
                self.unknown[end] = place;
                end += usize::from(!is_known);
            }
            self.unknown.truncate(end);
            is_first_time = false;
        }
        Ok(())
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
        let count = batch.len();
        self.count_lookups(5 * count, sample)?;
        let corners = self.want_nines(batch);
        let futures = self.push_futures(corners, level - 1)?;
        self.count_lookups(4 * count, sample)?;
        let (corners, inner) = self.stack[futures..].split_at(4 * count);
        for (&corners, &inner) in corners.as_chunks().0.iter().zip(inner.as_chunks().0) {
            self.wanted.extend_from_slice(&overlapping_fours(nine_of(corners, inner)));
        }
        if level > self.full_level {
            self.push_middles(level - 1);
        } else {
            self.push_futures(self.stack.len(), level - 1)?;
        }
        self.count_lookups(count, sample)?;
        let end = self.stack.len();
        self.stack.resize(end + count, 0);
        let (quarters, ids) = self.stack[end - 4 * count..].split_at_mut(4 * count);
        self.writer.find_ids(quarters.as_chunks().0, ids);
        Ok(())
    }

    /// Adds to the stack the quarters of some nodes, and returns where. The five squares between each
    /// node's quarters become wanted.
    #[inline(always)]
    fn want_nines(&mut self, batch: Range<usize>) -> usize {
        let first = self.stack.len();
        for index in batch {
            let quarters = self.store.quarters(self.stack[index]);
            quarters.into_iter().for_each(|id| self.store.prefetch(id));
            self.stack.extend_from_slice(&quarters);
        }
        for &quarters in self.stack[first..].as_chunks().0 {
            self.wanted.extend_from_slice(&inner_squares(self.store, quarters));
        }
        first
    }

    /// Adds to the stack the present middles of the squares that are wanted, which are of `level`.
    #[inline(always)]
    fn push_middles(&mut self, level: u32) {
        let mut wanted = std::mem::take(&mut self.wanted);
        if level == self.base {
            for &quarters in &wanted {
                let middle = self.middle_leaf(quarters);
                self.stack.push(middle);
            }
        } else {
            wanted.iter_mut().for_each(|quarters| *quarters = self.middle_quarters(*quarters));
            let first = self.stack.len();
            self.stack.resize(first + wanted.len(), 0);
            self.writer.find_ids(&wanted, &mut self.stack[first..]);
        }
        wanted.clear();
        self.wanted = wanted;
    }

    /// Returns the nine overlapping squares of half a node's side, in reading order.
    #[inline(always)]
    pub(super) fn nine_squares(&mut self, id: Id) -> [Id; 9] {
        let quarters = self.store.quarters(id);
        nine_of(quarters, self.writer.join_all(inner_squares(self.store, quarters)))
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

/// Returns the quarters of the five squares that overlap a node's own quarters: north, west, middle,
/// east and south.
#[inline(always)]
fn inner_squares(store: &Store, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 5] {
    let (a, b) = (store.quarters(nw), store.quarters(ne));
    let (c, d) = (store.quarters(sw), store.quarters(se));
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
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
