//! Steps a group of strips side by side: as many as a vector has 32-bit halves.
//!
//! Each strip is cut from its tile with its border, which is a square of 32×32 cells.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut, must_cast_slice};

use super::changes::Strip;
use super::map::Place;
use super::size::{ROUND, SIDE, TileRows, own_columns};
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
    /// The rows in each strip.
    height: usize,
    /// Each tile's rows, one tile after another. A strip's last vector may read past them.
    squares: Box<[Bits512; 2 * MOST_TILES + 1]>,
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
            height: SIDE,
            squares: bytemuck::zeroed_box(),
            generations: SideBySide::new(compiled, instructions, SQUARE, ROUND + 1),
        }
    }

    /// Loads as many strips of a map as a vector has halves, or fewer, and runs them for up to a round.
    /// They must have one height.
    pub(super) fn run(&mut self, map: (&[Place], &[TileRows]), strips: &[Strip], count: usize) {
        self.height = strips[0].height.into();
        self.instructions.run(LoadGroup { group: self, map, strips });
        self.generations.run(self.height + 2 * ROUND, count, self.odd);
    }

    /// Does the same for whole tiles.
    pub(super) fn run_tiles(&mut self, map: (&[Place], &[TileRows]), tiles: &[u32], count: usize) {
        let mut strips = [Strip::whole(0); MOST_TILES];
        strips.iter_mut().zip(tiles).for_each(|(strip, &tile)| strip.tile = tile);
        self.run(map, &strips[..tiles.len()], count);
    }

    /// Returns the strips' own rows after `done` generations. The bits outside `OWN` are not theirs.
    #[inline(always)]
    pub(super) fn rows_at<V: Vector>(&self, done: usize) -> &[V] {
        &self.generations.rows(done, 0)[ROUND - done..][..self.height]
    }

    /// Returns each strip's rows after `done` generations.
    #[inline(always)]
    pub(super) fn strips_at<V: Vector>(&mut self, done: usize) -> impl Iterator<Item = &[u32]> {
        let vectors: &[V] = &self.generations.rows(done, 0)[ROUND - done..][..SQUARE];
        let squares: &mut [V] = cast_slice_mut(&mut self.squares[..]);
        let own = own_columns::<V>();
        for block in 0..self.height.div_ceil(V::HALVES) {
            let mut rows = [own; MOST_TILES];
            for (y, row) in rows[..V::HALVES].iter_mut().enumerate() {
                *row = own.and(vectors[block * V::HALVES + y]);
            }
            V::transpose(&mut rows);
            for (tile, &row) in rows[..V::HALVES].iter().enumerate() {
                squares[tile * (SQUARE / V::HALVES) + block] = row;
            }
        }
        let height = self.height;
        cast_slice(&self.squares[..]).chunks_exact(SQUARE).map(move |square| &square[..height])
    }
}

/// A kernel that loads a group.
struct LoadGroup<'a> {
    group: &'a mut Group,
    map: (&'a [Place], &'a [TileRows]),
    strips: &'a [Strip],
}

impl Kernel for LoadGroup<'_> {
    type Output = ();

    /// Copies in the squares, and turns them side by side.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { group, map: (places, rows), strips } = self;
        let squares = cast_slice_mut(&mut group.squares[..]).as_chunks_mut().0;
        let mut first_words = [0; MOST_TILES];
        for (index, (square, strip)) in squares.iter_mut().zip(strips).enumerate() {
            copy_with_border(rows, &places[strip.tile as usize], square);
            first_words[index] = (index * SQUARE + strip.top as usize) / 2;
        }
        let words: &[u64] = must_cast_slice(&group.squares[..]);
        let vectors: &mut [V] = group.generations.first_rows(0);
        let height = (group.height + 2 * ROUND).next_multiple_of(V::HALVES);
        for (block, rows) in vectors[..height].chunks_exact_mut(V::HALVES).enumerate() {
            for (row, first) in rows.iter_mut().zip(first_words) {
                *row = V::read(&words[first + block * V::LANES..]);
            }
            V::transpose(rows);
        }
    }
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
