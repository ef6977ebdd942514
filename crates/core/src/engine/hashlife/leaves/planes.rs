//! Leaves of 32×32 cells, stored as bit planes and stepped by the rule's compiled logic.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::engine::logic::CompiledRule;
use crate::engine::logic::square::{LeafPlane, StepSquare};
use crate::engine::simd::{Bits512, InstructionSet};
use crate::model::pattern::tile::{EMPTY_PLANE, Plane};

/// The words in one plane of a leaf.
const PLANE_WORDS: usize = size_of::<LeafPlane>() / size_of::<u64>();

/// What stepping these leaves needs.
pub(super) struct PlaneLeaves {
    compiled: Arc<CompiledRule>,
    instructions: InstructionSet,
    scratch: Vec<Bits512>,
}

impl PlaneLeaves {
    /// Takes a rule's logic, and the instructions to run it with.
    pub(super) fn new(compiled: Arc<CompiledRule>, instructions: InstructionSet) -> Self {
        Self { compiled, instructions, scratch: Vec::new() }
    }

    /// Computes the middle of four leaves after up to 16 generations.
    #[inline]
    pub(super) fn step(
        &mut self,
        [a, b, c, d]: [&[u64]; 4],
        generations: u32,
        odd: bool,
        middle: &mut [u64],
    ) {
        let quarters = [cast_slice(a), cast_slice(b), cast_slice(c), cast_slice(d)];
        let (compiled, scratch, middle) =
            (&*self.compiled, &mut self.scratch, cast_slice_mut(middle));
        self.instructions.run(StepSquare { compiled, quarters, generations, odd, scratch, middle });
    }
}

/// Counts the cells that have a bit set in any plane.
pub(super) fn population(leaf: &[u64]) -> u64 {
    let mut occupied = [0; PLANE_WORDS];
    for plane in leaf.as_chunks::<PLANE_WORDS>().0 {
        occupied.iter_mut().zip(plane).for_each(|(any, word)| *any |= word);
    }
    occupied.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// Copies into `leaf` the square of a tile that starts at (`x`, `y`).
pub(super) fn cut(tile: &[Plane], x: usize, y: usize, leaf: &mut [u64]) {
    for (index, plane) in cast_slice_mut::<_, LeafPlane>(leaf).iter_mut().enumerate() {
        let rows = &tile.get(index).unwrap_or(&EMPTY_PLANE)[y..][..32];
        *plane = std::array::from_fn(|row| (rows[row] >> x) as u32);
    }
}

/// Copies `leaf` into the empty square of a tile that starts at (`x`, `y`).
pub(super) fn paste(leaf: &[u64], x: usize, y: usize, tile: &mut [Plane]) {
    for (plane, rows) in tile.iter_mut().zip(cast_slice::<_, LeafPlane>(leaf)) {
        plane[y..].iter_mut().zip(rows).for_each(|(word, &row)| *word |= u64::from(row) << x);
    }
}
