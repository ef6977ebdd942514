//! Shows that a pattern is a gun or a puffer.
//!
//! The pattern is split in two. The *core* is the active cells and whatever lies near them, and the
//! *debris* is the periodic objects further away. Then three things must hold:
//!
//! 1. Run alone, the core comes back, perhaps moved, with extra periodic objects: its *output*.
//! 2. The output moves away from the core. Otherwise the next period's would land on top of it.
//! 3. No object, present or still to be made, ever disturbs the core or another object. `horizon`
//!    works out when the last of them can come near each other, and the whole pattern is run until
//!    then.

use rustc_hash::FxHashSet;

use super::horizon::horizon;
use crate::analysis::clusters::clusters;
use crate::analysis::objects::ash::Ash;
use crate::analysis::objects::cache::ObjectCache;
use crate::analysis::objects::moving_box::MovingBox;
use crate::analysis::objects::periodic::{PeriodicObject, PlacedObject};
use crate::model::board::Board;
use crate::model::pattern::Cell;
use crate::repetition::cells;
use crate::repetition::period::{Cycle, STRIDE};
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// The most generations that the whole pattern is run for, unless four periods are more.
const FARTHEST_HORIZON: u64 = 16_384;

/// How a pattern grows.
pub(crate) struct Growth {
    /// The core, run alone for one period.
    pub(in crate::analysis) core: PeriodicObject,
    /// The same, without the objects that it has finished making.
    pub(in crate::analysis) engine: PeriodicObject,
    /// What is added in each period, as it is at the end of the first.
    pub(in crate::analysis) output: Ash,
}

impl Growth {
    /// Says whether each period's output touches the last one's, and so only lengthens it.
    pub(in crate::analysis) fn stretches_a_wick(&self) -> bool {
        let Cycle { period, shift } = self.core.cycle;
        let earlier: FxHashSet<[i64; 2]> =
            self.output.cells(period as i64).iter().map(|cell| [cell.x, cell.y]).collect();
        self.output
            .cells(0)
            .into_iter()
            .map(|cell| cells::moved(cell, shift))
            .any(|cell| (0..9).any(|n| earlier.contains(&[cell.x + n % 3 - 1, cell.y + n / 3 - 1])))
    }
}

/// A core that comes back with an output.
struct Candidate<'a> {
    core: &'a [Cell],
    cycle: Cycle,
    output: Ash,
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
    let range = i64::from(simulator.rule.range());
    let mut last_size = 0;
    for margin in [16, 64, 256].map(|margin| margin * range) {
        let is_far = |object: &&PlacedObject| {
            let at_rest = MovingBox { velocity: [0.0; 2], ..object.bounds() };
            active_box.contact(&at_rest, margin).is_none()
        };
        let debris = Ash { objects: objects.iter().filter(is_far).cloned().collect() };
        let core = without(&all, &debris.cells(0));
        if std::mem::replace(&mut last_size, core.len()) == core.len() {
            continue;
        }
        let is_right = |simulator: &mut Simulator, candidate: &Candidate| {
            candidate.predicts(simulator, whole, &debris, 2)
        };
        if let Some(candidate) =
            run_core(simulator, cache, (&core, whole.odd), 2 * period_hint, is_right)?
            && let Some(growth) = confirmed(simulator, whole, &debris, candidate)?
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
    let mut active = all.to_vec();
    let mut periodic = Ash::default();
    // Some oscillators fall into several clusters, so what is left is tried again in wider ones.
    for scale in [1, 8] {
        for cluster in clusters(&std::mem::take(&mut active), scale, simulator)? {
            match cache.object(simulator, cluster.clone(), odd, STRIDE)? {
                Some(object) => periodic.objects.push(object),
                None => active.extend(cluster),
            }
        }
        active = cells::sorted(active);
    }
    let Some(encounters) = periodic.encounters(simulator)? else { return Ok(None) };
    let colliding = periodic.objects.iter().zip(encounters.will_meet).filter(|it| it.1);
    active.extend(colliding.flat_map(|(object, _)| object.cells(0)));
    let at_rest = Cycle { period: 1, shift: [0; 2] };
    let active_box = MovingBox::around(active.iter().map(|&cell| (0, cell)), at_rest);
    Ok(Some((active_box, periodic.objects)))
}

/// Runs a core alone, and returns the first divisor of `longest` at which it comes back with an
/// output that moves away from it and that `is_right` accepts.
fn run_core<'a>(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    (core, odd): (&'a [Cell], bool),
    longest: u64,
    is_right: impl Fn(&mut Simulator, &Candidate) -> RunResult<bool>,
) -> RunResult<Option<Candidate<'a>>> {
    let start = Snapshot { pattern: core.iter().copied().collect(), odd };
    let mut run = simulator.start(Board::INFINITE, &start);
    let mut age = 0;
    for period in (1..=longest).filter(|&period| longest.is_multiple_of(period)) {
        simulator.advance(&mut run, period - age)?;
        age = period;
        let later = simulator.snapshot(&run);
        let Some(cells) = simulator.list(&later.pattern) else { break };
        if later.odd != odd || cells.len() <= core.len() {
            continue;
        }
        let farthest = period as i64 * i64::from(simulator.rule.range());
        let Some(shift) = find_offset(simulator, core, &cells, farthest)? else {
            continue;
        };
        let returned: Vec<Cell> = core.iter().map(|&cell| cells::moved(cell, shift)).collect();
        let extra = without(&cells, &returned);
        let output = match Ash::from_cells(simulator, cache, (&extra, odd), 1, STRIDE)? {
            None => Ash::from_cells(simulator, cache, (&extra, odd), 8, STRIDE.max(period))?,
            output => output,
        };
        let Some(output) = output else { continue };
        let candidate = Candidate { core, cycle: Cycle { period, shift }, output };
        let moves_away =
            |it: &PlacedObject| it.object.cycle.velocity() != candidate.cycle.velocity();
        if candidate.output.objects.iter().all(moves_away) && is_right(simulator, &candidate)? {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}

/// Returns the growth, if the whole pattern goes on for ever as the candidate and the debris
/// predict.
fn confirmed(
    simulator: &mut Simulator,
    whole: &Snapshot,
    debris: &Ash,
    candidate: Candidate,
) -> RunResult<Option<Growth>> {
    let Candidate { core, cycle, output } = &candidate;
    let start = Snapshot { pattern: core.iter().copied().collect(), odd: whole.odd };
    let Some(core) = PeriodicObject::record(simulator, Board::INFINITE, &start, *cycle)? else {
        return Ok(None);
    };
    let (engine, ages) = without_output(&core, output);
    let last = horizon(&engine, (output, &ages), debris, simulator.interaction_distance());
    let Some(last) = last.filter(|&last| last <= FARTHEST_HORIZON.max(4 * cycle.period)) else {
        return Ok(None);
    };
    let is_right = candidate.predicts(simulator, whole, debris, last.div_ceil(cycle.period))?;
    Ok(is_right.then_some(Growth { core, engine, output: candidate.output }))
}

impl Candidate<'_> {
    /// Says whether the whole pattern, after some periods, is just the core, the debris and each
    /// period's output.
    fn predicts(
        &self,
        simulator: &mut Simulator,
        whole: &Snapshot,
        debris: &Ash,
        periods: u64,
    ) -> RunResult<bool> {
        let later = simulator.later(Board::INFINITE, whole, periods * self.cycle.period)?;
        let periods = periods as i64;
        let period = self.cycle.period as i64;
        let shifted =
            |cell, periods: i64| cells::moved(cell, self.cycle.shift.map(|by| by * periods));
        let outputs = (0..periods).flat_map(|index| {
            let objects = self.output.objects.iter();
            objects
                .flat_map(move |it| it.cells((periods - 1 - index) * period))
                .map(move |cell| shifted(cell, index))
        });
        let core = self.core.iter().map(|&cell| shifted(cell, periods));
        Ok(cells::list(&later.pattern)
            == Some(cells::sorted(core.chain(outputs).chain(debris.cells(periods * period)))))
    }
}

/// Follows each object of the output back in time for as long as it is whole and touches nothing,
/// and takes it out of the core's phases. Returns what is left, and how far back each object was
/// followed.
fn without_output(core: &PeriodicObject, output: &Ash) -> (PeriodicObject, Vec<u64>) {
    let mut phases: Vec<FxHashSet<Cell>> =
        core.phases.iter().map(|cells| cells.iter().copied().collect()).collect();
    let period = core.cycle.period as i64;
    let mut take_out = |object: &PlacedObject, age: i64| {
        let periods = (period - age).div_euclid(period);
        let phase = &mut phases[(-age).rem_euclid(period) as usize];
        let by = core.cycle.shift.map(|by| -by * periods);
        let own: Vec<Cell> = object.cells(-age).map(|cell| cells::moved(cell, by)).collect();
        let mut around = own.iter().flat_map(|&cell| {
            (0..9).map(move |n| cells::moved(Cell { state: 1, ..cell }, [n % 3 - 1, n / 3 - 1]))
        });
        let is_free = own.iter().all(|cell| phase.contains(cell))
            && around.all(|cell| !phase.contains(&cell) || own.contains(&cell));
        own.iter().filter(|_| is_free).for_each(|cell| _ = phase.remove(cell));
        is_free
    };
    let ages = output
        .objects
        .iter()
        .map(|object| (1..).take_while(|&age| take_out(object, age)).count() as u64)
        .collect();
    (
        PeriodicObject::new(phases.into_iter().map(cells::sorted).collect(), core.cycle, core.odd),
        ages,
    )
}

/// Returns the cells of `all` that are not in `some`.
fn without(all: &[Cell], some: &[Cell]) -> Vec<Cell> {
    let some: FxHashSet<&Cell> = some.iter().collect();
    all.iter().filter(|cell| !some.contains(cell)).copied().collect()
}

/// Finds an offset that keeps parity, of at most `farthest` each way, at which `all` holds every
/// cell of `part`.
fn find_offset(
    simulator: &Simulator,
    part: &[Cell],
    all: &[Cell],
    farthest: i64,
) -> RunResult<Option<[i64; 2]>> {
    let Some(first) = part.first() else { return Ok(None) };
    let tiling = simulator.rule.tiling();
    let present = FxHashSet::<&Cell>::from_iter(all);
    let offsets = all.iter().map(|cell| [cell.x - first.x, cell.y - first.y]);
    let near = offsets.filter(|by| by[0].abs().max(by[1].abs()) <= farthest && tiling.allows(*by));
    for by in near {
        simulator.limits.check()?;
        if part.iter().rev().all(|&cell| present.contains(&cells::moved(cell, by))) {
            return Ok(Some(by));
        }
    }
    Ok(None)
}
