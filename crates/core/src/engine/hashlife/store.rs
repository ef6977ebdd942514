//! Keeps one copy of each distinct square, within a budget of memory.
//!
//! # Invariants
//! - Two squares have the same id exactly when they hold the same cells and, unless they are empty,
//!   are of one level. The empty square of every level is id 0.
//! - A node's quarters were made before it, so they have lower numbers.
//! - After `make_room(n)` succeeds, `n` nodes and `n` leaves can be added.

pub(super) use super::table::Id;
use super::table::Table;
use crate::engine::allocation;
use crate::engine::simd::{Bits512, LINE_WORDS};

/// The bit that marks a leaf's id.
pub(super) const LEAF: Id = 1 << 31;

/// A square made of four smaller ones.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Node {
    /// North-west, north-east, south-west and south-east.
    pub(super) quarters: [Id; 4],
    /// Its middle, at the time that `tag` stands for.
    pub(super) future: Id,
    /// Which step `future` is for, or 0 for none.
    pub(super) tag: u16,
    /// Whether `future` has been looked up since the last collection.
    pub(super) was_used: bool,
}

/// The squares.
pub(super) struct Store {
    pub(super) nodes: Vec<Node>,
    pub(super) node_table: Table,
    /// The leaves' cells, `leaf_words` words for each. They are held as lines to align them.
    leaves: Vec<Bits512>,
    leaf_count: usize,
    pub(super) leaf_table: Table,
    leaf_words: usize,
    budget: usize,
}

/// Mixes two words, by folding their product.
#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    (product >> 64) as u64 ^ product as u64
}

/// Hashes a node's quarters.
#[inline(always)]
pub(super) fn hash_node(quarters: [Id; 4]) -> u32 {
    let [north, south]: [u64; 2] = bytemuck::must_cast(quarters);
    (fold(north, south).wrapping_mul(0xaef1_7502_108e_f2d9) >> 32) as u32
}

/// Hashes a leaf's cells.
#[inline(always)]
pub(super) fn hash_leaf(cells: &[u64]) -> u32 {
    let mix = |hash, &[a, b, c, d, e, f, g, h]: &[u64; LINE_WORDS]| {
        fold(fold(fold(a, b), fold(c, d)) ^ hash, fold(fold(e, f), fold(g, h)))
    };
    let hash = match *cells {
        [a] => fold(fold(a, 0), 0),
        [a, b] => fold(fold(a, b), 0),
        _ => cells.as_chunks().0.iter().fold(0, mix),
    };
    (hash >> 32) as u32
}

impl Store {
    /// Makes a store that holds only the empty square.
    pub(super) fn new(leaf_words: usize, budget: usize) -> Self {
        Self {
            nodes: vec![Node::default()],
            node_table: Table::new(),
            leaves: vec![Bits512::default(); leaf_words.div_ceil(LINE_WORDS)],
            leaf_count: 1,
            leaf_table: Table::new(),
            leaf_words,
            budget,
        }
    }

    /// Returns a node's quarters.
    #[inline(always)]
    pub(super) fn quarters(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize].quarters
    }

    /// Returns a leaf's cells.
    #[inline(always)]
    pub(super) fn leaf(&self, id: Id) -> &[u64] {
        &bytemuck::must_cast_slice(&self.leaves)[(id & !LEAF) as usize * self.leaf_words..]
            [..self.leaf_words]
    }

    /// Returns four leaves' cells.
    #[inline(always)]
    pub(super) fn four_leaves(&self, [a, b, c, d]: [Id; 4]) -> [&[u64]; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    /// Returns the number of leaves.
    #[inline(always)]
    pub(super) fn leaf_count(&self) -> usize {
        self.leaf_count
    }

    /// Returns the node with these quarters.
    #[inline(always)]
    pub(super) fn join(&mut self, quarters: [Id; 4]) -> Id {
        self.join_hashed(quarters, hash_node(quarters))
    }

    /// Returns several nodes, with their cache misses overlapped.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(&mut self, squares: [[Id; 4]; N]) -> [Id; N] {
        let (mut hashes, mut ids) = ([0; N], [0; N]);
        for index in 0..N {
            hashes[index] = self.hash_and_prefetch(squares[index]);
        }
        for hash in hashes {
            self.prefetch_likely_node(hash);
        }
        for index in 0..N {
            ids[index] = self.join_hashed(squares[index], hashes[index]);
        }
        ids
    }

    /// Returns the hash of some quarters, and starts fetching its slot.
    #[inline(always)]
    pub(super) fn hash_and_prefetch(&self, quarters: [Id; 4]) -> u32 {
        let hash = hash_node(quarters);
        self.node_table.prefetch(hash);
        hash
    }

    /// Starts fetching the node that most likely has this hash.
    #[inline(always)]
    pub(super) fn prefetch_likely_node(&self, hash: u32) {
        self.prefetch(self.node_table.guess(hash));
    }

    /// Starts fetching a node.
    #[inline(always)]
    pub(super) fn prefetch(&self, id: Id) {
        allocation::prefetch(&self.nodes[id as usize]);
    }

    /// Returns the node with these quarters, whose hash is known.
    #[inline(always)]
    pub(super) fn join_hashed(&mut self, quarters: [Id; 4], hash: u32) -> Id {
        if quarters == [0; 4] {
            return 0;
        }
        self.node_table.find(hash, |id| self.quarters(id) == quarters).unwrap_or_else(|place| {
            let id = self.nodes.len() as Id;
            self.nodes.push(Node { quarters, ..Node::default() });
            self.node_table.fill(place, hash, id);
            id
        })
    }

    /// Returns the leaf with these cells, whose hash is known.
    #[inline(always)]
    pub(super) fn intern(&mut self, cells: &[u64], hash: u32) -> Id {
        let found = self.leaf_table.find(hash, |id| are_equal(self.leaf(id), cells));
        found.unwrap_or_else(|place| {
            if are_equal(self.leaf(0), cells) {
                return 0;
            }
            let id = self.leaf_count() as Id | LEAF;
            self.push_leaf(cells);
            self.leaf_table.fill(place, hash, id);
            id
        })
    }

    /// Appends a leaf's cells. A small leaf shares its line with others.
    #[inline(always)]
    fn push_leaf(&mut self, cells: &[u64]) {
        let start = self.leaf_count * self.leaf_words;
        self.leaf_count += 1;
        if let (lines @ [_, ..], _) = cells.as_chunks() {
            return lines.iter().for_each(|&line| self.leaves.push(Bits512(line)));
        }
        if start.is_multiple_of(LINE_WORDS) {
            self.leaves.push(Bits512::default());
        }
        let line = &mut self.leaves[start / LINE_WORDS].0[start % LINE_WORDS..];
        (line[0], line[cells.len() - 1]) = (cells[0], cells[cells.len() - 1]);
    }

    /// Keeps only the leaves with these numbers, which must be in order, and numbers them from 0.
    pub(super) fn keep_leaves(&mut self, numbers: impl Iterator<Item = usize>) {
        let (all, words): (&mut [u64], _) =
            (bytemuck::must_cast_slice_mut(&mut self.leaves), self.leaf_words);
        self.leaf_table.clear();
        self.leaf_count = 1;
        for old in numbers.filter(|&old| old > 0) {
            all.copy_within(old * words..(old + 1) * words, self.leaf_count * words);
            let hash = hash_leaf(&all[self.leaf_count * words..][..words]);
            self.leaf_table.insert(hash, self.leaf_count as Id | LEAF);
            self.leaf_count += 1;
        }
        self.leaves.truncate((self.leaf_count * words).div_ceil(LINE_WORDS));
        allocation::release_spare(&mut self.leaves);
    }

    /// Returns the memory that `nodes` nodes and `leaves` leaves take, without the tables.
    pub(super) fn bytes_of(&self, nodes: usize, leaves: usize) -> usize {
        nodes * size_of::<Node>() + leaves * self.leaf_words * size_of::<u64>()
    }

    /// Returns the memory in use.
    pub(super) fn bytes(&self) -> usize {
        let tables = self.node_table.bytes() + self.leaf_table.bytes();
        tables + self.bytes_of(self.nodes.len(), self.leaf_count())
    }

    /// Makes room for `extra` more nodes and as many leaves, unless the budget forbids it.
    pub(super) fn make_room(&mut self, extra: usize) -> Option<()> {
        let (nodes, leaves) = (self.nodes.len() + extra, self.leaf_count() + extra);
        let mut spare = self.budget.checked_sub(self.bytes() + self.bytes_of(extra, extra))?;
        for (table, count) in [(&mut self.node_table, nodes), (&mut self.leaf_table, leaves)] {
            while count > table.capacity() / 2 {
                // Growing fourfold moves each slot less often, where memory is plentiful.
                let bits = if 32 * table.bytes() < spare { 2 } else { 1 };
                let bytes = table.bytes();
                if bytes << bits > spare || table.grow(bits).is_none() {
                    break;
                }
                spare -= table.bytes() - bytes;
            }
            if count > table.capacity() / 4 * 3 || count >= LEAF as usize {
                return None;
            }
        }
        allocation::make_room(&mut self.nodes, extra, self.budget / size_of::<Node>())?;
        let lines = (extra * self.leaf_words).div_ceil(LINE_WORDS);
        allocation::make_room(&mut self.leaves, lines, self.budget / size_of::<Bits512>())
    }
}

/// Compares two leaves' cells without branching on each word.
#[inline(always)]
fn are_equal(a: &[u64], b: &[u64]) -> bool {
    let differences = |(a, b): (&[u64; LINE_WORDS], &[u64; LINE_WORDS])| {
        (0..LINE_WORDS).fold(0, |any, n| any | a[n] ^ b[n])
    };
    match (a, b) {
        ([a], [b]) => a == b,
        ([a, c], [b, d]) => (a == b) & (c == d),
        _ => {
            a.as_chunks()
                .0
                .iter()
                .zip(b.as_chunks().0)
                .map(differences)
                .fold(0, |any, word| any | word)
                == 0
        }
    }
}
