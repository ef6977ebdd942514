//! The soup engine, for small, short-lived patterns: it steps only the tiles where something
//! changes.
//!
//! A tile has 48×48 cells. With a border of 8 cells from its neighbours, it can be run for a
//! *round* of 8 generations. A soup's reactions hardly ever repeat, so this is faster than
//! HashLife.
//!
//! A small spaceship with nothing near it is taken out of the tiles and tracked by its position
//! alone. It is put back when anything comes near.
//!
//! # Invariants
//! - A tile that is not active would be unchanged by a round. So would one that does not exist yet.
//! - A tracked ship is too far from every other cell to interact with it within a round.

mod round;
mod ships;
mod tiles;

use num_bigint::BigUint;

use super::counters::Event;
use super::dense::Dense;
use super::interface::{Engine, OnProgress, Step, StepError};
use super::logic::Logic;
use super::setup::Setup;
use crate::model::board::Board;
use crate::model::pattern::{Builder, Pattern};
use round::{Count, Round};
use ships::Ship;
use tiles::{ROUND, TileMap};

/// The most active tiles. A pattern with more is better run by another engine.
const MOST_ACTIVE: usize = 500;
/// The most rounds in one step.
const MOST_ROUNDS: u64 = 16;

/// The soup engine.
pub(super) struct SoupEngine {
    setup: Setup,
    map: TileMap,
    ships: Vec<Ship>,
}

impl SoupEngine {
    /// Loads a pattern, if it is small and on the plane, and its rule is totalistic and does not
    /// alternate.
    pub(super) fn new(setup: &Setup, pattern: &Pattern) -> Option<Self> {
        let is_counted = !matches!(setup.compiled.as_ref()?.at(false), Logic::Circuit(_));
        let mut tiles = Self { setup: setup.clone(), map: TileMap::default(), ships: Vec::new() };
        (is_counted && !setup.rule.alternates() && setup.board == Board::INFINITE).then_some(())?;
        tiles.reload(pattern).map(|()| tiles)
    }
}

impl Engine for SoupEngine {
    /// Runs some rounds, or hands less than a round to the dense engine.
    fn step(
        &mut self,
        most: &BigUint,
        odd: bool,
        on_progress: OnProgress,
    ) -> Result<Step, StepError> {
        let rounds = u64::try_from(most).map_or(MOST_ROUNDS, |most| MOST_ROUNDS.min(most / ROUND));
        let (Some(compiled), true) =
            (&self.setup.compiled, self.map.fits(MOST_ACTIVE, self.setup.settings.memory_budget()))
        else {
            return Err(StepError::OutOfMemory);
        };
        if rounds == 0 {
            let mut dense = Dense::new(&self.setup, self.pattern());
            let step = dense.step(most, odd, on_progress)?;
            return self.reload(&dense.pattern()).map(|()| step).ok_or(StepError::OutOfMemory);
        }
        self.setup.counters.record(Event::SoupStep);
        for _ in 0..rounds {
            self.setup.instructions.run(Round { map: &mut self.map, logic: compiled.at(false) });
            ships::update(&mut self.ships, &mut self.map);
        }
        self.setup.instructions.run(Count(&mut self.map));
        Ok(Step { generations: (rounds * ROUND).into(), cost: 0.0 })
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        let tracked = self.ships.iter().flat_map(Ship::rows);
        for (x, y, bits) in self.map.rows().chain(tracked).filter(|row| row.2 != 0) {
            let wide = u128::from(bits) << (x & 63);
            for (column, word) in [(x >> 6, wide as u64), ((x >> 6) + 1, (wide >> 64) as u64)] {
                if word != 0 {
                    builder.plane(column, y >> 6, 0)[(y & 63) as usize] |= word;
                }
            }
        }
        builder.finish()
    }

    /// Adds up the counts that the tiles and ships keep.
    fn population(&self) -> Option<u64> {
        Some(self.map.population() + self.ships.iter().map(Ship::population).sum::<u64>())
    }

    /// Replaces the cells, unless they are many or far out.
    fn reload(&mut self, pattern: &Pattern) -> Option<()> {
        let rows = tiles::rows_of(pattern)?;
        self.map.clear();
        self.ships.clear();
        rows.into_iter().for_each(|(x, y, bits)| self.map.add_row(x, y, bits));
        self.setup.instructions.run(Count(&mut self.map));
        Some(())
    }
}
