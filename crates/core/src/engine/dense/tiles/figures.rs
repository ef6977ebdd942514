//! Finds the population and the bounding box in each generation of a round.
//!
//! A tile's figures are kept until it is next made active, so ash is measured only once.

use super::group::{Group, MOST_TILES};
use super::map::TileMap;
use super::size::{ROUND, SIDE, own_columns};
use crate::engine::dense::grid::Figures;
use crate::engine::dense::region::Extent;
use crate::engine::simd::{Kernel, LOW_BITS, Vector};

/// The tiles in a run, whose figures are added up again only if one of them has changed.
const RUN: usize = 32;

/// The cells of one tile or of a run, in each generation of a round.
#[derive(Clone, Copy)]
struct TileFigures {
    populations: [u32; ROUND],
    /// The first column and row that have a cell, and then the last with their bits flipped. So for
    /// several tiles, each is the least of theirs.
    edges: [[u32; 4]; ROUND],
}

impl TileFigures {
    /// The figures of a tile with no cells.
    const EMPTY: Self = Self { populations: [0; ROUND], edges: [[u32::MAX; 4]; ROUND] };

    /// Returns the figures of some tiles together, with any population that overflows wrapped.
    #[inline(always)]
    fn of_all(tiles: &[Self]) -> Self {
        let mut all = Self::EMPTY;
        for tile in tiles {
            for (total, own) in all.populations.iter_mut().zip(tile.populations) {
                *total = total.wrapping_add(own);
            }
            for (least, &own) in
                all.edges.as_flattened_mut().iter_mut().zip(tile.edges.as_flattened())
            {
                *least = own.min(*least);
            }
        }
        all
    }
}

/// The figures of each tile and of each run of tiles, from when they were last measured.
#[derive(Default)]
pub(super) struct Measurements {
    by_tile: Vec<TileFigures>,
    by_run: Vec<TileFigures>,
}

/// A kernel that measures the coming round.
pub(super) struct MeasureRound<'a> {
    pub(super) map: &'a mut TileMap,
    pub(super) group: &'a mut Group,
    pub(super) known: &'a mut Measurements,
}

impl Kernel for MeasureRound<'_> {
    type Output = [Figures; ROUND];

    /// Measures the tiles that may have changed, and adds up all of them.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { map, group, known: Measurements { by_tile, by_run } } = self;
        by_run.resize(map.len().div_ceil(RUN), TileFigures::EMPTY);
        by_tile.resize(map.len(), TileFigures::EMPTY);
        let mut unmeasured = Vec::with_capacity(map.active.len());
        map.unmeasured.drain_into(&mut unmeasured);
        for tiles in unmeasured.chunks(V::HALVES) {
            group.run_tiles((&map.places, &map.rows), tiles, ROUND - 1);
            for done in 0..ROUND {
                let [populations, columns, rows] = measure(group.rows_at::<V>(done));
                for (lane, &index) in tiles.iter().enumerate() {
                    let figures = &mut by_tile[index as usize];
                    let corner = map.places[index as usize].corner;
                    figures.populations[done] = populations[lane];
                    figures.edges[done] = edges(corner, columns[lane] >> ROUND, rows[lane]);
                }
            }
        }
        for same_run in unmeasured.chunk_by(|a, b| a / RUN as u32 == b / RUN as u32) {
            let run = same_run[0] as usize / RUN;
            by_run[run] = TileFigures::of_all(&by_tile[run * RUN..map.len().min((run + 1) * RUN)]);
        }
        add_up(by_run)
    }
}

/// Returns each tile's population, and a bit for each of its columns and rows that has a cell.
#[inline(always)]
fn measure<V: Vector>(vectors: &[V]) -> [[u32; MOST_TILES]; 3] {
    let [mut populations, mut columns, mut rows] = [[0; MOST_TILES]; 3];
    for (third, eight) in vectors[..SIDE].chunks_exact(8).enumerate() {
        // The binary digits of the count in each column.
        let mut digits = [V::zeroed(); 4];
        // In each byte, a bit for each row that has a cell there.
        let mut occupied = V::zeroed();
        for (y, &row) in eight.iter().enumerate() {
            let mut carry = row.and(own_columns());
            occupied = occupied.or(V::splat(LOW_BITS << y).and_not(carry.zero_bytes()));
            for digit in &mut digits[..=(y + 1).ilog2() as usize] {
                (*digit, carry) = (digit.xor(carry), digit.and(carry));
            }
        }
        for lane in 0..V::HALVES {
            for (power, digit) in digits.iter().enumerate() {
                populations[lane] += digit.halves()[lane].count_ones() << power;
                columns[lane] |= digit.halves()[lane];
            }
            let bytes = occupied.halves()[lane];
            let pairs = bytes | bytes >> 16;
            rows[lane] |= ((pairs | pairs >> 8) & 0xff) << (8 * third);
        }
    }
    [populations, columns, rows]
}

/// Returns the edges of the cells in some columns and rows of a tile.
#[inline(always)]
fn edges([left, top]: [u32; 2], columns: u32, rows: u32) -> [u32; 4] {
    let first = |bits: u32| bits.trailing_zeros();
    let last = |bits: u32| (bits | 1).ilog2();
    let if_empty = u32::from(rows == 0).wrapping_neg();
    [left + first(columns), top + first(rows), !(left + last(columns)), !(top + last(rows))]
        .map(|edge| edge | if_empty)
}

/// Returns the figures of all the runs together.
#[inline(always)]
fn add_up(by_run: &[TileFigures]) -> [Figures; ROUND] {
    let edges = TileFigures::of_all(by_run).edges;
    std::array::from_fn(|done| {
        let population = by_run.iter().map(|run| u64::from(run.populations[done])).sum();
        let [left, top, right, bottom] = edges[done];
        let [left, top, right, bottom] = [left, top, !right + 1, !bottom + 1].map(|at| at as usize);
        Figures { population, extent: Extent { left, top, right, bottom } }
    })
}
