//! Any rule of nearest neighbours, as a binary decision diagram over bit planes.
//!
//! Each gate tests one bit of the cell's block, and selects one of two earlier results. The gates
//! are interpreted, but each works on a batch of eight vectors, so that costs little.
//!
//! All values are in one scratch array of vectors: two constants, then the inputs, then the results
//! of the gates. An input is a column of ten vectors. A gate reads the first, middle or last eight of
//! them, for the row above, the same row or the row below.

use std::cell::Cell;

use super::counting::{Sum, low_bits};
use super::exceptions::{self, TotalisticWithExceptions};
use super::source::{BATCH, COLUMN, Source};
use super::table::BlockTable;
use crate::engine::costs;
use crate::engine::simd::{Bits512, Vector};

/// A column of values that gates can test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Input {
    /// One plane of the cells to the west (0), middle or east (2).
    Plane { plane: usize, side: usize },
    /// Whether each cell on that side is in state 1.
    Alive { side: usize },
    /// One of the low three bits of the number of cells in state 1 in each cell's block.
    Count { bit: usize },
}

/// A rule, compiled.
pub(crate) struct Circuit {
    pub(super) planes: usize,
    /// What the input columns hold. Any bits of the count come first, all three in order.
    pub(super) inputs: Vec<Input>,
    pub(super) layers: Vec<Layer>,
    /// Where each plane of the next state ends up.
    pub(super) outputs: Vec<usize>,
    /// The number of vectors of scratch.
    pub(super) size: usize,
    /// A rule that is computed without gates. Its result is stored where the first input would be.
    pub(super) gateless: Option<Gateless>,
}

/// The ways to compute a two-state rule without gates.
pub(super) enum Gateless {
    Exceptions(TotalisticWithExceptions),
    Table(BlockTable),
}

/// The gates that test one bit.
pub(super) struct Layer {
    pub(super) test: usize,
    /// Where each gate finds its values for a set and a clear bit, and where it puts the result.
    pub(super) gates: Vec<[u16; 3]>,
}

impl Circuit {
    /// Makes a circuit with no gates.
    pub(super) fn without_gates(gateless: Gateless) -> Self {
        let first = Self::column(0);
        Self {
            planes: 1,
            inputs: vec![],
            layers: vec![],
            outputs: vec![first],
            size: first + exceptions::ROOM,
            gateless: Some(gateless),
        }
    }

    /// Estimates the CPU cycles for one line, with AVX-512.
    pub(crate) fn cost(&self) -> f64 {
        let gates: usize = self.layers.iter().map(|layer| layer.gates.len()).sum();
        costs::PER_GATE * gates as f64
            + costs::PER_INPUT * self.inputs.len() as f64
            + costs::PER_OUTPUT * self.planes as f64
            + match &self.gateless {
                Some(Gateless::Exceptions(rule)) => rule.cost(),
                Some(Gateless::Table(_)) => costs::BLOCK_TABLE,
                None => 0.0,
            }
    }

    /// Returns where an input column starts.
    #[inline(always)]
    pub(super) fn column(index: usize) -> usize {
        2 * BATCH + index * COLUMN
    }

    /// Returns one plane of the next state, after `evaluate`.
    #[inline(always)]
    pub(crate) fn output<'a, V: Vector>(&self, scratch: &'a [Bits512], plane: usize) -> &'a [V] {
        &bytemuck::must_cast_slice(scratch)[self.outputs[plane]..][..BATCH]
    }

    /// Works out the next state of a batch, in `scratch`, which serves only one kind of vector.
    #[inline(always)]
    pub(crate) fn evaluate<V: Vector>(&self, source: &impl Source<V>, scratch: &mut Vec<Bits512>) {
        if scratch.len() * V::PARTS < self.size {
            scratch.resize(self.size.div_ceil(V::PARTS), Bits512::default());
            bytemuck::must_cast_slice_mut(scratch)[BATCH..2 * BATCH].fill(V::splat(u64::MAX));
        }
        let values: &mut [V] = bytemuck::must_cast_slice_mut(scratch);
        match &self.gateless {
            Some(Gateless::Exceptions(rule)) => {
                rule.evaluate(source, &mut values[Self::column(0)..])
            }
            Some(Gateless::Table(table)) => table.evaluate(source, &mut values[Self::column(0)..]),
            None => self.run_gates(source, values),
        }
    }

    /// Fills in the inputs, and then runs each gate.
    #[inline(always)]
    fn run_gates<V: Vector>(&self, source: &impl Source<V>, values: &mut [V]) {
        for (index, &input) in self.inputs.iter().enumerate() {
            self.fill(input, source, &mut values[Self::column(index)..]);
        }
        let values = Cell::from_mut(values).as_slice_of_cells();
        let batch = |first: usize| &values[first..first + BATCH];
        for layer in &self.layers {
            let tests = batch(layer.test);
            let tests: [V; BATCH] = std::array::from_fn(|index| tests[index].get());
            for &[set, clear, result] in &layer.gates {
                let (set, clear, result) =
                    (batch(set.into()), batch(clear.into()), batch(result.into()));
                for index in 0..BATCH {
                    result[index].set(tests[index].select(set[index].get(), clear[index].get()));
                }
            }
        }
    }

    /// Fills in an input column, or all three for the count.
    #[inline(always)]
    fn fill<V: Vector>(&self, input: Input, source: &impl Source<V>, values: &mut [V]) {
        match input {
            Input::Plane { plane, side } => {
                values[..COLUMN].copy_from_slice(&source.column(plane, side))
            }
            Input::Alive { side } => values[..COLUMN].copy_from_slice(&self.alive(source, side)),
            Input::Count { bit: 0 } => {
                let values = &mut values[..3 * COLUMN];
                let west = self.alive(source, 0);
                let own = self.alive(source, 1);
                let east = self.alive(source, 2);
                let mut above = Sum::of(west[0], own[0], east[0]);
                let mut level = Sum::of(west[1], own[1], east[1]);
                for row in 1..=BATCH {
                    let below = Sum::of(west[row + 1], own[row + 1], east[row + 1]);
                    let ones = Sum::of(above.low, level.low, below.low);
                    let twos = Sum::of(above.high, level.high, below.high);
                    for (column, bit) in low_bits(ones, twos).into_iter().enumerate() {
                        values[column * COLUMN + row] = bit;
                    }
                    (above, level) = (level, below);
                }
            }
            Input::Count { .. } => {}
        }
    }

    /// Returns a column with a bit for each cell in state 1.
    #[inline(always)]
    fn alive<V: Vector>(&self, source: &impl Source<V>, side: usize) -> [V; COLUMN] {
        let mut alive = source.column(0, side);
        for plane in 1..self.planes {
            for (row, alive) in alive.iter_mut().enumerate() {
                *alive = alive.and_not(source.load(plane, side, row));
            }
        }
        alive
    }
}
