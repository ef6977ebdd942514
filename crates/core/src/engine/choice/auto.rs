//! Makes the first choice, and switches between the dense engine and HashLife.
//!
//! A small pattern first runs on the soup engine, until it settles or grows large. Then:
//!
//! 1. A soup (crowded and changing) under a cheap rule, or a short run, starts on the dense engine.
//!    All else starts on HashLife, as a trial.
//! 2. HashLife keeps running until the trial fails, or for good if the pattern is too large for the
//!    dense engine.
//! 3. Then the dense engine takes over, and the budget doubles. When the dense engine has spent six
//!    times that, HashLife is tried again, if enough of the run remains. For a pattern that is still
//!    small, the soup engine takes the dense one's place.
//!
//! For example, a large soup starts on the dense engine and fails a trial or two while it is
//! chaotic. Once it has burnt down to ash and gliders, the next trial succeeds.

use std::cell::Cell;

use num_bigint::BigUint;

use super::hashlife::{HashLifeTrial, UNLIMITED_STEPS_BUDGET};
use super::soup::SoupRun;
use super::streams::StreamChoice;
use super::trial::{RUN_PER_TRIAL, WAIT_GROWTH};
use crate::engine::costs;
use crate::engine::counters::Event;
use crate::engine::dense::{self, Dense, Estimate};
use crate::engine::hashlife::HashLife;
use crate::engine::interface::{Engine, Step, StepError, to_float};
use crate::engine::limits::Limits;
use crate::engine::logic::activity::{changing_share, tiles_of};
use crate::engine::setup::Setup;
use crate::model::pattern::{Pattern, Rect};

/// The share of live cells from which a pattern is taken for a soup. Tuned.
const SOUP_DENSITY: f64 = 0.1;
/// A pattern that takes fewer bytes than this for each square is repetitive, and so is no soup. With
/// no sharing it would take four times as many.
const SOUP_BYTES_PER_SQUARE: f64 = 1.0 / 32.0;
/// The share of its cells that must change in a generation for a pattern to be a soup. Tuned.
const SOUP_CHANGING_SHARE: f64 = 0.2;
/// The most that a square may cost the dense engine in a generation, for a soup to start there. Under a
/// costlier rule, HashLife is not far behind even on chaos. Tuned.
const SOUP_SQUARE_COST: f64 = 1.0;
/// The least that a soup's first trial gets, in generations of the dense engine. Tuned.
const SOUP_BUDGET_GENERATIONS: f64 = 170.0;
/// The most that any other pattern's first trial gets, in generations of the dense engine. Tuned.
const FIRST_BUDGET_GENERATIONS: f64 = 300_000.0;
/// The least budget, as a multiple of the cost of moving the cells between the engines. Tuned.
const BUDGET_PER_LOAD: f64 = 3.0;
/// Before a new trial, the dense engine spends this many times that trial's budget. So failed
/// trials take about a seventh of a run.
const DENSE_PER_TRIAL: f64 = 6.0;
/// A trial goes on while HashLife costs up to this many times the dense engine. Tuned: a pattern
/// usually grows, which costs the dense engine more than was estimated, while HashLife gets cheaper
/// as it learns.
const MARGIN: f64 = 1.5;
/// The same for a soup, which dies down, and so costs the dense engine less than was estimated.
const SOUP_MARGIN: f64 = 1.0;
/// The first trial is made again at once if the dense engine turns out to cost this many times what a
/// sample of the cells suggested. A sample can miss the few busy cells of a large machine. Tuned.
const UNFAIR_ESTIMATE: f64 = 2.0;
/// HashLife's cache is kept from one trial to the next if the memory is this many times its size.
/// That leaves the dense engine nearly all of the memory.
const MEMORY_PER_SAVED_BYTE: usize = 32;

/// An engine that runs either the dense engine or HashLife, whichever seems faster.
pub(super) struct Auto {
    setup: Setup,
    current: Current,
    /// The budget that HashLife's present or next trial starts with.
    trial_budget: f64,
    /// `MARGIN`, or `SOUP_MARGIN`.
    margin: f64,
    /// What the last trial took a generation to cost the dense engine, if that came from a sample.
    sampled_cost: Option<f64>,
    /// The HashLife of the last trial, if it is small enough to keep for the next.
    saved_hashlife: Option<StreamChoice>,
    /// The generations run so far.
    elapsed: BigUint,
    /// Whether the cells were read since the last step. That costs the dense engine more.
    was_read: Cell<bool>,
}

/// The engine that holds the cells.
enum Current {
    /// Neither, before the first step.
    Undecided(Pattern),
    Soup(Box<SoupRun>),
    /// The dense engine, and what it has still to spend before the next trial.
    Dense {
        engine: Dense,
        cost_until_trial: f64,
    },
    HashLife(Box<HashLifeTrial>),
}

impl Auto {
    /// Takes a pattern. The choice waits for the first step, which says how long the run is.
    pub(super) fn new(setup: &Setup, pattern: Pattern) -> Self {
        Self {
            setup: setup.clone(),
            current: Current::Undecided(pattern),
            trial_budget: costs::EMPTY_HASHLIFE,
            margin: MARGIN,
            sampled_cost: None,
            saved_hashlife: None,
            elapsed: BigUint::ZERO,
            was_read: Cell::new(false),
        }
    }

    /// Guesses how many generations are still to come, when `most` have been asked for. A run that
    /// is made of many small requests is expected to run as many more as it already has.
    fn expected_generations(&self, most: &BigUint) -> f64 {
        to_float(most.max(&self.elapsed)).min(1e30)
    }

    /// Makes the first choice.
    fn choose_first(&mut self, pattern: Pattern, most: &BigUint, odd: bool) {
        let bounds = pattern.bounds().unwrap_or_default();
        let changes = dense::estimate_changes(&self.setup, &pattern, odd);
        let Some(dense_cost) = Estimate::cheaper(dense::estimate(&self.setup, &bounds), changes)
        else {
            self.trial_budget = UNLIMITED_STEPS_BUDGET;
            return self.start_trial(
                pattern,
                (None, None),
                "the area is too large for the dense engine",
            );
        };
        let dense_run =
            dense_cost.loading + dense_cost.generation * self.expected_generations(most);
        let area = to_float(&(&bounds.width * &bounds.height));
        let is_soup = to_float(&pattern.population()) / area >= SOUP_DENSITY
            && pattern.memory() as f64 >= area * SOUP_BYTES_PER_SQUARE
            && changing_share(&tiles_of(&pattern).1, &self.setup.rule, odd) >= SOUP_CHANGING_SHARE;
        if is_soup && dense_cost.generation < SOUP_SQUARE_COST * area + costs::LOAD_OVERHEAD {
            self.trial_budget =
                costs::EMPTY_HASHLIFE.max(SOUP_BUDGET_GENERATIONS * dense_cost.generation);
            self.margin = SOUP_MARGIN;
            self.start_dense(pattern, "the cells are crowded and changing");
        } else if dense_run < RUN_PER_TRIAL * costs::start_hashlife(&pattern, &self.setup.rule) {
            self.start_dense(pattern, "the run is short");
        } else {
            self.trial_budget = (dense_run / RUN_PER_TRIAL)
                .min(FIRST_BUDGET_GENERATIONS * dense_cost.generation)
                .max(costs::EMPTY_HASHLIFE + dense_cost.loading);
            self.sampled_cost = Some(dense_cost.generation);
            self.start_trial(pattern, (changes, None), "the cells may repeat themselves");
        }
    }

    /// Hands the cells to the dense engine, and logs why.
    fn start_dense(&mut self, pattern: Pattern, why: &str) {
        let vectors = self.setup.instructions.name();
        log::info!("dense engine ({vectors}) after {} generations: {why}", self.elapsed);
        self.setup.counters.record(Event::DenseChosen);
        let engine = Dense::new(&self.setup, pattern);
        let cost_until_trial = DENSE_PER_TRIAL * self.trial_budget;
        self.current = Current::Dense { engine, cost_until_trial };
    }

    /// Hands the cells to HashLife if they fit in its memory, and logs why. The cost of their changes is
    /// as `HashLifeTrial::new` takes it.
    fn start_trial(
        &mut self,
        pattern: Pattern,
        cost_of_changes: (Option<Estimate>, Option<f64>),
        why: &str,
    ) {
        // The last engine's memory is freed before the next takes any.
        self.current = Current::Undecided(pattern.clone());
        let reloaded =
            self.saved_hashlife.take().and_then(|mut it| it.engine.catch_up(&pattern).map(|()| it));
        let Some(engine) =
            reloaded.or_else(|| HashLife::new(&self.setup, &pattern).ok().map(StreamChoice::new))
        else {
            return self.end_trial_for_lack_of_memory();
        };
        log::info!("HashLife after {} generations: {why}", self.elapsed);
        self.setup.counters.record(Event::HashLifeChosen);
        let Self { setup, trial_budget, margin, .. } = self;
        let trial =
            HashLifeTrial::new(engine, setup, &pattern, *trial_budget, *margin, cost_of_changes);
        self.current = Current::HashLife(Box::new(trial));
    }

    /// Hands the cells to HashLife again. `measured` is what a generation of their changes has cost.
    fn start_later_trial(&mut self, pattern: Pattern, measured: Option<f64>, odd: bool) {
        let changes = dense::estimate_changes(&self.setup, &pattern, odd);
        self.start_trial(pattern, (changes, measured), "a trial");
    }

    /// Hands the cells to the soup engine, if they suit it. `is_first` says whether no other engine has
    /// had them.
    fn start_soup(&mut self, pattern: &Pattern, most: &BigUint, is_first: bool) -> Option<()> {
        self.current = Current::Soup(Box::new(SoupRun::new(&self.setup, pattern, most, is_first)?));
        log::info!("soup engine after {} generations: the pattern is small", self.elapsed);
        Some(())
    }

    /// Puts HashLife aside, and raises the budget of its next trial.
    fn end_trial(&mut self) {
        self.trial_budget *= WAIT_GROWTH;
        let last = std::mem::replace(&mut self.current, Current::Undecided(Pattern::new()));
        if let Current::HashLife(trial) = last {
            let most = self.setup.settings.memory_budget() / MEMORY_PER_SAVED_BYTE;
            self.saved_hashlife = Some(trial.streams).filter(|it| it.engine.bytes() <= most);
        }
    }

    /// Ends a trial that ran out of memory.
    fn end_trial_for_lack_of_memory(&mut self) {
        self.setup.counters.record(Event::MemoryShortage);
        let pattern = self.pattern();
        self.end_trial();
        self.start_dense(pattern, "HashLife is out of memory");
    }

    /// Takes a step with the current engine, or changes engine and returns `None`.
    fn step_or_switch(
        &mut self,
        most: &BigUint,
        odd: bool,
        limits: &Limits,
    ) -> Result<Option<Step>, StepError> {
        let expected = self.expected_generations(most);
        let was_read = self.was_read.take();
        match &mut self.current {
            Current::Undecided(pattern) => {
                let pattern = std::mem::take(pattern);
                if self.start_soup(&pattern, most, true).is_none() {
                    self.choose_first(pattern, most, odd);
                }
            }
            Current::Soup(soup) => {
                let cost = soup.cost_of_generation();
                let is_trial_due = !soup.is_first()
                    && soup.cost > DENSE_PER_TRIAL * self.trial_budget
                    && cost * expected > RUN_PER_TRIAL * self.trial_budget;
                if !is_trial_due && let Some(step) = soup.step(most, odd, limits) {
                    return Ok(Some(step));
                }
                let pattern = soup.engine.pattern();
                if soup.is_first() {
                    self.choose_first(pattern, most, odd);
                } else if is_trial_due {
                    self.start_later_trial(pattern, Some(cost), odd);
                } else {
                    self.start_dense(pattern, "the soup engine cannot go on");
                }
            }
            Current::Dense { engine, cost_until_trial } => {
                if let Some(measured) = engine.cost_of_changes()
                    && self.sampled_cost.take().is_some_and(|it| measured > UNFAIR_ESTIMATE * it)
                {
                    *cost_until_trial = 0.0;
                }
                if let Some(cost) = engine.ongoing_cost().filter(|_| *cost_until_trial <= 0.0) {
                    self.trial_budget = self.trial_budget.max(BUDGET_PER_LOAD * cost.loading);
                    if cost.generation * expected > RUN_PER_TRIAL * self.trial_budget {
                        let (pattern, measured) = (engine.pattern(), engine.cost_of_changes());
                        self.start_later_trial(pattern, measured, odd);
                        return Ok(None);
                    }
                }
                let step = engine.step(most, odd, limits)?;
                let reading = engine.ongoing_cost().map_or(0.0, |cost| cost.reading(was_read));
                *cost_until_trial -= step.cost + reading;
                return Ok(Some(step));
            }
            Current::HashLife(trial) => {
                match trial.step(&self.setup, most, odd, was_read, limits) {
                    Ok(Some(step)) => return Ok(Some(step)),
                    Ok(None) => {
                        let pattern = trial.engine().pattern();
                        if !trial.renew_if_grown(&self.setup, &pattern, odd) {
                            self.end_trial();
                            if self.start_soup(&pattern, most, false).is_none() {
                                self.start_dense(pattern, "HashLife was slower");
                            }
                        }
                    }
                    Err(StepError::OutOfMemory) => self.end_trial_for_lack_of_memory(),
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(None)
    }
}

impl Engine for Auto {
    /// Takes a step. If the dense engine runs out of memory, HashLife gets one chance.
    fn step(&mut self, most: &BigUint, odd: bool, limits: &Limits) -> Result<Step, StepError> {
        let mut has_dense_failed = false;
        loop {
            match self.step_or_switch(most, odd, limits) {
                Ok(Some(step)) => {
                    self.elapsed += &step.generations;
                    return Ok(step);
                }
                Ok(None) => {}
                Err(StepError::OutOfMemory)
                    if !has_dense_failed && matches!(self.current, Current::Dense { .. }) =>
                {
                    has_dense_failed = true;
                    self.start_trial(
                        self.pattern(),
                        (None, None),
                        "the area is too large for the dense engine",
                    );
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Returns the population and the bounds. The dense engine can often find them quickly, so
    /// HashLife's trial pays for making the pattern.
    fn figures(&mut self) -> Option<(u64, Option<Rect>)> {
        match &mut self.current {
            Current::Undecided(_) | Current::Soup(_) => None,
            Current::Dense { engine, .. } => engine.figures(),
            Current::HashLife(_) if self.setup.rule.states() > 2 => None,
            Current::HashLife(trial) => {
                let pattern = trial.engine().pattern();
                trial.charge(costs::READ_BYTE * pattern.memory() as f64);
                (pattern.count() < u64::MAX).then(|| (pattern.count(), pattern.bounds()))
            }
        }
    }

    /// Counts the cells quickly, if HashLife has them.
    fn population(&self) -> Option<u64> {
        if let Current::HashLife(trial) = &self.current {
            trial.engine().population()
        } else {
            None
        }
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        self.was_read.set(true);
        match &self.current {
            Current::Undecided(pattern) => pattern.clone(),
            Current::Soup(soup) => soup.engine.pattern(),
            Current::Dense { engine, .. } => engine.pattern(),
            Current::HashLife(trial) => trial.engine().pattern(),
        }
    }
}
