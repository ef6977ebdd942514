//! What is to be made, and the check that some gliders make it.

use lifescope_core::analysis::{self, Kind};
use lifescope_core::{
    Board, Cell, EngineError, Limits, Pattern, Rule, Simulation, Transform, World,
};

use super::glider::{Glider, first_meeting};
use super::grid::{Grid, Key, LONGEST_PERIOD, Passing, key_of};
use crate::cells::{self, Bounds};

/// The generations before they meet at which a recipe shows its gliders.
const APPROACH: i32 = 24;
/// The generations before that from which they are run, to show that they can get there.
const FLIGHT: i32 = 400;
/// More generations than any collision that is tried takes to settle.
const LONGEST_REACTION: u64 = 1200;

/// The cells to make.
pub(super) struct Target {
    pub(super) pattern: Pattern,
    /// Its cells in each phase if it repeats, and else as it is. The first has its corner at (0, 0).
    pub(super) phases: Vec<Vec<Cell>>,
    keys: Vec<Key>,
    /// Unless it repeats, what to look out for in every generation.
    pub(super) passing: Option<Passing>,
    pub(super) identity: analysis::Identity,
}

/// Some gliders that make the target.
pub(super) struct Recipe {
    /// Their cells, so placed that the target is made where it is.
    pub(super) cells: Pattern,
    pub(super) gliders: usize,
    /// The generations until it is first there.
    pub(super) generations: u64,
}

impl Target {
    /// Takes some cells, which must be few enough to list.
    pub(super) fn new(pattern: &Pattern, limits: &Limits) -> Result<Self, EngineError> {
        let world = in_life(pattern.placed_at(0, 0));
        let identity = analysis::identify_briefly(&world, LONGEST_PERIOD.into(), limits)?;
        let period = match identity.kind {
            Kind::Empty => Some(1),
            Kind::StillLife | Kind::Oscillator | Kind::Spaceship => identity.period,
            _ => None,
        };
        let period = period.filter(|&period| period <= LONGEST_PERIOD.into());
        let phase = |time| Ok(cells::listed(world.advance(time)?.pattern()).unwrap_or_default());
        let phases: Vec<_> =
            (0..period.unwrap_or(1)).map(phase).collect::<Result<_, EngineError>>()?;
        let keys: Vec<Key> = phases.iter().map(|phase| key_of(phase)).collect();
        let passing =
            period.is_none().then(|| Passing { population: phases[0].len() as u32, key: keys[0] });
        Ok(Self { pattern: pattern.clone(), phases, keys, passing, identity })
    }

    /// Lists the keys of its phases.
    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Returns the longer side of its box.
    pub(super) fn span(&self) -> u64 {
        Bounds::of(&self.phases[0]).span().unsigned_abs()
    }

    /// Says whether a grid holds it.
    pub(super) fn is_on(&self, grid: &Grid) -> bool {
        let population = grid.population() as usize;
        self.phases.iter().any(|phase| phase.len() == population) && self.keys.contains(&grid.key())
    }

    /// Runs some gliders from far away, and returns their recipe if they get to their collision
    /// untouched, and it leaves exactly the target.
    pub(super) fn recipe(
        &self,
        gliders: &[Glider],
        limits: &Limits,
    ) -> Result<Option<Recipe>, EngineError> {
        let start = first_meeting(gliders, i16::MAX.into()).map_or(0, |time| time - APPROACH);
        let shown = pattern_at(gliders, start);
        let mut run =
            Simulation::new(in_life(pattern_at(gliders, start - FLIGHT)), limits.settings);
        run.advance_within(&FLIGHT.unsigned_abs().into(), limits)?;
        if *run.world().pattern() != shown {
            return Ok(None);
        }
        let population = self.pattern.population();
        // Gliders that a collision sends out take a while to be as far apart as the target's.
        for generations in 0..LONGEST_REACTION + 4 * self.span() {
            if run.figures().0 == population
                && let Some(cells) = self.aligned(&shown, run.world().pattern())
            {
                return Ok(Some(Recipe { cells, gliders: gliders.len(), generations }));
            }
            run.advance_within(&1_u8.into(), limits)?;
        }
        Ok(None)
    }

    /// Turns and moves a start as it takes to make its end the target, if that can be done.
    fn aligned(&self, start: &Pattern, end: &Pattern) -> Option<Pattern> {
        let wanted = self.pattern.bounds().unwrap_or_default();
        Transform::ALL.into_iter().find_map(|turn| {
            let turned = end.transformed(turn);
            let found = turned.bounds().unwrap_or_default();
            let (dx, dy) = (&wanted.x - found.x, &wanted.y - found.y);
            (turned.translated(dx.clone(), dy.clone()) == self.pattern)
                .then(|| start.transformed(turn).translated(dx, dy))
        })
    }
}

/// Returns the cells of some gliders at a time.
pub(super) fn pattern_at(gliders: &[Glider], time: i32) -> Pattern {
    gliders
        .iter()
        .flat_map(|it| it.cells(time))
        .map(|(x, y)| (i64::from(x), i64::from(y)))
        .collect()
}

/// Puts cells on the plane, under Conway's rule.
pub(super) fn in_life(cells: Pattern) -> World {
    World::new(cells, Rule::life(), Board::INFINITE).expect("the cells have two states")
}
