//! Steps a sheet: one pass over its columns for each generation.

use super::halo::Halo;
use super::sheet::{Shape, Sheet};
use crate::engine::kernel::{Job, Line, Vector};
use crate::engine::logic::circuit::{BATCH, COLUMN, Circuit, Source};
use crate::engine::logic::counting::{CountRule, Life, Sum};
use crate::engine::logic::{Logic, Phases};

/// Returns what a sheet's rows must be a multiple of.
pub(super) fn batch(phases: &Phases) -> usize {
    if let Logic::Circuit(_) = phases.at(false) { BATCH } else { 2 }
}

/// The job of stepping a sheet.
pub(super) struct Sweep<'a> {
    pub(super) sheet: &'a mut Sheet,
    pub(super) halo: &'a Halo,
    pub(super) phases: &'a Phases,
    pub(super) generations: u64,
    /// Whether the present generation is odd.
    pub(super) odd: bool,
}

impl Job for Sweep<'_> {
    type Output = ();

    /// Runs the generations.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { sheet, halo, phases, generations, odd } = self;
        let shape = sheet.shape;
        let (mut scratch, mut results) = (Vec::new(), Vec::new());
        for done in 0..generations {
            halo.refresh::<V>(sheet);
            let logic = phases.at(odd ^ (done % 2 == 1));
            let eastward = sheet.is_spare_first;
            for index in 0..shape.columns {
                let first = if eastward { index + 1 } else { shape.columns - 1 - index };
                let length = shape.start(1, 0);
                let (west, rest) = sheet.lines[first * length..][..3 * length].split_at_mut(length);
                let (own, east) = rest.split_at_mut(length);
                match logic {
                    Logic::Life if eastward => count::<V>(Life, west, own, east),
                    Logic::Life => count::<V>(Life, east, own, west),
                    Logic::Counts(rule) => {
                        let (spent, ahead) = if eastward { (west, east) } else { (east, west) };
                        count::<V>(*rule, spent, own, ahead);
                    }
                    Logic::Circuit(circuit) => {
                        results.resize(length, Line::default());
                        select::<V>(circuit, &shape, [west, own, east], &mut scratch, &mut results);
                        if eastward { west } else { east }.copy_from_slice(&results);
                    }
                }
            }
            sheet.is_spare_first = !eastward;
        }
    }
}

/// Steps the column `own` by counting, and writes the result over the neighbour that is `spent`.
#[inline(always)]
fn count<V: Vector>(rule: impl CountRule, spent: &mut [Line], own: &[Line], ahead: &[Line]) {
    let pairs = spent.len() / 2;
    let spent = &mut spent.as_chunks_mut::<2>().0[..pairs];
    let (own, ahead) = (&own.as_chunks::<2>().0[..pairs], &ahead.as_chunks::<2>().0[..pairs]);
    for part in 0..V::PARTS {
        let mut above = sum::<V>([&spent[0][0], &own[0][0], &ahead[0][0]], part);
        let mut upper = sum::<V>([&spent[0][1], &own[0][1], &ahead[0][1]], part);
        for pair in 1..pairs {
            let lower = sum::<V>([&spent[pair][0], &own[pair][0], &ahead[pair][0]], part);
            let below = sum::<V>([&spent[pair][1], &own[pair][1], &ahead[pair][1]], part);
            let first = rule.next(V::load(&own[pair - 1][1], part), [upper, lower, above]);
            first.store(&mut spent[pair - 1][1], part);
            let second = rule.next(V::load(&own[pair][0], part), [upper, lower, below]);
            second.store(&mut spent[pair][0], part);
            (above, upper) = (lower, below);
        }
    }
}

/// Adds one part of three lines.
#[inline(always)]
fn sum<V: Vector>([a, b, c]: [&Line; 3], part: usize) -> Sum<V> {
    Sum::of(V::load(a, part), V::load(b, part), V::load(c, part))
}

/// Steps the middle one of three columns by a circuit, into `results`.
#[inline(always)]
fn select<V: Vector>(
    circuit: &Circuit,
    shape: &Shape,
    columns: [&[Line]; 3],
    scratch: &mut Vec<Line>,
    results: &mut [Line],
) {
    for row in (0..shape.rows).step_by(BATCH) {
        circuit.evaluate::<V>(&Batch { columns, depth: shape.depth(), row }, scratch);
        for plane in 0..shape.planes {
            let lines = &mut results[shape.start(0, plane) + row + 1..][..BATCH];
            copy::<V>(circuit.output(scratch, plane), lines);
        }
    }
}

/// Three columns, from the line before a batch.
struct Batch<'a> {
    columns: [&'a [Line]; 3],
    /// The lines in one plane of a column.
    depth: usize,
    row: usize,
}

impl Source for Batch<'_> {
    /// Reads a line.
    #[inline(always)]
    fn load<V: Vector>(&self, plane: usize, side: usize, row: usize, part: usize) -> V {
        V::load(&self.columns[side][plane * self.depth + self.row..][..COLUMN][row], part)
    }
}

/// Copies a few lines, without the call that a longer copy would make.
#[inline(always)]
fn copy<V: Vector>(from: &[Line], to: &mut [Line]) {
    for (from, to) in from.iter().zip(to) {
        for part in 0..V::PARTS {
            V::load(from, part).store(to, part);
        }
    }
}
