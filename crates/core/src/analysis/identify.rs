//! `identify`: follows a pattern to its fate, and gathers the facts to report.

use std::time::Duration;

use super::apgcode;
use super::fate::follow::{Fate, Mode, follow};
use super::fate::growth::Growth;
use super::fate::{lifespan, rate};
use super::naming;
use super::objects::cache::ObjectCache;
use super::objects::count::census;
use super::objects::cycle::ash_of_cycle;
use super::objects::periodic::PeriodicObject;
use super::report::census::Census;
use super::report::identity::{Identity, Kind, compass_direction};
use super::report::measures;
use crate::engine::{EngineError, Limits};
use crate::library;
use crate::model::board::Board;
use crate::model::pattern::Rect;
use crate::model::world::World;
use crate::repetition::period::{Cycle, find_cycle, find_cycle_by_strides};
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};
use crate::repetition::walls;
use crate::text::printable;

/// How many generations a pattern is followed for, unless the user says otherwise.
pub const DEFAULT_MAX_GENERATIONS: u64 = 100_000;
/// The population from which a pattern is first tried for a very long period.
const LARGE_POPULATION: u64 = 10_000;
/// The most generations between two checks for such a period.
const LONGEST_STRIDE: u64 = 8192;

/// Says what a world is or becomes, following it for at most `max_generations`.
///
/// A pattern that grows chaotically is given up early, as unknown. Under a History, Super or
/// Investigator rule, only the live cells are described. The census, the apgcode and the figures
/// are left out if the cells are too many for the memory that `limits` allow.
pub fn identify(
    world: &World,
    max_generations: u64,
    limits: &Limits,
) -> Result<Identity, EngineError> {
    identify_live_cells(world, Effort { max_generations, has_figures: true }, limits)
}

/// As [`identify`], but leaves out the figures and the rate of growth, which can take longer than
/// the fate.
pub fn identify_briefly(
    world: &World,
    max_generations: u64,
    limits: &Limits,
) -> Result<Identity, EngineError> {
    identify_live_cells(world, Effort { max_generations, has_figures: false }, limits)
}

/// As [`identify`], but once `time_limit` has passed, the answer is that the fate is unknown.
pub fn identify_in_time(
    world: &World,
    max_generations: u64,
    time_limit: Duration,
    limits: &Limits,
) -> Result<Identity, EngineError> {
    let timed = limits.part().with_time_limit(time_limit);
    match identify(world, max_generations, &timed) {
        Err(EngineError::Stopped { generation }) if timed.has_stopped() => Ok(Identity {
            timed_out_at: Some(generation),
            name: library::name_of(world),
            title: title(world),
            ..Identity::default()
        }),
        outcome => outcome,
    }
}

/// Returns the name that a world's file gave it, if that is short enough for a sentence.
fn title(world: &World) -> Option<String> {
    world.notes.name.as_deref().map(printable).filter(|name| name.len() < 60)
}

/// How much work an identification does.
#[derive(Clone, Copy)]
struct Effort {
    max_generations: u64,
    has_figures: bool,
}

/// Identifies a world's live cells, with its walls if they change what happens.
fn identify_live_cells(world: &World, effort: Effort, limits: &Limits) -> RunResult<Identity> {
    if let Some(walled) = walls::with_live_cells(world) {
        let (identity, age) = identify_and_age(&walled, effort, limits)?;
        // What the cells would do with no walls says nothing of a fate that was not found with them.
        let is_unknown = identity.kind == Kind::Unknown;
        // A fate is found up to twice as late as it is reached, and a wall shapes it within a period.
        let horizon = 2 * age + identity.period.unwrap_or(0).max(1024);
        if is_unknown || walls::have_effect(world, horizon, limits)? {
            return Ok(without_walls(identity, world.fixtures().count()));
        }
    }
    Ok(identify_and_age(&world.live_cells(), effort, limits)?.0)
}

/// As [`identify_briefly`], but a History pattern's trail counts too, as it does in a picture.
pub(crate) fn identify_all_states(
    world: &World,
    max_generations: u64,
    limits: &Limits,
) -> Result<Identity, EngineError> {
    Ok(identify_and_age(world, Effort { max_generations, has_figures: false }, limits)?.0)
}

impl World {
    /// Says what it is or becomes, with the default limit and settings.
    pub fn identify(&self) -> Result<Identity, EngineError> {
        identify(self, DEFAULT_MAX_GENERATIONS, &Limits::default())
    }
}

/// Identifies a world, and also returns how many generations that took.
fn identify_and_age(world: &World, effort: Effort, limits: &Limits) -> RunResult<(Identity, u64)> {
    let simulator = &mut Simulator::new(world, limits);
    let described = describe(simulator, &Snapshot::near_origin(world), effort);
    let age = simulator.generations_done();
    let generation = &world.generation + age;
    let mut identity =
        described.map_err(|error| error.of_whole_job(limits.settings).at_generation(generation))?;
    let generations =
        identity.lifespan.iter_mut().chain(identity.last_seen.iter_mut().map(|seen| &mut seen.0));
    generations.for_each(|age| *age += &world.generation);
    let by_code = identity.apgcode.as_deref().and_then(|code| apgcode::name(code, &world.rule));
    identity.name = by_code.or_else(|| library::name_of(world)).or(identity.name);
    identity.title = title(world);
    Ok((identity, age))
}

/// Takes a number of wall cells out of an identity's figures.
fn without_walls(mut identity: Identity, walls: u64) -> Identity {
    let populations = identity.last_seen.iter_mut().map(|seen| &mut seen.1);
    populations.chain(&mut identity.final_population).for_each(|count| *count -= walls);
    identity.population_range = identity.population_range.map(|(a, b)| (a - walls, b - walls));
    identity.symmetry = None;
    identity.period_symmetry = None;
    identity.size = None;
    identity.modulus = None;
    identity.volatility = None;
    identity.strict_volatility = None;
    identity.temperature = None;
    identity.smallest_phase_size = None;
    if identity.final_population == Some(0_u8.into()) {
        identity.kind = Kind::Dies;
        identity.period = None;
        identity.displacement = None;
    }
    identity
}

/// Follows a pattern and describes it, with generations counted from `start`.
fn describe(simulator: &mut Simulator, start: &Snapshot, effort: Effort) -> RunResult<Identity> {
    let limit = effort.max_generations.min(1 << 31);
    let has_figures = effort.has_figures;
    let cache = &mut ObjectCache::new(simulator);
    if let Some(cycle) = find_long_cycle(simulator, start, limit)? {
        return describe_periodic(simulator, cache, start, cycle, has_figures);
    }
    let mut run = simulator.start(simulator.board, start);
    let (fate, age) = follow(simulator, cache, &mut run, limit, Mode::AnyPattern)?;
    let end = simulator.snapshot(&run);
    if let Fate::Unknown(populations) = &fate {
        let is_on_plane = simulator.board == Board::INFINITE;
        let is_judged = has_figures && is_on_plane && (age < limit || age >= rate::LEAST_AGE);
        let rate = is_judged
            .then(|| rate::apparent(simulator, &mut run, populations, true))
            .transpose()?;
        let (growth_code, growth) = rate.flatten().unzip();
        // Only a gun or a puffer can be proved to grow, and one with a `yl` code has had time to
        // show it.
        let may_be_proved = growth_code.as_deref().is_none_or(|code| {
            code == "zz_LINEAR" || age < DEFAULT_MAX_GENERATIONS && code.starts_with("yl")
        });
        let last_seen = Some((age.into(), end.pattern.population()));
        let needs_more_generations = age == limit && may_be_proved;
        return Ok(Identity {
            last_seen,
            growth,
            growth_code,
            needs_more_generations,
            ..Identity::default()
        });
    }
    drop(run);
    let stays_in_place = matches!(&fate, Fate::Ash(ash) if ash.stays_in_place());
    let ((lifespan, settled), cycle, census) = match fate {
        Fate::Unknown(_) => unreachable!("it was described above"),
        Fate::Grows(growth) => return describe_growth(simulator, cache, &growth, (start, age)),
        Fate::Repeats(cycle) => {
            let settled = lifespan::until_cycle(simulator, start, cycle, age)?;
            if settled.0 == 0 {
                let identity = describe_periodic(simulator, cache, start, cycle, has_figures)?;
                let census = census_of_cycle(simulator, cache, start, cycle)?;
                return Ok(Identity { census, ..identity });
            }
            (settled, Some(cycle), census_of_cycle(simulator, cache, &end, cycle)?)
        }
        Fate::Ash(ash) => (
            lifespan::until_ash(simulator, start, &ash, age)?,
            ash.cycle(),
            census(simulator, cache, &ash)?,
        ),
    };
    let kind = match cycle {
        _ if start.pattern.is_empty() => {
            return Ok(Identity { kind: Kind::Empty, ..Identity::default() });
        }
        Some(cycle) if lifespan == 0 => {
            return Ok(Identity {
                census,
                ..describe_periodic(simulator, cache, start, cycle, has_figures)?
            });
        }
        _ if end.pattern.is_empty() => Kind::Dies,
        // The period of the whole does not fit in 64 bits.
        None if lifespan == 0 && stays_in_place => {
            return Ok(Identity { kind: Kind::Oscillator, census, ..Identity::default() });
        }
        _ => Kind::Settles,
    };
    let lifespan = Some(lifespan.into());
    let final_population = Some(settled.pattern.population());
    Ok(Identity { kind, lifespan, final_population, census, ..with_cycle(cycle) })
}

/// Looks for a period beyond the default limit in a large pattern, such as a self-constructing
/// ship. Long strides find it many times sooner than following the pattern would.
fn find_long_cycle(
    simulator: &mut Simulator,
    start: &Snapshot,
    limit: u64,
) -> RunResult<Option<Cycle>> {
    if limit <= DEFAULT_MAX_GENERATIONS || start.pattern.count() < LARGE_POPULATION {
        return Ok(None);
    }
    let stride = (4 * limit.isqrt()).next_power_of_two().min(LONGEST_STRIDE);
    let report = |simulator: &mut Simulator, age| simulator.report(age);
    let cycle = find_cycle_by_strides(simulator, simulator.board, start, (limit, stride), report)?;
    Ok(cycle.filter(|cycle| cycle.period > DEFAULT_MAX_GENERATIONS))
}

/// Describes the gun or the puffer that `start` was found to be after `age` generations.
fn describe_growth(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    growth: &Growth,
    (start, age): (&Snapshot, u64),
) -> RunResult<Identity> {
    let Growth { core, engine, output } = growth;
    let is_wickstretcher = growth.stretches_a_wick();
    let mut identity = Identity {
        kind: Kind::Grows,
        emits: census(simulator, cache, output)?.filter(|_| !is_wickstretcher),
        is_wickstretcher,
        ..with_cycle(Some(core.cycle))
    };
    (identity.growth_code, identity.growth) =
        Some(rate::of_growth(&simulator.rule, growth)).unzip();
    let objects = || output.objects.iter().map(|placed| &*placed.object);
    identity.output_directions =
        objects().filter_map(|object| compass_direction(object.cycle.shift)).collect();
    identity.output_directions.sort_by_cached_key(|&name| name);
    identity.output_directions.dedup();
    measures::measure(simulator, &mut identity, engine, true)?;
    measures::measure_rules(simulator, &mut identity, objects().chain([core]))?;
    identity.name = naming::engines::name(simulator, cache, engine, (start, age))?;
    let area = measures::area(engine);
    let first = start.pattern.bounds().unwrap_or_default();
    identity.engine_place = Some((age, Rect { x: area.x - first.x, y: area.y - first.y, ..area }));
    Ok(identity)
}

/// Describes a still life, an oscillator or a spaceship, and leaves its phases in the cache.
fn describe_periodic(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    start: &Snapshot,
    cycle: Cycle,
    has_figures: bool,
) -> RunResult<Identity> {
    let mut identity = with_cycle(Some(cycle));
    identity.kind = match cycle {
        Cycle { period: 1, shift: [0, 0] } => Kind::StillLife,
        Cycle { shift: [0, 0], .. } => Kind::Oscillator,
        _ => Kind::Spaceship,
    };
    let has_square_symmetries = simulator.rule.lattice().is_uniform();
    identity.symmetry = has_square_symmetries.then(|| measures::symmetry(&start.pattern));
    if let Some(object) = PeriodicObject::record(simulator, simulator.board, start, cycle)? {
        // A code stands for a pattern on the plane, so the pattern must not depend on an edge.
        let is_free = simulator.board == Board::INFINITE
            || find_cycle(simulator, Board::INFINITE, start, cycle.period)? == Some(cycle);
        if is_free {
            identity.apgcode = apgcode::of_object(simulator, &object)?;
        }
        if has_figures {
            measures::measure(simulator, &mut identity, &object, is_free)?;
        }
        if has_figures && is_free {
            measures::measure_rules(simulator, &mut identity, [&object].into_iter())?;
        }
        if is_free {
            cache.add(simulator, object);
        }
    }
    Ok(identity)
}

/// Counts the objects of a pattern that repeats, unless some of them depend on the board's edges.
fn census_of_cycle(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    phase: &Snapshot,
    cycle: Cycle,
) -> RunResult<Option<Census>> {
    if !apgcode::has_codes(&simulator.rule) {
        return Ok(None);
    }
    let ash = ash_of_cycle(simulator, cache, phase, cycle)?;
    ash.map_or(Ok(None), |ash| census(simulator, cache, &ash))
}

/// Returns an identity that has only a cycle's period and displacement.
fn with_cycle(cycle: Option<Cycle>) -> Identity {
    let (period, displacement) = cycle.map(|cycle| (cycle.period, cycle.shift.into())).unzip();
    Identity { period, displacement, ..Identity::default() }
}
