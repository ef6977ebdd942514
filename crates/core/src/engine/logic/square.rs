//! Runs a square of 64×64 cells for a few generations.
//!
//! Each of its rows is one word, so the neighbours to either side are a shift away. The cells
//! outside are unknown, so each generation makes one more outer ring wrong. The wrong rows at the
//! top are dropped, and the others move up.

use super::compiled::{CompiledRule, Logic};
use super::counting::{CountRule, Life};
use super::source::{BATCH, COLUMN, Source, shifted};
use crate::engine::simd::{Bits512, Kernel, LINE_WORDS, Vector};

/// One plane of a square.
pub(crate) type Rows = [Bits512; 64 / LINE_WORDS];

/// The arrays that a circuit works in, which can be used again.
#[derive(Default)]
pub(crate) struct Scratch {
    lines: Vec<Bits512>,
    columns: Columns,
}

/// A kernel that steps one square under any compiled rule.
pub(crate) struct StepSquare<'a> {
    pub(crate) compiled: &'a CompiledRule,
    pub(crate) planes: &'a mut [Rows],
    pub(crate) generations: u32,
    /// Whether the present generation is odd.
    pub(crate) odd: bool,
    pub(crate) scratch: &'a mut Scratch,
}

impl Kernel for StepSquare<'_> {
    type Output = ();

    /// Steps the square.
    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.compiled.at(false) {
            Logic::Circuit(_) => self.by_circuit::<V>(),
            _ => self.by_counting::<V>(),
        }
    }
}

impl StepSquare<'_> {
    /// Steps a two-state square under a totalistic rule.
    #[inline(always)]
    fn by_counting<V: Vector>(self) {
        let rows = &mut self.planes[0];
        for done in 0..self.generations {
            let height = 64 - 2 * done as usize;
            match self.compiled.at(self.odd ^ (done % 2 == 1)) {
                Logic::Counts(counts) => one_generation::<V>(*counts, rows, height),
                _ => one_generation::<V>(Life, rows, height),
            }
        }
    }

    /// Steps the square with row `y` in line `y % 8`, so that a row's neighbours share its lane.
    #[inline(always)]
    fn by_circuit<V: Vector>(self) {
        let Self { compiled, planes, generations, odd, scratch: Scratch { lines, columns } } = self;
        columns.0.resize(planes.len(), [Bits512::default(); COLUMN]);
        for (column, rows) in columns.0.iter_mut().zip(&*planes) {
            column[1..=BATCH].copy_from_slice(&transposed(rows));
        }
        columns.copy_ends();
        for done in 0..generations {
            let Logic::Circuit(circuit) = compiled.at(odd ^ (done % 2 == 1)) else {
                unreachable!("a rule's two kinds of logic are both totalistic, or neither is")
            };
            for part in 0..V::PARTS {
                circuit.evaluate::<V>(&Part { columns, part }, lines);
                for (plane, column) in columns.0.iter_mut().enumerate() {
                    for (line, next) in
                        column[1..].iter_mut().zip(circuit.output::<V>(lines, plane))
                    {
                        next.store(line, part);
                    }
                }
            }
            columns.copy_ends();
        }
        for (rows, column) in planes.iter_mut().zip(&columns.0) {
            *rows = transposed(&column[1..]);
            bytemuck::must_cast_slice_mut::<_, u64>(rows).copy_within(generations as usize.., 0);
        }
    }
}

/// Each plane of a square as a circuit reads it: eight lines, and the rows beyond them.
#[derive(Default)]
struct Columns(Vec<[Bits512; COLUMN]>);

impl Columns {
    /// Fills in the rows beyond the eight lines.
    #[inline(always)]
    fn copy_ends(&mut self) {
        for column in &mut self.0 {
            column[0] = column[BATCH].shifted_to_next_lane(0);
            column[BATCH + 1] = column[1].shifted_to_previous_lane(0);
        }
    }
}

/// One part of each line of a square.
struct Part<'a> {
    columns: &'a Columns,
    part: usize,
}

impl<V: Vector> Source<V> for Part<'_> {
    /// Reads a row, shifted for the columns to either side.
    #[inline(always)]
    fn load(&self, plane: usize, side: usize, row: usize) -> V {
        shifted(V::load(&self.columns.0[plane][row], self.part), side)
    }
}

/// Swaps lines with lanes.
#[inline(always)]
fn transposed(rows: &[Bits512]) -> Rows {
    std::array::from_fn(|line| Bits512(std::array::from_fn(|lane| rows[lane].0[line])))
}

/// Steps the first `height` rows eight times, under Conway's rule.
#[inline(always)]
pub(crate) fn eight_generations_of_life<V: Vector>(rows: &mut Rows, height: usize) {
    four_generations::<V>(Life, rows, height);
    four_generations::<V>(Life, rows, height - 8);
}

/// Steps the first `height` rows four times.
#[inline(always)]
fn four_generations<V: Vector>(rule: impl CountRule, rows: &mut Rows, height: usize) {
    for _ in 0..3 {
        one_generation::<V>(rule, rows, height);
    }
    one_generation::<V>(rule, rows, height - 6);
}

/// Steps the first `height` rows. The first and last are lost, and the rest move up by one.
#[inline(always)]
fn one_generation<V: Vector>(rule: impl CountRule, rows: &mut Rows, height: usize) {
    let rows: &mut [V] = bytemuck::must_cast_slice_mut(rows);
    let last = rows.len() - 1;
    let mut own = rows[0].slide(rows[1]);
    for index in 0..(height - 2).div_ceil(V::LANES) {
        let next_own = rows[last.min(index + 1)].slide(rows[last.min(index + 2)]);
        rows[index] = rule.next_rows(rows[index], own, own.slide(next_own));
        own = next_own;
    }
}
