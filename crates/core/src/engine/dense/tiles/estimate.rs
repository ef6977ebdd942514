//! Estimates what a pattern would cost as tiles.

use std::sync::Arc;

use super::map::TILE_BYTES;
use super::size::ROUND;
use crate::engine::costs;
use crate::engine::dense::grid::Estimate;
use crate::engine::logic::CompiledRule;
use crate::engine::logic::activity::tiles_of;
use crate::engine::logic::square::{Rows, Scratch, StepSquare};
use crate::engine::setup::Setup;
use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::model::pattern::tile::Plane;

/// The most of a pattern's tiles that an estimate samples.
const SAMPLES: usize = 96;
/// The rows and the columns of a pattern's tile that are still right after a round.
const KNOWN: usize = 64 - 2 * ROUND;
/// The least cost of a round, in CPU cycles, for each thread that shares it.
const THREAD_COST: f64 = 3e4;

/// Returns the logic for tiles, if they can run the rule on this board.
pub(super) fn logic(setup: &Setup) -> Option<&Arc<CompiledRule>> {
    setup.compiled.as_ref().filter(|_| setup.rule.states() == 2 && setup.board == Board::INFINITE)
}

/// Returns the cost to one thread of one generation of so many active tiles.
fn work(setup: &Setup, active: f64) -> f64 {
    let rule = logic(setup).map_or(0.0, |compiled| compiled.cost());
    // The last group is half empty, on average.
    costs::TILES_OVERHEAD + (active + 4.0) * costs::tile(rule, setup.instructions)
}

/// Returns how many threads can share so many active tiles.
pub(super) fn useful_threads(setup: &Setup, active: f64) -> usize {
    match (ROUND as f64 * work(setup, active) / THREAD_COST) as usize {
        0 | 1 => 1,
        most => most.min(setup.threads.count()),
    }
}

/// Returns the cost of one generation of so many active tiles.
pub(super) fn cost(setup: &Setup, active: f64) -> f64 {
    work(setup, active) / useful_threads(setup, active) as f64
}

/// Estimates what a pattern would cost as tiles, unless they cannot hold it. It runs a sample of
/// the pattern's own tiles for a round, to see how many of their quarters change.
pub(in crate::engine::dense) fn estimate(
    setup: &Setup,
    pattern: &Pattern,
    odd: bool,
) -> Option<Estimate> {
    let compiled = logic(setup).filter(|_| pattern.level < 30)?;
    let (count, distinct) = tiles_of(pattern);
    // Half a sample of one quarter keeps the shares from being 0.
    let [mut sampled, mut occupied, mut changing] = [0.5; 3];
    let scratch = &mut Scratch::default();
    for planes in distinct.iter().step_by(distinct.len().div_ceil(SAMPLES).max(1)) {
        let before = &planes[0][ROUND..];
        let planes: &mut [Rows] = &mut [bytemuck::must_cast(planes[0])];
        setup.instructions.run(StepSquare {
            compiled,
            planes,
            generations: ROUND as u32,
            odd,
            scratch,
        });
        let after: &Plane = bytemuck::must_cast_ref(&planes[0]);
        sampled += 1.0;
        occupied += quarters_with_cells(|y| before[y]);
        changing += quarters_with_cells(|y| before[y] ^ after[y]);
    }
    let tiles = costs::TILES_PER_QUARTER * count * (occupied / sampled).max(1.0);
    let active = costs::TILES_PER_QUARTER * count * changing / sampled;
    let estimate = Estimate {
        generation: cost(setup, active),
        loading: costs::LOAD_OVERHEAD + costs::LOAD_TILE * tiles,
        bytes: TILE_BYTES * tiles,
        threads: 1,
    };
    setup.settings.allows(estimate.bytes).then_some(estimate)
}

/// Counts the quarters that have a cell, in the part of a pattern's tile that a round leaves known.
fn quarters_with_cells(row: impl Fn(usize) -> u64) -> f64 {
    let west = ((1 << (KNOWN / 2)) - 1) << ROUND;
    let halves = [0..KNOWN / 2, KNOWN / 2..KNOWN].map(|half| half.fold(0, |any, y| any | row(y)));
    let quarters =
        halves.iter().flat_map(|columns| [columns & west, columns >> (KNOWN / 2) & west]);
    quarters.filter(|&columns| columns != 0).count() as f64
}
