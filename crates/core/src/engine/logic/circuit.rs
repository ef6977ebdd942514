//! Any rule of nearest neighbours, as a binary decision diagram over bit planes.
//!
//! Each gate tests one bit of the cell's block, and selects one of two earlier results. The gates
//! are interpreted, but each works on a batch of eight lines (4,096 cells), so that costs little.
//!
//! All values are in one scratch array of lines: two constants, then the inputs, then the results
//! of the gates. An input is a column of ten lines. A gate reads the first, middle or last eight of
//! them, for the row above, the same row or the row below.

use std::cell::Cell;

use super::counting::{Sum, low_bits};
use super::exceptions::TotalisticWithExceptions;
use super::source::{BATCH, COLUMN, Source};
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
    /// The number of lines of scratch.
    pub(super) size: usize,
    /// A rule that is computed without gates. Its result is stored where the first input would be.
    pub(super) totalistic: Option<TotalisticWithExceptions>,
}

/// The gates that test one bit.
pub(super) struct Layer {
    pub(super) test: usize,
    /// Where each gate finds its values for a set and a clear bit, and where it puts the result.
    pub(super) gates: Vec<[u16; 3]>,
}

impl Circuit {
    /// Makes a circuit with no gates.
    pub(super) fn without_gates(totalistic: TotalisticWithExceptions) -> Self {
        let first = Self::column(0);
        let totalistic = Some(totalistic);
        Self {
            planes: 1,
            inputs: vec![],
            layers: vec![],
            outputs: vec![first],
            size: first + BATCH,
            totalistic,
        }
    }

    /// Estimates the CPU cycles for one line, with AVX-512.
    pub(crate) fn cost(&self) -> f64 {
        let gates: usize = self.layers.iter().map(|layer| layer.gates.len()).sum();
        costs::PER_GATE * gates as f64
            + costs::PER_INPUT * self.inputs.len() as f64
            + costs::PER_OUTPUT * self.planes as f64
            + self.totalistic.as_ref().map_or(0.0, TotalisticWithExceptions::cost)
    }

    /// Returns where an input column starts.
    #[inline(always)]
    pub(super) fn column(index: usize) -> usize {
        2 * BATCH + index * COLUMN
    }

    /// Returns one plane of the next state, after `evaluate`.
    #[inline(always)]
    pub(crate) fn output<'a>(&self, scratch: &'a [Bits512], plane: usize) -> &'a [Bits512] {
        &scratch[self.outputs[plane]..][..BATCH]
    }

    /// Works out the next state of a batch, in `scratch`.
    #[inline(always)]
    pub(crate) fn evaluate<V: Vector>(&self, source: &impl Source, scratch: &mut Vec<Bits512>) {
        if scratch.len() < self.size {
            scratch.resize(self.size, Bits512::default());
            scratch[BATCH..2 * BATCH].fill(Bits512([u64::MAX; _]));
        }
        if let Some(totalistic) = &self.totalistic {
            for part in 0..V::PARTS {
                totalistic.evaluate::<V>(source, &mut scratch[Self::column(0)..], part);
            }
        }
        for (index, &input) in self.inputs.iter().enumerate() {
            let lines = &mut scratch[Self::column(index)..];
            for part in 0..V::PARTS {
                self.fill::<V>(input, source, lines, part);
            }
        }
        let values: &mut [V] = bytemuck::must_cast_slice_mut(scratch);
        let values = Cell::from_mut(values).as_slice_of_cells();
        for layer in &self.layers {
            // The tested bits should stay in registers, so narrow vectors do one part of a batch at
            // a time.
            for part in 0..V::PARTS {
                let tests = batch(values, layer.test, part);
                let tests: [V; BATCH] = std::array::from_fn(|index| tests[index].get());
                for &[set, clear, result] in &layer.gates {
                    let set = batch(values, set.into(), part);
                    let clear = batch(values, clear.into(), part);
                    let result = batch(values, result.into(), part);
                    for index in 0..BATCH {
                        result[index]
                            .set(tests[index].select(set[index].get(), clear[index].get()));
                    }
                }
            }
        }
    }

    /// Fills in one part of an input column, or of all three for the count.
    #[inline(always)]
    fn fill<V: Vector>(
        &self,
        input: Input,
        source: &impl Source,
        lines: &mut [Bits512],
        part: usize,
    ) {
        match input {
            Input::Plane { plane, side } => {
                for (row, line) in lines[..COLUMN].iter_mut().enumerate() {
                    source.load::<V>(plane, side, row, part).store(line, part);
                }
            }
            Input::Alive { side } => {
                for (line, alive) in lines.iter_mut().zip(self.alive::<V>(source, side, part)) {
                    alive.store(line, part);
                }
            }
            Input::Count { bit: 0 } => {
                let lines = &mut lines[..3 * COLUMN];
                let west = self.alive::<V>(source, 0, part);
                let own = self.alive(source, 1, part);
                let east = self.alive(source, 2, part);
                let mut above = Sum::of(west[0], own[0], east[0]);
                let mut level = Sum::of(west[1], own[1], east[1]);
                for row in 1..=BATCH {
                    let below = Sum::of(west[row + 1], own[row + 1], east[row + 1]);
                    let ones = Sum::of(above.low, level.low, below.low);
                    let twos = Sum::of(above.high, level.high, below.high);
                    for (column, bit) in low_bits(ones, twos).into_iter().enumerate() {
                        bit.store(&mut lines[column * COLUMN + row], part);
                    }
                    (above, level) = (level, below);
                }
            }
            Input::Count { .. } => {}
        }
    }

    /// Returns one part of a column, with a bit for each cell in state 1.
    #[inline(always)]
    fn alive<V: Vector>(&self, source: &impl Source, side: usize, part: usize) -> [V; COLUMN] {
        let mut alive: [V; COLUMN] = source.column(0, side, part);
        for plane in 1..self.planes {
            for (row, alive) in alive.iter_mut().enumerate() {
                *alive = alive.and_not(source.load(plane, side, row, part));
            }
        }
        alive
    }
}

/// Returns one part of the batch that starts at a line.
#[inline(always)]
fn batch<V: Vector>(values: &[Cell<V>], line: usize, part: usize) -> &[Cell<V>] {
    &values[line * V::PARTS + part * BATCH..][..BATCH]
}
