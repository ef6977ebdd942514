//! Steps rows of bytes under any rule of nearest neighbours, one cell at a time.

use super::cache::RuleCache;
use crate::model::rule::families::Family;
use crate::model::rule::families::margolus::{MargolusTable, place_in_block};
use crate::model::rule::families::tree::DecisionTree;
use crate::model::rule::{Parity, Rule};

/// A rule, and what one thread has learnt of it.
pub(crate) struct Lookup {
    rule: Rule,
    /// For a rule with no tree, the caches for even and odd generations, made when first needed.
    caches: [Option<RuleCache>; 2],
}

/// A row of cells, and those above and below it. Each starts one cell to the left of the first that
/// is stepped, and goes on past the last.
type Rows<'a> = [&'a [u8]; 3];

impl Lookup {
    /// Takes a rule.
    pub(crate) fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), caches: [None, None] }
    }

    /// Fills in a row, whose first cell has some parity.
    pub(crate) fn step_row(&mut self, rows: Rows, parity: Parity, next: &mut [u8]) {
        let Self { rule, caches } = self;
        let odd = parity.generation && rule.alternates();
        if let Family::Margolus(tables) = rule.family() {
            let [x, y] = rule.tiling().origin;
            return by_blocks(&tables[usize::from(odd)], rows, parity.moved(x, y), next);
        }
        if let Some(tree) = rule.decision_tree(odd) {
            return by_tree(tree, rows, next);
        }
        let cache = caches[usize::from(odd)].get_or_insert_with(|| RuleCache::new(rule, odd));
        let mut block = rows.map(|row| u32::from_le_bytes([0, row[0], row[1], 0]));
        for (x, next) in next.iter_mut().enumerate() {
            block = [0, 1, 2].map(|y| block[y] >> 8 | u32::from(rows[y][x + 2]) << 16);
            *next = cache.next_state(block);
        }
    }
}

/// Fills in a row from a decision tree. A few cells descend it together, so that their look-ups
/// overlap.
fn by_tree(tree: &DecisionTree, rows: Rows, next: &mut [u8]) {
    for (first, next) in (0..).step_by(32).zip(next.chunks_mut(32)) {
        let nodes = &mut [tree.root; 32][..next.len()];
        for &(dx, dy) in &tree.inputs {
            for (node, &state) in
                nodes.iter_mut().zip(&rows[(dy + 1) as usize][first + (dx + 1) as usize..])
            {
                *node = tree.child(*node, state);
            }
        }
        next.iter_mut().zip(nodes).for_each(|(next, node)| *next = *node as u8);
    }
}

/// Fills in a row under a Margolus rule, a block at a time.
fn by_blocks(table: &MargolusTable, rows: Rows, parity: Parity, next: &mut [u8]) {
    let (x, y) = place_in_block(parity);
    let [top, bottom] =
        [1 - y, 2 - y].map(|row| rows[row as usize][1 - x as usize..].as_chunks::<2>().0);
    let mut halves = top.iter().zip(bottom).map(|([a, b], [c, d])| {
        let half = table.0[usize::from(a | b << 1 | c << 2 | d << 3) % 16] >> (2 * y);
        [half & 1, half >> 1 & 1]
    });
    // The row may start and end in the middle of a block.
    let (first, rest) = next.split_at_mut(x as usize);
    let (pairs, last) = rest.as_chunks_mut::<2>();
    first.iter_mut().zip(&mut halves).for_each(|(cell, half)| *cell = half[1]);
    pairs.iter_mut().zip(&mut halves).for_each(|(pair, half)| *pair = half);
    last.iter_mut().zip(&mut halves).for_each(|(cell, half)| *cell = half[0]);
}
