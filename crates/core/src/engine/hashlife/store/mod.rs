//! Keeps one copy of each distinct square, within a budget of memory.
//!
//! Threads read it freely, and add squares through a `Writer` each. It grows or is collected only
//! while one thread has it alone.
//!
//! # Invariants
//! - Two squares have the same id exactly when they hold the same cells and, unless they are empty,
//!   are of one level. The empty square of every level is id 0.
//! - A square's contents are written before its id reaches a table, and never again while it is
//!   shared.
//! - The words of a node that has not been made are 0, or hold quarters that nothing refers to.

mod batch;
mod collect;
mod hash;
mod node;
mod table;
mod writer;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::engine::allocation::{SharedWords, prefetch};
use crate::engine::simd::LINE_WORDS;
pub(super) use hash::hash_leaf;
use hash::hash_node;
pub(super) use node::{Id, LEAF, Tag};
use node::{NODE_WORDS, Node};
use table::Table;
pub(super) use writer::{IDS_AT_ONCE, Writer};

/// The bytes from which a table only doubles when it grows.
const LARGE_TABLE: usize = 16 << 20;

/// The squares.
pub(super) struct Store {
    nodes: Items,
    leaves: Items,
    budget: usize,
}

/// The nodes or the leaves: an array of items of one size, and the table that finds them.
struct Items {
    array: SharedWords,
    /// The words in one item.
    words: usize,
    table: Table,
    /// The numbers handed out so far.
    count: Count,
    /// The most items that the array and the table have room for.
    room: usize,
}

/// A count with cache lines of its own, so that adding to it does not slow the reading of its
/// neighbours.
#[repr(align(128))]
struct Count(AtomicUsize);

impl Items {
    /// Makes an array that holds only an empty item.
    fn new(words: usize) -> Option<Self> {
        let array = SharedWords::zeroed(words)?;
        let table = Table::new(8)?;
        Some(Self { array, words, table, count: Count(1.into()), room: 1 })
    }

    /// Returns the number of items.
    fn len(&self) -> usize {
        self.count.0.load(Relaxed)
    }

    /// Keeps only the first `count` items. The table is left as it is.
    fn truncate(&mut self, count: usize) {
        let before = std::mem::replace(self.count.0.get_mut(), count);
        self.array.release(count * self.words..before * self.words);
    }

    /// Makes room for `extra` more items, and takes what the table grows by from `spare`.
    fn make_room(&mut self, extra: usize, spare: &mut usize, budget: usize) -> Option<()> {
        let used = self.len();
        let table = &mut self.table;
        let count = used + extra;
        while count > table.capacity() / 2 {
            // Growing fourfold moves each slot less often, and wastes little while the table is
            // small.
            let bits = if table.bytes() < (*spare / 32).min(LARGE_TABLE) { 2 } else { 1 };
            let bytes = table.bytes();
            if bytes << bits > *spare || table.grow(bits).is_none() {
                break;
            }
            *spare -= table.bytes() - bytes;
        }
        let quarters_filled = if count > table.capacity() / 2 { 3 } else { 2 };
        let in_table = (table.capacity() / 4 * quarters_filled).min(LEAF as usize);
        self.array.grow(used * self.words, count * self.words, budget / size_of::<u64>())?;
        self.room = in_table.min(self.array.all().len() / self.words);
        (count <= self.room).then_some(())
    }
}

impl Store {
    /// Makes a store that holds only the empty square, unless the system refuses.
    pub(super) fn new(leaf_words: usize, budget: usize) -> Option<Self> {
        Some(Self { nodes: Items::new(NODE_WORDS)?, leaves: Items::new(leaf_words)?, budget })
    }

    /// Returns a node.
    #[inline(always)]
    pub(super) fn node(&self, id: Id) -> Node<'_> {
        Node::at(self.nodes.array.all(), id)
    }

    /// Returns a node's quarters.
    #[inline(always)]
    pub(super) fn quarters(&self, id: Id) -> [Id; 4] {
        self.node(id).quarters()
    }

    /// Returns the cells of a leaf whose id came from this store.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn leaf(&self, id: Id) -> &[u64] {
        let Items { array, words, .. } = &self.leaves;
        let cells = &array.all()[(id & !LEAF) as usize * words..][..*words];
        // SAFETY: an atomic word is laid out as a plain one. A leaf is written before its id is
        // given out, and not again until the store is borrowed mutably, so these reads race with
        // nothing.
        unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
    }

    /// Returns four leaves' cells.
    #[inline(always)]
    pub(super) fn four_leaves(&self, [a, b, c, d]: [Id; 4]) -> [&[u64]; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    /// Returns the hash of a leaf's cells, and starts fetching its slot.
    #[inline(always)]
    pub(super) fn hash_and_prefetch_leaf(&self, cells: &[u64]) -> u32 {
        let hash = hash_leaf(cells);
        self.leaves.table.ahead().prefetch(hash);
        hash
    }

    /// Starts fetching a node.
    #[inline(always)]
    pub(super) fn prefetch(&self, id: Id) {
        node::prefetch(self.nodes.array.all(), id);
    }

    /// Starts fetching the leaf that most likely has this hash.
    #[inline(always)]
    pub(super) fn prefetch_likely_leaf(&self, hash: u32) {
        self.prefetch_leaf(self.leaves.table.ahead().guess(hash));
    }

    /// Starts fetching a leaf.
    #[inline(always)]
    pub(super) fn prefetch_leaf(&self, id: Id) {
        let Items { array, words, .. } = &self.leaves;
        let first = (id & !LEAF) as usize * words;
        (first..first + words).step_by(LINE_WORDS).for_each(|word| prefetch(array.all(), word));
    }

    /// Returns the means for the only thread at work to add squares.
    pub(super) fn writer(&mut self) -> Writer<'_> {
        Writer::new(self, false)
    }

    /// Returns the means for each of some threads to add squares.
    pub(super) fn writers(&mut self, count: usize) -> Vec<Writer<'_>> {
        (0..count).map(|_| Writer::new(self, count > 1)).collect()
    }

    /// Returns the number of nodes.
    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Returns the memory that `nodes` nodes and `leaves` leaves take, without the tables.
    pub(super) fn bytes_of(&self, nodes: usize, leaves: usize) -> usize {
        (nodes * NODE_WORDS + leaves * self.leaves.words) * size_of::<u64>()
    }

    /// Returns the memory in use.
    pub(super) fn bytes(&self) -> usize {
        let tables = self.nodes.table.bytes() + self.leaves.table.bytes();
        tables + self.bytes_of(self.nodes.len(), self.leaves.len())
    }

    /// Changes the most memory that it may use.
    pub(super) fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
    }

    /// Says whether `extra` more nodes and as many leaves can be added.
    pub(super) fn has_room(&self, extra: usize) -> bool {
        [&self.nodes, &self.leaves].iter().all(|items| items.len() + extra <= items.room)
            && self.bytes() + self.bytes_of(extra, extra) <= self.budget
    }

    /// Makes `has_room(extra)` true, unless the budget forbids it.
    pub(super) fn make_room(&mut self, extra: usize) -> Option<()> {
        if self.has_room(extra) {
            return Some(());
        }
        let mut spare = self.budget.checked_sub(self.bytes() + self.bytes_of(extra, extra))?;
        self.nodes.make_room(extra, &mut spare, self.budget)?;
        self.leaves.make_room(extra, &mut spare, self.budget)
    }
}
