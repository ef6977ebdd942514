//! Splits a stamp collection into its oscillators, without waiting for the whole to repeat.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ash::Ash;
use super::cache::ObjectCache;
use crate::analysis::clusters::clusters;
use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern};
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// A region may have a period of so many times the generations watched, as it may hold neighbours
/// with different periods.
const PERIOD_FACTOR: u64 = 16;

/// Returns some cells as objects that stay in place, if they are several.
///
/// It watches them for some generations, and groups all the squares that were ever occupied into
/// regions that are too far apart to interact. If each region's cells repeat alone, and never leave
/// it, then that goes on for ever.
pub(in crate::analysis) fn oscillators(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    start: &Snapshot,
    generations: u64,
) -> RunResult<Option<Ash>> {
    let occupied = ever_occupied(simulator, start, generations)?;
    let (Some(squares), Some(cells)) = (simulator.list(&occupied), simulator.list(&start.pattern))
    else {
        return Ok(None);
    };
    let first_cells: FxHashMap<(i64, i64), Cell> =
        cells.into_iter().map(|cell| ((cell.x, cell.y), cell)).collect();
    let mut regions = clusters(&squares, 1, simulator)?;
    if regions.len() < 2 {
        return Ok(None);
    }
    // The largest is the likeliest to fail.
    regions.sort_by_cached_key(|region| std::cmp::Reverse(region.len()));
    let mut ash = Ash::default();
    for region in regions {
        simulator.limits.check()?;
        let places = || region.iter().map(|square| (square.x, square.y));
        let cells = places().filter_map(|place| first_cells.get(&place).copied()).collect();
        let limit = PERIOD_FACTOR * generations;
        let Some(placed) = cache.object(simulator, cells, start.odd, limit)? else {
            return Ok(None);
        };
        let inside: FxHashSet<(i64, i64)> = places().collect();
        let cycle = placed.object.cycle;
        let mut all_cells = (0..cycle.period).flat_map(|time| placed.cells(time as i64));
        if cycle.shift != [0, 0] || !all_cells.all(|cell| inside.contains(&(cell.x, cell.y))) {
            return Ok(None);
        }
        drop(all_cells);
        ash.objects.push(placed);
    }
    Ok(Some(ash))
}

/// Returns the squares that are occupied at any time in some generations.
fn ever_occupied(
    simulator: &mut Simulator,
    start: &Snapshot,
    generations: u64,
) -> RunResult<Pattern> {
    let mut run = simulator.start(Board::INFINITE, start);
    let mut occupied = start.pattern.clone();
    for _ in 0..generations {
        simulator.advance(&mut run, 1)?;
        occupied = occupied.overlaid(&run.pattern());
    }
    Ok(occupied)
}
