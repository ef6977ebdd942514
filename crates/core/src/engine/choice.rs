//! Chooses between the dense engine and HashLife as a run goes on.
//!
//! What the dense engine costs is known in advance, from the area. What HashLife costs can only be
//! found by trying, so it runs on credit: it is given a stake, earns what the dense engine would
//! have spent on each generation, and pays for its own work. When the credit is gone, the dense
//! engine takes over for several times the stake, and then HashLife gets twice the stake. So the
//! trials are a small share of the run, whenever the pattern changes its nature.
//!
//! Work is counted in estimated processor cycles and not by a clock, so a run is repeatable.

use std::cell::Cell;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::dense::{self, Dense};
use super::hashlife::HashLife;
use super::{Engine, Halt, Progress, Setup, Watch};
use crate::model::pattern::Pattern;

/// How many times the stake the dense engine works between trials.
const PATIENCE: f64 = 10.0;
/// The least stake worth a trial, in processor cycles.
const LEAST_STAKE: f64 = 1e5;
/// The share of live cells from which a new pattern is taken for a soup.
const SOUP_DENSITY: f64 = 0.1;

/// An engine that is one of the other two at any time.
pub(super) struct Auto {
    setup: Setup,
    turn: Turn,
    /// The credit that HashLife's present or next trial starts with.
    stake: f64,
    /// The generations run so far.
    elapsed: BigUint,
    /// Whether the cells were read since the last step, which is dearer with the dense engine.
    was_read: Cell<bool>,
}

/// Whose turn it is.
enum Turn {
    /// Nobody's yet.
    Undecided(Pattern),
    /// The dense engine's, until it has done this much more work.
    Dense { engine: Dense, work_left: f64 },
    /// HashLife's, while it has credit.
    HashLife(Box<Trial>),
}

/// HashLife, and its account.
struct Trial {
    engine: HashLife,
    stake: f64,
    credit: f64,
    /// The longest stride, which doubles only while HashLife is far ahead.
    stride: BigUint,
}

impl Trial {
    /// Takes a step, or returns `None` if the credit has run out. `reading` is the share of the
    /// dense engine's loading that it would have spent on giving out the cells.
    fn step(
        &mut self,
        setup: &Setup,
        most: &BigUint,
        odd: bool,
        reading: f64,
        watch: Watch,
    ) -> Result<Option<Progress>, Halt> {
        if let Some(progress) = self.engine.skip_cycles(most) {
            return Ok(Some(progress));
        }
        let Some(rival) = dense::estimate(setup, &self.engine.rough_bounds()) else {
            return self.engine.step(most, odd, watch).map(Some);
        };
        if self.credit < 0.0 {
            return Ok(None);
        }
        // A stride is dropped once finishing it could no longer pay.
        let limit = self.credit
            + 2.0 * (rival.loading + rival.generation * self.stride.to_f64().unwrap_or(f64::MAX));
        let mut is_overdrawn = false;
        let watch = &mut |work| {
            is_overdrawn = work > limit;
            if is_overdrawn { ControlFlow::Break(()) } else { watch(work) }
        };
        let progress = match self.engine.step(most.min(&self.stride), odd, watch) {
            Err(Halt::Interrupted) if is_overdrawn => return Ok(None),
            outcome => outcome?,
        };
        let generations = progress.generations.to_f64().unwrap_or(f64::MAX);
        let earned = rival.generation * generations + reading * rival.loading;
        self.credit =
            (self.credit + earned - progress.work).min(self.stake.max(4.0 * progress.work));
        if progress.work < earned / 2.0 && progress.generations >= self.stride {
            self.stride <<= 1;
        }
        Ok(Some(progress))
    }
}

impl Auto {
    /// Takes a pattern, and leaves the choice until the length of the run is known.
    pub(super) fn new(setup: &Setup, pattern: Pattern) -> Self {
        let turn = Turn::Undecided(pattern);
        Self {
            setup: setup.clone(),
            turn,
            stake: LEAST_STAKE,
            elapsed: BigUint::ZERO,
            was_read: Cell::new(false),
        }
    }

    /// Returns how many more generations to plan for: a run made in small steps may well go on.
    fn horizon(&self, most: &BigUint) -> f64 {
        most.max(&self.elapsed).to_f64().unwrap_or(f64::MAX).min(1e30)
    }

    /// Makes the first choice.
    fn choose(&mut self, pattern: Pattern, most: &BigUint) {
        let bounds = pattern.bounds().unwrap_or_default();
        let Some(estimate) = dense::estimate(&self.setup, &bounds) else {
            return self.try_hashlife(pattern, "the area is too large to lay out");
        };
        let whole_run = estimate.loading + estimate.generation * self.horizon(most);
        let area = (&bounds.width * &bounds.height).to_f64().unwrap_or(f64::MAX);
        let density = pattern.population().to_f64().unwrap_or(f64::MAX) / area;
        // A tree that is far smaller than its area already shares much.
        let bytes = pattern.memory() as f64;
        if density >= SOUP_DENSITY && bytes >= area / 32.0 {
            // A trial first has to fill fresh tables, which a short run would never win back.
            let setting_up = (16.0 * area).clamp(LEAST_STAKE, 10.0 * LEAST_STAKE);
            self.stake = setting_up.max(100.0 * estimate.generation);
            self.use_dense(pattern, "the cells are crowded");
        } else if whole_run < 4.0 * (LEAST_STAKE + 8.0 * bytes) {
            self.use_dense(pattern, "the run is short");
        } else {
            self.stake = (whole_run / 4.0).min(4000.0 * estimate.generation).max(LEAST_STAKE);
            self.try_hashlife(pattern, "the cells are sparse or repeated");
        }
    }

    /// Gives the dense engine a turn.
    fn use_dense(&mut self, pattern: Pattern, why: &str) {
        let vectors = self.setup.instructions.name();
        log::info!("dense engine ({vectors}) after {} generations: {why}", self.elapsed);
        let engine = Dense::new(&self.setup, pattern);
        self.turn = Turn::Dense { engine, work_left: PATIENCE * self.stake };
    }

    /// Gives HashLife a turn, if the pattern fits in its memory.
    fn try_hashlife(&mut self, pattern: Pattern, why: &str) {
        // The last engine's memory is freed before the next takes any.
        self.turn = Turn::Undecided(pattern.clone());
        match HashLife::new(&self.setup, &pattern) {
            Ok(engine) => {
                log::info!("HashLife after {} generations: {why}", self.elapsed);
                let (stake, credit) = (self.stake, self.stake);
                self.turn =
                    Turn::HashLife(Box::new(Trial { engine, stake, credit, stride: 32_u8.into() }));
            }
            Err(_) => self.give_up_hashlife("HashLife is out of memory"),
        }
    }

    /// Ends HashLife's turn, and raises the stake for its next.
    fn give_up_hashlife(&mut self, why: &str) {
        self.stake *= 2.0;
        self.use_dense(self.pattern(), why);
    }

    /// Takes a step with the engine whose turn it is, or passes the turn and returns `None`.
    fn try_step(
        &mut self,
        most: &BigUint,
        odd: bool,
        watch: Watch,
    ) -> Result<Option<Progress>, Halt> {
        let horizon = self.horizon(most);
        let reading = if self.was_read.take() { 0.5 } else { 0.0 };
        match &mut self.turn {
            Turn::Undecided(pattern) => {
                let pattern = std::mem::take(pattern);
                self.choose(pattern, most);
            }
            Turn::Dense { engine, work_left } => {
                if let Some(estimate) = engine.ongoing_cost().filter(|_| *work_left <= 0.0) {
                    self.stake = self.stake.max(3.0 * estimate.loading);
                    if estimate.generation * horizon > 4.0 * self.stake {
                        self.try_hashlife(self.pattern(), "a trial");
                        return Ok(None);
                    }
                }
                let progress = engine.step(most, odd, watch)?;
                *work_left -= progress.work
                    + engine.ongoing_cost().map_or(0.0, |cost| reading * cost.loading);
                return Ok(Some(progress));
            }
            Turn::HashLife(trial) => match trial.step(&self.setup, most, odd, reading, watch) {
                Ok(Some(progress)) => return Ok(Some(progress)),
                Ok(None) => self.give_up_hashlife("HashLife was slower"),
                Err(Halt::OutOfMemory) => self.give_up_hashlife("HashLife is out of memory"),
                Err(halt) => return Err(halt),
            },
        }
        Ok(None)
    }
}

impl Engine for Auto {
    /// Takes a step with whichever engine is due.
    fn step(&mut self, most: &BigUint, odd: bool, watch: Watch) -> Result<Progress, Halt> {
        let mut has_run_out = false;
        loop {
            match self.try_step(most, odd, watch) {
                Ok(Some(progress)) => {
                    self.elapsed += &progress.generations;
                    return Ok(progress);
                }
                Ok(None) => {}
                Err(Halt::OutOfMemory)
                    if !has_run_out && matches!(self.turn, Turn::Dense { .. }) =>
                {
                    has_run_out = true;
                    self.try_hashlife(self.pattern(), "the area is too large to lay out");
                }
                Err(halt) => return Err(halt),
            }
        }
    }

    /// Counts the cells quickly, if HashLife has them.
    fn population(&self) -> Option<u64> {
        if let Turn::HashLife(trial) = &self.turn { trial.engine.population() } else { None }
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        self.was_read.set(true);
        match &self.turn {
            Turn::Undecided(pattern) => pattern.clone(),
            Turn::Dense { engine, .. } => engine.pattern(),
            Turn::HashLife(trial) => trial.engine.pattern(),
        }
    }
}
