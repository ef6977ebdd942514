//! Chooses between the dense engine and HashLife, and changes its mind as a run goes on.
//!
//! The dense engine's cost is known: it follows from the area, or from how many cells were lately
//! changing. HashLife's cost depends on how much the pattern repeats itself, which can only be
//! found by running it. So:
//!
//! 1. A soup (crowded and changing) or a short run starts on the dense engine, and all else on HashLife.
//! 2. HashLife always runs as a *trial*, with a budget. Each step takes its own cost from the budget,
//!    and adds what the dense engine would have spent on the same generations.
//! 3. While HashLife is the cheaper, the budget never runs out, and the trial goes on for good.
//! 4. If the budget does run out, the dense engine takes over. After it has spent ten times the next
//!    trial's budget, HashLife is tried again. Each new trial has twice the budget of the last.
//!
//! For example, a large soup starts on the dense engine and fails a trial or two while it is chaotic.
//! Once it has burnt down to ash and gliders, the next trial succeeds. Failed trials take about a tenth
//! of the run.
//!
//! Costs are estimated CPU cycles, and not clock time, so a run always makes the same choices. All
//! the numbers are in `costs`.

use std::cell::Cell;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::costs;
use super::counters::Event;
use super::dense::{self, Dense, Estimate};
use super::hashlife::HashLife;
use super::interface::{Engine, OnProgress, Step, StepError};
use super::logic::activity::changing_share;
use super::setup::Setup;
use crate::model::pattern::Pattern;

/// An engine that runs either the dense engine or HashLife, whichever seems faster.
pub(super) struct Auto {
    setup: Setup,
    current: Current,
    /// The budget that HashLife's present or next trial starts with.
    trial_budget: f64,
    /// The generations run so far.
    elapsed: BigUint,
    /// Whether the cells were read since the last step. That costs the dense engine more.
    was_read: Cell<bool>,
}

/// The engine that holds the cells.
enum Current {
    /// Neither, before the first step.
    Undecided(Pattern),
    /// The dense engine, and what it has still to spend before the next trial.
    Dense {
        engine: Dense,
        cost_until_trial: f64,
    },
    HashLife(Box<Trial>),
}

/// HashLife, with the budget that it must keep within.
struct Trial {
    engine: HashLife,
    first_budget: f64,
    budget_left: f64,
    /// The most generations in one step. It doubles only while HashLife is far ahead.
    longest_step: BigUint,
    /// What a generation cost the dense engine before the trial, if it stepped only the changes.
    cost_of_changes: Option<f64>,
}

impl Trial {
    /// Takes a step, or returns `None` if the budget has run out. `was_read` says whether the cells
    /// were read since the last step.
    fn step(
        &mut self,
        setup: &Setup,
        most: &BigUint,
        odd: bool,
        was_read: bool,
        on_progress: OnProgress,
    ) -> Result<Option<Step>, StepError> {
        if let Some(step) = self.engine.skip_cycles(most) {
            return Ok(Some(step));
        }
        let whole_area = dense::estimate(setup, &self.engine.rough_bounds());
        let Some(dense_cost) = Estimate::cheaper(whole_area, self.cost_of_changes) else {
            // The pattern is too large for the dense engine, so there is nothing to compare with.
            return self.engine.step(most, odd, on_progress).map(Some);
        };
        if self.budget_left < 0.0 {
            return Ok(None);
        }
        let dense_step = dense_cost.loading + dense_cost.generation * to_float(&self.longest_step);
        let limit = self.budget_left + costs::STEP_OVERRUN * dense_step;
        let mut is_over_limit = false;
        let on_progress = &mut |cost| {
            is_over_limit = cost > limit;
            if is_over_limit { ControlFlow::Break(()) } else { on_progress(cost) }
        };
        let step = match self.engine.step(most.min(&self.longest_step), odd, on_progress) {
            Err(StepError::Cancelled) if is_over_limit => return Ok(None),
            outcome => outcome?,
        };
        let saved =
            dense_cost.generation * to_float(&step.generations) + dense_cost.reading(was_read);
        let most_left = self.first_budget.max(costs::STEPS_SAVED * step.cost);
        self.budget_left = (self.budget_left + saved - step.cost).min(most_left);
        if step.cost < saved / costs::LEAD_TO_DOUBLE && step.generations >= self.longest_step {
            self.longest_step <<= 1;
        }
        Ok(Some(step))
    }
}

impl Auto {
    /// Takes a pattern. The choice waits for the first step, which says how long the run is.
    pub(super) fn new(setup: &Setup, pattern: Pattern) -> Self {
        Self {
            setup: setup.clone(),
            current: Current::Undecided(pattern),
            trial_budget: costs::LEAST_BUDGET,
            elapsed: BigUint::ZERO,
            was_read: Cell::new(false),
        }
    }

    /// Guesses how many generations are still to come, when `most` have been asked for. A run that is
    /// made of many small requests is expected to go on as long again.
    fn expected_generations(&self, most: &BigUint) -> f64 {
        to_float(most.max(&self.elapsed)).min(1e30)
    }

    /// Makes the first choice.
    fn choose_first(&mut self, pattern: Pattern, most: &BigUint, odd: bool) {
        let bounds = pattern.bounds().unwrap_or_default();
        let Some(dense_cost) = dense::estimate(&self.setup, &bounds) else {
            return self.start_trial(pattern, "the area is too large for the dense engine");
        };
        let dense_run =
            dense_cost.loading + dense_cost.generation * self.expected_generations(most);
        let (area, bytes) = (to_float(&(&bounds.width * &bounds.height)), pattern.memory() as f64);
        let is_soup = to_float(&pattern.population()) / area >= costs::SOUP_DENSITY
            && bytes >= area * costs::SOUP_BYTES_PER_SQUARE
            && changing_share(&pattern, &self.setup.rule, odd) >= costs::SOUP_CHANGING_SHARE;
        if is_soup {
            self.trial_budget = (costs::SOUP_BUDGET_PER_SQUARE * area)
                .clamp(costs::LEAST_BUDGET, 10.0 * costs::LEAST_BUDGET)
                .max(costs::SOUP_BUDGET_GENERATIONS * dense_cost.generation);
            self.start_dense(pattern, "the cells are crowded and changing");
        } else if dense_run
            < costs::RUN_PER_TRIAL * (costs::LEAST_BUDGET + costs::IMPORT_BYTE * bytes)
        {
            self.start_dense(pattern, "the run is short");
        } else {
            self.trial_budget = (dense_run / costs::RUN_PER_TRIAL)
                .min(costs::SPARSE_BUDGET_GENERATIONS * dense_cost.generation)
                .max(costs::LEAST_BUDGET);
            self.start_trial(pattern, "the cells are sparse, repeated or at rest");
        }
    }

    /// Hands the cells to the dense engine, and logs why.
    fn start_dense(&mut self, pattern: Pattern, why: &str) {
        let vectors = self.setup.instructions.name();
        log::info!("dense engine ({vectors}) after {} generations: {why}", self.elapsed);
        self.setup.counters.record(Event::DenseChosen);
        let engine = Dense::new(&self.setup, pattern);
        let cost_until_trial = costs::DENSE_PER_TRIAL * self.trial_budget;
        self.current = Current::Dense { engine, cost_until_trial };
    }

    /// Hands the cells to HashLife if they fit in its memory, and logs why.
    fn start_trial(&mut self, pattern: Pattern, why: &str) {
        let cost_of_changes = match &self.current {
            Current::Dense { engine, .. } => engine.cost_of_changes(),
            _ => None,
        };
        // Where one generation of the dense engine costs more than HashLife's whole start, there is
        // little risk in a long first step, and it saves going over a large tree again and again.
        let whole_area = dense::estimate(&self.setup, &pattern.bounds().unwrap_or_default());
        let start = costs::LEAST_BUDGET + costs::IMPORT_BYTE * pattern.memory() as f64;
        let is_far_ahead =
            Estimate::cheaper(whole_area, cost_of_changes).is_none_or(|it| it.generation > start);
        let first_step = if is_far_ahead { costs::LONG_FIRST_STEP } else { costs::FIRST_STEP };
        // The last engine's memory is freed before the next takes any.
        self.current = Current::Undecided(pattern.clone());
        let Ok(mut engine) = HashLife::new(&self.setup, &pattern) else {
            return self.end_trial_for_lack_of_memory();
        };
        engine.allow_strides_of(first_step);
        log::info!("HashLife after {} generations: {why}", self.elapsed);
        self.setup.counters.record(Event::HashLifeChosen);
        self.current = Current::HashLife(Box::new(Trial {
            engine,
            first_budget: self.trial_budget,
            budget_left: self.trial_budget,
            longest_step: first_step.into(),
            cost_of_changes,
        }));
    }

    /// Goes back to the dense engine, and doubles the budget of the next trial.
    fn end_trial(&mut self, why: &str) {
        self.trial_budget *= 2.0;
        self.start_dense(self.pattern(), why);
    }

    /// Ends a trial that ran out of memory.
    fn end_trial_for_lack_of_memory(&mut self) {
        self.setup.counters.record(Event::MemoryShortage);
        self.end_trial("HashLife is out of memory");
    }

    /// Takes a step with the current engine, or changes engine and returns `None`.
    fn step_or_switch(
        &mut self,
        most: &BigUint,
        odd: bool,
        on_progress: OnProgress,
    ) -> Result<Option<Step>, StepError> {
        let (expected, was_read) = (self.expected_generations(most), self.was_read.take());
        match &mut self.current {
            Current::Undecided(pattern) => {
                let pattern = std::mem::take(pattern);
                self.choose_first(pattern, most, odd);
            }
            Current::Dense { engine, cost_until_trial } => {
                if let Some(cost) = engine.ongoing_cost().filter(|_| *cost_until_trial <= 0.0) {
                    self.trial_budget =
                        self.trial_budget.max(costs::BUDGET_PER_LOAD * cost.loading);
                    if cost.generation * expected > costs::RUN_PER_TRIAL * self.trial_budget {
                        self.start_trial(self.pattern(), "a trial");
                        return Ok(None);
                    }
                }
                let step = engine.step(most, odd, on_progress)?;
                let reading = engine.ongoing_cost().map_or(0.0, |cost| cost.reading(was_read));
                *cost_until_trial -= step.cost + reading;
                return Ok(Some(step));
            }
            Current::HashLife(trial) => {
                match trial.step(&self.setup, most, odd, was_read, on_progress) {
                    Ok(Some(step)) => return Ok(Some(step)),
                    Ok(None) => self.end_trial("HashLife was slower"),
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
    fn step(
        &mut self,
        most: &BigUint,
        odd: bool,
        on_progress: OnProgress,
    ) -> Result<Step, StepError> {
        let mut has_dense_failed = false;
        loop {
            match self.step_or_switch(most, odd, on_progress) {
                Ok(Some(step)) => {
                    self.elapsed += &step.generations;
                    return Ok(step);
                }
                Ok(None) => {}
                Err(StepError::OutOfMemory)
                    if !has_dense_failed && matches!(self.current, Current::Dense { .. }) =>
                {
                    has_dense_failed = true;
                    self.start_trial(self.pattern(), "the area is too large for the dense engine");
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Counts the cells quickly, if HashLife has them.
    fn population(&self) -> Option<u64> {
        if let Current::HashLife(trial) = &self.current { trial.engine.population() } else { None }
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        self.was_read.set(true);
        match &self.current {
            Current::Undecided(pattern) => pattern.clone(),
            Current::Dense { engine, .. } => engine.pattern(),
            Current::HashLife(trial) => trial.engine.pattern(),
        }
    }
}

/// Converts a big integer to the nearest float.
fn to_float(number: &impl ToPrimitive) -> f64 {
    number.to_f64().unwrap_or(f64::MAX)
}
