//! Finds the places where a part takes an active signal, such as a Herschel.

use lifescope_core::{Cell, EngineError};

use super::merit::{Merit, merit};
use super::{COST_OF_REPEATING, Candidate, Search};
use crate::cells;
use crate::circuit::check::squares_near;
use crate::circuit::reactions::Evolution;
use crate::circuit::sightings::Active;
use crate::circuit::trial::Watch;

impl Search<'_> {
    /// Tries the part against active signals, in the cheapest places first.
    pub(super) fn meet_active(&mut self, signals: &[Active]) -> Result<(), EngineError> {
        let taken = squares_near(&self.nearby, self.shapes.range);
        let evolutions: Vec<_> =
            signals.iter().map(|it| Evolution::of(&it.cells, &self.shapes)).collect();
        let mut places = Vec::new();
        for (signal, evolution) in signals.iter().zip(&evolutions) {
            // What a signal decays into is tried after those of the first one's kind.
            let is_first = self.shapes.active_name(&signal.cells)
                == self.shapes.active_name(&signals[0].cells);
            let undisturbed = self.undisturbed_generations(signal, evolution)?;
            for (orientation, (_, testbed)) in self.testbeds.iter().enumerate() {
                for (offset, contact) in evolution.meetings(&testbed.part.envelope) {
                    let is_taken =
                        |cell: &Cell| taken.contains(&[cell.x + offset[0], cell.y + offset[1]]);
                    if contact < undisturbed && !testbed.part.envelope.iter().any(is_taken) {
                        let cost = self.cost(orientation, offset)
                            + if is_first { 0.0 } else { COST_OF_REPEATING };
                        places.push((
                            cost,
                            signal.time,
                            &evolution.generations[contact],
                            contact,
                            orientation,
                            offset,
                        ));
                    }
                }
            }
        }
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, start, signal, contact, orientation, offset) in places {
            let beside = cells::moved(signal, offset.map(|by| -by));
            for phase in 0..self.testbeds[orientation].1.part.cycle.period() {
                if self.places.len() == self.wanted || self.surroundings.limits.should_stop() {
                    return Ok(());
                }
                let testbed = &mut self.testbeds[orientation].1;
                let Some(outcome) = testbed.run(&beside, phase, Watch::ACTIVE, &mut self.shapes)
                else {
                    continue;
                };
                if merit(&outcome, testbed.part.catalysts.len()) > Merit::Incidental {
                    let (signal, time) = (signal.clone(), start + contact as i64);
                    self.check(Candidate {
                        orientation,
                        offset,
                        signal,
                        time,
                        phase,
                        outcome: &outcome,
                        cleared: Vec::new(),
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Returns for how many generations a signal runs in the world as it would alone.
    fn undisturbed_generations(
        &self,
        signal: &Active,
        evolution: &Evolution,
    ) -> Result<usize, EngineError> {
        let mut run = self.surroundings.start_alone();
        for (age, cells) in evolution.generations.iter().enumerate() {
            if !run.has_at(signal.time + age as i64, cells)? {
                return Ok(age);
            }
        }
        Ok(evolution.generations.len())
    }
}
