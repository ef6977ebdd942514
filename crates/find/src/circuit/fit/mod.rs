//! Turns, moves and times a part, to the nearest places where it survives and acts on a signal.

mod active;
mod merit;
mod streams;

use lifescope_core::{Cell, EngineError, Limits, Pattern, Transform, World};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use self::merit::{Merit, merit};
use super::check::{Surroundings, squares_near};
use super::part::{LONGEST_PERIOD, LONGEST_SIDE, Part};
use super::reactions::Reaction;
use super::shapes::Shapes;
use super::sightings::Sightings;
use super::trial::{Depth, Outcome, Testbed};
use crate::cells::{self, Bounds, Offset};
use crate::query::FindError;

/// How far around the part signals are looked for, and how far if there is none.
const DISTANCES: [i64; 2] = [64, 256];
/// The most generations for which a place is checked.
const LONGEST_CHECK: i64 = 4096;
/// What counts against a place where the part is turned, as if it were so many cells further away.
const COST_OF_TURNING: f64 = 0.5;
/// This makes the next place do something else, such as turn a stream the other way, if it can.
const COST_OF_REPEATING: f64 = 32.0;

/// A place where a part works.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The cells of the part there.
    pub cells: Pattern,
    /// The spaceships that are in its way, and must be taken out of the world.
    pub cleared: Pattern,
    /// How many those are.
    pub ships_cleared: usize,
    /// Whether the part came with a signal of its own, which has been left out.
    pub has_left_out_cells: bool,
    /// How many places come before it.
    pub index: usize,
}

/// Finds the nearest place where some cells survive and act on a world's signals, after passing
/// over `skipped` places. After the last comes the first again.
///
/// The cells are in the world's states, and not yet a part of it. A place where they would destroy
/// something else is passed over.
pub fn fit(
    world: &World,
    cells: &Pattern,
    skipped: usize,
    limits: &Limits,
) -> Result<Place, FindError> {
    let refuse_rule = || {
        FindError::new(
            "parts cannot be fitted among walls, on triangles, or under a rule that alternates",
            "move the part by hand, and read the forecast",
        )
    };
    let live = world.live_cells();
    let mut shapes =
        Shapes::new(live.rule()).filter(|_| world.fixtures().is_empty()).ok_or_else(refuse_rule)?;
    let given = cells::listed(&cells::alive(cells, world.rule())).unwrap_or_default();
    let part = Part::of(&given, &mut shapes).ok_or_else(|| FindError::new(
        "only a part that stays put and repeats can be fitted, such as an eater or a reflector",
        &format!("use one of period {LONGEST_PERIOD} or less, and at most {LONGEST_SIDE} cells a side"),
    ))?;
    let mut search = Search::new(&part, Surroundings::new(live, limits), shapes, skipped + 1);
    let cause = search.run(&part)?;
    let index = skipped % search.places.len().max(1);
    let Some(found) = search.places.get(index) else {
        return Err(FindError::new(cause, "move it nearer to a signal that it is made for"));
    };
    let has_left_out_cells = part.cycle.phases[0].len() != given.len();
    let mut placed = cells::pattern_of(&found.cells);
    if world.rule().marks().is_some() && !has_left_out_cells && part.cycle.period() == 1 {
        let [dx, dy] = found.offset;
        placed = cells.transformed(found.turn).translated(dx, dy);
    }
    let cleared = cells::pattern_of(&found.cleared.concat());
    Ok(Place {
        cells: placed,
        cleared,
        ships_cleared: found.cleared.len(),
        has_left_out_cells,
        index,
    })
}

/// A place that may work.
struct Candidate<'a> {
    /// The index of the part's orientation.
    orientation: usize,
    offset: Offset,
    /// The signal, when it is about to meet the part, and the part's phase then.
    signal: Vec<Cell>,
    time: i64,
    phase: i64,
    outcome: &'a Outcome,
    cleared: Vec<Vec<Cell>>,
}

/// A place that works.
struct Found {
    cells: Vec<Cell>,
    turn: Transform,
    offset: Offset,
    cleared: Vec<Vec<Cell>>,
}

/// A search under way.
struct Search<'a> {
    surroundings: Surroundings<'a>,
    shapes: Shapes,
    /// The part in each orientation that makes a difference.
    testbeds: Vec<(Transform, Testbed)>,
    /// Its cells as they were given, and the middle of its box.
    given: Vec<Cell>,
    middle: Offset,
    /// The cells of the world around.
    nearby: Vec<Cell>,
    /// The generations for which a place is checked, and the cells that would last that long.
    horizon: i64,
    lasting: Pattern,
    places: Vec<Found>,
    wanted: usize,
}

impl<'a> Search<'a> {
    /// Prepares to find some number of places.
    fn new(part: &Part, surroundings: Surroundings<'a>, shapes: Shapes, wanted: usize) -> Self {
        let mut seen = FxHashSet::default();
        let mut testbeds = Vec::new();
        for &turn in &shapes.turns {
            let turned = part.turned(turn, &shapes);
            if !seen.contains(&cells::shape(&turned.cycle.phases[0])) {
                seen.extend(turned.cycle.phases.iter().map(|phase| cells::shape(phase)));
                testbeds.push((turn, Testbed::new(turned, &shapes)));
            }
        }
        let area = part.bounds();
        Self {
            given: part.cycle.phases[0].clone(),
            middle: area.middle(),
            nearby: area
                .expanded(DISTANCES[1] + area.span())
                .cells_of(surroundings.world.pattern()),
            horizon: surroundings.crossing_time(area, LONGEST_CHECK),
            lasting: Pattern::new(),
            places: Vec::new(),
            surroundings,
            shapes,
            testbeds,
            wanted,
        }
    }

    /// Finds the places. Returns what to say if there is none.
    fn run(&mut self, part: &Part) -> Result<&'static str, EngineError> {
        let limits = self.surroundings.limits;
        let mut sightings = Sightings::default();
        for distance in DISTANCES {
            if sightings.is_empty() {
                let run = self.surroundings.start_alone().simulation;
                sightings = Sightings::watch(
                    run,
                    part.bounds().expanded(distance),
                    &mut self.shapes,
                    limits,
                )?;
            }
        }
        if sightings.is_empty() {
            return Ok("no glider or other signal comes near this part");
        }
        self.lasting = self.surroundings.start_alone().lasting_cells(self.horizon)?;
        let streams = self.nearest_streams(&sightings.streams);
        let catalysts = part.catalysts.len();
        let best_of =
            |all: &[(_, _, Reaction)]| all.iter().map(|it| merit(&it.2.outcome, catalysts)).max();
        let mut reactions = self.reactions_with(&streams, Depth::Small);
        for (depth, enough) in
            [(Depth::Large, Merit::GivesShips), (Depth::Active, Merit::GivesActive)]
        {
            if best_of(&reactions) < Some(enough) {
                reactions = self.reactions_with(&streams, depth);
            }
        }
        let best = best_of(&reactions);
        let reactions: Vec<_> =
            reactions.iter().filter(|it| Some(merit(&it.2.outcome, catalysts)) == best).collect();
        let is_made_for_ships = best > Some(Merit::Incidental);
        if !is_made_for_ships {
            self.meet_active(&sightings.active)?;
        }
        if self.places.is_empty() {
            self.slide_along(
                reactions
                    .iter()
                    .map(|(stream, orientation, it)| self.slide(stream, *orientation, it))
                    .collect(),
            )?;
        }
        if is_made_for_ships && self.places.is_empty() {
            self.meet_active(&sightings.active)?;
        }
        // A search that was stopped has missed some reactions.
        self.surroundings.start_alone().go_to(1)?;
        Ok(match is_made_for_ships {
            true => {
                "this part takes such spaceships one at a time, but here they come too close together, or something is in its way"
            }
            false => "there is no place near here where this part survives and acts on a signal",
        })
    }

    /// Returns how far an orientation of the part is from where it was given, once it is moved.
    fn cost(&self, orientation: usize, offset: Offset) -> f64 {
        let middle = self.testbeds[orientation].1.middle;
        let [x, y] = [0, 1].map(|axis| (middle[axis] + offset[axis] - self.middle[axis]) as f64);
        x.hypot(y) + if orientation == 0 { 0.0 } else { COST_OF_TURNING }
    }

    /// Runs a place in the whole world, and keeps it if it works. Says whether it did, unless it was
    /// not worth running.
    fn check(&mut self, candidate: Candidate) -> Result<Option<bool>, EngineError> {
        let Candidate { orientation, offset, signal, time, phase, outcome, cleared } = candidate;
        let (turn, testbed) = &self.testbeds[orientation];
        let cells = cells::moved(&testbed.part.cycle.cells(phase - time), offset);
        let others =
            self.surroundings.world.pattern().without(&cells::pattern_of(&cleared.concat()));
        let touched = squares_near(&cells, self.shapes.range);
        let around = Bounds::of(&cells).expanded(self.shapes.range).cells_of(&others);
        let is_known = cells == self.given || self.places.iter().any(|place| place.cells == cells);
        if is_known || around.iter().any(|cell| touched.contains(&[cell.x, cell.y])) {
            return Ok(None);
        }
        let Some(mut run) = self.surroundings.start(others.overlaid(&cells::pattern_of(&cells)))
        else {
            return Ok(None);
        };
        let part = testbed.part.placed(offset, phase - time, &self.shapes);
        let output = cells::moved(&outcome.output, offset);
        let mut works = run.has_at(time, &signal)? && run.has_at(time + outcome.time, &output)?;
        // An active signal wrecks what is near it, until a part is there to take it.
        if works && !outcome.is_active {
            run.go_to(run.time + self.horizon)?;
            works = run.keeps(&part)? && run.loses(&self.lasting)?.is_empty();
        }
        if works {
            self.places.push(Found { cells, turn: *turn, offset, cleared });
        }
        Ok(Some(works))
    }
}
