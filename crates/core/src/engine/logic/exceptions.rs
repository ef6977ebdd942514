//! A two-state rule that is totalistic, except for a few arrangements of neighbours.
//!
//! Many isotropic rules are like this. Once the count is known, an arrangement is identified by its
//! live neighbours alone, or by its dead ones, and so by at most four *key cells*. Matching those
//! is cheaper than running gates, which each store their result.

use super::counting::{CountRule, Counts, Life, Sum, low_bits};
use super::source::{BATCH, COLUMN, Source};
use crate::engine::simd::Vector;
use crate::model::rule::families::tree::DecisionTree;

/// The columns to the west, in the middle and to the east of a batch, one after another.
type Cells<V> = [V];

/// A totalistic rule, and the arrangements for which the real rule gives the opposite state.
pub(super) struct TotalisticWithExceptions {
    counts: Counts,
    exceptions: Vec<Exceptions>,
}

/// The exceptions that have one count of neighbours around one state.
struct Exceptions {
    /// The live neighbours.
    count: u32,
    /// All ones for each clear bit of the cell's state, and of the low three of its block's total.
    clear: [u64; 4],
    /// For each arrangement, where its key cells start in `Cells`, repeated to make four.
    arrangements: Vec<[usize; 4]>,
}

impl TotalisticWithExceptions {
    /// Gives each count the answer that most of its blocks have, and lists the other blocks.
    pub(super) fn new(tree: &DecisionTree) -> Self {
        let lives =
            |block: &u32| tree.next_state(|dx, dy| (block >> (4 + dx + 3 * dy) & 1) as u8) == 1;
        let mut sets = [0; 2];
        let mut exceptions = Vec::new();
        for (own, count) in (0..2).flat_map(|own| (0..9).map(move |count| (own, count))) {
            let blocks = (0..512_u32)
                .filter(|block| block >> 4 & 1 == own && block.count_ones() == count + own);
            let (yes, no): (Vec<u32>, Vec<u32>) = blocks.partition(lives);
            sets[own as usize] |= u16::from(yes.len() > no.len()) << count;
            let minority = if yes.len() > no.len() { no } else { yes };
            exceptions
                .extend((!minority.is_empty()).then(|| Exceptions::new(own, count, &minority)));
        }
        Self { counts: Counts::new(sets[0], sets[1]), exceptions }
    }

    /// Estimates the CPU cycles for one line, with AVX-512.
    pub(super) fn cost(&self) -> f64 {
        let each = |group: &Exceptions| if group.is_pair() { 0.8 } else { 1.4 };
        let cost = |group: &Exceptions| 2.5 + each(group) * group.arrangements.len() as f64;
        let counting = if self.counts.is_life() { 5.0 } else { 12.0 };
        counting + self.exceptions.iter().map(cost).sum::<f64>()
    }

    /// Works out the next state of a batch.
    #[inline(always)]
    pub(super) fn evaluate<V: Vector>(&self, source: &impl Source<V>, next: &mut [V]) {
        let columns = [source.column(0, 0), source.column(0, 1), source.column(0, 2)];
        let cells: &Cells<V> = columns.as_flattened();
        let mut bits = [[V::zeroed(); 3]; BATCH];
        let mut results = match self.counts.is_life() {
            true => count(Life, cells, &mut bits),
            false => count(self.counts, cells, &mut bits),
        };
        for group in &self.exceptions {
            let found = group.find(cells);
            for (row, result) in results.iter_mut().enumerate() {
                let mut found = found[row];
                let [one, two, four] = bits[row];
                for (bit, clear) in
                    [cells[COLUMN + 1 + row], one, two, four].iter().zip(group.clear)
                {
                    found = found.and(bit.xor(V::splat(clear)));
                }
                *result = result.xor(found);
            }
        }
        next[..BATCH].copy_from_slice(&results);
    }
}

impl Exceptions {
    /// Lists the key cells of some blocks, which have a bit for each cell, row by row.
    fn new(own: u32, count: u32, blocks: &[u32]) -> Self {
        let key_cells = |block: &u32| {
            let cells = (0..9).filter(|&bit| bit != 4 && (block >> bit & 1 == 1) == (count <= 4));
            let starts: Vec<usize> = cells.map(|bit| bit % 3 * COLUMN + bit / 3).collect();
            std::array::from_fn(|index| starts[index % starts.len()])
        };
        let total = count + own;
        Self {
            count,
            clear: [own, total, total >> 1, total >> 2].map(|it| u64::from(it & 1).wrapping_sub(1)),
            arrangements: blocks.iter().map(key_cells).collect(),
        }
    }

    /// Says whether an arrangement has at most two key cells.
    #[inline(always)]
    fn is_pair(&self) -> bool {
        !(3..=5).contains(&self.count)
    }

    /// Finds the cells that have one of the arrangements, if they have the count.
    #[inline(always)]
    fn find<V: Vector>(&self, cells: &Cells<V>) -> [V; BATCH] {
        match (self.count <= 4, self.is_pair()) {
            (true, true) => self.find_by::<V, true, 2>(cells),
            (true, false) => self.find_by::<V, true, 4>(cells),
            (false, true) => self.find_by::<V, false, 2>(cells),
            (false, false) => self.find_by::<V, false, 4>(cells),
        }
    }

    /// Finds where the first `N` key cells of some arrangement are all alive, or all dead.
    #[inline(always)]
    fn find_by<V: Vector, const ALIVE: bool, const N: usize>(
        &self,
        cells: &Cells<V>,
    ) -> [V; BATCH] {
        let mut found = [V::zeroed(); BATCH];
        for starts in &self.arrangements {
            let mut all = [V::splat(u64::MAX); BATCH];
            for &start in &starts[..N] {
                for (all, &cell) in all.iter_mut().zip(&cells[start..][..BATCH]) {
                    *all = if ALIVE { all.and(cell) } else { all.and_not(cell) };
                }
            }
            for (found, all) in found.iter_mut().zip(all) {
                *found = found.or(all);
            }
        }
        found
    }
}

/// Applies a totalistic rule to a batch, and fills in the low three bits of each block's total.
#[inline(always)]
fn count<V: Vector>(
    rule: impl CountRule,
    cells: &Cells<V>,
    bits: &mut [[V; 3]; BATCH],
) -> [V; BATCH] {
    let mut results = [V::zeroed(); BATCH];
    let mut above = sum(cells, 0);
    let mut level = sum(cells, 1);
    for (row, (result, bits)) in results.iter_mut().zip(bits).enumerate() {
        let below = sum(cells, row + 2);
        let ones = Sum::of(above.low, level.low, below.low);
        let twos = Sum::of(above.high, level.high, below.high);
        *result = rule.decide(cells[COLUMN + 1 + row], ones, twos);
        *bits = low_bits(ones, twos);
        (above, level) = (level, below);
    }
    results
}

/// Adds a row of three cells.
#[inline(always)]
fn sum<V: Vector>(cells: &Cells<V>, row: usize) -> Sum<V> {
    Sum::of(cells[row], cells[COLUMN + row], cells[2 * COLUMN + row])
}
