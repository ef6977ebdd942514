//! Adds squares to the store, on behalf of one thread.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::hash::{are_equal, hash_node};
use super::table::Found;
use super::{Id, Items, LEAF, Store};

/// The numbers that one of several threads takes at once, so that they seldom meet at the count.
pub(crate) const IDS_AT_ONCE: usize = 64;

/// One thread's means to add squares. Its user must first have made room for them.
pub(crate) struct Writer<'a> {
    pub(crate) store: &'a Store,
    /// Whether other threads are writing too.
    pub(crate) is_shared: bool,
    nodes: Numbers,
    leaves: Numbers,
}

/// The numbers that a thread has taken and not yet used.
#[derive(Default)]
struct Numbers(Range<usize>);

impl Numbers {
    /// Returns the number for the next new item. It stays the same until that item is added.
    #[inline(always)]
    fn next(&mut self, items: &Items, is_shared: bool) -> usize {
        if !is_shared {
            return items.len();
        }
        if self.0.is_empty() {
            let start = items.count.0.fetch_add(IDS_AT_ONCE, Relaxed);
            self.0 = start..start + IDS_AT_ONCE;
        }
        self.0.start
    }

    /// Uses up the next number if a lookup added an item, and returns the item's id.
    #[inline(always)]
    fn settle(&mut self, found: Found, items: &Items, is_shared: bool) -> Id {
        if found.is_new && is_shared {
            self.0.start += 1;
        } else if found.is_new {
            items.count.0.store(items.len() + 1, Relaxed);
        }
        found.id
    }
}

impl<'a> Writer<'a> {
    /// Starts with no number taken.
    pub(super) fn new(store: &'a Store, is_shared: bool) -> Self {
        Self { store, is_shared, nodes: Numbers::default(), leaves: Numbers::default() }
    }

    /// Returns the node with these quarters.
    #[inline(always)]
    pub(crate) fn join(&mut self, quarters: [Id; 4]) -> Id {
        if quarters == [0; 4] {
            return 0;
        }
        let Self { store, is_shared, .. } = *self;
        let write = || {
            let id = self.nodes.next(&store.nodes, is_shared) as Id;
            store.node(id).set_quarters(quarters);
            id
        };
        let is_match = |id| store.quarters(id) == quarters;
        let found =
            store.nodes.table.find_or_add((hash_node(quarters), is_shared), is_match, write);
        self.nodes.settle(found, &store.nodes, is_shared)
    }

    /// Returns the leaf with these cells, whose hash is known.
    #[inline(always)]
    pub(crate) fn intern(&mut self, cells: &[u64], hash: u32) -> Id {
        let Self { store, is_shared, .. } = *self;
        if are_equal(store.leaf(0), cells) {
            return 0;
        }
        let write = || {
            let number = self.leaves.next(&store.leaves, is_shared);
            let place = &store.leaves.array.all()[number * cells.len()..][..cells.len()];
            place.iter().zip(cells).for_each(|(word, &cells)| word.store(cells, Relaxed));
            number as Id | LEAF
        };
        let is_match = |id| are_equal(store.leaf(id), cells);
        let found = store.leaves.table.find_or_add((hash, is_shared), is_match, write);
        self.leaves.settle(found, &store.leaves, is_shared)
    }
}
