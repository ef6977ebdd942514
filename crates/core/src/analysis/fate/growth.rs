//! Shows that a pattern is a gun or a puffer.
//!
//! The pattern is split in two. The *core* is the active cells and whatever lies near them, and the
//! *debris* is the periodic objects further away. Then three things must hold:
//!
//! 1. Run alone, the core comes back, perhaps moved, with extra periodic objects: its *output*.
//! 2. The output moves away from the core. Otherwise the next period's would land on top of it.
//! 3. Neither the debris nor any later output is on course to hit anything.

use rustc_hash::FxHashSet;

use crate::analysis::cells;
use crate::analysis::clusters::clusters;
use crate::analysis::objects::ash::{Ash, MOST_PAIRS};
use crate::analysis::objects::cache::ObjectCache;
use crate::analysis::objects::moving_box::MovingBox;
use crate::analysis::objects::periodic::PlacedObject;
use crate::analysis::period::{Cycle, STRIDE};
use crate::analysis::simulator::{RunResult, Simulator, Snapshot};
use crate::model::board::Board;
use crate::model::pattern::Cell;
use crate::model::rule::Tiling;

/// How many periods of the whole pattern are run, to compare them with what the core predicts.
const PERIODS_CHECKED: i64 = 2;

/// How a pattern grows.
pub(crate) struct Growth {
    /// How the core repeats.
    pub(in crate::analysis) cycle: Cycle,
    /// What is added in each period, as it is at the end of the first.
    pub(in crate::analysis) output: Ash,
}

/// Looks for a gun or a puffer whose period divides twice `period_hint`.
pub(super) fn find_growth(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    whole: &Snapshot,
    period_hint: u64,
) -> RunResult<Option<Growth>> {
    let Some(all) = simulator.list(&whole.pattern) else { return Ok(None) };
    let Some((active_box, objects)) = find_active_box(simulator, cache, &all, whole.odd)? else {
        return Ok(None);
    };
    let (range, distance) = (i64::from(simulator.rule.range()), simulator.interaction_distance());
    for margin in [16, 64, 256].map(|margin| margin * range) {
        let is_far = |object: &&PlacedObject| {
            let at_rest = MovingBox { velocity: [0.0; 2], ..object.bounds() };
            active_box.contact(&at_rest, margin).is_none()
        };
        let debris = Ash { objects: objects.iter().filter(is_far).cloned().collect() };
        let core = without(&all, &debris.cells(0));
        let is_confirmed = |simulator: &mut Simulator, growth: &Growth| {
            predicts_whole(simulator, whole, &core, &debris, growth)
        };
        if let Some(growth) =
            run_core(simulator, cache, (&core, whole.odd), 2 * period_hint, is_confirmed)?
            && never_collides(&growth, &debris, active_box, margin / 4, distance)
        {
            return Ok(Some(growth));
        }
    }
    Ok(None)
}

/// Returns the box around the cells that are not periodic or are about to collide, and the periodic
/// objects. Returns `None` if there are too many objects to compare.
fn find_active_box(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    all: &[Cell],
    odd: bool,
) -> RunResult<Option<(MovingBox, Vec<PlacedObject>)>> {
    let distance = simulator.interaction_distance();
    let (mut active, mut periodic) = (all.to_vec(), Ash::default());
    // Some oscillators fall into several clusters, so what is left is tried again in wider ones.
    for scale in [1, 8] {
        for cluster in clusters(&std::mem::take(&mut active), scale, distance) {
            match cache.object(simulator, cluster.clone(), odd, STRIDE)? {
                Some(object) => periodic.objects.push(object),
                None => active.extend(cluster),
            }
        }
        active = cells::sorted(active);
    }
    let Some(encounters) = periodic.encounters(distance) else { return Ok(None) };
    let coming = encounters.into_iter().filter(|encounter| encounter.last >= 0.0);
    let colliding: FxHashSet<usize> = coming.flat_map(|encounter| encounter.pair).collect();
    active.extend(colliding.iter().flat_map(|&index| periodic.objects[index].cells(0)));
    let at_rest = Cycle { period: 1, shift: [0; 2] };
    let active_box = MovingBox::around(active.iter().map(|&cell| (0, cell)), at_rest);
    Ok(Some((active_box, periodic.objects)))
}

/// Runs a core alone, and returns the first divisor of `longest` at which it comes back with an
/// output that moves away from it and that `is_confirmed` accepts.
fn run_core(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    (core, odd): (&[Cell], bool),
    longest: u64,
    is_confirmed: impl Fn(&mut Simulator, &Growth) -> RunResult<bool>,
) -> RunResult<Option<Growth>> {
    let start = Snapshot { pattern: core.iter().copied().collect(), odd };
    let (mut run, mut age) = (simulator.start(Board::INFINITE, &start), 0);
    for period in (1..=longest).filter(|&period| longest.is_multiple_of(period)) {
        simulator.advance(&mut run, period - age)?;
        age = period;
        let later = simulator.snapshot(&run);
        let Some(cells) = simulator.list(&later.pattern) else { break };
        if later.odd != odd || cells.len() <= core.len() {
            continue;
        }
        let farthest = period as i64 * i64::from(simulator.rule.range());
        let Some(shift) = find_offset(core, &cells, farthest, simulator.rule.tiling()) else {
            continue;
        };
        let returned: Vec<Cell> = core.iter().map(|&cell| cells::moved(cell, shift)).collect();
        let extra = without(&cells, &returned);
        let output = match Ash::from_cells(simulator, cache, (&extra, odd), 1, STRIDE)? {
            None => Ash::from_cells(simulator, cache, (&extra, odd), 8, STRIDE.max(period))?,
            output => output,
        };
        let Some(output) = output else { continue };
        let growth = Growth { cycle: Cycle { period, shift }, output };
        let moves_away = |it: &PlacedObject| it.object.cycle.velocity() != growth.cycle.velocity();
        if growth.output.objects.iter().all(moves_away) && is_confirmed(simulator, &growth)? {
            return Ok(Some(growth));
        }
    }
    Ok(None)
}

/// Says whether the whole pattern's next few periods are exactly its core, its debris, and one more
/// output each period.
fn predicts_whole(
    simulator: &mut Simulator,
    whole: &Snapshot,
    core: &[Cell],
    debris: &Ash,
    Growth { cycle, output }: &Growth,
) -> RunResult<bool> {
    let period = cycle.period as i64;
    let shifted = |cell, periods: i64| cells::moved(cell, cycle.shift.map(|by| by * periods));
    let mut run = simulator.start(Board::INFINITE, whole);
    for periods in 1..=PERIODS_CHECKED {
        simulator.advance(&mut run, cycle.period)?;
        let outputs = (0..periods).flat_map(|index| {
            let cells = output.cells((periods - 1 - index) * period);
            cells.into_iter().map(move |cell| shifted(cell, index))
        });
        let core = core.iter().map(|&cell| shifted(cell, periods));
        let expected = cells::sorted(core.chain(outputs).chain(debris.cells(periods * period)));
        if cells::list(&run.pattern()) != Some(expected) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Says whether no object, present or still to be made, will come within `clearance` of the core's
/// active cells, or within `distance` of an object with another velocity.
fn never_collides(
    Growth { cycle, output }: &Growth,
    debris: &Ash,
    active_box: MovingBox,
    clearance: i64,
    distance: i64,
) -> bool {
    let active_box = MovingBox { velocity: cycle.velocity(), ..active_box };
    let meet = |a: &MovingBox, b: &MovingBox, distance, from: u64| {
        a.velocity != b.velocity
            && a.contact(b, distance).is_some_and(|[_, last]| last >= from as f64)
    };
    let first: Vec<MovingBox> =
        output.objects.iter().map(|it| it.bounds().moved([0; 2], cycle.period)).collect();
    let old: Vec<MovingBox> = debris.objects.iter().map(PlacedObject::bounds).collect();
    if old.iter().any(|bounds| meet(bounds, &active_box, clearance, 0))
        || first.iter().any(|bounds| meet(bounds, &active_box, clearance, cycle.period))
    {
        return false;
    }
    // Later outputs are checked for enough periods to carry even a slow one past everything.
    let all = || old.iter().chain(&first);
    let extents =
        all().flat_map(|it| [0, 1].map(|axis| (it.low[axis] - active_box.low[axis]).abs()));
    let drift = match cycle.shift[0].abs().max(cycle.shift[1].abs()) {
        0 => cycle.period as f64 / 4.0,
        cells => cells as f64,
    };
    let periods = (64.0 + 4.0 * extents.fold(0.0, f64::max) / drift) as u64;
    let mut pairs = 0;
    first.iter().all(|own| {
        let others: Vec<&MovingBox> =
            all().filter(|other| other.velocity != own.velocity).collect();
        pairs += periods * others.len() as u64;
        pairs <= MOST_PAIRS
            && (0..periods).all(|count| {
                let delay = count * cycle.period;
                let later = own.moved(cycle.shift.map(|by| by * count as i64), delay);
                !others.iter().any(|other| meet(&later, other, distance, delay + cycle.period))
            })
    })
}

/// Returns the cells of `all` that are not in `some`.
fn without(all: &[Cell], some: &[Cell]) -> Vec<Cell> {
    let some: FxHashSet<&Cell> = some.iter().collect();
    all.iter().filter(|cell| !some.contains(cell)).copied().collect()
}

/// Finds an offset that keeps parity, of at most `farthest` each way, at which `all` holds every cell of `part`.
fn find_offset(part: &[Cell], all: &[Cell], farthest: i64, tiling: Tiling) -> Option<[i64; 2]> {
    let (first, present) = (part.first()?, all.iter().copied().collect::<FxHashSet<Cell>>());
    let offsets = all.iter().map(|cell| [cell.x - first.x, cell.y - first.y]);
    let mut near =
        offsets.filter(|by| by[0].abs().max(by[1].abs()) <= farthest && tiling.allows(*by));
    near.find(|&by| part.iter().rev().all(|&cell| present.contains(&cells::moved(cell, by))))
}
