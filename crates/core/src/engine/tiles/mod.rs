//! An engine for small, short-lived soups: step only the tiles where something is changing.
//!
//! A tile has 48×48 cells, and with a ring of 8 from its neighbours it decides a round of 8
//! generations. A soup's reactions hardly ever repeat, so this beats remembering them. A lone
//! spaceship is lifted out of the tiles and flown by arithmetic, until anything comes near it.
//!
//! # Invariants
//! - A tile that is not awake would come through a round unchanged. That holds for a missing one.
//! - A lifted ship is too far from every other cell for the two to interact within a round.

mod field;
mod round;
mod ships;

use num_bigint::BigUint;

use super::dense::Dense;
use super::logic::Logic;
use super::{Engine, Halt, Progress, Setup, Watch};
use crate::model::board::Board;
use crate::model::pattern::{Builder, Pattern};
use field::{Field, ROUND};
use round::{Count, Round};
use ships::Ship;

/// The most tiles awake. Past that it is no small soup, and another engine should have it.
const MOST_AWAKE: usize = 500;
/// The most rounds in one step.
const MOST_ROUNDS: u64 = 16;

/// The engine.
pub(super) struct Tiles {
    setup: Setup,
    field: Field,
    ships: Vec<Ship>,
}

impl Tiles {
    /// Takes in a pattern, if it is small, and the rule is one of counts on the plane.
    pub(super) fn new(setup: &Setup, pattern: &Pattern) -> Option<Self> {
        let is_counted = !matches!(setup.phases.as_ref()?.at(false), Logic::Circuit(_));
        let mut tiles = Self { setup: setup.clone(), field: Field::default(), ships: Vec::new() };
        (is_counted && !setup.rule.alternates() && setup.board == Board::INFINITE).then_some(())?;
        tiles.reload(pattern).map(|()| tiles)
    }
}

impl Engine for Tiles {
    /// Runs some rounds, or hands less than a round to the dense engine.
    fn step(&mut self, most: &BigUint, odd: bool, watch: Watch) -> Result<Progress, Halt> {
        let rounds = u64::try_from(most).map_or(MOST_ROUNDS, |most| MOST_ROUNDS.min(most / ROUND));
        let (Some(phases), true) =
            (&self.setup.phases, self.field.fits(MOST_AWAKE, self.setup.settings.memory_budget()))
        else {
            return Err(Halt::OutOfMemory);
        };
        if rounds == 0 {
            let mut dense = Dense::new(&self.setup, self.pattern());
            let progress = dense.step(most, odd, watch)?;
            return self.reload(&dense.pattern()).map(|()| progress).ok_or(Halt::OutOfMemory);
        }
        for _ in 0..rounds {
            self.setup.instructions.run(Round { field: &mut self.field, logic: phases.at(false) });
            ships::fly(&mut self.ships, &mut self.field);
        }
        self.setup.instructions.run(Count(&mut self.field));
        Ok(Progress { generations: (rounds * ROUND).into(), work: 0.0 })
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        let lifted = self.ships.iter().flat_map(Ship::rows);
        for (x, y, bits) in self.field.rows().chain(lifted).filter(|row| row.2 != 0) {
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
        Some(self.field.population() + self.ships.iter().map(Ship::population).sum::<u64>())
    }

    /// Replaces the cells, unless they are many or far out.
    fn reload(&mut self, pattern: &Pattern) -> Option<()> {
        let rows = field::rows_of(pattern)?;
        self.field.clear();
        self.ships.clear();
        rows.into_iter().for_each(|(x, y, bits)| self.field.add_row(x, y, bits));
        self.setup.instructions.run(Count(&mut self.field));
        Some(())
    }
}
