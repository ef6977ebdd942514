//! Steps a group of tiles side by side: as many as a vector has 32-bit halves.
//!
//! Each tile, with its border, is a square of 32×32 cells. Vector `y` holds row `y` of every square,
//! so the rows above and below are the vectors before and after it. Each generation makes one more
//! outer ring wrong. The wrong row at the top is dropped, and the others move up.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut, must_cast_slice, must_cast_slice_mut};

use super::map::{OWN, Place, ROUND, SIDE, TileRows};
use crate::engine::logic::circuit::Circuit;
use crate::engine::logic::counting::{CountRule, Life, Sum};
use crate::engine::logic::{BATCH, COLUMN, CompiledRule, Logic, Source, shifted};
use crate::engine::simd::{Bits512, InstructionSet, Kernel, LINE_WORDS, Vector};

/// The most tiles in a group.
pub(super) const MOST_TILES: usize = 2 * LINE_WORDS;
/// The side of a tile with its border.
const SQUARE: usize = SIDE + 2 * ROUND;
/// The vectors for each generation. A circuit's last batch reads two past the square.
const STRIDE: usize = SQUARE + 2;

/// A rule, and room to run a group under it.
#[derive(Clone)]
pub(super) struct Group {
    compiled: Arc<CompiledRule>,
    instructions: InstructionSet,
    /// Whether rounds start at odd generations.
    odd: bool,
    /// Each tile's rows, one tile after another.
    squares: Box<[Bits512; 2 * MOST_TILES]>,
    /// The vectors of each generation of a round, and of the one after it.
    generations: Box<[Bits512; (ROUND + 1) * STRIDE]>,
    scratch: Vec<Bits512>,
}

impl Group {
    /// Takes a rule, the instructions to run it with, and whether rounds start at odd generations.
    pub(super) fn new(
        compiled: Arc<CompiledRule>,
        instructions: InstructionSet,
        odd: bool,
    ) -> Self {
        Self {
            compiled,
            instructions,
            odd,
            squares: bytemuck::zeroed_box(),
            generations: Box::new([Bits512::default(); _]),
            scratch: Vec::new(),
        }
    }

    /// Loads as many tiles of a map as a vector has halves, or fewer, and runs them for up to a round.
    pub(super) fn run(&mut self, map: (&[Place], &[TileRows]), tiles: &[u32], count: usize) {
        self.instructions.run(RunGroup { group: self, map, tiles, count });
    }

    /// Returns the tiles' own rows after `done` generations. The bits outside `OWN` are not theirs.
    #[inline(always)]
    pub(super) fn rows_at<V: Vector>(&self, done: usize) -> &[V] {
        &must_cast_slice(&self.generations[..])[done * STRIDE + ROUND - done..][..SIDE]
    }

    /// Returns each tile's rows after `done` generations.
    #[inline(always)]
    pub(super) fn tiles_at<V: Vector>(&mut self, done: usize) -> impl Iterator<Item = &TileRows> {
        let vectors: &[V] =
            &must_cast_slice(&self.generations[..])[done * STRIDE + ROUND - done..][..SQUARE];
        let squares: &mut [V] = cast_slice_mut(&mut self.squares[..]);
        let own = own_columns::<V>();
        for block in 0..SIDE.div_ceil(V::HALVES) {
            let mut rows = [own; MOST_TILES];
            for (y, row) in rows[..V::HALVES].iter_mut().enumerate() {
                *row = own.and(vectors[block * V::HALVES + y]);
            }
            V::transpose(&mut rows);
            for (tile, &row) in rows[..V::HALVES].iter().enumerate() {
                squares[tile * (SQUARE / V::HALVES) + block] = row;
            }
        }
        let squares: &[[u32; SQUARE]] = cast_slice(&self.squares[..]);
        squares
            .iter()
            .map(|square| square.first_chunk().expect("a tile is smaller than its square"))
    }
}

/// A kernel that loads a group, and runs it for `count` generations.
struct RunGroup<'a> {
    group: &'a mut Group,
    map: (&'a [Place], &'a [TileRows]),
    tiles: &'a [u32],
    count: usize,
}

impl Kernel for RunGroup<'_> {
    type Output = ();

    /// Copies in the squares, turns them side by side, and steps them.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { group, map: (places, rows), tiles, count } = self;
        let squares: &mut [[u32; SQUARE]] = cast_slice_mut(&mut group.squares[..]);
        for (square, &index) in squares.iter_mut().zip(tiles) {
            copy_with_border(rows, &places[index as usize], square);
        }
        let squares: &[V] = must_cast_slice(&group.squares[..]);
        let vectors: &mut [V] = must_cast_slice_mut(&mut group.generations[..]);
        for (block, rows) in vectors[..SQUARE].chunks_exact_mut(V::HALVES).enumerate() {
            for (tile, row) in rows.iter_mut().enumerate() {
                *row = squares[tile * (SQUARE / V::HALVES) + block];
            }
            V::transpose(rows);
        }
        for done in 0..count {
            let (from, to) = vectors[done * STRIDE..][..2 * STRIDE].split_at_mut(STRIDE);
            let height = SQUARE - 2 * (done + 1);
            match group.compiled.at(group.odd ^ (done % 2 == 1)) {
                Logic::Life => by_counting(Life, from, &mut to[..height]),
                Logic::Counts(counts) => by_counting(*counts, from, &mut to[..height]),
                Logic::Circuit(circuit) => {
                    by_circuit(circuit, from, to, height, &mut group.scratch)
                }
            }
        }
    }
}

/// Returns a vector with the `OWN` bits of each tile.
#[inline(always)]
pub(super) fn own_columns<V: Vector>() -> V {
    V::splat(u64::from(OWN) << 32 | u64::from(OWN))
}

/// Fills a square with a tile and its border.
#[inline(always)]
fn copy_with_border(rows: &[TileRows], place: &Place, square: &mut [u32; SQUARE]) {
    let across = |first: usize| {
        let tile = |side: usize| &rows[place.neighbours[side] as usize];
        [tile(first), tile(first + 1), tile(first + 2)]
    };
    square[..ROUND].copy_from_slice(&joined::<ROUND>(across(0), SIDE - ROUND));
    square[ROUND..][..SIDE].copy_from_slice(&joined::<SIDE>(across(3), 0));
    square[ROUND + SIDE..].copy_from_slice(&joined::<ROUND>(across(6), 0));
}

/// Returns `N` rows of a tile from the row `top`, with the nearest cells of the tiles to either side.
#[inline(always)]
fn joined<const N: usize>([west, own, east]: [&TileRows; 3], top: usize) -> [u32; N] {
    let mut rows = [0; N];
    for (row, y) in rows.iter_mut().zip(top..) {
        *row = west[y] >> SIDE | own[y] | east[y] << SIDE;
    }
    rows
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

/// Fills at least `height` rows with the next generation, by a circuit.
#[inline(always)]
fn by_circuit<V: Vector>(
    circuit: &Circuit,
    from: &[V],
    to: &mut [V],
    height: usize,
    scratch: &mut Vec<Bits512>,
) {
    for top in (0..height).step_by(BATCH) {
        let rows = from[top..].first_chunk().expect("two rows past the square");
        circuit.evaluate::<V>(&Batch(rows), scratch);
        to[top..][..BATCH].copy_from_slice(circuit.output(scratch, 0));
    }
}

/// The rows that a circuit reads for one batch.
struct Batch<'a, V>(&'a [V; COLUMN]);

impl<V: Vector> Source<V> for Batch<'_, V> {
    /// Reads a row, shifted for the columns to either side.
    #[inline(always)]
    fn load(&self, _: usize, side: usize, row: usize) -> V {
        shifted(self.0[row], side)
    }
}
