//! Runs a pattern until it is known how it ends.
//!
//! The population is sampled at each stride, and is only a hint of when to look closer. A steady
//! one prompts a quick look at small clusters. Each time the age doubles there is a harder look, at
//! wider clusters and longer periods, which costs about as much as the run so far.

use super::ash::Ash;
use super::cells;
use super::cycle::{self, Cycle, STRIDE};
use super::growth::Growth;
use super::lab::{Lab, Outcome, State};
use crate::engine::Simulation;
use crate::model::board::Board;

/// How a pattern ends.
pub(crate) enum Fate {
    /// As bodies that never meet, of which there may be none.
    Ash(Ash),
    /// Repeating as a whole.
    Repeats(Cycle),
    /// As a gun or a puffer.
    Grows(Growth),
    /// In no way that was established.
    Unknown,
}

/// A fate, and when it was established or given up.
pub(crate) struct Verdict {
    pub(crate) fate: Fate,
    /// The generations run.
    pub(crate) age: u64,
}

/// What kind of pattern is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    /// Any pattern, which may well be one large oscillator or spaceship.
    Anything,
    /// A small soup, of which there are many more to do.
    Soup,
}

/// The population at which a soup is taken to have exploded.
const EXPLODED: u64 = 30_000;

impl Lab<'_> {
    /// Advances `run` until its fate is known, or for `limit` generations.
    pub(crate) fn follow(
        &mut self,
        run: &mut Simulation,
        limit: u64,
        subject: Subject,
    ) -> Outcome<Verdict> {
        let first_size = if subject == Subject::Anything { run.pattern().memory() } else { 0 };
        let (mut age, mut next_look, mut populations) = (0, 0, Vec::new());
        loop {
            self.reached = age;
            let count = run.population();
            populations.push(count);
            let is_last = age == limit
                || match subject {
                    Subject::Soup => count > EXPLODED,
                    Subject::Anything => {
                        age % 512 == 0 && cycle::has_outgrown(&run.pattern(), first_size)
                    }
                };
            let mut fate = if count == 0 { Fate::Ash(Ash::default()) } else { Fate::Unknown };
            let is_plane = self.board == Board::INFINITE && count > 0;
            if is_plane && (age == limit || (age >= next_look && is_level(&populations))) {
                match self.look(&self.state(run), &[1, 4], STRIDE)? {
                    Ok(ash) => fate = Fate::Ash(ash),
                    Err(wait) => next_look = age.saturating_add(wait.max(age / 8)),
                }
            }
            if let Fate::Unknown = fate
                && (age == 0 || age.is_power_of_two() || age == limit)
            {
                fate = self.look_harder(run, &populations, age, age == limit, subject)?;
            }
            if is_last || !matches!(fate, Fate::Unknown) {
                return Ok(Verdict { fate, age });
            }
            let count = STRIDE.min(limit - age);
            self.advance(run, count)?;
            age += count;
        }
    }

    /// Explains a state as ash that never meets, or says how long there is no use in looking again.
    fn look(&mut self, state: &State, scales: &[i64], limit: u64) -> Outcome<Result<Ash, u64>> {
        let Some(cells) = cells::list(&state.pattern) else { return Ok(Err(u64::MAX)) };
        for &scale in scales {
            if let Some(ash) = self.ash(&cells, state.odd, scale, limit)? {
                let Some(meetings) = ash.meetings(self.reach()) else { return Ok(Err(u64::MAX)) };
                let coming = meetings.into_iter().filter(|meeting| meeting.last >= 0.0);
                let wait = coming.map(|meeting| meeting.first as u64).min();
                return Ok(wait.map_or(Ok(ash), Err));
            }
        }
        Ok(Err(0))
    }

    /// Tries what takes as long as the run so far: the whole, wide clusters, and growth.
    fn look_harder(
        &mut self,
        run: &Simulation,
        populations: &[u64],
        age: u64,
        is_last: bool,
        subject: Subject,
    ) -> Outcome<Fate> {
        if subject == Subject::Anything
            && (age == 0 || age.ilog2() % 2 == 1 || is_last)
            && let Some(cycle) = self.find_cycle(self.board, &self.state(run), age.max(STRIDE))?
        {
            return Ok(Fate::Repeats(cycle));
        }
        if self.board != Board::INFINITE || (subject == Subject::Soup && age < 1024 && !is_last) {
            return Ok(Fate::Unknown);
        }
        let whole_strides =
            &populations[..populations.len() - usize::from(!age.is_multiple_of(STRIDE))];
        Ok(match steady_change(whole_strides) {
            Some((_, 0)) => {
                let scales = [8, 8.max(age as i64 / 32)];
                self.look(&self.state(run), &scales, STRIDE.max(age / 2))?
                    .map_or(Fate::Unknown, Fate::Ash)
            }
            Some((lag, 1..)) => self
                .find_growth(&self.state(run), lag as u64 * STRIDE)?
                .map_or(Fate::Unknown, Fate::Grows),
            _ => Fate::Unknown,
        })
    }
}

/// Says whether the latest samples repeat, at once or every third time.
fn is_level(populations: &[u64]) -> bool {
    match populations {
        [.., a, b, c] if a == b && b == c => true,
        [.., a, b, c, d, e, f] => [a, b, c] == [d, e, f],
        _ => false,
    }
}

/// Finds the least lag over which the later samples always change by one amount, and that amount.
fn steady_change(populations: &[u64]) -> Option<(usize, i128)> {
    let count = populations.len();
    (1..=count / 3).find_map(|lag| {
        let change =
            |index: usize| i128::from(populations[index]) - i128::from(populations[index - lag]);
        let latest = change(count - 1);
        let span = (lag + 4).max(count / 4).min(count - lag);
        (count - span..count).all(|index| change(index) == latest).then_some((lag, latest))
    })
}
