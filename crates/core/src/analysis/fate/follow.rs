//! Runs a pattern until it is known how it ends.
//!
//! The population is sampled every `STRIDE` generations. It proves nothing, but it says when a
//! check is worth its cost. There are two checks:
//!
//! - The quick one runs when the population is steady, or the soup engine finds nothing changing. It
//!   asks whether the pattern is made of small objects with short periods that will never collide.
//! - The full one runs each time the generation doubles, and costs about as much as the run so far.
//!   It looks for a period of the whole pattern, for large or slow objects, and for a gun or
//!   puffer. If the pattern has kept to its place, it also asks whether that is a collection of
//!   oscillators.
//!
//! A small pattern is also watched for a return to its start, which costs next to nothing.

use super::growth::{Growth, find_growth};
use crate::analysis::objects::ash::{Ash, Encounters};
use crate::analysis::objects::cache::ObjectCache;
use crate::analysis::objects::collection;
use crate::engine::Simulation;
use crate::model::board::Board;
use crate::model::pattern::Rect;
use crate::repetition::period::{self, Cycle, EarlyPhases, STRIDE, find_cycle_by_strides};
use crate::repetition::simulator::{RunResult, Simulator};

/// The population at which a soup is taken to have exploded, unless it was large to begin with.
const EXPLODED: u64 = 30_000;
/// The population at which any pattern is given up, if it grows with the square of its age.
const SPREADING: u64 = 100_000;
/// The most cells in a pattern that is watched for a return to its start.
const WATCHED: u64 = 2000;
/// The ages at which a pattern is tried as a collection of oscillators, for half as long again.
const COLLECTION_AGES: [u64; 4] = [128, 512, 2048, 8192];
/// The most cells in all the generations of such a try.
const COLLECTION_CELLS: u64 = 200_000_000;
/// How far the oscillators of a collection may reach outside its first bounding box.
const COLLECTION_MARGIN: u32 = 24;

/// How a pattern ends.
pub(crate) enum Fate {
    /// As periodic objects that never collide. If it dies, there are none.
    Ash(Ash),
    /// Repeating as a whole.
    Repeats(Cycle),
    /// As a gun or a puffer.
    Grows(Box<Growth>),
    /// None of these was proved. It holds the population at every `STRIDE`th generation.
    Unknown(Vec<u64>),
}

/// What kind of pattern is being followed, which decides the checks that are worth making.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Any pattern, which may well be one large oscillator or spaceship.
    AnyPattern,
    /// One of a search's many small soups.
    Soup,
}

/// The result of checking whether a pattern has settled into ash.
enum Settled {
    Yes(Ash),
    /// It has not, and cannot within this many generations.
    NotFor(u64),
}

/// Advances `run` until its fate is known, or for `limit` generations. Returns the fate, and the
/// generations run.
pub(crate) fn follow(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    run: &mut Simulation,
    limit: u64,
    mode: Mode,
) -> RunResult<(Fate, u64)> {
    let start = (mode == Mode::AnyPattern).then(|| simulator.snapshot(run));
    let first_size = start.as_ref().map_or(0, |start| start.pattern.memory());
    let first_area = start.as_ref().and_then(|start| start.pattern.bounds());
    let watched = start.filter(|start| start.pattern.count() <= WATCHED);
    let mut early = None;
    let mut age = 0;
    let mut next_quick_check = 0;
    let mut populations = Vec::new();
    loop {
        simulator.report(age);
        let population = run.population();
        if population == 0 {
            return Ok((Fate::Ash(Ash::default()), age));
        }
        populations.push(population);
        // The first full check has found any period of up to one stride.
        if let Some(start) = watched.as_ref().filter(|_| age == 2 * STRIDE) {
            early = Some(EarlyPhases::of(simulator, start)?);
        }
        if let Some(early) = early.as_ref().filter(|_| age % STRIDE == 0)
            && let Some(period) = early.likely_period(run, age, population)
            && let Some(cycle) = early.confirm(simulator, period)?
        {
            return Ok((Fate::Repeats(cycle), age));
        }
        let is_at_limit = age == limit;
        if simulator.board == Board::INFINITE && (is_at_limit || age >= next_quick_check) {
            match quick_check(simulator, cache, run, is_at_limit || is_steady(&populations))? {
                Some(Settled::Yes(ash)) => return Ok((Fate::Ash(ash), age)),
                Some(Settled::NotFor(wait)) => {
                    next_quick_check = age.saturating_add(wait.max(age / 8))
                }
                None => {}
            }
        }
        let is_spreading = simulator.board == Board::INFINITE && grows_quadratically(&populations);
        // Nearly every soup passes the quick check sooner or later, so young ones skip the full
        // one.
        let is_full_check_due = is_at_limit
            || ((age == 0 || age.is_power_of_two()) && (mode == Mode::AnyPattern || age >= 1024));
        if is_full_check_due {
            let seeks_cycle = mode == Mode::AnyPattern
                && !(is_spreading && population > SPREADING / 20)
                && (age == 0 || age.ilog2() % 2 == 1 || is_at_limit);
            if let Some(fate) = full_check(simulator, cache, run, &populations, age, seeks_cycle)? {
                return Ok((fate, age));
            }
        }
        if let Some(area) = first_area.as_ref().filter(|_| COLLECTION_AGES.contains(&age))
            && let Some(ash) = check_collection(simulator, cache, run, area, age / 2)?
        {
            return Ok((Fate::Ash(ash), age));
        }
        let is_too_large = match mode {
            Mode::Soup => population > EXPLODED.max(4 * populations[0]),
            Mode::AnyPattern if is_spreading && population > SPREADING => true,
            Mode::AnyPattern => age % 512 == 0 && period::has_outgrown(&run.pattern(), first_size),
        };
        if is_at_limit || is_too_large {
            populations.truncate((age / STRIDE) as usize + 1);
            return Ok((Fate::Unknown(populations), age));
        }
        let count = STRIDE.min(limit - age);
        simulator.advance(run, count)?;
        age += count;
    }
}

/// Checks whether a run has settled into small objects with short periods. Unless its engine has them
/// ready as islands, that is done only if `is_likely`.
fn quick_check(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    run: &Simulation,
    is_likely: bool,
) -> RunResult<Option<Settled>> {
    if let Some(islands) = run.islands()
        && let Some(ash) = Ash::from_islands(simulator, cache, &islands)?
    {
        return check_encounters(simulator, ash).map(Some);
    }
    is_likely.then(|| check_settled(simulator, cache, run, [1, 4], STRIDE)).transpose()
}

/// Checks whether some objects will never collide.
fn check_encounters(simulator: &Simulator, ash: Ash) -> RunResult<Settled> {
    Ok(match ash.encounters(simulator)? {
        None => Settled::NotFor(u64::MAX),
        Some(Encounters { next: Some(time), .. }) => Settled::NotFor(time as u64),
        Some(_) => Settled::Yes(ash),
    })
}

/// Checks whether a run's cells are objects with periods up to `limit` that will never collide,
/// trying clusters at each of `scales`.
fn check_settled(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    run: &Simulation,
    scales: [i64; 2],
    limit: u64,
) -> RunResult<Settled> {
    let Some(cells) = simulator.list(&run.pattern()) else { return Ok(Settled::NotFor(u64::MAX)) };
    let odd = simulator.is_odd(run);
    for scale in scales {
        if let Some(ash) = Ash::from_cells(simulator, cache, (&cells, odd), scale, limit)? {
            return check_encounters(simulator, ash);
        }
    }
    Ok(Settled::NotFor(0))
}

/// Checks whether a run that has kept to its first area is a collection of oscillators, by watching
/// it for some generations.
fn check_collection(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    run: &Simulation,
    first_area: &Rect,
    generations: u64,
) -> RunResult<Option<Ash>> {
    if simulator.board != Board::INFINITE || run.population() > COLLECTION_CELLS / generations {
        return Ok(None);
    }
    let present = simulator.snapshot(run);
    let area = present.pattern.bounds().unwrap_or_default();
    if !first_area.expanded(COLLECTION_MARGIN).contains(&area) {
        return Ok(None);
    }
    collection::oscillators(simulator, cache, &present, generations)
}

/// Looks for a period of the whole pattern if `seeks_cycle`. Then, on the plane, it looks for large
/// objects if the population repeats, and for a gun or a puffer if it rises steadily.
fn full_check(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    run: &Simulation,
    populations: &[u64],
    age: u64,
    seeks_cycle: bool,
) -> RunResult<Option<Fate>> {
    if seeks_cycle {
        let present = simulator.snapshot(run);
        let strides = (age.max(STRIDE), STRIDE);
        // The first check comes before any other progress, and can be slow for a large pattern.
        let report: fn(&mut Simulator, u64) =
            if age == 0 { |it, done| it.report(done) } else { |_, _| {} };
        if let Some(cycle) =
            find_cycle_by_strides(simulator, simulator.board, &present, strides, report)?
        {
            return Ok(Some(Fate::Repeats(cycle)));
        }
    }
    let evenly_spaced = &populations[..=(age / STRIDE) as usize];
    let trend = steady_change(evenly_spaced).filter(|_| simulator.board == Board::INFINITE);
    let Some((lag, change @ 0..)) = trend else { return Ok(None) };
    if change > 0 {
        let present = simulator.snapshot(run);
        let growth = find_growth(simulator, cache, &present, lag as u64 * STRIDE)?;
        return Ok(growth.map(|growth| Fate::Grows(growth.into())));
    }
    let scales = [8, 8.max(age as i64 / 32)];
    Ok(match check_settled(simulator, cache, run, scales, STRIDE.max(age / 2))? {
        Settled::Yes(ash) => Some(Fate::Ash(ash)),
        Settled::NotFor(_) => None,
    })
}

/// Says whether the latest samples are equal, or repeat every third time as a pulsar's do.
fn is_steady(populations: &[u64]) -> bool {
    match populations {
        [.., a, b, c] if a == b && b == c => true,
        [.., a, b, c, d, e, f] => [a, b, c] == [d, e, f],
        _ => false,
    }
}

/// Says whether the population has more than tripled in each of the last two doublings of the age.
/// That of a gun or a puffer only doubles.
fn grows_quadratically(populations: &[u64]) -> bool {
    let [quarter, half, now] = [4, 2, 1].map(|part| populations[(populations.len() - 1) / part]);
    populations.len() > 16 && half / 3 > quarter && now / 3 > half
}

/// Finds the smallest `lag` for which each recent sample differs by the same amount from the one
/// `lag` samples before it. Returns the lag and that amount.
pub(super) fn steady_change(populations: &[u64]) -> Option<(usize, i128)> {
    let count = populations.len();
    (1..=count / 3).find_map(|lag| {
        let change =
            |index: usize| i128::from(populations[index]) - i128::from(populations[index - lag]);
        let latest = change(count - 1);
        let span = (lag + 4).max(count / 4).min(count - lag);
        (count - span..count).all(|index| change(index) == latest).then_some((lag, latest))
    })
}
