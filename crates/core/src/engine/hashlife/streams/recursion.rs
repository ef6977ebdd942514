//! StreamLife's recursion, which is HashLife's on squares that have two halves.
//!
//! A square with no forward half is the plain node or leaf. Any other is a *pair*: a node whose
//! first two quarters are the halves, and whose others are a mark. So the store remembers a pair's
//! future, and counts and collects it, as it does for any node.
//!
//! It works in batches and on several threads, as HashLife does. Each thread has summaries of its own.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::known::Streams;
use super::motion;
use crate::engine::counters::Event;
use crate::engine::hashlife::stepper::{Pause, Stepper};
use crate::engine::hashlife::store::{Id, LEAF, Store, hash_leaf};

/// The mark of a pair. No square has this id, as the empty leaf's is 0.
const PAIR: Id = LEAF;
/// The words in a leaf.
const LEAF_WORDS: usize = 16;

impl Stepper<'_> {
    /// Works out and remembers the futures of the squares at the end of the stack, by StreamLife.
    #[inline(never)]
    pub(in crate::engine::hashlife) fn step_halves(
        &mut self,
        batch: Range<usize>,
        level: u32,
    ) -> Result<(), Pause> {
        let middle = self.with_streams(|stepper, streams| {
            stepper.put_apart_first(streams, batch.clone(), level)
        })?;
        let (apart, together) = (batch.start..middle, middle..batch.end);
        if !together.is_empty() {
            match level == self.base {
                true => self.push_sorted_leaves(together.clone())?,
                false => self.push_stepped_together(together.clone(), level)?,
            }
            self.remember(together, level);
        }
        if !apart.is_empty() {
            self.push_stepped_apart(apart.clone(), level)?;
            self.remember(apart, level);
        }
        Ok(())
    }

    /// Adds to the stack the forward halves of some squares and then their other halves, and returns
    /// where.
    pub(in crate::engine::hashlife) fn push_halves(&mut self, squares: Range<usize>) -> usize {
        let first = self.stack.len();
        self.stack.resize(first + 2 * squares.len(), 0);
        let (earlier, halves) = self.stack.split_at_mut(first);
        let (forward, rest) = halves.split_at_mut(squares.len());
        for ((forward, rest), &square) in forward.iter_mut().zip(rest).zip(&earlier[squares]) {
            [*forward, *rest] = halves_of(self.store, square);
        }
        first
    }

    /// Adds to the stack the `count` squares whose halves are at its end, as `push_halves` lists them,
    /// and returns where.
    pub(in crate::engine::hashlife) fn push_pairs(&mut self, count: usize) -> usize {
        let forward = self.stack.len() - 2 * count;
        let rest = forward + count;
        let halves = self.stack[forward..rest].iter().zip(&self.stack[rest..]);
        self.wanted.resize(count, [0; 4]);
        let mut pairs = 0;
        for (&forward, &rest) in halves {
            self.wanted[pairs] = [forward, rest, PAIR, PAIR];
            pairs += usize::from(forward != 0);
        }
        self.wanted.truncate(pairs);
        let first = self.push_wanted();
        self.stack.resize(first + count, 0);
        // From the last, each pair moves up to its place among the plain squares.
        for index in (0..count).rev() {
            let is_pair = self.stack[forward + index] != 0;
            pairs -= usize::from(is_pair);
            self.stack[first + index] =
                self.stack[select_unpredictable(is_pair, first + pairs, rest + index)];
        }
        first
    }

    /// Does some work that needs what StreamLife knows.
    fn with_streams<T>(&mut self, work: impl FnOnce(&mut Self, &mut Streams) -> T) -> T {
        let streams = self.streams.take().expect("StreamLife is in use");
        let outcome = work(self, streams);
        self.streams = Some(streams);
        outcome
    }

    /// Moves to the start of a batch the squares whose halves can be advanced apart, and returns where
    /// they end.
    fn put_apart_first(
        &mut self,
        streams: &mut Streams,
        batch: Range<usize>,
        level: u32,
    ) -> Result<usize, Pause> {
        let mut end = batch.start;
        let mut has_two_streams = false;
        streams.keep_within_budget();
        for index in batch {
            let halves = halves_of(self.store, self.stack[index]);
            // A short step of leaves cannot sort their ships, so it keeps those that are sorted.
            let is_sorted_again = level == self.base && (halves[1] != 0 || self.full_level > 0);
            if halves[0] != 0
                && !is_sorted_again
                && streams.summaries.are_apart(self, halves, level)?
            {
                has_two_streams |= halves[1] != 0;
                self.stack.swap(end, index);
                end += 1;
            }
        }
        streams.counters.record_if(has_two_streams, Event::HalvesAdvancedApart);
        Ok(end)
    }

    /// Adds to the stack the futures of some pairs, by advancing each half alone.
    fn push_stepped_apart(&mut self, batch: Range<usize>, level: u32) -> Result<(), Pause> {
        let sample = (self.stack[batch.start], level);
        let halves = self.push_halves(batch.clone());
        let futures = self.push_futures(halves, level)?;
        // The ships were sorted already, whatever the leaves made of them on the way.
        self.with_streams(|stepper, streams| {
            for index in futures..stepper.stack.len() {
                let halves = halves_of(stepper.store, stepper.stack[index]);
                stepper.stack[index] = stepper.union(streams, halves, level - 1)?;
            }
            Ok(())
        })?;
        self.count_lookups(batch.len(), sample)?;
        self.push_pairs(batch.len());
        Ok(())
    }

    /// Adds to the stack the futures of some squares whose quarters are nodes, from those of their
    /// parts.
    fn push_stepped_together(&mut self, batch: Range<usize>, level: u32) -> Result<(), Pause> {
        let sample = (self.stack[batch.start], level);
        let count = batch.len();
        let futures = self.push_futures_of_nines(batch, level)?;
        self.count_lookups(8 * count, sample)?;
        let halves = self.push_halves(futures..self.stack.len());
        self.want_fours(halves, count);
        self.want_fours(halves + 9 * count, count);
        if level > self.full_level {
            self.push_middles(level - 1);
        } else {
            self.push_wanted();
            self.count_lookups(4 * count, sample)?;
            let fours = self.push_pairs(4 * count);
            let futures = self.push_futures(fours, level - 1)?;
            self.push_halves(futures..self.stack.len());
        }
        self.count_lookups(3 * count, sample)?;
        self.push_joined(2 * count);
        self.push_pairs(count);
        Ok(())
    }

    /// Adds to the stack the futures of the nine overlapping squares of each of a batch, as
    /// `want_fours` takes them, and returns where.
    fn push_futures_of_nines(&mut self, batch: Range<usize>, level: u32) -> Result<usize, Pause> {
        let sample = (self.stack[batch.start], level);
        let count = batch.len();
        let halves = self.push_halves(batch.clone());
        if self.stack[halves..][..count].iter().all(|&forward| forward == 0) {
            self.count_lookups(5 * count, sample)?;
            let corners = self.want_nines(batch);
            return self.push_futures(corners, level - 1);
        }
        self.count_lookups(10 * count, sample)?;
        let corners = self.want_nines(halves..self.stack.len());
        let inner = self.push_wanted();
        // The other halves' corners change places with the forward halves' inner squares.
        self.stack[corners + 4 * count..inner + 5 * count].rotate_left(4 * count);
        self.count_lookups(9 * count, sample)?;
        let nines = self.push_pairs(9 * count);
        self.push_futures(nines, level - 1)
    }

    /// Adds to the stack the futures of some squares made of leaves. It puts the halves of each
    /// together, steps them, and sorts the cells into halves again.
    fn push_sorted_leaves(&mut self, batch: Range<usize>) -> Result<(), Pause> {
        let count = batch.len();
        self.count_lookups(3 * count, (self.stack[batch.start], self.base))?;
        let Self { store, leaves, stack, new_leaves, .. } = self;
        let all_quarters = |square| halves_of(store, square).map(|half| store.quarters(half));
        for &square in &stack[batch.clone()] {
            all_quarters(square).as_flattened().iter().for_each(|&leaf| store.prefetch_leaf(leaf));
        }
        new_leaves.resize(new_leaves.len().max(6 * count * LEAF_WORDS), 0);
        let (ships, rest) = new_leaves.as_chunks_mut::<LEAF_WORDS>().0.split_at_mut(count);
        let (middles, merged) = rest.split_at_mut(count);
        let merged = &mut merged.as_chunks_mut::<4>().0[..count];
        for (merged, &square) in merged.iter_mut().zip(&stack[batch]) {
            let [forward, rest] = all_quarters(square);
            for quarter in 0..4 {
                merge(&mut merged[quarter], store, [forward[quarter], rest[quarter]]);
            }
        }
        let squares = merged.iter().map(|[a, b, c, d]| [&a[..], b, c, d]);
        leaves.step_all(squares.clone(), self.leaf_generations, false, middles.as_flattened_mut());
        let is_full_step = self.leaf_generations == leaves.most_generations();
        for ((ships, middle), quarters) in ships.iter_mut().zip(middles).zip(squares) {
            let sort = || {
                motion::forward_ships(&motion::joined(quarters), bytemuck::must_cast_ref(middle))
            };
            let found = (is_full_step && *middle != [0; LEAF_WORDS]).then(sort).flatten();
            *ships = found.map_or([0; LEAF_WORDS], bytemuck::must_cast);
            middle.iter_mut().zip(ships).for_each(|(cells, ships)| *cells &= !*ships);
        }
        self.leaf_steps += count;
        self.push_new_leaves(2 * count);
        self.push_pairs(count);
        Ok(())
    }

    /// Returns the plain square that has the cells of two others.
    fn union(&mut self, streams: &mut Streams, halves: [Id; 2], level: u32) -> Result<Id, Pause> {
        if halves.contains(&0) {
            return Ok(halves[0] | halves[1]);
        }
        if let Some(&union) = streams.unions.get(&halves) {
            return Ok(union);
        }
        let union = if level < self.base {
            let mut cells = [0; LEAF_WORDS];
            merge(&mut cells, self.store, halves);
            self.count_lookups(2, (halves[0], level))?;
            self.writer.intern(&cells, hash_leaf(&cells))
        } else {
            let [mut quarters, others] = halves.map(|half| self.store.quarters(half));
            for (quarter, other) in quarters.iter_mut().zip(others) {
                *quarter = self.union(streams, [*quarter, other], level - 1)?;
            }
            self.count_lookups(2, (halves[0], level))?;
            self.writer.join(quarters)
        };
        streams.unions.insert(halves, union);
        Ok(union)
    }
}

/// Returns a square's forward half and its other half.
#[inline(always)]
fn halves_of(store: &Store, square: Id) -> [Id; 2] {
    let [forward, rest, mark, _] = store.quarters(if square & LEAF == 0 { square } else { 0 });
    let is_pair = mark == PAIR;
    [select_unpredictable(is_pair, forward, 0), select_unpredictable(is_pair, rest, square)]
}

/// Puts the cells of two leaves together.
#[inline(always)]
fn merge(cells: &mut [u64; LEAF_WORDS], store: &Store, [first, second]: [Id; 2]) {
    let (first, second) = (&store.leaf(first)[..LEAF_WORDS], &store.leaf(second)[..LEAF_WORDS]);
    for (word, (first, second)) in cells.iter_mut().zip(first.iter().zip(second)) {
        *word = first | second;
    }
}
