//! Names a gun or a puffer of the library, in any phase and orientation.

use crate::analysis::fate::follow::{Fate, Mode, follow};
use crate::analysis::objects::ash::Ash;
use crate::analysis::objects::cache::ObjectCache;
use crate::analysis::objects::periodic::PeriodicObject;
use crate::library::{self, Entry};
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Transform};
use crate::model::rule::Rule;
use crate::repetition::cells;
use crate::repetition::period::STRIDE;
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// The generations in which a built-in pattern is known to show how it grows.
const GENERATIONS: u64 = 100_000;
/// The generations, besides a period, for which a built-in pattern is compared with the start.
const START_UP: u64 = 256;

/// Returns the name of `start`, if that is a built-in gun or puffer in some generation. After `age`
/// generations, it was found to have an `engine`.
pub(in crate::analysis) fn name(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    engine: &PeriodicObject,
    (start, age): (&Snapshot, u64),
) -> RunResult<Option<&'static str>> {
    if simulator.rule != Rule::life() {
        return Ok(None);
    }
    let fewest = engine.phases.iter().map(Vec::len).min().unwrap_or(0) as u64;
    let is_alike = |entry: &&Entry| {
        (entry.claim.kind, entry.rule) == ("grows", None)
            && entry.claim.period == Some(engine.cycle.period)
            && entry.claim.displacement.is_some() == (engine.cycle.shift != [0, 0])
            // How much of its smoke counts as a puffer's engine depends on when it is looked at.
            && (entry.population() == fewest || entry.claim.displacement.is_some())
    };
    for entry in library::entries().iter().filter(is_alike) {
        let known = Snapshot::of(&entry.world());
        let is_it = (is_at_work(simulator, cache, engine, (start, age))?
            && has_engine(simulator, cache, &known, engine)?)
            || becomes(simulator, &known, &start.pattern, START_UP + engine.cycle.period)?;
        if is_it {
            return Ok(Some(entry.name));
        }
    }
    Ok(None)
}

/// Says whether `start` has the whole engine already. Beside a gun, it may have only spaceships.
fn is_at_work(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    engine: &PeriodicObject,
    (start, age): (&Snapshot, u64),
) -> RunResult<bool> {
    let own: Pattern = engine.cells(-(age as i64)).collect();
    let is_whole = own.without(&start.pattern).is_empty();
    if !is_whole || engine.cycle.shift != [0, 0] {
        return Ok(is_whole);
    }
    let Some(others) = cells::list(&start.pattern.without(&own)) else { return Ok(false) };
    let ash = Ash::from_cells(simulator, cache, (&others, false), 1, STRIDE)?;
    Ok(ash.is_some_and(|ash| ash.objects.iter().all(|it| it.object.cycle.shift != [0, 0])))
}

/// Says whether a pattern grows by means of an engine, however that is turned.
fn has_engine(
    simulator: &Simulator,
    cache: &mut ObjectCache,
    known: &Snapshot,
    engine: &PeriodicObject,
) -> RunResult<bool> {
    // Another simulator leaves the count of the generations followed as it is.
    let mut run = simulator.start(Board::INFINITE, known);
    let simulator = &mut Simulator::new(&run.world(), simulator.limits);
    let (fate, _) = follow(simulator, cache, &mut run, GENERATIONS, Mode::AnyPattern)?;
    let Fate::Grows(growth) = fate else { return Ok(false) };
    let wanted = &growth.engine.phases[0];
    let turned = orientations(&wanted.iter().copied().collect());
    let mut phases = engine.phases.iter().filter(|phase| phase.len() == wanted.len());
    Ok(phases.any(|phase| turned.contains(&Pattern::from_iter(phase.clone()).placed_at(0, 0))))
}

/// Says whether a pattern becomes exactly some cells, however they are turned, within so many
/// generations.
fn becomes(
    simulator: &mut Simulator,
    known: &Snapshot,
    wanted: &Pattern,
    generations: u64,
) -> RunResult<bool> {
    let turned = orientations(wanted);
    let mut run = simulator.start(Board::INFINITE, known);
    for _ in 0..generations {
        simulator.advance(&mut run, 1)?;
        if run.population() == wanted.count() && turned.contains(&run.pattern().placed_at(0, 0)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns some cells in each orientation, with their corner at (0, 0).
fn orientations(cells: &Pattern) -> [Pattern; 8] {
    Transform::ALL.map(|turn| cells.transformed(turn).placed_at(0, 0))
}
