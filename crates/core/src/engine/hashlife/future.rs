//! The recursion at the heart of HashLife: a square's middle, some generations on.
//!
//! A square's nine overlapping half-size squares are each taken forward. Their middles make four
//! squares, which are taken forward again in a full step. In a shorter step they are only trimmed.
//!
//! When memory fills, the recursion unwinds and each level lists the squares that it was working
//! on. Those survive the collection with their futures, so the next attempt soon catches up.

use super::leaves::Leaves;
use super::store::{self, Id, Store};
use crate::engine::kernel::Line;
use crate::engine::{Halt, Watch, allocation};

/// Roughly the processor cycles for finding one square.
const LOOKUP_COST: f64 = 45.0;

/// How far to step.
#[derive(Clone, Copy)]
pub(super) enum Stride {
    /// Fewer generations than four leaves decide.
    Short(u32),
    /// 2 to this power, which is at least what four leaves decide.
    Long(u32),
}

/// One attempt at a step.
pub(super) struct Stepper<'a> {
    store: &'a mut Store,
    leaves: &'a mut Leaves,
    watch: Watch<'a>,
    /// The level of a node made of leaves.
    base: u32,
    /// The highest level whose full step is within the stride.
    full_level: u32,
    /// The tags of the futures up to that level, and of those above it.
    tags: [u16; 2],
    /// The generations for a node made of leaves, and whether they start from an odd one.
    leaf_step: (u32, bool),
    /// The most squares that can be made on the way out of the recursion, with no check.
    slack: usize,
    lookups: usize,
    next_check: usize,
    leaf_steps: usize,
    /// Room for nine new leaves.
    fresh: Vec<Line>,
    /// The squares that were in use when it was halted.
    pub(super) in_use: Vec<Id>,
}

impl<'a> Stepper<'a> {
    /// Starts an attempt on a square of `level`. `odd` says whether the rule alternates and is at
    /// an odd generation. `watch` is told the work done so far.
    pub(super) fn new(
        store: &'a mut Store,
        leaves: &'a mut Leaves,
        (stride, odd): (Stride, bool),
        level: u32,
        watch: Watch<'a>,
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
            slack: 24 * level as usize + 64,
            lookups: 0,
            next_check: 0,
            leaf_steps: 0,
            fresh: vec![Line::default(); 9 * leaves.lines],
            in_use: Vec::new(),
            store,
            leaves,
            watch,
        }
    }

    /// Returns the work done so far, in processor cycles.
    pub(super) fn work(&self) -> f64 {
        let share = f64::from(self.leaf_step.0 + 2) / f64::from(self.leaves.most_generations() + 2);
        self.lookups as f64 * LOOKUP_COST + self.leaf_steps as f64 * self.leaves.cost * share
    }

    /// Returns the futures of some squares of one level.
    #[inline(always)]
    pub(super) fn futures<const N: usize>(
        &mut self,
        ids: [Id; N],
        level: u32,
    ) -> Result<[Id; N], Halt> {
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
    ) -> Result<(), Halt> {
        for index in members(unknown) {
            self.store.quarters(ids[index]).into_iter().for_each(|id| self.store.prefetch(id));
        }
        // Each result is looked up only after the rest are worked out, when its slot has arrived.
        let (mut results, mut done, mut outcome) = ([([0; 4], 0); 9], 0, Ok(()));
        for index in members(unknown) {
            results[index] = match members(done).find(|&twin| ids[twin] == ids[index]) {
                Some(twin) => results[twin],
                None => match self.work_out(ids[index], level) {
                    Ok(quarters) => (quarters, self.store.announce(quarters)),
                    Err(halt) => {
                        outcome = Err(halt);
                        break;
                    }
                },
            };
            done |= 1 << index;
        }
        members(done).for_each(|index| self.store.prefetch_found(results[index].1));
        for index in members(done) {
            futures[index] = self.store.join_hashed(results[index].0, results[index].1);
            self.remember(ids[index], tag, futures[index]);
        }
        outcome.inspect_err(|_| self.hold(ids))
    }

    /// Works out the quarters of the future of a node whose own quarters are nodes.
    #[inline(always)]
    fn work_out(&mut self, id: Id, level: u32) -> Result<[Id; 4], Halt> {
        self.lookups += 10;
        if self.lookups >= self.next_check {
            self.check()?;
        }
        let [nw, ne, sw, se] = self.store.quarters(id);
        let (a, b) = (self.store.quarters(nw), self.store.quarters(ne));
        let (c, d) = (self.store.quarters(sw), self.store.quarters(se));
        let [north, west, middle, east, south] = self.store.join_all([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]);
        let nine = [nw, north, ne, west, middle, east, sw, south, se];
        let [a, b, c, d, e, f, g, h, i] = self.futures(nine, level - 1)?;
        let four = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        if level > self.full_level {
            return Ok(four.map(|quarters| self.middle(quarters, level - 1)));
        }
        let four = self.store.join_all(four);
        self.futures(four, level - 1).inspect_err(|_| self.hold(&nine))
    }

    /// Works out the futures of the nodes of leaves that `unknown` has a bit for.
    fn step_leaves(&mut self, ids: &[Id], unknown: u32, tag: u16, futures: &mut [Id]) {
        for index in members(unknown) {
            for quarter in self.store.quarters(ids[index]) {
                self.store.leaf(quarter).iter().for_each(allocation::prefetch);
            }
        }
        let ((generations, odd), lines) = (self.leaf_step, self.leaves.lines);
        let mut hashes = [0; 9];
        for index in members(unknown) {
            let quarters = self.store.four_leaves(self.store.quarters(ids[index]));
            let fresh = &mut self.fresh[index * lines..][..lines];
            self.leaves.step(quarters, generations, odd, fresh);
            hashes[index] = store::hash_leaf(fresh);
            self.store.leaf_table.prefetch(hashes[index]);
        }
        for index in members(unknown) {
            futures[index] =
                self.store.intern(&self.fresh[index * lines..][..lines], hashes[index]);
            self.remember(ids[index], tag, futures[index]);
        }
        self.leaf_steps += unknown.count_ones() as usize;
        self.lookups += unknown.count_ones() as usize;
    }

    /// Returns the present middle of the square of `level` that has these quarters.
    fn middle(&mut self, quarters: [Id; 4], level: u32) -> Id {
        if level > self.base {
            let inner = [0, 1, 2, 3].map(|n| self.store.quarters(quarters[n])[3 - n]);
            return self.store.join(inner);
        }
        if quarters == [0; 4] {
            return 0;
        }
        let fresh = &mut self.fresh[..self.leaves.lines];
        self.leaves.step(self.store.four_leaves(quarters), 0, false, fresh);
        self.store.intern(fresh, store::hash_leaf(fresh))
    }

    /// Stores a node's future.
    #[inline(always)]
    fn remember(&mut self, id: Id, tag: u16, future: Id) {
        let node = &mut self.store.nodes[id as usize];
        (node.tag, node.future) = (tag, future);
    }

    /// Lists some squares, and their futures, as in use.
    #[cold]
    fn hold(&mut self, ids: &[Id]) {
        self.in_use.extend(ids.iter().flat_map(|&id| [id, self.store.nodes[id as usize].future]));
    }

    /// Asks whether to go on, and makes room for all that can be made before the next check.
    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        let work = self.work();
        if self.lookups > self.slack && (self.watch)(work).is_break() {
            return Err(Halt::Interrupted);
        }
        let interval = (self.store.nodes.len() / 16).clamp(64, 4096);
        self.next_check = self.lookups + interval;
        self.store.make_room(interval + self.slack).ok_or(Halt::OutOfMemory)
    }
}

/// Lists the positions of the set bits.
#[inline(always)]
fn members(bits: u32) -> impl Iterator<Item = usize> {
    crate::model::pattern::tile::set_bits(bits.into())
}
