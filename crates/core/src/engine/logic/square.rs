//! Runs a square of 64×64 cells for up to 16 generations, to find its middle 32×32.
//!
//! The square is given as four leaves. Each of its rows is one word, so the neighbours to either
//! side are a shift away. The cells outside are unknown, so each generation makes one more outer
//! ring wrong.

use super::compiled::{CompiledRule, Logic};
use super::counting::{CountRule, Life, Sum};
use super::source::{BATCH, COLUMN, Source};
use crate::engine::simd::{Bits512, Kernel, LINE_WORDS, Vector};

/// One plane of 32×32 cells: bit `x` of item `y` is the cell (x, y).
pub(crate) type LeafPlane = [u32; 32];

/// The most generations for which a square determines its middle.
pub(crate) const MOST_GENERATIONS: u32 = 16;

/// The rows of a square.
pub(crate) type Rows = [Bits512; 64 / LINE_WORDS];

/// A kernel that steps one square.
pub(crate) struct StepSquare<'a> {
    pub(crate) compiled: &'a CompiledRule,
    /// The planes of the north-west, north-east, south-west and south-east leaves.
    pub(crate) quarters: [&'a [LeafPlane]; 4],
    pub(crate) generations: u32,
    /// Whether the present generation is odd.
    pub(crate) odd: bool,
    pub(crate) scratch: &'a mut Vec<Bits512>,
    /// Where the planes of the middle go.
    pub(crate) middle: &'a mut [LeafPlane],
}

impl Kernel for StepSquare<'_> {
    type Output = ();

    /// Steps the square.
    #[inline(always)]
    fn run<V: Vector>(self) {
        match (self.compiled.at(false), self.compiled.at(true)) {
            (Logic::Life, Logic::Life) if self.generations == MOST_GENERATIONS => {
                let mut rows = self.rows(0);
                eight_generations::<V>(Life, &mut rows);
                four_generations::<V>(Life, &mut rows, 48);
                four_generations::<V>(Life, &mut rows, 40);
                self.middle[0] = cut(&rows, 0);
            }
            (Logic::Circuit(_), _) => self.by_circuit::<V>(),
            _ => self.by_counting::<V>(),
        }
    }
}

impl StepSquare<'_> {
    /// Joins one plane of the four leaves into rows.
    #[inline(always)]
    fn rows(&self, plane: usize) -> Rows {
        let mut rows = Rows::default();
        let words: &mut [[u64; 32]; 2] = bytemuck::must_cast_mut(&mut rows);
        for (half, words) in words.iter_mut().enumerate() {
            let (west, east) =
                (&self.quarters[2 * half][plane], &self.quarters[2 * half + 1][plane]);
            for y in 0..32 {
                words[y] = u64::from(west[y]) | u64::from(east[y]) << 32;
            }
        }
        rows
    }

    /// Steps a two-state square through any number of generations.
    #[inline(always)]
    fn by_counting<V: Vector>(self) {
        let mut rows = self.rows(0);
        for done in 0..self.generations {
            let height = 64 - 2 * done as usize;
            match self.compiled.at(self.odd ^ (done % 2 == 1)) {
                Logic::Counts(counts) => one_generation::<V>(*counts, &mut rows, height),
                _ => one_generation::<V>(Life, &mut rows, height),
            }
        }
        self.middle[0] = cut(&rows, (MOST_GENERATIONS - self.generations) as usize);
    }

    /// Steps the square with row `y` in line `y % 8`, so that a row's neighbours share its lane.
    #[inline(always)]
    fn by_circuit<V: Vector>(self) {
        let planes = self.compiled.planes;
        let mut columns = Columns(vec![[Bits512::default(); COLUMN]; planes]);
        for plane in 0..planes {
            columns.set(plane, &transposed(&self.rows(plane)));
        }
        for done in 0..self.generations {
            let Logic::Circuit(circuit) = self.compiled.at(self.odd ^ (done % 2 == 1)) else {
                unreachable!("a rule's two compiled are both totalistic, or neither is")
            };
            circuit.evaluate::<V>(&columns, self.scratch);
            for plane in 0..planes {
                columns.set(plane, circuit.output(self.scratch, plane));
            }
        }
        for (block, column) in self.middle.iter_mut().zip(&columns.0) {
            *block = cut(&transposed(&column[1..]), 16);
        }
    }
}

/// Each plane of a square as a circuit reads it: eight lines, and the rows beyond them.
struct Columns(Vec<[Bits512; COLUMN]>);

impl Columns {
    /// Replaces one plane.
    #[inline(always)]
    fn set(&mut self, plane: usize, lines: &[Bits512]) {
        let column = &mut self.0[plane];
        column[1..=BATCH].copy_from_slice(lines);
        (column[0], column[BATCH + 1]) =
            (lines[BATCH - 1].shifted_to_next_lane(0), lines[0].shifted_to_previous_lane(0));
    }
}

impl Source for Columns {
    /// Reads a line, shifted for the columns to either side.
    #[inline(always)]
    fn load<V: Vector>(&self, plane: usize, side: usize, row: usize, part: usize) -> V {
        let cells = V::load(&self.0[plane][row], part);
        cells.shift_up((side == 0).into()).shift_down((side == 2).into())
    }
}

/// Swaps lines with lanes.
#[inline(always)]
fn transposed(rows: &[Bits512]) -> Rows {
    std::array::from_fn(|line| Bits512(std::array::from_fn(|lane| rows[lane].0[line])))
}

/// Returns the middle columns of the 32 rows from `first`.
#[inline(always)]
fn cut(rows: &Rows, first: usize) -> LeafPlane {
    let words: &[u64] = &bytemuck::must_cast_slice(rows)[first..][..32];
    let mut block = [0; 32];
    for y in 0..32 {
        block[y] = (words[y] >> 16) as u32;
    }
    block
}

/// Steps a whole square eight times, which leaves its middle 48 rows at the top.
#[inline(always)]
pub(crate) fn eight_generations<V: Vector>(rule: impl CountRule, rows: &mut Rows) {
    four_generations::<V>(rule, rows, 64);
    four_generations::<V>(rule, rows, 56);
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
        let Sum { low, high } = Sum::of(rows[index], own, own.slide(next_own));
        let west = Sum { low: low.shift_up(1), high: high.shift_up(1) };
        let east = Sum { low: low.shift_down(1), high: high.shift_down(1) };
        rows[index] = rule.next(own, [west, east, Sum { low, high }]);
        own = next_own;
    }
}
