//! Picks out the object at a given cell of a world.

use num_bigint::BigInt;

use super::apgcode;
use super::clusters::clusters;
use super::objects::cache::ObjectCache;
use super::objects::split::independent_parts;
use crate::engine::{Limits, Settings};
use crate::model::pattern::{Cell, Pattern, Rect};
use crate::model::world::World;
use crate::repetition::cells;
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// How far from the given cell an object may extend.
const RADIUS: i64 = 256;
/// The longest period that is looked for.
const LONGEST_PERIOD: u64 = 64;
/// The most cells of an object that is named.
const LARGEST: usize = 400;

/// Some cells that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// The cells, where they are in the world.
    pub cells: Pattern,
    /// Its canonical apgcode, if it repeats when left alone.
    pub apgcode: Option<String>,
    /// Its common name, if the library has one.
    pub name: Option<&'static str>,
}

/// Returns the object that has a cell at (x, y), or next to it. It is quick enough to call as a
/// pointer moves.
///
/// Cells that do not repeat within 64 generations are returned as a cluster with no name. Under a
/// rule such as LifeHistory, an object is made of live cells only.
pub fn object_at(world: &World, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Option<Object> {
    let (x, y) = (x.into(), y.into());
    let area = Rect::new(&x - RADIUS, &y - RADIUS, 2 * RADIUS + 1, 2 * RADIUS + 1);
    let all_states = World { pattern: world.pattern.cropped(&area), ..world.clone() };
    let world = &all_states.live_cells();
    let [left, top] = world.rule.tiling().snapped([x.clone(), y.clone()]);
    let near = cells::list(&world.pattern.translated(-&left, -&top))?;
    let (x, y) = (i64::from(x != left), i64::from(y != top));
    let distance = |cell: &&Cell| (cell.x - x).pow(2) + (cell.y - y).pow(2);
    let chosen = *near.iter().filter(|cell| distance(cell) <= 2).min_by_key(distance)?;
    let limits = Limits::new(Settings { threads: Some(1), ..Settings::default() });
    let simulator = &mut Simulator::new(world, &limits);
    let (cells, apgcode) = pick(simulator, &near, chosen, Snapshot::of(world).odd).ok()?;
    let name = apgcode.as_deref().and_then(|code| apgcode::name(code, &world.rule));
    let others = all_states.pattern.without(&Pattern::from_iter(cells).translated(left, top));
    Some(Object { cells: all_states.pattern.without(&others), apgcode, name })
}

/// Returns the smallest part of `all` around `chosen` that repeats alone, with its apgcode. If none
/// does, it returns the cluster that `chosen` is in.
fn pick(
    simulator: &mut Simulator,
    all: &[Cell],
    chosen: Cell,
    odd: bool,
) -> RunResult<(Vec<Cell>, Option<String>)> {
    let part_with = |parts: Vec<Vec<Cell>>, cell: Cell| {
        parts.into_iter().find(|part| part.contains(&cell)).unwrap_or_default()
    };
    let mut cache = ObjectCache::new(simulator);
    for scale in [1, 4, 8] {
        let cells = part_with(clusters(all, scale, simulator)?, chosen);
        if cells.len() > LARGEST {
            break;
        }
        let Some(whole) = cache.object(simulator, cells.clone(), odd, LONGEST_PERIOD)? else {
            continue;
        };
        let inner = cells::moved(chosen, whole.at.map(|at| -at));
        let part = part_with(independent_parts(simulator, &whole.object)?, inner);
        let part: Vec<Cell> = part.into_iter().map(|cell| cells::moved(cell, whole.at)).collect();
        let placed = cache.object(simulator, part.clone(), odd, LONGEST_PERIOD)?;
        let code = placed.map(|it| apgcode::of_object(simulator, &it.object)).transpose()?;
        return Ok((part, code.flatten()));
    }
    Ok((part_with(clusters(all, 1, simulator)?, chosen), None))
}
