//! Finds the population and the bounding box in each generation of a round.
//!
//! A tile's figures are kept until it is next made active, so ash is measured only once.

use super::map::{OWN, ROUND, SIDE, Tile, TileMap};
use super::round::{SquareRule, with_border};
use crate::engine::dense::grid::Figures;
use crate::engine::logic::square::Scratch;
use crate::engine::simd::{Kernel, Vector};

/// The cells of one tile in one generation.
#[derive(Clone, Copy, Default)]
pub(super) struct TileFigures {
    population: u16,
    /// The first and the last column and row that have a cell, if there is one.
    first: [u8; 2],
    last: [u8; 2],
}

/// A kernel that measures the coming round.
pub(super) struct MeasureRound<'a> {
    pub(super) map: &'a mut TileMap,
    pub(super) rule: &'a SquareRule,
    /// Each tile's figures from when it was last measured, unless it had no cells.
    pub(super) by_tile: &'a mut Vec<Option<[TileFigures; ROUND]>>,
    pub(super) scratch: &'a mut Scratch,
}

impl Kernel for MeasureRound<'_> {
    type Output = [Figures; ROUND];

    /// Measures the tiles that may have changed, and adds up all of them.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { map, rule, by_tile, scratch } = self;
        by_tile.resize(map.tiles.len(), None);
        let mut totals = [Figures::EMPTY; ROUND];
        for (index, known) in by_tile.iter_mut().enumerate().skip(1) {
            if !std::mem::replace(&mut map.tiles[index].is_measured, true) {
                *known = measure::<V>(&map.tiles, &map.tiles[index], rule, scratch);
            }
            let [left, top] = map.tiles[index].corner;
            for (total, own) in totals.iter_mut().zip(known.iter().flatten()) {
                total.population += u64::from(own.population);
                for [x, y] in [own.first, own.last].into_iter().filter(|_| own.population > 0) {
                    total.extent.add_column(left + usize::from(x));
                    total.extent.add_row(top + usize::from(y));
                }
            }
        }
        totals
    }
}

/// Runs a copy of one tile through a round, and measures each generation.
#[inline(always)]
fn measure<V: Vector>(
    tiles: &[Tile],
    tile: &Tile,
    rule: &SquareRule,
    scratch: &mut Scratch,
) -> Option<[TileFigures; ROUND]> {
    let mut square = with_border::<V>(tiles, tile)?;
    let mut figures = [TileFigures::default(); ROUND];
    for (done, figures) in figures.iter_mut().enumerate() {
        if done > 0 {
            rule.step(&mut square, [done - 1, 1], scratch);
        }
        let words: &[u64] = &bytemuck::must_cast_slice(&square)[ROUND - done..][..SIDE];
        let (mut columns, mut rows) = (V::zeroed(), 0);
        for y in (0..SIDE).step_by(V::LANES) {
            let own = V::read(&words[y..]).and(V::splat(OWN));
            (columns, rows) = (columns.or(own), rows | own.nonzero_lanes() << y);
        }
        if rows != 0 {
            let columns = columns.any_lane() >> ROUND;
            let mut population = 0;
            for word in words {
                population += u64::from((word & OWN).count_ones());
            }
            *figures = TileFigures {
                population: population as u16,
                first: [columns.trailing_zeros() as u8, rows.trailing_zeros() as u8],
                last: [columns.ilog2() as u8, rows.ilog2() as u8],
            };
        }
    }
    Some(figures)
}
