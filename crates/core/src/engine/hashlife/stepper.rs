//! One thread's attempt at a step: it looks up futures, and hands the unknown ones to a recursion.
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
use super::store::{Id, LEAF, Store, Tag, Writer};
use super::streams::Streams;
use crate::engine::costs;

/// The most squares that a batch makes for each of its own, between two looks at the room.
pub(super) const MADE_PER_SQUARE: usize = 10;
/// The fewest squares that one of several threads claims at once, if there are so many. Tuned.
const LEAST_SHARE: usize = 12;
/// Added to the tag of StreamLife's futures, so that HashLife never takes one for its own.
const STREAM_TAG: Tag = 1 << 14;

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
    /// What StreamLife knows, if that is the recursion in use.
    pub(super) streams: Option<&'a mut Streams>,
    on_check: OnCheck<'a>,
    pub(super) plan: Plan,
    /// Whether it takes squares from the last, as every second thread does. So two threads start on
    /// different ones.
    goes_backwards: bool,
    /// The level of a node made of leaves.
    pub(super) base: u32,
    /// The highest level whose full step is within the stride.
    pub(super) full_level: u32,
    /// The tags for squares up to `full_level`, and for those above it.
    tags: [Tag; 2],
    /// The generations for a node made of leaves.
    pub(super) leaf_generations: u32,
    lookups: usize,
    next_check: usize,
    batches: usize,
    pub(super) leaf_steps: usize,
    /// What the leaves' misses had cost before this attempt.
    earlier_misses: f64,
    /// The lists of squares that each level of the recursion is working on, one after another.
    pub(super) stack: Vec<Id>,
    /// For each level, the places in its list of the squares whose futures are not known yet.
    unknown: Vec<u32>,
    /// The quarters of nodes that are about to be looked up.
    pub(super) wanted: Vec<[Id; 4]>,
    /// Room for the cells of new leaves.
    pub(super) new_leaves: Vec<u64>,
    /// The squares that were in use when it returned early.
    pub(super) in_use: Vec<Id>,
}

impl<'a> Stepper<'a> {
    /// Starts one thread's attempt. The store must have the room that the plan names.
    pub(super) fn new(
        plan: Plan,
        (thread, writer): (usize, Writer<'a>),
        (leaves, streams): (&'a mut Leaves, Option<&'a mut Streams>),
        on_check: OnCheck<'a>,
    ) -> Self {
        let (full_level, kind, leaf_generations) = match plan.stride {
            Stride::Short(generations) => (0, 1 + generations, generations),
            Stride::Long(power) => (power + 2, 32 + power, leaves.most_generations()),
        };
        let flags = Tag::from(plan.odd) | if streams.is_some() { STREAM_TAG } else { 0 };
        Self {
            store: writer.store,
            base: leaves.level + 1,
            full_level,
            tags: [1, kind].map(|kind| 2 * kind as Tag + flags),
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
            in_use: Vec::new(),
            writer,
            leaves,
            streams,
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
    fn tag(&self, level: u32) -> Tag {
        self.tags[usize::from(level > self.full_level)]
    }

    /// Returns the halves of the future of a square with these halves. Only StreamLife uses the first.
    pub(super) fn future(&mut self, halves: [Id; 2], level: u32) -> Result<[Id; 2], Pause> {
        self.stack.extend(halves);
        let square = self.push_pairs(1);
        if let Err(pause) = self.push_futures(square, level) {
            self.list_in_use();
            return Err(pause);
        }
        let future = self.stack.len() - 1;
        let halves = self.push_halves(future..future + 1);
        Ok([self.stack[halves], self.stack[halves + 1]])
    }

    /// Adds to the stack the squares that are wanted. Then it adds the futures of all its squares from
    /// the place `first`, which are of one level, and returns where those start.
    #[inline(always)]
    pub(super) fn push_futures(&mut self, first: usize, level: u32) -> Result<usize, Pause> {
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
    fn work_out(
        &mut self,
        first: usize,
        [ids, futures]: [usize; 2],
        level: u32,
    ) -> Result<(), Pause> {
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
        match self.streams {
            Some(_) => self.step_halves(batch, level),
            None => self.step_squares(batch, level),
        }
    }

    /// Remembers the squares at the end of the stack as the futures of a batch.
    #[inline(always)]
    pub(super) fn remember(&mut self, batch: Range<usize>, level: u32) {
        let tag = self.tag(level);
        let futures = &self.stack[self.stack.len() - batch.len()..];
        for (&id, &future) in self.stack[batch].iter().zip(futures) {
            self.store.node(id).remember(future, tag);
        }
    }

    /// Lists the squares on the stack, and their futures, as in use.
    #[cold]
    fn list_in_use(&mut self) {
        let nodes = self.stack.iter().filter(|&id| id & LEAF == 0);
        self.in_use.extend(nodes.map(|&id| self.store.node(id).future().0));
        self.in_use.append(&mut self.stack);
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
