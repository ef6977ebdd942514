//! HashLife's recursion, which finds a square's future.
//!
//! A square is covered by nine overlapping squares of half its side. Their futures are found first,
//! and are put together into four squares. In a full step, the futures of those four are the
//! quarters of the result. In a shorter step, their present middles are.
//!
//! Each stage takes its lists from the end of the stepper's stack, and adds its own after them.

use std::ops::Range;

use super::stepper::{Pause, Stepper};
use super::store::{self, Id, Store};

impl Stepper<'_> {
    /// Works out and remembers the futures of the nodes at the end of the stack.
    #[inline(always)]
    pub(super) fn step_squares(&mut self, batch: Range<usize>, level: u32) -> Result<(), Pause> {
        let sample = (self.stack[batch.start], level);
        let count = batch.len();
        if level == self.base {
            self.count_lookups(count, sample)?;
            self.push_stepped_leaves(batch.clone());
        } else {
            self.count_lookups(5 * count, sample)?;
            let corners = self.want_nines(batch.clone());
            let futures = self.push_futures(corners, level - 1)?;
            self.count_lookups(4 * count, sample)?;
            self.want_fours(futures, count);
            if level > self.full_level {
                self.push_middles(level - 1);
            } else {
                self.push_futures(self.stack.len(), level - 1)?;
            }
            self.count_lookups(count, sample)?;
            self.push_joined(count);
        }
        self.remember(batch, level);
        Ok(())
    }

    /// Adds to the stack the quarters of some nodes, and returns where. The five squares between each
    /// node's quarters become wanted.
    #[inline(always)]
    pub(super) fn want_nines(&mut self, batch: Range<usize>) -> usize {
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

    /// Makes the four overlapping squares of each of `count` nines wanted. From the place `first`, the
    /// stack has the corners of all the nines, and then their other five squares.
    #[inline(always)]
    pub(super) fn want_fours(&mut self, first: usize, count: usize) {
        let (corners, inner) = self.stack[first..].split_at(4 * count);
        for (&corners, &inner) in corners.as_chunks().0.iter().zip(inner.as_chunks().0) {
            let [nw, ne, sw, se] = corners;
            let [north, west, middle, east, south] = inner;
            self.wanted.extend_from_slice(&[
                [nw, north, west, middle],
                [north, ne, middle, east],
                [west, middle, sw, south],
                [middle, east, south, se],
            ]);
        }
    }

    /// Adds to the stack the squares that are wanted, and returns where.
    pub(super) fn push_wanted(&mut self) -> usize {
        let first = self.stack.len();
        self.stack.resize(first + self.wanted.len(), 0);
        self.writer.find_ids(&self.wanted, &mut self.stack[first..]);
        self.wanted.clear();
        first
    }

    /// Adds to the stack the `count` nodes whose quarters are at its end.
    #[inline(always)]
    pub(super) fn push_joined(&mut self, count: usize) {
        let end = self.stack.len();
        self.stack.resize(end + count, 0);
        let (quarters, ids) = self.stack[end - 4 * count..].split_at_mut(4 * count);
        self.writer.find_ids(quarters.as_chunks().0, ids);
    }

    /// Adds to the stack the present middles of the squares that are wanted, which are of `level`.
    pub(super) fn push_middles(&mut self, level: u32) {
        let store = self.store;
        if level == self.base {
            for index in 0..self.wanted.len() {
                let middle = self.middle_leaf(self.wanted[index]);
                self.stack.push(middle);
            }
            self.wanted.clear();
        } else {
            for [a, b, c, d] in &mut self.wanted {
                *a = store.quarters(*a)[3];
                *b = store.quarters(*b)[2];
                *c = store.quarters(*c)[1];
                *d = store.quarters(*d)[0];
            }
            self.push_wanted();
        }
    }

    /// Returns the five squares of half a node's side that lie between its quarters.
    pub(super) fn inner_squares(&mut self, quarters: [Id; 4]) -> [Id; 5] {
        let mut ids = [0; 5];
        self.writer.find_ids(&inner_squares(self.store, quarters), &mut ids);
        ids
    }

    /// Adds to the stack the futures of some nodes of leaves.
    #[inline(never)]
    fn push_stepped_leaves(&mut self, batch: Range<usize>) {
        let Self { store, leaves, stack, new_leaves, .. } = self;
        let words = batch.len() * leaves.words;
        for &id in &stack[batch.clone()] {
            store.quarters(id).into_iter().for_each(|leaf| store.prefetch_leaf(leaf));
        }
        new_leaves.resize(new_leaves.len().max(words), 0);
        let squares = stack[batch.clone()].iter().map(|&id| store.four_leaves(store.quarters(id)));
        leaves.step_all(squares, self.leaf_generations, self.plan.odd, &mut new_leaves[..words]);
        self.leaf_steps += batch.len();
        self.push_new_leaves(batch.len());
    }

    /// Adds to the stack the first `count` of the new leaves.
    #[inline(always)]
    pub(super) fn push_new_leaves(&mut self, count: usize) {
        let Self { store, writer, leaves, stack, new_leaves, .. } = self;
        let new = new_leaves.chunks_exact(leaves.words).take(count);
        let first = stack.len();
        // Each id's place holds the hash at first.
        stack.extend(new.clone().map(|cells| store.hash_and_prefetch_leaf(cells)));
        stack[first..].iter().for_each(|&hash| store.prefetch_likely_leaf(hash));
        for (id, cells) in stack[first..].iter_mut().zip(new) {
            *id = writer.intern(cells, *id);
        }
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
