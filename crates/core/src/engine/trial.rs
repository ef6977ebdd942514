//! Runs HashLife for as long as it keeps within a budget. `choice` explains how trials are used.

use num_bigint::BigUint;

use super::costs;
use super::dense::{self, Estimate};
use super::hashlife::HashLife;
use super::interface::{Engine, Step, StepError, to_float, within};
use super::limits::Limits;
use super::setup::Setup;
use crate::model::pattern::Pattern;

/// HashLife, with the budget that it must keep within.
pub(super) struct Trial {
    pub(super) engine: HashLife,
    first_budget: f64,
    budget_left: f64,
    /// The most generations in one step. It doubles while HashLife is far ahead, and more slowly
    /// while it keeps up.
    longest_step: BigUint,
    /// The steps of that length that have been taken.
    longest_steps_taken: u32,
    /// What the dense engine would cost if it stepped only the changes, as last estimated.
    cost_of_changes: Option<Estimate>,
    /// What it may still spend on steps of any length.
    unlimited_budget: f64,
}

impl Trial {
    /// Starts a trial of an engine that holds `pattern`.
    pub(super) fn new(
        mut engine: HashLife,
        setup: &Setup,
        pattern: &Pattern,
        budget: f64,
        cost_of_changes: Option<Estimate>,
    ) -> Self {
        let whole_area = dense::estimate(setup, &pattern.bounds().unwrap_or_default());
        let start = costs::LEAST_BUDGET + costs::IMPORT_BYTE * pattern.memory() as f64;
        // If the dense engine is far more costly, it starts with long steps, which go over a large
        // tree less often.
        let is_sure_to_win = Estimate::cheaper(whole_area, cost_of_changes).is_none_or(|it| {
            it.generation > start || it.loading > costs::LOADING_TO_BE_SURE * start
        });
        let (first_step, unlimited_budget) = match is_sure_to_win {
            true => (costs::LONG_FIRST_STEP, costs::UNLIMITED_STEPS_BUDGET.min(budget)),
            false => (costs::FIRST_STEP, 0.0),
        };
        engine.allow_strides_of(first_step);
        Self {
            engine,
            first_budget: budget,
            budget_left: budget,
            longest_step: first_step.into(),
            longest_steps_taken: 0,
            cost_of_changes,
            unlimited_budget,
        }
    }

    /// Gives the trial its budget again if the pattern has grown so much that the dense engine was
    /// being underestimated. Says whether it did.
    pub(super) fn renew_if_grown(&mut self, setup: &Setup, pattern: &Pattern, odd: bool) -> bool {
        let Some(before) = self.cost_of_changes else { return false };
        // The cost of loading follows the pattern's size, and is not a guess from a sample.
        let now = dense::estimate_changes(setup, pattern, odd);
        let growth = now.map_or(f64::INFINITY, |now| now.loading / before.loading);
        if growth > costs::GROWTH_TO_RENEW {
            self.cost_of_changes = now.map(|now| now.with_generation(growth * before.generation));
            self.budget_left = self.first_budget;
        }
        growth > costs::GROWTH_TO_RENEW
    }

    /// Takes the longest step that `most` allows, or returns `None` once the budget for those is
    /// spent. One step goes over a large tree only once. If it is given up, shorter ones reuse its
    /// work.
    fn step_unlimited(
        &mut self,
        most: &BigUint,
        odd: bool,
        limits: &Limits,
    ) -> Result<Option<Step>, StepError> {
        let budget = std::mem::take(&mut self.unlimited_budget);
        if budget <= 0.0 {
            return Ok(None);
        }
        let attempt = |engine: &mut HashLife, limit| {
            within(limit, limits, |it| engine.step_unlimited(most, odd, it))
        };
        let mut step = attempt(&mut self.engine, budget.min(costs::FIRST_STREAM_TRIAL))?;
        if step.is_none() && self.engine.wants_streams_after(costs::FIRST_STREAM_TRIAL) {
            self.longest_step = costs::OPPOSED_FIRST_STEP.into();
        } else if step.is_none() && budget > costs::FIRST_STREAM_TRIAL {
            step = attempt(&mut self.engine, budget - costs::FIRST_STREAM_TRIAL)?;
        }
        self.unlimited_budget = step.as_ref().map_or(0.0, |step| budget - step.cost);
        Ok(step)
    }

    /// Takes a step, or returns `None` if the budget has run out. `was_read` says whether the cells
    /// were read since the last step.
    pub(super) fn step(
        &mut self,
        setup: &Setup,
        most: &BigUint,
        odd: bool,
        was_read: bool,
        limits: &Limits,
    ) -> Result<Option<Step>, StepError> {
        self.engine.generations_wanted = to_float(most);
        if let Some(step) = self.engine.skip_cycles(most) {
            return Ok(Some(step));
        }
        if let Some(step) = self.step_unlimited(most, odd, limits)? {
            return Ok(Some(step));
        }
        let whole_area = dense::estimate(setup, &self.engine.rough_bounds());
        let Some(dense_cost) = Estimate::cheaper(whole_area, self.cost_of_changes) else {
            // The pattern is too large for the dense engine, so there is nothing to compare with.
            return self.engine.step(most, odd, limits).map(Some);
        };
        if self.budget_left < 0.0 {
            return Ok(None);
        }
        let dense_cost = dense_cost.with_generation(costs::MARGIN * dense_cost.generation);
        let dense_step = dense_cost.loading + dense_cost.generation * to_float(&self.longest_step);
        let limit = self.budget_left + costs::STEP_OVERRUN * dense_step;
        // What does not make a whole step is run first, while the pattern is still small.
        let most = &((most - 1_u8) % &self.longest_step + 1_u8);
        let Some(step) = within(limit, limits, |it| self.engine.step(most, odd, it))? else {
            return Ok(None);
        };
        let saved =
            dense_cost.generation * to_float(&step.generations) + dense_cost.reading(was_read);
        let most_left = self.first_budget.max(costs::STEPS_SAVED * step.cost);
        self.budget_left = (self.budget_left + saved - step.cost).min(most_left);
        let is_cheap = step.cost
            < (saved / costs::LEAD_TO_DOUBLE).max(self.first_budget / costs::STEPS_PER_BUDGET);
        if step.generations >= self.longest_step {
            self.longest_steps_taken = self.longest_steps_taken.saturating_add(1);
            if is_cheap || (step.cost < saved && self.longest_steps_taken >= costs::STEPS_TO_DOUBLE)
            {
                self.longest_step <<= 1;
                self.longest_steps_taken = 0;
            }
        }
        Ok(Some(step))
    }
}
