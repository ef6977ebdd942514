//! A two-state rule that is a rule of counts, but for a few arrangements.
//!
//! Many isotropic rules are so. Once the count is known, an arrangement is told by its live
//! neighbours alone, or else by its dead ones, and so by at most four cells. Matching those is
//! cheaper than a diagram's gates, which each store their result.

use super::circuit::{BATCH, COLUMN, Source};
use super::counting::{CountRule, Counts, Life, Sum, low_bits};
use crate::engine::kernel::{Line, Vector};
use crate::model::rule::families::tree::DecisionTree;

/// The columns to the west, in the middle and to the east of a batch, one after another.
type Cells<V> = [V];

/// The rule.
pub(super) struct Patched {
    counts: Counts,
    patches: Vec<Patch>,
}

/// The arrangements, of one count around one state, whose next state is the other one.
struct Patch {
    /// The live neighbours.
    count: u32,
    /// All ones for each clear bit of the cell's state, and of the low three of its block's total.
    clear: [u64; 4],
    /// For each arrangement, where its telling cells start in `Cells`, repeated to make four.
    arrangements: Vec<[usize; 4]>,
}

impl Patched {
    /// Gives each count the answer that most of its blocks have, and lists the other blocks.
    pub(super) fn new(tree: &DecisionTree) -> Self {
        let lives =
            |block: &u32| tree.next_state(|dx, dy| (block >> (4 + dx + 3 * dy) & 1) as u8) == 1;
        let (mut sets, mut patches) = ([0; 2], Vec::new());
        for (own, count) in (0..2).flat_map(|own| (0..9).map(move |count| (own, count))) {
            let blocks = (0..512_u32)
                .filter(|block| block >> 4 & 1 == own && block.count_ones() == count + own);
            let (yes, no): (Vec<u32>, Vec<u32>) = blocks.partition(lives);
            sets[own as usize] |= u16::from(yes.len() > no.len()) << count;
            let exceptions = if yes.len() > no.len() { no } else { yes };
            patches.extend((!exceptions.is_empty()).then(|| Patch::new(own, count, &exceptions)));
        }
        Self { counts: Counts { birth: sets[0], survival: sets[1] }, patches }
    }

    /// Estimates the processor cycles for one line, with AVX-512.
    pub(super) fn cost(&self) -> f64 {
        let cost =
            |patch: &Patch| 3 + patch.arrangements.len() * if patch.is_pair() { 1 } else { 3 };
        let counting = if self.counts.is_life() { 10 } else { 20 };
        (counting + self.patches.iter().map(cost).sum::<usize>()) as f64
    }

    /// Works out one part of the next state of a batch.
    #[inline(always)]
    pub(super) fn evaluate<V: Vector>(&self, source: &impl Source, next: &mut [Line], part: usize) {
        let columns =
            [source.column(0, 0, part), source.column(0, 1, part), source.column(0, 2, part)];
        let cells: &Cells<V> = columns.as_flattened();
        let mut bits = [[V::zeroed(); 3]; BATCH];
        let mut results = match self.counts.is_life() {
            true => count(Life, cells, &mut bits),
            false => count(self.counts, cells, &mut bits),
        };
        for patch in &self.patches {
            let found = patch.find(cells);
            for (row, result) in results.iter_mut().enumerate() {
                let (mut found, [one, two, four]) = (found[row], bits[row]);
                for (bit, clear) in
                    [cells[COLUMN + 1 + row], one, two, four].iter().zip(patch.clear)
                {
                    found = found.and(bit.xor(V::splat(clear)));
                }
                *result = result.xor(found);
            }
        }
        for (line, result) in next[..BATCH].iter_mut().zip(results) {
            result.store(line, part);
        }
    }
}

impl Patch {
    /// Lists the telling cells of some blocks, which have a bit for each cell, row by row.
    fn new(own: u32, count: u32, blocks: &[u32]) -> Self {
        let telling = |block: &u32| {
            let cells = (0..9).filter(|&bit| bit != 4 && (block >> bit & 1 == 1) == (count <= 4));
            let starts: Vec<usize> = cells.map(|bit| bit % 3 * COLUMN + bit / 3).collect();
            std::array::from_fn(|index| starts[index % starts.len()])
        };
        let total = count + own;
        Self {
            count,
            clear: [own, total, total >> 1, total >> 2].map(|it| u64::from(it & 1).wrapping_sub(1)),
            arrangements: blocks.iter().map(telling).collect(),
        }
    }

    /// Says whether two cells are enough to tell an arrangement.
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

    /// Finds where the first `N` telling cells of some arrangement are all alive, or all dead.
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

/// Applies a rule of counts to a batch, and fills in the low three bits of each block's total.
#[inline(always)]
fn count<V: Vector>(
    rule: impl CountRule,
    cells: &Cells<V>,
    bits: &mut [[V; 3]; BATCH],
) -> [V; BATCH] {
    let mut results = [V::zeroed(); BATCH];
    let (mut above, mut level) = (sum(cells, 0), sum(cells, 1));
    for (row, (result, bits)) in results.iter_mut().zip(bits).enumerate() {
        let below = sum(cells, row + 2);
        let ones = Sum::of(above.low, level.low, below.low);
        let twos = Sum::of(above.high, level.high, below.high);
        (*result, *bits) = (rule.decide(cells[COLUMN + 1 + row], ones, twos), low_bits(ones, twos));
        (above, level) = (level, below);
    }
    results
}

/// Adds a row of three cells.
#[inline(always)]
fn sum<V: Vector>(cells: &Cells<V>, row: usize) -> Sum<V> {
    Sum::of(cells[row], cells[COLUMN + row], cells[2 * COLUMN + row])
}
