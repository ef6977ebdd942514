//! Steps several squares of cells at once, side by side in the lanes of a vector.
//!
//! Vector `y` holds row `y` of every square, so the rows above and below are the vectors before and
//! after it, and the cells to either side are a shift away. Each generation makes one more outer
//! ring wrong. The wrong row at the top is dropped, and the others move up.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::circuit::Circuit;
use super::compiled::{CompiledRule, Logic};
use super::counting::{CountRule, Life, Sum};
use super::source::{BATCH, COLUMN, Source, shifted};
use crate::engine::simd::{Bits512, InstructionSet, Kernel, Vector};

/// A rule, and the rows of some squares in some generations.
#[derive(Clone)]
pub(crate) struct SideBySide {
    compiled: Arc<CompiledRule>,
    instructions: InstructionSet,
    layout: Layout,
    vectors: Vec<Bits512>,
    scratch: Vec<Bits512>,
}

/// Where the vectors of each generation are. Its planes are one after another.
#[derive(Clone, Copy)]
struct Layout {
    /// The vectors for each plane. A circuit's last batch reads two past the square.
    stride: usize,
    planes: usize,
    /// Whether every generation is kept. If not, each replaces the last but one.
    keeps_all: bool,
}

impl Layout {
    /// Returns where the planes are after `done` generations.
    #[inline(always)]
    fn generation(self, done: usize) -> Range<usize> {
        let place = if self.keeps_all { done } else { done % 2 };
        let length = self.planes * self.stride;
        place * length..(place + 1) * length
    }
}

impl SideBySide {
    /// Makes room for squares whose side is a multiple of `BATCH`. It keeps the last `kept`
    /// generations, which are either two or all of them.
    pub(crate) fn new(
        compiled: Arc<CompiledRule>,
        instructions: InstructionSet,
        side: usize,
        kept: usize,
    ) -> Self {
        let layout = Layout { stride: side + 2, planes: compiled.planes, keeps_all: kept > 2 };
        let vectors = vec![Bits512::default(); layout.generation(kept - 1).end];
        Self { compiled, instructions, layout, vectors, scratch: Vec::new() }
    }

    /// Returns the rows of a plane before the first generation, to be filled in.
    #[inline(always)]
    pub(crate) fn first_rows<V: Vector>(&mut self, plane: usize) -> &mut [V] {
        &mut must_cast_slice_mut(&mut self.vectors)[plane * self.layout.stride..]
    }

    /// Returns the rows of a plane after `done` generations, from the first that is still right.
    #[inline(always)]
    pub(crate) fn rows<V: Vector>(&self, done: usize, plane: usize) -> &[V] {
        let first = self.layout.generation(done).start + plane * self.layout.stride;
        &must_cast_slice(&self.vectors)[first..]
    }

    /// Runs an even number of the first rows for `count` generations; `odd` says whether they are at
    /// an odd one.
    #[inline(always)]
    pub(crate) fn run(&mut self, height: usize, count: usize, odd: bool) {
        self.instructions.run(Generations { squares: self, height, count, odd });
    }
}

/// A kernel that does the work of `SideBySide::run`.
struct Generations<'a> {
    squares: &'a mut SideBySide,
    height: usize,
    count: usize,
    odd: bool,
}

impl Kernel for Generations<'_> {
    type Output = ();

    /// Fills in each generation from the one before it.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let SideBySide { compiled, layout, vectors, scratch, .. } = self.squares;
        let vectors: &mut [V] = must_cast_slice_mut(vectors);
        for done in 0..self.count {
            let places = [layout.generation(done), layout.generation(done + 1)];
            let [from, to] = vectors.get_disjoint_mut(places).expect("room for two generations");
            let height = self.height - 2 * (done + 1);
            match compiled.at(self.odd ^ (done % 2 == 1)) {
                Logic::Life => by_counting(Life, from, &mut to[..height]),
                Logic::Counts(counts) => by_counting(*counts, from, &mut to[..height]),
                Logic::Circuit(circuit) => {
                    by_circuit(circuit, *layout, (from, to), height, scratch)
                }
            }
        }
    }
}

/// Fills an even number of rows with the next generation, under a totalistic rule.
#[inline(always)]
fn by_counting<V: Vector>(rule: impl CountRule, from: &[V], to: &mut [V]) {
    let mut last = [from[0], from[1]];
    let (mut above, mut upper) = (sum_across(last[0]), sum_across(last[1]));
    for (next, &rows) in to.as_chunks_mut::<2>().0.iter_mut().zip(from[2..].as_chunks::<2>().0) {
        let (lower, below) = (sum_across(rows[0]), sum_across(rows[1]));
        *next =
            [rule.next(last[1], [upper, lower, above]), rule.next(rows[0], [upper, lower, below])];
        (last, above, upper) = (rows, lower, below);
    }
}

/// Adds each cell to those on either side of it.
#[inline(always)]
fn sum_across<V: Vector>(row: V) -> Sum<V> {
    Sum::of(row.shift_up(1), row.shift_down(1), row)
}

/// Fills at least `height` rows of each plane with the next generation, by a circuit.
#[inline(always)]
fn by_circuit<V: Vector>(
    circuit: &Circuit,
    Layout { stride, planes, .. }: Layout,
    (from, to): (&[V], &mut [V]),
    height: usize,
    scratch: &mut Vec<Bits512>,
) {
    for top in (0..height).step_by(BATCH) {
        circuit.evaluate::<V>(&Batch { rows: &from[top..], stride }, scratch);
        for plane in 0..planes {
            to[plane * stride + top..][..BATCH].copy_from_slice(circuit.output(scratch, plane));
        }
    }
}

/// The rows that a circuit reads for one batch, and how far apart their planes are.
struct Batch<'a, V> {
    rows: &'a [V],
    stride: usize,
}

impl<V: Vector> Source<V> for Batch<'_, V> {
    /// Reads a row, shifted for the columns to either side.
    #[inline(always)]
    fn load(&self, plane: usize, side: usize, row: usize) -> V {
        shifted(self.rows[plane * self.stride..][..COLUMN][row], side)
    }
}
