//! Splits a pattern into its objects, each where it lies.

use super::clusters::clusters;
use super::objects::ash::Ash;
use super::objects::cache::ObjectCache;
use super::objects::collection;
use super::objects::cycle::unwrapped;
use super::objects::periodic::PlacedObject;
use super::objects::split::independent_parts;
use crate::engine::{EngineError, Limits};
use crate::model::pattern::{Cell, Pattern};
use crate::model::world::World;
use crate::repetition::cells;
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// The longest period of an object that is split from what touches it, or kept whole when it is in
/// pieces.
const LONGEST_PERIOD: u64 = 256;
/// How far apart the pieces of one object may be, in turn; see [`clusters`].
const SCALES: [i64; 3] = [1, 4, 8];

/// Splits a world's live cells into objects, in reading order. Returns `None` if they are too many.
///
/// What repeats is split as in a census: a bi-block is two blocks, and a pulsar is one object. The
/// rest is split into groups of cells that are too far apart to interact in the next generation.
///
/// ```
/// use lifescope_core::{analysis, source};
///
/// let bi_block = source::load("2ob2o$2ob2o!", &Default::default())?.world;
/// let objects = analysis::split(&bi_block, &Default::default())?.expect("few cells");
/// assert_eq!(objects.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn split(world: &World, limits: &Limits) -> Result<Option<Vec<Pattern>>, EngineError> {
    let live = world.live_cells();
    let simulator = &mut Simulator::new(&live, limits);
    let start = Snapshot::near_origin(&live);
    let Some(cells) = unwrapped(simulator, &start)?.or_else(|| simulator.list(&start.pattern))
    else {
        return Ok(None);
    };
    let mut groups = grouped(simulator, &cells, start.odd)?;
    groups.sort_by_key(|group| (group[0].y, group[0].x));
    let [near, own] = [&start.pattern, &live.pattern].map(|it| it.bounds().unwrap_or_default());
    let wrapped = |cell: Cell| {
        let (x, y) = world.board.source(cell.x, cell.y).unwrap_or((cell.x, cell.y));
        Cell { x, y, ..cell }
    };
    let in_place = |group: Vec<Cell>| {
        let cells: Pattern = group.into_iter().map(wrapped).collect();
        let cells = cells.translated(&own.x - &near.x, &own.y - &near.y);
        match world.rule.marks() {
            Some(_) => world.pattern.without(&world.pattern.without(&cells)),
            None => cells,
        }
    };
    Ok(Some(groups.into_iter().map(in_place).collect()))
}

/// Groups some cells into objects.
fn grouped(simulator: &mut Simulator, cells: &[Cell], odd: bool) -> RunResult<Vec<Vec<Cell>>> {
    let cache = &mut ObjectCache::new(simulator);
    let mut groups = Vec::new();
    let start = Snapshot { pattern: cells.iter().copied().collect(), odd };
    let whole = collection::oscillators(simulator, cache, &start, LONGEST_PERIOD)?;
    if let Some(ash) = whole {
        for placed in &ash.objects {
            add_parts(simulator, cache, placed, &mut groups)?;
        }
        return Ok(groups);
    }
    for neighbourhood in clusters(cells, SCALES[2], simulator)? {
        match periodic(simulator, cache, &neighbourhood, odd)? {
            Some(ash) => {
                for placed in &ash.objects {
                    add_parts(simulator, cache, placed, &mut groups)?;
                }
            }
            None => {
                for cluster in clusters(&neighbourhood, 1, simulator)? {
                    match cache.object(simulator, cluster.clone(), odd, LONGEST_PERIOD)? {
                        Some(placed) => add_parts(simulator, cache, &placed, &mut groups)?,
                        None => groups.push(cluster),
                    }
                }
            }
        }
    }
    Ok(groups)
}

/// Returns some cells as objects that repeat, if they all do.
fn periodic(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    cells: &[Cell],
    odd: bool,
) -> RunResult<Option<Ash>> {
    let attempt = |scale| Ash::from_cells(simulator, cache, (cells, odd), scale, LONGEST_PERIOD);
    SCALES.into_iter().map(attempt).find_map(Result::transpose).transpose()
}

/// Adds the cells of each independent part of an object.
fn add_parts(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    placed: &PlacedObject,
    groups: &mut Vec<Vec<Cell>>,
) -> RunResult<()> {
    let object = &placed.object;
    let parts = independent_parts(simulator, object)?;
    let is_one = parts.len() == 1;
    for part in parts {
        let part = cells::sorted(part.into_iter().map(|cell| cells::moved(cell, placed.at)));
        let alone = match is_one {
            true => None,
            false => cache.object(simulator, part.clone(), object.odd, object.cycle.period)?,
        };
        match alone {
            Some(alone) => add_parts(simulator, cache, &alone, groups)?,
            None => groups.push(part),
        }
    }
    Ok(())
}
