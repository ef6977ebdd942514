//! Finds the first generation from which a pattern's known fate holds.

use super::ash::Ash;
use super::cells;
use super::cycle::{Cycle, STRIDE};
use super::lab::{Lab, Outcome, State};
use crate::engine::EngineError;

/// The population under which a pattern is run as a soup.
const SMALL: u64 = 5000;

impl Lab<'_> {
    /// Returns the first age from which `start` is just the bodies that it is at `age`, and its
    /// state then.
    pub(crate) fn settling(&mut self, start: &State, ash: &Ash, age: u64) -> Outcome<(u64, State)> {
        let agrees = |time: u64, state: &State| {
            let expected = ash.cells(time as i64 - age as i64);
            cells::population(&state.pattern) == expected.len() as u64
                && cells::list(&state.pattern) == Some(expected)
        };
        let (mut first, mut state) =
            self.bisect(start, age, |_, time, state| Ok(agrees(time, state)))?;
        // While bodies pass close, they may react and yet come out unchanged, so bisecting is not
        // enough.
        let meetings = ash.meetings(self.reach()).into_iter().flatten();
        let last_meeting = meetings.map(|meeting| meeting.last).fold(f64::MIN, f64::max);
        let clear = age.min((age as f64 + last_meeting + 2.0) as u64);
        let (mut run, mut was_wrong) = (self.start(self.board, &state), false);
        for time in first + 1..=clear {
            self.advance(&mut run, 1)?;
            let present = self.state(&run);
            if was_wrong {
                (first, state) = (time, present.clone());
            }
            was_wrong = !agrees(time, &present);
        }
        Ok((first, state))
    }

    /// Returns the first age from which `start` repeats as it does at `age`, and its state then.
    pub(super) fn cycle_entry(
        &mut self,
        start: &State,
        cycle: Cycle,
        age: u64,
    ) -> Outcome<(u64, State)> {
        self.bisect(start, age, |lab, _, state| {
            let later = lab.later(lab.board, state, cycle.period)?;
            Ok(lab.board.shift(&state.pattern, &later.pattern).is_some())
        })
    }

    /// Returns the first age at which something holds that, once it does, holds for good. It is
    /// known to hold at `age`.
    fn bisect(
        &mut self,
        start: &State,
        age: u64,
        holds: impl Fn(&mut Self, u64, &State) -> Outcome<bool>,
    ) -> Outcome<(u64, State)> {
        if age == 0 || holds(self, 0, start)? {
            return Ok((0, start.clone()));
        }
        let (mut low, mut high, mut before) = (0, age, start.clone());
        while high - low > 1 {
            // Whole strides are the cheapest to run.
            let half = (high - low) / 2;
            let middle = low + if half < STRIDE { half } else { half - half % STRIDE };
            let state = self.rerun(&before, middle - low)?;
            if holds(self, middle, &state)? {
                high = middle;
            } else {
                (low, before) = (middle, state);
            }
        }
        Ok((high, self.later(self.board, &before, 1)?))
    }

    /// Returns a state `count` generations later, running whole strides as a soup if it is small.
    fn rerun(&mut self, state: &State, count: u64) -> Outcome<State> {
        let (mut run, rest) = (self.start(self.board, state), count % STRIDE);
        if count >= STRIDE && cells::population(&state.pattern) < SMALL && run.take_tiles() {
            match self.advance(&mut run, count - rest) {
                Ok(()) => return self.later(self.board, &self.state(&run), rest),
                Err(EngineError::OutOfMemory { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        self.later(self.board, state, count)
    }
}
