//! Steps a `BitGrid`, with one pass over its columns for each generation.

use super::bit_grid::{BitGrid, Shape};
use super::halo::Halo;
use crate::engine::logic::circuit::Circuit;
use crate::engine::logic::counting::{CountRule, Life, Sum};
use crate::engine::logic::{BATCH, COLUMN, CompiledRule, Logic, Source};
use crate::engine::simd::{Bits512, Kernel, Vector};

/// Returns what a grid's rows must be a multiple of.
pub(super) fn batch(compiled: &CompiledRule) -> usize {
    if let Logic::Circuit(_) = compiled.at(false) { BATCH } else { 2 }
}

/// A kernel that steps a grid.
pub(super) struct Sweep<'a> {
    pub(super) grid: &'a mut BitGrid,
    pub(super) halo: &'a Halo,
    pub(super) compiled: &'a CompiledRule,
    pub(super) generations: u64,
    /// Whether the present generation is odd.
    pub(super) odd: bool,
}

impl Kernel for Sweep<'_> {
    type Output = ();

    /// Runs the generations.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { grid, halo, compiled, generations, odd } = self;
        let shape = grid.shape;
        let mut scratch = Vec::new();
        let mut results = Vec::new();
        for done in 0..generations {
            halo.refresh::<V>(grid);
            let logic = compiled.at(odd ^ (done % 2 == 1));
            let eastward = grid.is_spare_first;
            for index in 0..shape.columns {
                let first = if eastward { index + 1 } else { shape.columns - 1 - index };
                let length = shape.start(1, 0);
                let (west, rest) = grid.lines[first * length..][..3 * length].split_at_mut(length);
                let (own, east) = rest.split_at_mut(length);
                match logic {
                    Logic::Life if eastward => step_by_counting::<V>(Life, west, own, east),
                    Logic::Life => step_by_counting::<V>(Life, east, own, west),
                    Logic::Counts(rule) => {
                        let (behind, ahead) = if eastward { (west, east) } else { (east, west) };
                        step_by_counting::<V>(*rule, behind, own, ahead);
                    }
                    Logic::Circuit(circuit) => {
                        results.resize(length, Bits512::default());
                        step_by_circuit::<V>(
                            circuit,
                            &shape,
                            [west, own, east],
                            &mut scratch,
                            &mut results,
                        );
                        if eastward { west } else { east }.copy_from_slice(&results);
                    }
                }
            }
            grid.is_spare_first = !eastward;
        }
    }
}

/// Steps the column `own` under a totalistic rule. The result overwrites the column `behind`, which
/// is not needed again.
#[inline(always)]
fn step_by_counting<V: Vector>(
    rule: impl CountRule,
    behind: &mut [Bits512],
    own: &[Bits512],
    ahead: &[Bits512],
) {
    let pairs = behind.len() / 2;
    let behind = &mut behind.as_chunks_mut::<2>().0[..pairs];
    let own = &own.as_chunks::<2>().0[..pairs];
    let ahead = &ahead.as_chunks::<2>().0[..pairs];
    for part in 0..V::PARTS {
        let mut above = sum::<V>([&behind[0][0], &own[0][0], &ahead[0][0]], part);
        let mut upper = sum::<V>([&behind[0][1], &own[0][1], &ahead[0][1]], part);
        for pair in 1..pairs {
            let lower = sum::<V>([&behind[pair][0], &own[pair][0], &ahead[pair][0]], part);
            let below = sum::<V>([&behind[pair][1], &own[pair][1], &ahead[pair][1]], part);
            let first = rule.next(V::load(&own[pair - 1][1], part), [upper, lower, above]);
            first.store(&mut behind[pair - 1][1], part);
            let second = rule.next(V::load(&own[pair][0], part), [upper, lower, below]);
            second.store(&mut behind[pair][0], part);
            (above, upper) = (lower, below);
        }
    }
}

/// Adds one part of three lines.
#[inline(always)]
fn sum<V: Vector>([a, b, c]: [&Bits512; 3], part: usize) -> Sum<V> {
    Sum::of(V::load(a, part), V::load(b, part), V::load(c, part))
}

/// Steps the middle one of three columns by a circuit, into `results`.
#[inline(always)]
fn step_by_circuit<V: Vector>(
    circuit: &Circuit,
    shape: &Shape,
    columns: [&[Bits512]; 3],
    scratch: &mut Vec<Bits512>,
    results: &mut [Bits512],
) {
    for row in (0..shape.rows).step_by(BATCH) {
        for part in 0..V::PARTS {
            circuit.evaluate::<V>(&Batch { columns, depth: shape.depth(), row, part }, scratch);
            for plane in 0..shape.planes {
                let lines = &mut results[shape.start(0, plane) + row + 1..][..BATCH];
                for (line, next) in lines.iter_mut().zip(circuit.output::<V>(scratch, plane)) {
                    next.store(line, part);
                }
            }
        }
    }
}

/// One part of three columns, from the line before a batch.
struct Batch<'a> {
    columns: [&'a [Bits512]; 3],
    /// The lines in one plane of a column.
    depth: usize,
    row: usize,
    part: usize,
}

impl<V: Vector> Source<V> for Batch<'_> {
    /// Reads one part of a line.
    #[inline(always)]
    fn load(&self, plane: usize, side: usize, row: usize) -> V {
        V::load(&self.columns[side][plane * self.depth + self.row..][..COLUMN][row], self.part)
    }
}
