//! Leaves of 32×32 cells, stored as bit planes and stepped by the rule's compiled logic.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::engine::logic::side_by_side::SideBySide;
use crate::engine::logic::square::{self, Rows, Scratch, StepSquare};
use crate::engine::logic::{CompiledRule, Logic};
use crate::engine::simd::{InstructionSet, Kernel, LINE_WORDS, Vector};
use crate::model::pattern::tile::{EMPTY_PLANE, Plane};

/// One plane of a leaf: bit `x` of item `y` is the cell (x, y).
type LeafPlane = [u32; 32];

/// The words in one plane of a leaf.
const PLANE_WORDS: usize = size_of::<LeafPlane>() / size_of::<u64>();
/// The most generations for which four leaves determine their middle.
const MOST_GENERATIONS: u32 = 16;

/// What stepping these leaves needs.
pub(super) struct PlaneLeaves {
    compiled: Arc<CompiledRule>,
    instructions: InstructionSet,
    /// Room for the planes of four leaves.
    square: Vec<Rows>,
    scratch: Scratch,
    /// Room for a group of such squares.
    group: SideBySide,
}

impl PlaneLeaves {
    /// Takes a rule's logic, and the instructions to run it with.
    pub(super) fn new(compiled: Arc<CompiledRule>, instructions: InstructionSet) -> Self {
        let square = vec![Rows::default(); compiled.planes];
        let group = SideBySide::new(compiled.clone(), instructions, 64, 2);
        Self { compiled, instructions, square, scratch: Scratch::default(), group }
    }

    /// Does what `step` does for each group of as many squares as a vector has lanes, which is
    /// faster. It leaves the squares that make no whole group.
    pub(super) fn step_groups<'a>(
        &mut self,
        squares: &mut impl ExactSizeIterator<Item = [&'a [u64]; 4]>,
        generations: u32,
        odd: bool,
        middles: &mut [u64],
    ) {
        let generations = generations as usize;
        self.instructions.run(StepGroups { leaves: self, squares, generations, odd, middles });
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
        let instructions = self.instructions;
        let middle = cast_slice_mut(middle);
        instructions.run(StepLeaves { leaves: self, quarters, generations, odd, middle });
    }

    /// Steps a square of 64×64 cells of two states. Each generation moves its rows up by one.
    pub(super) fn step_square(&mut self, rows: &[u64; 64], generations: u32) -> &[u64] {
        let Self { compiled, instructions, square, scratch, .. } = self;
        square[0] = bytemuck::must_cast(*rows);
        instructions.run(StepSquare { compiled, planes: square, generations, odd: false, scratch });
        bytemuck::must_cast_slice(&square[0])
    }
}

/// A kernel that steps four leaves.
struct StepLeaves<'a> {
    leaves: &'a mut PlaneLeaves,
    /// The planes of the north-west, north-east, south-west and south-east leaves.
    quarters: [&'a [LeafPlane]; 4],
    generations: u32,
    /// Whether the present generation is odd.
    odd: bool,
    /// Where the planes of the middle go.
    middle: &'a mut [LeafPlane],
}

impl Kernel for StepLeaves<'_> {
    type Output = ();

    /// Steps the leaves. A full step of Conway's rule stays in registers.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { leaves, quarters, generations, odd, middle } = self;
        let PlaneLeaves { compiled, instructions, square, scratch, .. } = leaves;
        if let (Logic::Life, Logic::Life, MOST_GENERATIONS) =
            (compiled.at(false), compiled.at(true), generations)
        {
            let mut rows = joined(quarters, 0);
            square::eight_generations_of_life::<V>(&mut rows, 64);
            square::eight_generations_of_life::<V>(&mut rows, 48);
            middle[0] = middle_columns(&rows, 0);
            return;
        }
        for (plane, rows) in square.iter_mut().enumerate() {
            *rows = joined(quarters, plane);
        }
        instructions.run(StepSquare { compiled, planes: square, generations, odd, scratch });
        for (plane, rows) in middle.iter_mut().zip(square) {
            *plane = middle_columns(rows, (MOST_GENERATIONS - generations) as usize);
        }
    }
}

/// A kernel that does the work of `step_groups`.
struct StepGroups<'a, I> {
    leaves: &'a mut PlaneLeaves,
    squares: &'a mut I,
    generations: usize,
    /// Whether the present generation is odd.
    odd: bool,
    /// Where the middles go, one after another.
    middles: &'a mut [u64],
}

impl<'a, I: ExactSizeIterator<Item = [&'a [u64]; 4]>> Kernel for StepGroups<'_, I> {
    type Output = ();

    /// Turns each group side by side, steps it, and turns its middles back.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { leaves: PlaneLeaves { compiled, group, .. }, squares, generations, .. } = self;
        let planes = compiled.planes;
        let mut middles = self.middles;
        while squares.len() >= V::LANES {
            let mut quarters = [[&[][..]; 4]; LINE_WORDS];
            quarters[..V::LANES].fill_with(|| squares.next().expect("a whole group"));
            for plane in 0..planes {
                join_side_by_side::<V>(&quarters, plane, group.first_rows(plane));
            }
            group.run(64, generations, self.odd);
            for plane in 0..planes {
                let rows =
                    &group.rows(generations, plane)[MOST_GENERATIONS as usize - generations..];
                split_middles::<V>(rows, &mut middles[plane * PLANE_WORDS..], planes * PLANE_WORDS);
            }
            middles = &mut middles[V::LANES * planes * PLANE_WORDS..];
        }
    }
}

/// Fills 64 rows with one plane of a square of four leaves in each lane.
#[inline(always)]
fn join_side_by_side<V: Vector>(squares: &[[&[u64]; 4]], plane: usize, rows: &mut [V]) {
    for (block, rows) in rows[..64].chunks_exact_mut(V::HALVES).enumerate() {
        let top = block * V::HALVES;
        let first_word = plane * PLANE_WORDS + top % 32 / 2;
        for (half, row) in rows.iter_mut().enumerate() {
            *row = V::read(&squares[half / 2][top / 32 * 2 + half % 2][first_word..]);
        }
        V::transpose(rows);
    }
}

/// Copies the middle 32 columns of 32 rows into a leaf's plane for each lane. Those planes are
/// `stride` words apart.
#[inline(always)]
fn split_middles<V: Vector>(rows: &[V], planes: &mut [u64], stride: usize) {
    let low_halves = V::splat(u32::MAX.into());
    for top in (0..16).step_by(V::HALVES) {
        // Each lane takes a row from the upper half of the leaf, and one from the lower.
        let mut pairs = [V::zeroed(); 2 * LINE_WORDS];
        for (y, pair) in (top..).zip(&mut pairs[..V::HALVES]) {
            *pair = low_halves.select(rows[y].shift_down(16), rows[y + 16].shift_up(16));
        }
        V::transpose(&mut pairs);
        for (half, words) in pairs[..V::HALVES].iter().enumerate() {
            words.write(&mut planes[half / 2 * stride + (half % 2 * 16 + top) / 2..]);
        }
    }
}

/// Joins one plane of four leaves into a square.
#[inline(always)]
fn joined(quarters: [&[LeafPlane]; 4], plane: usize) -> Rows {
    let mut rows = Rows::default();
    let halves: &mut [[u64; 32]; 2] = bytemuck::must_cast_mut(&mut rows);
    for (half, words) in halves.iter_mut().enumerate() {
        let (west, east) = (&quarters[2 * half][plane], &quarters[2 * half + 1][plane]);
        for y in 0..32 {
            words[y] = u64::from(west[y]) | u64::from(east[y]) << 32;
        }
    }
    rows
}

/// Returns the middle 32 columns of the 32 rows from `first`.
#[inline(always)]
fn middle_columns(rows: &Rows, first: usize) -> LeafPlane {
    let words: &[u64] = &bytemuck::must_cast_slice(rows)[first..][..32];
    let mut plane = [0; 32];
    for y in 0..32 {
        plane[y] = (words[y] >> 16) as u32;
    }
    plane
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
