//! A two-state rule that is totalistic, except for a few arrangements of neighbours.
//!
//! Many isotropic rules are like this. Once the count is known, an arrangement is identified by its
//! live neighbours alone, or by its dead ones, and so by at most four *key cells*. Matching those
//! is cheaper than running gates, which each store their result.

use super::counting::{CountRule, Counts, Life, Sum, low_bits};
use super::source::{BATCH, COLUMN, Source};
use crate::engine::simd::Vector;
use crate::model::rule::families::tree::DecisionTree;

/// The vectors that a batch works in: its next state, its cells, and three bits of each total.
pub(super) const ROOM: usize = BATCH + 3 * COLUMN + 3 * BATCH;
/// What each count with exceptions costs, besides its arrangements. Estimated: five instructions.
const COUNT_COST: f64 = 2.0;

/// The columns to the west, in the middle and to the east of a batch, one after another.
type Cells<V> = [V; 3 * COLUMN];

/// A totalistic rule, and the arrangements for which the real rule gives the opposite state.
pub(super) struct TotalisticWithExceptions {
    counts: Counts,
    exceptions: Vec<Exceptions>,
}

/// The exceptions that have one count of neighbours around one state.
struct Exceptions {
    /// The live neighbours.
    count: u32,
    /// The cell's state, and the low three bits of its block's total.
    bits: [bool; 4],
    /// For each arrangement, where its key cells start in `Cells`, repeated to make four. If
    /// there are none, every arrangement is an exception.
    arrangements: Vec<[u8; 4]>,
}

impl TotalisticWithExceptions {
    /// Takes whichever totalistic rule makes it cheaper: Conway's, which has the smallest circuit, or
    /// the one that gives each count the answer that most of its blocks have.
    pub(super) fn new(tree: &DecisionTree) -> Self {
        let conway = |own, count, _| count == 3 || count + own == 3;
        let [near_life, nearest] =
            [Self::based_on(tree, conway), Self::based_on(tree, |_, _, most_live| most_live)];
        if near_life.cost() < nearest.cost() { near_life } else { nearest }
    }

    /// Lists the blocks that differ from a totalistic rule. `base` says whether a cell lives under
    /// that, from its state, its count of neighbours, and whether most such cells really do.
    fn based_on(tree: &DecisionTree, base: fn(u32, u32, bool) -> bool) -> Self {
        let lives =
            |block: &u32| tree.next_state(|dx, dy| (block >> (4 + dx + 3 * dy) & 1) as u8) == 1;
        let mut sets = [0; 2];
        let mut exceptions = Vec::new();
        for (own, count) in (0..2).flat_map(|own| (0..9).map(move |count| (own, count))) {
            let blocks = (0..512_u32)
                .filter(|block| block >> 4 & 1 == own && block.count_ones() == count + own);
            let (yes, no): (Vec<u32>, Vec<u32>) = blocks.partition(lives);
            let most_live = yes.len() > no.len();
            // Three bits of the total cannot tell a count of 0 from one of 8.
            let base_lives = if count % 8 == 0 { most_live } else { base(own, count, most_live) };
            sets[own as usize] |= u16::from(base_lives) << count;
            let minority = if most_live { no } else { yes };
            if base_lives != most_live {
                exceptions.push(Exceptions::new(own, count, &[]));
            }
            if !minority.is_empty() {
                exceptions.push(Exceptions::new(own, count, &minority));
            }
        }
        Self { counts: Counts::new(sets[0], sets[1]), exceptions }
    }

    /// Estimates the CPU cycles for one line, with AVX-512.
    pub(super) fn cost(&self) -> f64 {
        let each = |group: &Exceptions| if group.is_pair() { 0.8 } else { 1.4 };
        let cost = |group: &Exceptions| COUNT_COST + each(group) * group.arrangements.len() as f64;
        let counting = if self.counts.is_life() { 2.0 } else { 9.0 };
        counting + self.exceptions.iter().map(cost).sum::<f64>()
    }

    /// Works out the next state of a batch, at the start of its `ROOM`.
    #[inline(always)]
    pub(super) fn evaluate<V: Vector>(&self, source: &impl Source<V>, room: &mut [V]) {
        let (next, rest) = room[..ROOM].split_first_chunk_mut().expect("room for a batch");
        let (cells, bits) = rest.split_first_chunk_mut().expect("room for the cells");
        let bits = bits.as_chunks_mut().0;
        match self.counts.is_life() {
            true => count(Life, source, cells, bits, next),
            false => count(self.counts, source, cells, bits, next),
        }
        for group in &self.exceptions {
            let mut found = group.find(cells);
            let [own, one, two, four] = group.bits;
            keep_where(&mut found, &cells[COLUMN + 1..], own);
            keep_where(&mut found, &bits[0], one);
            keep_where(&mut found, &bits[1], two);
            keep_where(&mut found, &bits[2], four);
            for (next, found) in next.iter_mut().zip(found) {
                *next = next.xor(found);
            }
        }
    }
}

/// Keeps those of some cells for which a bit has some value.
#[inline(always)]
fn keep_where<V: Vector>(cells: &mut [V; BATCH], bits: &[V], value: bool) {
    let rows = cells.iter_mut().zip(&bits[..BATCH]);
    if value {
        for (cells, &bits) in rows {
            *cells = cells.and(bits);
        }
    } else {
        for (cells, &bits) in rows {
            *cells = cells.and_not(bits);
        }
    }
}

impl Exceptions {
    /// Lists the key cells of some blocks, which have a bit for each cell, row by row.
    fn new(own: u32, count: u32, blocks: &[u32]) -> Self {
        let key_cells = |block: &u32| {
            let cells = (0..9).filter(|&bit| bit != 4 && (block >> bit & 1 == 1) == (count <= 4));
            let starts: Vec<u8> = cells.map(|bit| bit % 3 * COLUMN as u8 + bit / 3).collect();
            std::array::from_fn(|index| starts[index % starts.len()])
        };
        let total = count + own;
        Self {
            count,
            bits: [own, total, total >> 1, total >> 2].map(|it| it & 1 == 1),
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
        if self.arrangements.is_empty() {
            return [V::splat(u64::MAX); BATCH];
        }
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
                // The limit changes no start, and saves a check of the bounds.
                let start = usize::from(start).min(cells.len() - BATCH);
                keep_where(&mut all, &cells[start..], ALIVE);
            }
            for (found, all) in found.iter_mut().zip(all) {
                *found = found.or(all);
            }
        }
        found
    }
}

/// Applies a totalistic rule to a batch. It also fills in the cells, and the low three bits of each
/// block's total.
#[inline(always)]
fn count<V: Vector>(
    rule: impl CountRule,
    source: &impl Source<V>,
    cells: &mut Cells<V>,
    bits: &mut [[V; BATCH]],
    next: &mut [V; BATCH],
) {
    let mut above = copy_and_add(source, 0, cells);
    let mut level = copy_and_add(source, 1, cells);
    for row in 0..BATCH {
        let below = copy_and_add(source, row + 2, cells);
        let ones = Sum::of(above.low, level.low, below.low);
        let twos = Sum::of(above.high, level.high, below.high);
        next[row] = rule.decide(cells[COLUMN + 1 + row], ones, twos);
        [bits[0][row], bits[1][row], bits[2][row]] = low_bits(ones, twos);
        (above, level) = (level, below);
    }
}

/// Copies a row of three cells, and returns their sum.
#[inline(always)]
fn copy_and_add<V: Vector>(source: &impl Source<V>, row: usize, cells: &mut Cells<V>) -> Sum<V> {
    let west = source.load(0, 0, row);
    let own = source.load(0, 1, row);
    let east = source.load(0, 2, row);
    (cells[row], cells[COLUMN + row], cells[2 * COLUMN + row]) = (west, own, east);
    Sum::of(west, own, east)
}
