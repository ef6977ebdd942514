//! Lets an engine run for as long as it keeps up with a rival.
//!
//! A trial starts with a budget. Each step takes its own cost from that, and adds what the rival
//! would have spent on the same generations. The trial fails when nothing is left.

use crate::engine::interface::{Step, StepError, to_float};
use crate::engine::limits::Limits;

/// A trial is made only if the run would cost the rival this many times the budget. Tuned.
pub(super) const RUN_PER_TRIAL: f64 = 6.0;
/// Each trial waits this many times as long as the last. Doubling keeps all earlier failures
/// together cheaper than the last.
pub(super) const WAIT_GROWTH: f64 = 2.0;
/// Savings may raise what is left to this many times the last step's cost, so that one slow step
/// does not end a trial that has been winning. Tuned.
const STEPS_SAVED: f64 = 4.0;

/// What an engine on trial may spend, in CPU cycles.
pub(super) struct Trial {
    /// What it started with.
    pub(super) budget: f64,
    /// What it has now.
    pub(super) left: f64,
}

impl Trial {
    /// Starts with the whole budget.
    pub(super) fn new(budget: f64) -> Self {
        Self { budget, left: budget }
    }

    /// Takes a step, or returns `None` if the trial has failed. A generation costs the rival
    /// `rival_cost`. The step is cancelled once it has cost `overrun` more than is left.
    pub(super) fn step(
        &mut self,
        rival_cost: f64,
        overrun: f64,
        limits: &Limits,
        step: impl FnOnce(&Limits) -> Result<Step, StepError>,
    ) -> Result<Option<Step>, StepError> {
        if self.left < 0.0 {
            return Ok(None);
        }
        let Some(step) = within(self.left + overrun, limits, step)? else { return Ok(None) };
        let saved = rival_cost * to_float(&step.generations) - step.cost;
        self.left = (self.left + saved).min(self.budget.max(STEPS_SAVED * step.cost));
        Ok(Some(step))
    }
}

/// Takes a step, or returns `None` if it had to be cancelled for costing more than `most_cycles`.
pub(super) fn within(
    most_cycles: f64,
    limits: &Limits,
    step: impl FnOnce(&Limits) -> Result<Step, StepError>,
) -> Result<Option<Step>, StepError> {
    let tighter = limits.part().with_most_cycles(most_cycles);
    match step(&tighter) {
        Err(StepError::Cancelled) if tighter.has_stopped() => Ok(None),
        outcome => outcome.map(Some),
    }
}
