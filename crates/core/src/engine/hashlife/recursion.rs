//! HashLife's recursion, which finds a square's future.
//!
//! A square is covered by nine overlapping squares of half its side. Their futures are found first,
//! and are put together into four squares. In a full step, the futures of those four are the
//! quarters of the result. In a shorter step, their present middles are.
//!
//! When memory fills, the recursion returns early, and each level lists the squares that it was
//! using. The garbage collector keeps those and their futures, so the next attempt soon catches up.

use super::leaves::Leaves;
use super::store::{self, Id, Store};
use crate::engine::interface::{OnProgress, StepError};
use crate::engine::simd::LINE_WORDS;
use crate::engine::{allocation, costs};

/// How far to step.
#[derive(Clone, Copy)]
pub(super) enum Stride {
    /// Fewer generations than four leaves determine.
    Short(u32),
    /// 2 to this power, which is at least what four leaves determine.
    Long(u32),
}

/// One attempt at a step.
pub(super) struct Stepper<'a> {
    store: &'a mut Store,
    leaves: &'a mut Leaves,
    on_progress: OnProgress<'a>,
    /// The level of a node made of leaves.
    base: u32,
    /// The highest level whose full step is within the stride.
    full_level: u32,
    /// A tag says which length of step a stored future is for. These are the tags for squares up to
    /// `full_level`, and for those above it.
    tags: [u16; 2],
    /// The generations for a node made of leaves, and whether they start from an odd one.
    leaf_step: (u32, bool),
    /// The most squares that the recursion can make as it returns, when room is not checked.
    reserve: usize,
    lookups: usize,
    next_check: usize,
    leaf_steps: usize,
    /// Room for nine new leaves.
    new_leaves: Vec<u64>,
    /// The squares that were in use when it returned early.
    pub(super) in_use: Vec<Id>,
}

impl<'a> Stepper<'a> {
    /// Starts an attempt on a square of `level`. `odd` says whether the rule alternates and is at
    /// an odd generation.
    pub(super) fn new(
        store: &'a mut Store,
        leaves: &'a mut Leaves,
        (stride, odd): (Stride, bool),
        level: u32,
        on_progress: OnProgress<'a>,
    ) -> Self {
        let (full_level, kind, generations) = match stride {
            Stride::Short(generations) => (0, 1 + generations, generations),
            Stride::Long(power) => (power + 2, 32 + power, leaves.most_generations()),
        };
        Self {
            base: leaves.level + 1,
            full_level,
            tags: [1, kind].map(|kind| 2 * kind as u16 + u16::from(odd)),
            leaf_step: (generations, odd),
            reserve: 24 * level as usize + 64,
            lookups: 0,
            next_check: 0,
            leaf_steps: 0,
            new_leaves: vec![0; 9 * leaves.words],
            in_use: Vec::new(),
            store,
            leaves,
            on_progress,
        }
    }

    /// Returns the cost so far, in CPU cycles.
    pub(super) fn cost(&self) -> f64 {
        let share = f64::from(self.leaf_step.0 + 2) / f64::from(self.leaves.most_generations() + 2);
        self.lookups as f64 * costs::HASH_LOOKUP + self.leaf_steps as f64 * self.leaves.cost * share
    }

    /// Returns the futures of some squares of one level.
    #[inline(always)]
    pub(super) fn futures<const N: usize>(
        &mut self,
        ids: [Id; N],
        level: u32,
    ) -> Result<[Id; N], StepError> {
        let tag = self.tags[usize::from(level > self.full_level)];
        let (mut futures, mut unknown) = ([0; N], 0_u32);
        for index in 0..N {
            let node = &mut self.store.nodes[ids[index] as usize];
            let is_known = node.tag == tag;
            node.was_used |= is_known;
            futures[index] = node.future;
            unknown |= u32::from(!is_known & (ids[index] != 0)) << index;
        }
        if unknown != 0 && level == self.base {
            self.step_leaves(&ids, unknown, tag, &mut futures);
        } else if unknown != 0 {
            self.step_nodes(&ids, unknown, level, tag, &mut futures)?;
        }
        Ok(futures)
    }

    /// Works out the futures of the nodes that `unknown` has a bit for.
    fn step_nodes(
        &mut self,
        ids: &[Id],
        unknown: u32,
        level: u32,
        tag: u16,
        futures: &mut [Id],
    ) -> Result<(), StepError> {
        for index in set_bits(unknown) {
            self.store.quarters(ids[index]).into_iter().for_each(|id| self.store.prefetch(id));
        }
        if unknown.count_ones() > 1 {
            for index in set_bits(unknown) {
                for square in self.inner_squares(ids[index]) {
                    self.store.hash_and_prefetch(square);
                }
            }
        }
        // Each result is looked up only after all are computed, to give its prefetch time to
        // finish.
        let (mut results, mut done, mut outcome) = ([([0; 4], 0); 9], 0, Ok(()));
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
            futures[index] = self.store.join_hashed(results[index].0, results[index].1);
            self.remember(ids[index], tag, futures[index]);
        }
        outcome.inspect_err(|_| self.mark_in_use(ids))
    }

    /// Works out the quarters of the future of a node whose own quarters are nodes.
    #[inline(always)]
    fn future_quarters(&mut self, id: Id, level: u32) -> Result<[Id; 4], StepError> {
        self.lookups += 10;
        if self.lookups >= self.next_check {
            self.check()?;
        }
        let [nw, ne, sw, se] = self.store.quarters(id);
        let [north, west, middle, east, south] = self.store.join_all(self.inner_squares(id));
        let nine = [nw, north, ne, west, middle, east, sw, south, se];
        let [a, b, c, d, e, f, g, h, i] = self.futures(nine, level - 1)?;
        let four = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        if level > self.full_level && level - 1 > self.base {
            let store = &*self.store;
            let middle = |[a, b, c, d]: [Id; 4]| {
                [
                    store.quarters(a)[3],
                    store.quarters(b)[2],
                    store.quarters(c)[1],
                    store.quarters(d)[0],
                ]
            };
            let middles = [middle(four[0]), middle(four[1]), middle(four[2]), middle(four[3])];
            return Ok(self.store.join_all(middles));
        }
        if level > self.full_level {
            return Ok(four.map(|quarters| self.middle_leaf(quarters)));
        }
        let four = self.store.join_all(four);
        self.futures(four, level - 1).inspect_err(|_| self.mark_in_use(&nine))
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
    fn step_leaves(&mut self, ids: &[Id], unknown: u32, tag: u16, futures: &mut [Id]) {
        for index in set_bits(unknown) {
            for quarter in self.store.quarters(ids[index]) {
                self.store.leaf(quarter).iter().step_by(LINE_WORDS).for_each(allocation::prefetch);
            }
        }
        let ((generations, odd), words) = (self.leaf_step, self.leaves.words);
        let mut hashes = [0; 9];
        for index in set_bits(unknown) {
            let quarters = self.store.four_leaves(self.store.quarters(ids[index]));
            let new_leaves = &mut self.new_leaves[index * words..][..words];
            self.leaves.step(quarters, generations, odd, new_leaves);
            hashes[index] = store::hash_leaf(new_leaves);
            self.store.leaf_table.prefetch(hashes[index]);
        }
        for index in set_bits(unknown) {
            futures[index] =
                self.store.intern(&self.new_leaves[index * words..][..words], hashes[index]);
            self.remember(ids[index], tag, futures[index]);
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
        self.store.intern(new_leaves, store::hash_leaf(new_leaves))
    }

    /// Stores a node's future.
    #[inline(always)]
    fn remember(&mut self, id: Id, tag: u16, future: Id) {
        let node = &mut self.store.nodes[id as usize];
        (node.tag, node.future) = (tag, future);
    }

    /// Lists some squares, and their futures, as in use.
    #[cold]
    fn mark_in_use(&mut self, ids: &[Id]) {
        self.in_use.extend(ids.iter().flat_map(|&id| [id, self.store.nodes[id as usize].future]));
    }

    /// Calls the progress callback, and makes room for every square that can be made before the
    /// next check.
    #[cold]
    fn check(&mut self) -> Result<(), StepError> {
        let cost = self.cost();
        if self.lookups > self.reserve && (self.on_progress)(cost).is_break() {
            return Err(StepError::Cancelled);
        }
        let interval = (self.store.nodes.len() / 16).clamp(64, 4096);
        self.next_check = self.lookups + interval;
        self.store.make_room(interval + self.reserve).ok_or(StepError::OutOfMemory)
    }
}

/// Lists the positions of the set bits.
#[inline(always)]
fn set_bits(bits: u32) -> impl Iterator<Item = usize> {
    crate::model::pattern::tile::set_bits(bits.into())
}
