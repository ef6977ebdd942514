//! StreamLife's recursion, which is HashLife's on squares that have two halves.
//!
//! A square with no forward half is the plain node or leaf. Any other is a *pair*: a node whose
//! first two quarters are the halves, and whose others are a mark. So the store remembers a pair's
//! future, and counts and collects it, as it does for any node.
//!
//! Threads share the work by claiming squares, as in HashLife. Each has summaries of its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::motion;
use super::summary::Summaries;
use crate::engine::counters::{Counters, Event};
use crate::engine::hashlife::recursion::{Pause, Stepper, overlapping_fours, set_bits};
use crate::engine::hashlife::store::{Id, LEAF, Tag, hash_leaf};

/// The mark of a pair. No square has this id, as the empty leaf's is 0.
const PAIR: Id = LEAF;
/// Added to the tag of a future that may be a pair, so that HashLife never takes it for its own.
const STREAM_TAG: Tag = 1 << 14;

/// What one thread of StreamLife knows besides the store. All of it can be worked out again.
pub(crate) struct Streams {
    summaries: Summaries,
    /// The unions of halves that have been worked out.
    unions: FxHashMap<[Id; 2], Id>,
    /// The most memory for those two.
    pub(crate) budget: usize,
    counters: Arc<Counters>,
}

impl Streams {
    /// Starts with nothing known, and no memory.
    pub(crate) fn new(counters: Arc<Counters>) -> Self {
        Self { summaries: Summaries::new(), unions: FxHashMap::default(), budget: 0, counters }
    }

    /// Forgets everything, as it must when ids change.
    pub(crate) fn clear(&mut self) {
        self.summaries = Summaries::new();
        self.unions = FxHashMap::default();
    }

    /// Forgets everything if that takes too much memory.
    fn keep_within_budget(&mut self) {
        if self.summaries.bytes() + 16 * self.unions.capacity() > self.budget {
            self.clear();
        }
    }
}

/// One attempt at a step.
pub(crate) struct StreamStepper<'a, 'b> {
    plain: &'a mut Stepper<'b>,
    streams: &'a mut Streams,
    /// Whether it has advanced two halves apart, neither of them empty.
    has_found_streams: bool,
}

impl<'a, 'b> StreamStepper<'a, 'b> {
    /// Starts an attempt that uses HashLife's store, leaves and checks.
    pub(crate) fn new(plain: &'a mut Stepper<'b>, streams: &'a mut Streams) -> Self {
        Self { plain, streams, has_found_streams: false }
    }

    /// Returns the halves of the future of a square with these halves.
    pub(crate) fn advanced(
        mut self,
        [forward, rest]: [Id; 2],
        level: u32,
    ) -> Result<[Id; 2], Pause> {
        let square = self.pairs([forward], [rest]);
        let futures = self.futures(square, level);
        self.streams.counters.record_if(self.has_found_streams, Event::HalvesAdvancedApart);
        let [future] = futures?;
        Ok(self.halves(future))
    }

    /// Returns a square's forward half and its other half.
    #[inline(always)]
    fn halves(&self, square: Id) -> [Id; 2] {
        match self.plain.store.quarters(if square & LEAF == 0 { square } else { 0 }) {
            [forward, rest, PAIR, _] => [forward, rest],
            _ => [0, square],
        }
    }

    /// Returns the forward halves of some squares, and their other halves.
    #[inline(always)]
    fn all_halves<const N: usize>(&self, squares: [Id; N]) -> [[Id; N]; 2] {
        let mut forward = [0; N];
        let mut rest = [0; N];
        for index in 0..N {
            [forward[index], rest[index]] = self.halves(squares[index]);
        }
        [forward, rest]
    }

    /// Returns the squares with these halves.
    #[inline(always)]
    fn pairs<const N: usize>(&mut self, forward: [Id; N], mut rest: [Id; N]) -> [Id; N] {
        let with_forward =
            (0..N).fold(0, |bits, index| bits | u32::from(forward[index] != 0) << index);
        let mut hashes = [0; N];
        for index in set_bits(with_forward) {
            hashes[index] =
                self.plain.store.hash_and_prefetch([forward[index], rest[index], PAIR, PAIR]);
        }
        set_bits(with_forward)
            .for_each(|index| self.plain.store.prefetch_likely_node(hashes[index]));
        for index in set_bits(with_forward) {
            rest[index] = self
                .plain
                .writer
                .join_hashed([forward[index], rest[index], PAIR, PAIR], hashes[index]);
        }
        rest
    }

    /// Returns the futures of some squares of one level.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, squares: [Id; N], level: u32) -> Result<[Id; N], Pause> {
        let tag = self.plain.tag(level) | STREAM_TAG;
        let mut futures = [0; N];
        let store = self.plain.store;
        let is_shared = self.plain.writer.is_shared;
        let mut unknown = 0_u32;
        for index in 0..N {
            let is_known;
            (futures[index], is_known) = store.node(squares[index]).look_up(tag, is_shared);
            unknown |= u32::from(!is_known & (squares[index] != 0)) << index;
            store.prefetch(if level > self.plain.base { futures[index] } else { 0 });
        }
        // The first time round it takes the squares that it can claim, and then any that are left.
        let mut postponed = 0;
        while unknown | postponed != 0 {
            let is_first_time = unknown != 0;
            let index = self.take_next(if is_first_time { &mut unknown } else { &mut postponed });
            let node = store.node(squares[index]);
            let is_known;
            (futures[index], is_known) = node.look_up(tag, is_shared);
            if is_known {
                continue;
            }
            if is_shared && is_first_time && !node.claim(tag, is_shared) {
                postponed |= 1 << index;
                continue;
            }
            futures[index] = self
                .future(squares[index], level)
                .inspect_err(|_| self.plain.mark_in_use(&squares))?;
            node.remember(futures[index], tag);
        }
        Ok(futures)
    }

    /// Clears the set bit that this thread takes next, and returns its position.
    #[inline(always)]
    fn take_next(&self, bits: &mut u32) -> usize {
        let position = if self.plain.goes_backwards { bits.ilog2() } else { bits.trailing_zeros() };
        *bits ^= 1 << position;
        position as usize
    }

    /// Works out the future of a square that is not empty.
    fn future(&mut self, square: Id, level: u32) -> Result<Id, Pause> {
        let halves = self.halves(square);
        if level == self.plain.base && (halves[1] != 0 || self.plain.full_level > 0) {
            return Ok(self.step_leaves(halves));
        }
        self.plain.count_lookups(if halves[0] == 0 { 10 } else { 34 }, (square, level))?;
        if halves[0] != 0 && self.are_apart(halves, level)? {
            self.has_found_streams |= halves[1] != 0;
            let [forward, rest] = self.futures(halves, level)?;
            // The ships were sorted already, whatever the leaves made of them on the way.
            let [forward, rest] =
                [forward, rest].map(|future| self.union(self.halves(future), level - 1));
            return Ok(self.pairs([forward?], [rest?])[0]);
        }
        if level == self.plain.base {
            return Ok(self.step_leaves(halves));
        }
        let forward = if halves[0] == 0 { [0; 9] } else { self.plain.nine_squares(halves[0]) };
        let rest = self.plain.nine_squares(halves[1]);
        let nine = self.pairs(forward, rest);
        let futures = self.futures(nine, level - 1)?;
        let [forward, rest] = self.all_halves(futures);
        let forward = overlapping_fours(forward);
        let rest = overlapping_fours(rest);
        let [forward, rest] = if level > self.plain.full_level {
            [self.plain.middles(forward, level - 1), self.plain.middles(rest, level - 1)]
        } else {
            self.plain.lookups += if halves[0] == 0 && forward != [[0; 4]; 4] { 14 } else { 0 };
            let forward =
                if forward == [[0; 4]; 4] { [0; 4] } else { self.plain.writer.join_all(forward) };
            let rest = self.plain.writer.join_all(rest);
            let four = self.pairs(forward, rest);
            let futures =
                self.futures(four, level - 1).inspect_err(|_| self.plain.mark_in_use(&nine))?;
            self.all_halves(futures)
        };
        let [forward, rest] = self.plain.writer.join_all([forward, rest]);
        Ok(self.pairs([forward], [rest])[0])
    }

    /// Says whether two halves can be advanced apart.
    fn are_apart(&mut self, halves: [Id; 2], level: u32) -> Result<bool, Pause> {
        self.streams.keep_within_budget();
        self.streams.summaries.are_apart(self.plain, halves, level)
    }

    /// Puts two halves made of leaves together, steps them, and sorts the cells into halves again.
    fn step_leaves(&mut self, halves: [Id; 2]) -> Id {
        let store = self.plain.store;
        let forward = store.quarters(halves[0]);
        let rest = store.quarters(halves[1]);
        let mut quarters = store.four_leaves(rest);
        let mut merged = [[0; 16]; 4];
        for ((quarter, merged), &forward) in
            quarters.iter_mut().zip(&mut merged).zip(&forward).filter(|it| *it.1 != 0)
        {
            merge(merged, [store.leaf(forward), quarter]);
            *quarter = merged;
        }
        let mut middle = [0; 16];
        let generations = self.plain.leaf_generations;
        self.plain.leaves.step(quarters, generations, false, &mut middle);
        self.plain.leaf_steps += 1;
        self.plain.lookups += 3;
        let mut ships = [0; 16];
        if middle != [0; 16] && generations == self.plain.leaves.most_generations() {
            let found =
                motion::forward_ships(&motion::joined(quarters), bytemuck::must_cast_ref(&middle));
            ships = found.map_or(ships, bytemuck::must_cast);
            middle.iter_mut().zip(ships).for_each(|(cells, ships)| *cells &= !ships);
        }
        let forward = self.leaf(&ships);
        let rest = self.leaf(&middle);
        self.pairs([forward], [rest])[0]
    }

    /// Returns the leaf with these cells.
    fn leaf(&mut self, cells: &[u64; 16]) -> Id {
        if *cells == [0; 16] { 0 } else { self.plain.writer.intern(cells, hash_leaf(cells)) }
    }

    /// Returns the plain square that has the cells of two others.
    fn union(&mut self, halves: [Id; 2], level: u32) -> Result<Id, Pause> {
        if halves.contains(&0) {
            return Ok(halves[0] | halves[1]);
        }
        if let Some(&union) = self.streams.unions.get(&halves) {
            return Ok(union);
        }
        self.plain.count_lookups(2, (halves[0], level))?;
        let union = if level < self.plain.base {
            let mut cells = [0; 16];
            merge(&mut cells, halves.map(|leaf| self.plain.store.leaf(leaf)));
            self.leaf(&cells)
        } else {
            let [mut quarters, others] = halves.map(|half| self.plain.store.quarters(half));
            for (quarter, other) in quarters.iter_mut().zip(others) {
                *quarter = self.union([*quarter, other], level - 1)?;
            }
            self.plain.writer.join(quarters)
        };
        self.streams.unions.insert(halves, union);
        Ok(union)
    }
}

/// Puts the cells of two leaves together.
#[inline(always)]
fn merge(cells: &mut [u64; 16], [first, second]: [&[u64]; 2]) {
    for (word, (first, second)) in cells.iter_mut().zip(first[..16].iter().zip(&second[..16])) {
        *word = first | second;
    }
}
