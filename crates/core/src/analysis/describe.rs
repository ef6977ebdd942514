//! Turns a pattern's fate into its identity.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use super::ash::Ash;
use super::census::Census;
use super::cycle::{Cycle, STRIDE};
use super::fate::{Fate, Subject, Verdict};
use super::identity::{Identity, Kind};
use super::lab::{Lab, Outcome, State};
use super::{cells, code, measures};
use crate::engine::{EngineError, Settings};
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Transform};
use crate::model::world::World;
use crate::{library, printable};

/// How many generations a pattern is followed for, unless the user says otherwise.
pub const DEFAULT_MAX_GENERATIONS: u64 = 100_000;

/// Says what a world is or becomes, following it for at most `max_generations`.
///
/// `watch` is told the generations run so far, every few milliseconds, and can stop it. A pattern
/// that grows chaotically is given up sooner, as unknown.
pub fn identify(
    world: &World,
    max_generations: u64,
    settings: Settings,
    watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> Result<Identity, EngineError> {
    let world = &world.live_cells();
    let mut lab = Lab::new(world, settings, watch);
    let bounds = world.pattern.bounds().unwrap_or_default();
    let (home, present) = (world.board.span(&Default::default()), world.board.span(&bounds));
    let pattern = world.pattern.translated(home.x - present.x, home.y - present.y);
    let start = State { pattern, odd: world.rule.alternates() && world.generation.bit(0) };
    let mut identity =
        lab.describe(&start, max_generations.min(1 << 31)).map_err(|mut error| {
            use EngineError::{OutOfMemory, Stopped};
            let (Stopped { generation } | OutOfMemory { generation, .. }) = &mut error;
            *generation = &world.generation + lab.reached;
            error
        })?;
    let generations =
        identity.lifespan.iter_mut().chain(identity.last_seen.iter_mut().map(|seen| &mut seen.0));
    generations.for_each(|age| *age += &world.generation);
    let by_code = identity.apgcode.as_deref().and_then(library::by_apgcode).map(|entry| entry.name);
    identity.name = by_code.or_else(|| name_by_shape(world));
    identity.title = world.notes.name.as_deref().map(printable).filter(|name| name.len() < 60);
    Ok(identity)
}

impl World {
    /// Says what it is or becomes, with the default limit and settings.
    pub fn identify(&self) -> Result<Identity, EngineError> {
        identify(self, DEFAULT_MAX_GENERATIONS, Settings::default(), &mut |_| {
            ControlFlow::Continue(())
        })
    }
}

/// Finds the library's name for exactly these cells, in any orientation, under this rule.
fn name_by_shape(world: &World) -> Option<&'static str> {
    let count =
        Some(cells::population(&world.pattern)).filter(|count| (1..10_000).contains(count))?;
    let turns = Transform::ALL.into_iter().filter(|&turn| world.rule.is_unchanged_by(turn));
    let turned: Vec<Pattern> =
        turns.map(|turn| world.pattern.transformed(turn).placed_at(0, 0)).collect();
    let is_it = |known: &World| {
        cells::population(&known.pattern) == count
            && known.rule == world.rule
            && turned.contains(&known.pattern.placed_at(0, 0))
    };
    static WORLDS: LazyLock<Vec<World>> =
        LazyLock::new(|| library::entries().iter().map(library::Entry::world).collect());
    WORLDS.iter().position(is_it).map(|index| library::entries()[index].name)
}

impl Lab<'_> {
    /// Follows a pattern, and describes it with its generations counted from the start.
    fn describe(&mut self, start: &State, limit: u64) -> Outcome<Identity> {
        let mut run = self.start(self.board, start);
        let Verdict { fate, age } = self.follow(&mut run, limit, Subject::Anything)?;
        let end = self.state(&run);
        drop(run);
        let ((lifespan, first), cycle, census) = match fate {
            Fate::Unknown => {
                return Ok(Identity {
                    last_seen: Some((age.into(), end.pattern.population())),
                    ..Identity::default()
                });
            }
            Fate::Grows(growth) => {
                let emits = self.census(&growth.output)?;
                return Ok(Identity { kind: Kind::Grows, emits, ..moving(Some(growth.cycle)) });
            }
            Fate::Repeats(cycle) => (
                self.cycle_entry(start, cycle, age)?,
                Some(cycle),
                self.census_of_cycle(&end, cycle)?,
            ),
            Fate::Ash(ash) => {
                (self.settling(start, &ash, age)?, common_cycle(&ash), self.census(&ash)?)
            }
        };
        let kind = match cycle {
            _ if start.pattern.is_empty() => {
                return Ok(Identity { kind: Kind::Empty, ..Identity::default() });
            }
            Some(cycle) if lifespan == 0 => return self.describe_periodic(start, cycle, census),
            _ if end.pattern.is_empty() => Kind::Dies,
            _ => Kind::Settles,
        };
        let (lifespan, final_population) =
            (Some(lifespan.into()), Some(first.pattern.population()));
        Ok(Identity { kind, lifespan, final_population, census, ..moving(cycle) })
    }

    /// Describes a pattern that repeats from its start.
    fn describe_periodic(
        &mut self,
        start: &State,
        cycle: Cycle,
        census: Option<Census>,
    ) -> Outcome<Identity> {
        let mut identity = Identity { census, ..moving(Some(cycle)) };
        identity.kind = match cycle {
            Cycle { period: 1, shift: [0, 0] } => Kind::StillLife,
            Cycle { shift: [0, 0], .. } => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        identity.symmetry = Some(measures::symmetry(&start.pattern));
        if let Some(orbit) = self.trace(self.board, start, cycle)? {
            identity.population_range = Some(measures::population_range(&orbit));
            identity.heat = Some(measures::heat(&orbit));
            identity.volatility = (cycle.shift == [0; 2]).then(|| measures::volatility(&orbit));
            // A code stands for a pattern on the plane.
            if self.board == Board::INFINITE
                || self.find_cycle(Board::INFINITE, start, cycle.period)? == Some(cycle)
            {
                identity.apgcode = code::canonical(&orbit, &self.rule);
            }
        }
        Ok(identity)
    }

    /// Counts the objects of a pattern that repeats, unless some of them depend on the board's
    /// edges.
    fn census_of_cycle(&mut self, state: &State, cycle: Cycle) -> Outcome<Option<Census>> {
        let cells = cells::list(&state.pattern).filter(|_| self.rule.states() == 2);
        let Some(cells) = cells else { return Ok(None) };
        let is_plane = self.board == Board::INFINITE;
        for (scale, limit) in [(1, STRIDE), (8, cycle.period), (1 << 31, cycle.period)] {
            if let Some(ash) = self.ash(&cells, state.odd, scale, limit.min(cycle.period))?
                && (!is_plane || common_cycle(&ash) == Some(cycle))
            {
                return self.census(&ash);
            }
        }
        Ok(None)
    }
}

/// Returns an identity that has only a cycle's period and displacement.
fn moving(cycle: Option<Cycle>) -> Identity {
    let (period, displacement) = cycle.map(|cycle| (cycle.period, cycle.shift.into())).unzip();
    Identity { period, displacement, ..Identity::default() }
}

/// Returns how some ash repeats as a whole, if there is any and it all keeps pace.
fn common_cycle(ash: &Ash) -> Option<Cycle> {
    let (first, period) = (ash.bodies.first()?, ash.period().filter(|&period| period < 1 << 40)?);
    let keeps_pace = ash.bodies.iter().all(|body| body.track().velocity == first.track().velocity);
    let own = first.orbit.cycle;
    keeps_pace
        .then(|| Cycle { period, shift: own.shift.map(|by| by * (period / own.period) as i64) })
}
