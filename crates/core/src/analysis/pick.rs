//! Picks out the object at a given cell of a world.

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::apgcode;
use super::clusters::clusters;
use super::identify::identify_briefly;
use super::naming::occurrences::occurrence_at;
use super::objects::cache::ObjectCache;
use super::objects::split::independent_parts;
use super::report::identity::Kind;
use crate::engine::{Limits, Settings};
use crate::library::Entry;
use crate::model::board::Board;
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
/// How far the parts of an oscillator are looked for, and for how many generations, in each try.
const TRIES: [(i64, u64); 2] = [(64, 200), (128, 400)];
/// The most cells of an oscillator that is picked whole.
const LARGEST_WHOLE: usize = 3000;
/// The longest period of such an oscillator, with any neighbours that it almost touches.
const LONGEST_WHOLE_PERIOD: u64 = 1024;
/// For how many generations a pattern is run, to see whether it is a gun.
const GUN_GENERATIONS: u64 = 2000;

/// The cells of an object, and its apgcode if it repeats.
type Picked = (Vec<Cell>, Option<String>);
/// Picks the object that has a chosen cell from all the cells, in an odd generation or an even one.
type Picker = fn(&mut Simulator, &[Cell], Cell, bool) -> RunResult<Picked>;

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
    pick_at(world, [x.into(), y.into()], smallest_part)
}

/// As [`object_at`], but a part of an oscillator gives the whole of it, with its sparkers and
/// eaters. An eater that only stops a gun's stream is still an object of its own. A built-in part of a
/// circuit, such as the Snark, is one object.
///
/// This runs the cells around (x, y), so it is for a click, and not for every move of a pointer.
pub fn whole_object_at(
    world: &World,
    x: impl Into<BigInt>,
    y: impl Into<BigInt>,
) -> Option<Object> {
    let square = [x.into(), y.into()];
    let picked = pick_at(world, square.clone(), whole_object)?;
    let is_whole_part = |(entry, cells): &(&Entry, Pattern)| {
        entry.is_part()
            && cells.without(&world.pattern).is_empty()
            && picked.cells.without(cells).is_empty()
    };
    let Some((entry, cells)) =
        occurrence_at(world, square, LONGEST_PERIOD, &Limits::default()).filter(is_whole_part)
    else {
        return Some(picked);
    };
    let cells = world.pattern.without(&world.pattern.without(&cells));
    Some(Object { cells, apgcode: entry.claim.apgcode.map(String::from), name: Some(entry.name) })
}

/// Returns the object that a picker finds for the cell at a square, or next to it.
fn pick_at(world: &World, [x, y]: [BigInt; 2], pick: Picker) -> Option<Object> {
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

/// Returns the smallest part of `all` around `chosen` that repeats alone. If none does, it returns
/// the cluster that `chosen` is in.
fn smallest_part(
    simulator: &mut Simulator,
    all: &[Cell],
    chosen: Cell,
    odd: bool,
) -> RunResult<Picked> {
    for scale in [1, 4, 8] {
        let cells = part_with(clusters(all, scale, simulator)?, chosen);
        if cells.len() > LARGEST {
            break;
        }
        if let Some(part) = periodic_part(simulator, cells, chosen, odd, LONGEST_PERIOD)? {
            return Ok(part);
        }
    }
    Ok((part_with(clusters(all, 1, simulator)?, chosen), None))
}

/// Returns all the cells that act on `chosen` as they repeat together, or else its smallest part.
fn whole_object(
    simulator: &mut Simulator,
    all: &[Cell],
    chosen: Cell,
    odd: bool,
) -> RunResult<Picked> {
    let smallest = smallest_part(simulator, all, chosen, odd)?;
    for (reach, generations) in TRIES {
        let cells = cells_that_meet(simulator, all, chosen, odd, (reach, generations))?;
        if cells.len() > LARGEST_WHOLE {
            break;
        }
        let Some(whole) = periodic_part(simulator, cells, chosen, odd, LONGEST_WHOLE_PERIOD)?
        else {
            continue;
        };
        let rest = whole.0.iter().filter(|cell| !smallest.0.contains(cell)).copied();
        let rest = Snapshot { pattern: rest.collect(), odd };
        let is_eater = smallest.1.is_some() && is_gun(simulator, &rest)?;
        return Ok(if is_eater { smallest } else { whole });
    }
    Ok(smallest)
}

/// Lists the cells within some `reach` of `chosen` whose surroundings run into its own, within so
/// many `generations`.
fn cells_that_meet(
    simulator: &mut Simulator,
    all: &[Cell],
    chosen: Cell,
    odd: bool,
    (reach, generations): (i64, u64),
) -> RunResult<Vec<Cell>> {
    let around = |reach: i64| Rect::new(chosen.x, chosen.y, 1, 1).expanded(reach);
    // Objects that are cut at the edge break up, but their debris seldom spreads this fast.
    let margin = generations as i64 / 4;
    let pattern = all.iter().copied().collect::<Pattern>().cropped(&around(reach + margin));
    let mut touched = pattern.cropped(&around(reach));
    let present = cells::list(&touched).unwrap_or_default();
    let mut run = simulator.start(Board::INFINITE, &Snapshot { pattern, odd });
    for _ in 0..generations {
        simulator.advance(&mut run, 1)?;
        touched = simulator.snapshot(&run).pattern.cropped(&around(reach)).overlaid(&touched);
    }
    let touched = cells::list(&touched.map_states(|state| state.min(1))).unwrap_or_default();
    let square_of = |cell: Cell| Cell { state: 1, ..cell };
    let own = part_with(clusters(&touched, 1, simulator)?, square_of(chosen));
    let own: FxHashSet<Cell> = own.into_iter().collect();
    Ok(present.into_iter().filter(|&cell| own.contains(&square_of(cell))).collect())
}

/// Says whether some cells go on sending out spaceships.
fn is_gun(simulator: &Simulator, cells: &Snapshot) -> RunResult<bool> {
    let world = simulator.start(Board::INFINITE, cells).world();
    Ok(identify_briefly(&world, GUN_GENERATIONS, simulator.limits)?.kind == Kind::Grows)
}

/// Returns the part of some cells that `chosen` belongs to, if they repeat within `longest`
/// generations.
fn periodic_part(
    simulator: &mut Simulator,
    cells: Vec<Cell>,
    chosen: Cell,
    odd: bool,
    longest: u64,
) -> RunResult<Option<Picked>> {
    let mut cache = ObjectCache::new(simulator);
    let Some(whole) = cache.object(simulator, cells, odd, longest)? else { return Ok(None) };
    let inner = cells::moved(chosen, whole.at.map(|at| -at));
    let part = part_with(independent_parts(simulator, &whole.object)?, inner);
    let part: Vec<Cell> = part.into_iter().map(|cell| cells::moved(cell, whole.at)).collect();
    let placed = cache.object(simulator, part.clone(), odd, longest)?;
    let code = placed.map(|it| apgcode::of_object(simulator, &it.object)).transpose()?;
    Ok(Some((part, code.flatten())))
}

/// Returns the one of some parts that has a cell.
fn part_with(parts: Vec<Vec<Cell>>, cell: Cell) -> Vec<Cell> {
    parts.into_iter().find(|part| part.contains(&cell)).unwrap_or_default()
}
