//! Garbage collection: marks the squares to keep, and moves them together.
//!
//! Ids change, so this runs only between attempts at a step. Futures are what make HashLife fast,
//! so as many as possible are kept. It tries each policy in `Keep` in turn, until one frees enough.

use super::{Id, LEAF, Store, hash_leaf, hash_node};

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

impl Store {
    /// Frees memory, keeping `roots` and renumbering them. Returns `None` if too little would be
    /// freed for the run to go on at a useful speed.
    pub(crate) fn collect(&mut self, roots: &mut [Id]) -> Option<()> {
        let before = self.bytes();
        let policies = [(Keep::Used, 0.6), (Keep::Futures, 0.7), (Keep::Cells, 0.9)];
        let mut kept = policies.into_iter().find_map(|(keep, most)| {
            let kept = mark(self, roots, keep);
            let bytes = self.bytes_of(kept.nodes.count, kept.leaves.count);
            let share = bytes as f64 / self.bytes_of(self.nodes.len(), self.leaves.len()) as f64;
            (share <= most).then_some(kept)
        })?;
        kept.nodes.compute_ranks();
        kept.leaves.compute_ranks();
        compact_nodes(self, &kept);
        compact_leaves(self, &kept.leaves);
        roots.iter_mut().for_each(|root| *root = kept.moved(*root).unwrap_or(0));
        log::info!("collected garbage: {} KiB, from {} KiB", self.bytes() >> 10, before >> 10);
        Some(())
    }
}

/// Finds what a policy keeps.
fn mark(store: &Store, roots: &[Id], keep: Keep) -> Kept {
    let mut kept =
        Kept { nodes: BitSet::new(store.nodes.len()), leaves: BitSet::new(store.leaves.len()) };
    let candidates = if keep == Keep::Used { store.nodes.len() as Id } else { 0 };
    let used = (0..candidates).filter(|&id| store.node(id).was_used());
    let mut pending = Vec::new();
    let mut visit = |id: Id, pending: &mut Vec<Id>| {
        if id & LEAF != 0 {
            kept.leaves.add(id & !LEAF);
        } else if kept.nodes.add(id) {
            store.prefetch(id);
            pending.push(id);
        }
    };
    for root in used.chain(roots.iter().copied()) {
        visit(root, &mut pending);
        while let Some(id) = pending.pop() {
            let node = store.node(id);
            node.quarters().into_iter().for_each(|quarter| visit(quarter, &mut pending));
            if keep != Keep::Cells {
                visit(node.future().0, &mut pending);
            }
        }
    }
    kept
}

/// Moves the kept nodes together, and rebuilds their hash table.
fn compact_nodes(store: &mut Store, kept: &Kept) {
    for old in 1..store.nodes.len() as Id {
        let Some(new) = kept.nodes.rank(old) else { continue };
        let node = store.node(old);
        let quarters = node.quarters().map(|quarter| kept.moved(quarter).unwrap_or(0));
        let (future, tag) = node.future();
        let (future, tag) = kept.moved(future).map_or((0, 0), |id| (id, tag));
        store.node(new).set_quarters(quarters);
        store.node(new).remember(future, tag);
    }
    store.nodes.truncate(kept.nodes.count);
    store.nodes.table.clear();
    let count = kept.nodes.count as Id;
    for id in 1..count {
        let later = store.quarters((id + 16).min(count - 1));
        store.nodes.table.ahead().prefetch(hash_node(later));
        let hash = hash_node(store.quarters(id));
        store.nodes.table.insert(hash, id);
    }
}

/// Moves the kept leaves together, and rebuilds their hash table.
fn compact_leaves(store: &mut Store, kept: &BitSet) {
    let leaves = &mut store.leaves;
    let count = leaves.len();
    let words = leaves.words;
    leaves.table.clear();
    let all = leaves.array.all_mut();
    for (new, old) in (1..).zip((1..count).filter(|&old| kept.has(old as u32))) {
        all.copy_within(old * words..(old + 1) * words, new * words);
        leaves.table.insert(hash_leaf(&all[new * words..][..words]), new as Id | LEAF);
    }
    leaves.truncate(kept.count);
}
