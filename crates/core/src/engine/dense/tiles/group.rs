//! Steps a group of tiles side by side: as many as a vector has 32-bit halves.
//!
//! Each tile, with its border, is a square of 32×32 cells.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut, must_cast_slice};

use super::map::{OWN, Place, ROUND, SIDE, TileRows};
use crate::engine::logic::CompiledRule;
use crate::engine::logic::side_by_side::SideBySide;
use crate::engine::simd::{Bits512, InstructionSet, Kernel, LINE_WORDS, Vector};

/// The most tiles in a group.
pub(super) const MOST_TILES: usize = 2 * LINE_WORDS;
/// The side of a tile with its border.
const SQUARE: usize = SIDE + 2 * ROUND;

/// A rule, and room to run a group under it.
#[derive(Clone)]
pub(super) struct Group {
    instructions: InstructionSet,
    /// Whether rounds start at odd generations.
    odd: bool,
    /// Each tile's rows, one tile after another.
    squares: Box<[Bits512; 2 * MOST_TILES]>,
    /// The squares in each generation of a round, and in the one after it.
    generations: SideBySide,
}

impl Group {
    /// Takes a rule, the instructions to run it with, and whether rounds start at odd generations.
    pub(super) fn new(
        compiled: Arc<CompiledRule>,
        instructions: InstructionSet,
        odd: bool,
    ) -> Self {
        Self {
            instructions,
            odd,
            squares: bytemuck::zeroed_box(),
            generations: SideBySide::new(compiled, instructions, SQUARE, ROUND + 1),
        }
    }

    /// Loads as many tiles of a map as a vector has halves, or fewer, and runs them for up to a round.
    pub(super) fn run(&mut self, map: (&[Place], &[TileRows]), tiles: &[u32], count: usize) {
        self.instructions.run(LoadGroup { group: self, map, tiles });
        self.generations.run(count, self.odd);
    }

    /// Returns the tiles' own rows after `done` generations. The bits outside `OWN` are not theirs.
    #[inline(always)]
    pub(super) fn rows_at<V: Vector>(&self, done: usize) -> &[V] {
        &self.generations.rows(done, 0)[ROUND - done..][..SIDE]
    }

    /// Returns each tile's rows after `done` generations.
    #[inline(always)]
    pub(super) fn tiles_at<V: Vector>(&mut self, done: usize) -> impl Iterator<Item = &TileRows> {
        let vectors: &[V] = &self.generations.rows(done, 0)[ROUND - done..][..SQUARE];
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

/// A kernel that loads a group.
struct LoadGroup<'a> {
    group: &'a mut Group,
    map: (&'a [Place], &'a [TileRows]),
    tiles: &'a [u32],
}

impl Kernel for LoadGroup<'_> {
    type Output = ();

    /// Copies in the squares, and turns them side by side.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { group, map: (places, rows), tiles } = self;
        let squares: &mut [[u32; SQUARE]] = cast_slice_mut(&mut group.squares[..]);
        for (square, &index) in squares.iter_mut().zip(tiles) {
            copy_with_border(rows, &places[index as usize], square);
        }
        let squares: &[V] = must_cast_slice(&group.squares[..]);
        let vectors: &mut [V] = group.generations.first_rows(0);
        for (block, rows) in vectors[..SQUARE].chunks_exact_mut(V::HALVES).enumerate() {
            for (tile, row) in rows.iter_mut().enumerate() {
                *row = squares[tile * (SQUARE / V::HALVES) + block];
            }
            V::transpose(rows);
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
