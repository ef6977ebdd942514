//! Garbage collection: marks the squares to keep, and moves them together.
//!
//! Ids change, so this runs only between attempts at a step. Futures are what make HashLife fast,
//! so as many as possible are kept. It tries each policy in `Keep` in turn, until one frees enough.

use super::store::{Id, LEAF, Store, hash_node};
use crate::engine::allocation;

/// What to keep besides the roots and their quarters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    /// Futures, and every node whose future has been looked up.
    Used,
    /// The futures of what is kept.
    Futures,
    /// Nothing.
    Cells,
}

/// A set of numbers, which can say how many of its members come before one.
struct BitSet {
    bits: Vec<u64>,
    count: usize,
    /// For each word, the members in earlier words.
    ranks: Vec<u32>,
}

impl BitSet {
    /// Makes a set of numbers below `limit`, holding only 0.
    fn new(limit: usize) -> Self {
        let mut bits = vec![0; limit.div_ceil(64)];
        bits[0] = 1;
        Self { bits, count: 1, ranks: Vec::new() }
    }

    /// Says whether it holds a number.
    fn has(&self, number: u32) -> bool {
        self.bits[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Adds a number, and says whether it is new.
    fn add(&mut self, number: u32) -> bool {
        let is_new = !self.has(number);
        self.bits[number as usize / 64] |= 1 << (number % 64);
        self.count += usize::from(is_new);
        is_new
    }

    /// Gets ready for `rank`, once all members are added.
    fn compute_ranks(&mut self) {
        let add =
            |sum: &mut u32, word: &u64| Some(std::mem::replace(sum, *sum + word.count_ones()));
        self.ranks = self.bits.iter().scan(0, add).collect();
    }

    /// Returns how many members come before a number, if it is one itself.
    fn rank(&self, number: u32) -> Option<u32> {
        let word = number as usize / 64;
        let earlier = self.bits[word] & ((1 << (number % 64)) - 1);
        self.has(number).then(|| self.ranks[word] + earlier.count_ones())
    }
}

/// The nodes and leaves to keep.
struct Kept {
    nodes: BitSet,
    leaves: BitSet,
}

impl Kept {
    /// Returns a square's new id, if it is kept.
    fn moved(&self, id: Id) -> Option<Id> {
        if id & LEAF == 0 {
            self.nodes.rank(id)
        } else {
            Some(self.leaves.rank(id & !LEAF)? | LEAF)
        }
    }
}

/// Frees memory, keeping `roots` and renumbering them. Returns `None` if too little would be
/// freed for the run to go on at a useful speed.
pub(super) fn collect(store: &mut Store, roots: &mut [Id]) -> Option<()> {
    let before = store.bytes();
    let policies = [(Keep::Used, 0.6), (Keep::Futures, 0.7), (Keep::Cells, 0.9)];
    let mut kept = policies.into_iter().find_map(|(keep, most)| {
        let kept = mark(store, roots, keep);
        let bytes = store.bytes_of(kept.nodes.count, kept.leaves.count);
        let share = bytes as f64 / store.bytes_of(store.nodes.len(), store.leaf_count()) as f64;
        (share <= most).then_some(kept)
    })?;
    kept.nodes.compute_ranks();
    kept.leaves.compute_ranks();
    compact_nodes(store, &kept);
    store.keep_leaves((0..store.leaf_count()).filter(|&number| kept.leaves.has(number as u32)));
    roots.iter_mut().for_each(|root| *root = kept.moved(*root).unwrap_or(0));
    log::info!("collected garbage: {} KiB, from {} KiB", store.bytes() >> 10, before >> 10);
    Some(())
}

/// Finds what a policy keeps.
fn mark(store: &Store, roots: &[Id], keep: Keep) -> Kept {
    let mut kept =
        Kept { nodes: BitSet::new(store.nodes.len()), leaves: BitSet::new(store.leaf_count()) };
    let candidates = if keep == Keep::Used { &store.nodes[..] } else { &[] };
    let used = (0..).zip(candidates).filter(|(_, node)| node.was_used).map(|(id, _)| id);
    let mut pending = Vec::new();
    let mut visit = |id: Id, pending: &mut Vec<Id>| {
        if id & LEAF != 0 {
            kept.leaves.add(id & !LEAF);
        } else if kept.nodes.add(id) {
            allocation::prefetch(&store.nodes[id as usize]);
            pending.push(id);
        }
    };
    for root in used.chain(roots.iter().copied()) {
        visit(root, &mut pending);
        while let Some(id) = pending.pop() {
            let node = &store.nodes[id as usize];
            node.quarters.into_iter().for_each(|quarter| visit(quarter, &mut pending));
            if keep != Keep::Cells {
                visit(node.future, &mut pending);
            }
        }
    }
    kept
}

/// Moves the kept nodes together, and rebuilds their hash table.
fn compact_nodes(store: &mut Store, kept: &Kept) {
    for old in 1..store.nodes.len() as Id {
        let Some(new) = kept.nodes.rank(old) else { continue };
        let mut node = store.nodes[old as usize];
        node.quarters = node.quarters.map(|quarter| kept.moved(quarter).unwrap_or(0));
        (node.future, node.tag) = kept.moved(node.future).map_or((0, 0), |id| (id, node.tag));
        node.was_used = false;
        store.nodes[new as usize] = node;
    }
    store.nodes.truncate(kept.nodes.count);
    allocation::release_spare(&mut store.nodes);
    store.node_table.clear();
    for (id, node) in (0..).zip(&store.nodes).skip(1) {
        if let Some(later) = store.nodes.get(id as usize + 16) {
            store.node_table.prefetch(hash_node(later.quarters));
        }
        store.node_table.insert(hash_node(node.quarters), id);
    }
}
