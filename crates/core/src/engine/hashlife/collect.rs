//! Garbage collection: mark what is worth keeping, and slide it together.
//!
//! Ids change, so this runs only between attempts at a step. Futures are what make HashLife fast,
//! so they are given up reluctantly: first those that were never looked up, and last of all those
//! of the present pattern's own squares.

use super::store::{self, Id, LEAF, Store};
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
struct Marks {
    bits: Vec<u64>,
    count: usize,
    /// For each word, the members in earlier words.
    ranks: Vec<u32>,
}

impl Marks {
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
    fn seal(&mut self) {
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
    nodes: Marks,
    leaves: Marks,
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

impl Store {
    /// Frees memory, keeping `roots` and renumbering them. Returns `None` if too little is freed
    /// for the work to go on at a useful speed.
    pub(super) fn collect(&mut self, roots: &mut [Id]) -> Option<()> {
        let before = self.bytes();
        let policies = [(Keep::Used, 0.6), (Keep::Futures, 0.7), (Keep::Cells, 0.9)];
        let mut kept = policies.into_iter().find_map(|(keep, most)| {
            let kept = self.mark(roots, keep);
            let bytes = self.bytes_of(kept.nodes.count, kept.leaves.count);
            let share = bytes as f64 / self.bytes_of(self.nodes.len(), self.leaf_count()) as f64;
            (share <= most).then_some(kept)
        })?;
        kept.nodes.seal();
        kept.leaves.seal();
        self.compact_nodes(&kept);
        self.compact_leaves(&kept.leaves);
        roots.iter_mut().for_each(|root| *root = kept.moved(*root).unwrap_or(0));
        log::info!("collected garbage: {} KiB, from {} KiB", self.bytes() >> 10, before >> 10);
        Some(())
    }

    /// Finds what a policy keeps.
    fn mark(&self, roots: &[Id], keep: Keep) -> Kept {
        let mut kept =
            Kept { nodes: Marks::new(self.nodes.len()), leaves: Marks::new(self.leaf_count()) };
        let candidates = if keep == Keep::Used { &self.nodes[..] } else { &[] };
        let used = (0..).zip(candidates).filter(|(_, node)| node.was_used).map(|(id, _)| id);
        let mut pending = Vec::new();
        let mut visit = |id: Id, pending: &mut Vec<Id>| {
            if id & LEAF != 0 {
                kept.leaves.add(id & !LEAF);
            } else if kept.nodes.add(id) {
                allocation::prefetch(&self.nodes[id as usize]);
                pending.push(id);
            }
        };
        for root in used.chain(roots.iter().copied()) {
            visit(root, &mut pending);
            while let Some(id) = pending.pop() {
                let node = &self.nodes[id as usize];
                node.quarters.into_iter().for_each(|quarter| visit(quarter, &mut pending));
                if keep != Keep::Cells {
                    visit(node.future, &mut pending);
                }
            }
        }
        kept
    }

    /// Slides the kept nodes together, and hashes them afresh.
    fn compact_nodes(&mut self, kept: &Kept) {
        for old in 1..self.nodes.len() as Id {
            let Some(new) = kept.nodes.rank(old) else { continue };
            let mut node = self.nodes[old as usize];
            node.quarters = node.quarters.map(|quarter| kept.moved(quarter).unwrap_or(0));
            (node.future, node.tag) = kept.moved(node.future).map_or((0, 0), |id| (id, node.tag));
            node.was_used = false;
            self.nodes[new as usize] = node;
        }
        self.nodes.truncate(kept.nodes.count);
        allocation::release_spare(&mut self.nodes);
        self.node_table.clear();
        for (id, node) in (0..).zip(&self.nodes).skip(1) {
            if let Some(later) = self.nodes.get(id as usize + 16) {
                self.node_table.prefetch(store::hash_node(later.quarters));
            }
            self.node_table.insert(store::hash_node(node.quarters), id);
        }
    }

    /// Slides the kept leaves together, and hashes them afresh.
    fn compact_leaves(&mut self, kept: &Marks) {
        self.leaf_table.clear();
        let lines = self.leaf_lines;
        for old in 1..self.leaf_count() {
            let Some(new) = kept.rank(old as Id) else { continue };
            self.leaves.copy_within(old * lines..(old + 1) * lines, new as usize * lines);
            self.leaf_table.insert(store::hash_leaf(self.leaf(new)), new | LEAF);
        }
        self.leaves.truncate(kept.count * lines);
        allocation::release_spare(&mut self.leaves);
    }
}
