//! Says whether a part survives where it is, and what comes out of it.

use lifescope_core::analysis::{self, Identity, Kind};
use lifescope_core::{Board, Cell, EngineError, Limits, Pattern, World};
use rustc_hash::FxHashSet;

use super::check::{Run, Surroundings, squares_near};
use super::part::{LONGEST_PERIOD, Part};
use super::shapes::Shapes;
use super::sightings::is_calm;
use crate::cells::{self, Bounds, Offset};

/// The most generations for which a world is run, if its fate is known and if it is not.
const GENERATIONS: (i64, i64) = (20_000, 2048);
/// How far from a part an active signal can still be said to come out of it.
const REACH: i64 = 24;
/// The most active signals that are tried for being the output.
const MOST_TRIED: usize = 12;
/// The generations that a part may take to recover, once its output has been taken away.
const RECOVERY: i64 = 200;

/// What becomes of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Survival {
    /// It affects nothing, and nothing affects it.
    Untouched,
    /// It acts on something, and recovers.
    Survives,
    /// It does not recover.
    Destroyed,
}

/// What a part does where it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The part's name, if it is in the library.
    pub name: Option<&'static str>,
    /// What becomes of it. With an `active_output`, that is if something else takes the output.
    pub survival: Survival,
    /// The spaceships that leave and were not on their way already, if it leaves nothing else behind.
    pub ships: Option<Vec<Identity>>,
    /// The name of an active signal that comes out, which is empty if it has none, and after how
    /// many generations.
    pub active_output: Option<(&'static str, u64)>,
}

/// Says what some of a world's cells do to the rest, given the `fate` of the whole. Returns `None`
/// unless they are a part that stays put and repeats, and there are other cells.
pub fn effect(
    world: &World,
    cells: &Pattern,
    fate: &Identity,
    limits: &Limits,
) -> Result<Option<Effect>, EngineError> {
    let live = world.live_cells();
    // A paste as xor, or one that hangs off the board, lands only in part.
    let own = live.pattern().without(&live.pattern().without(&cells::alive(cells, world.rule())));
    let Some(mut shapes) = Shapes::new(live.rule()).filter(|_| world.fixtures().is_empty()) else {
        return Ok(None);
    };
    let Some(part) = cells::listed(&own).and_then(|own| Part::of(&own, &mut shapes)) else {
        return Ok(None);
    };
    let rest = live.pattern().without(&cells::pattern_of(&part.cycle.phases[0]));
    let (Ok(rest), false) = (live.with_pattern(rest.clone()), rest.is_empty()) else {
        return Ok(None);
    };
    let lifespan =
        fate.lifespan.as_ref().and_then(|at| i64::try_from(at - world.generation()).ok());
    let surroundings = Surroundings::new(rest, limits);
    let most = if fate.kind == Kind::Unknown { GENERATIONS.1 } else { GENERATIONS.0 };
    let horizon = surroundings.crossing_time(part.bounds(), most).max(lifespan.unwrap_or(0));
    let start = cells::listed(live.pattern()).unwrap_or_default();
    let taken = squares_near(&[&start[..], &part.envelope].concat(), 0);
    Judge { whole: live.pattern().clone(), start, taken, part, shapes, surroundings }
        .effect(horizon)
        .map(Some)
}

/// A part and the rest of its world.
struct Judge<'a> {
    whole: Pattern,
    /// The cells of the whole.
    start: Vec<Cell>,
    /// Their squares, and those of the part in its other phases.
    taken: FxHashSet<Offset>,
    part: Part,
    shapes: Shapes,
    surroundings: Surroundings<'a>,
}

impl<'a> Judge<'a> {
    /// Starts a run of the whole.
    fn start_whole(&self) -> Run<'a> {
        self.surroundings.start(self.whole.clone()).expect("a world's own cells fit it")
    }

    /// Compares the world with the part and without it, after so many generations.
    fn effect(&mut self, horizon: i64) -> Result<Effect, EngineError> {
        let name = self.identify(&self.part.cycle.phases[0])?.name;
        let (mut with, mut without) = (self.start_whole(), self.surroundings.start_alone());
        with.go_to(horizon)?;
        without.go_to(horizon)?;
        let (end, end_without) = (with.pattern(), without.pattern());
        let mut effect =
            Effect { name, survival: Survival::Untouched, ships: None, active_output: None };
        if end == end_without.overlaid(&cells::pattern_of(&self.part.cycle.cells(horizon))) {
            return Ok(effect);
        }
        effect.survival =
            if with.keeps(&self.part)? { Survival::Survives } else { Survival::Destroyed };
        if effect.survival == Survival::Survives
            && let (Some(end), Some(old)) = (cells::listed(&end), cells::listed(&end_without))
            && let Some(mut ships) = self.only_ships(&end, &old)
        {
            let flown_on = self.ships_flown_on(horizon);
            // Those that are still among the parts are on their way from one to another.
            let among_parts = Bounds::of(&self.start).expanded(self.shapes.reach());
            ships
                .retain(|ship| !flown_on.contains(ship) && !among_parts.contains(Bounds::of(ship)));
            let identities = ships.iter().take(MOST_TRIED).map(|ship| self.identify(ship));
            effect.ships =
                Some(identities.collect::<Result<_, _>>()?).filter(|_| ships.len() <= MOST_TRIED);
            return Ok(effect);
        }
        effect.active_output = self.active_output(horizon.min(GENERATIONS.1))?;
        if effect.active_output.is_some() {
            effect.survival = Survival::Survives;
        }
        Ok(effect)
    }

    /// Identifies some cells alone on the plane.
    fn identify(&self, cells: &[Cell]) -> Result<Identity, EngineError> {
        let world = World::new(cells::pattern_of(cells), self.shapes.rule.clone(), Board::INFINITE);
        let Ok(world) = world else { return Ok(Identity::default()) };
        analysis::identify_briefly(&world, 4 * LONGEST_PERIOD as u64, self.surroundings.limits)
    }

    /// Lists where the spaceships of the start would be at a time, if nothing were in their way.
    fn ships_flown_on(&mut self, time: i64) -> Vec<Vec<Cell>> {
        let clusters = cells::clusters(&self.start, self.shapes.reach());
        let flown_on = |ship: &Vec<Cell>| {
            Some(cells::moved(&self.shapes.ship(ship)?.cells(time), cells::position(ship)))
        };
        clusters.iter().filter_map(flown_on).collect()
    }

    /// Lists the spaceships among some cells. Returns `None` if anything else is not among the `old`
    /// cells, and stands where nothing stood at the start.
    fn only_ships(&mut self, cells: &[Cell], old: &[Cell]) -> Option<Vec<Vec<Cell>>> {
        let mut ships = Vec::new();
        for cluster in cells::clusters(cells, self.shapes.reach()) {
            let on_taken = cluster.iter().filter(|cell| self.taken.contains(&[cell.x, cell.y]));
            if self.shapes.ship(&cluster).is_some() {
                // Two gliders may fly side by side.
                let pieces = cells::clusters(&cluster, self.shapes.range);
                let are_ships = pieces.iter().all(|piece| self.shapes.ship(piece).is_some());
                ships.extend(if are_ships { pieces } else { vec![cluster] });
            } else if on_taken.count() * 4 < cluster.len() * 3 && !cells::contains(old, &cluster) {
                return None;
            }
        }
        Some(ships)
    }

    /// Returns the last active signal that the part makes, if taking that away leaves the part whole.
    fn active_output(&mut self, horizon: i64) -> Result<Option<(&'static str, u64)>, EngineError> {
        let area = self.part.bounds().expanded(REACH);
        let rest = area.cells_of(self.surroundings.world.pattern());
        for cluster in cells::clusters(&rest, self.shapes.reach()) {
            self.shapes.add_active(&cluster, "");
        }
        let (mut with, mut without) = (self.start_whole(), self.surroundings.start_alone());
        let mut found = None;
        let mut tried = 0;
        for time in 1..horizon {
            with.go_to(time)?;
            let cells = area.cells_of(&with.pattern());
            for piece in cells::clusters(&cells, self.shapes.range) {
                let Some(name) = self.shapes.active_name(&piece) else { continue };
                if is_calm(&piece, &cells, &self.taken) && !without.has_at(time, &piece)? {
                    tried += 1;
                    if self.recovers(
                        with.pattern().without(&cells::pattern_of(&piece)),
                        time,
                        area,
                    )? {
                        found = Some((name, time.unsigned_abs()));
                    }
                }
            }
            if tried >= MOST_TRIED {
                break;
            }
        }
        Ok(found)
    }

    /// Says whether a pattern at a time soon has the whole part, and nothing new around but spaceships.
    fn recovers(&mut self, pattern: Pattern, time: i64, area: Bounds) -> Result<bool, EngineError> {
        let Some(mut run) = self.surroundings.start(pattern) else { return Ok(false) };
        for later in (0..RECOVERY).step_by(4) {
            run.go_to(later)?;
            let cells = area.cells_of(&run.pattern());
            let is_whole = !self.part.whole_catalysts(&cells, time + later).contains(&false);
            if is_whole && self.only_ships(&cells, &[]).is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
