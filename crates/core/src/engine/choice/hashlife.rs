//! Runs HashLife as a trial against the dense engine, and chooses the length of its steps.
//!
//! A long step goes over a large tree less often, but wastes more if it has to be cancelled. So the
//! steps start short and double, unless HashLife is sure to win.

use num_bigint::BigUint;

use super::streams::{FIRST_LOOK, StreamChoice};
use super::trial::{Trial, within};
use crate::engine::costs;
use crate::engine::dense::{self, Estimate};
use crate::engine::hashlife::HashLife;
use crate::engine::interface::{Step, StepError, to_float};
use crate::engine::limits::Limits;
use crate::engine::setup::Setup;
use crate::model::pattern::Pattern;

/// HashLife is taken as sure to win if loading the dense engine would cost this many times what
/// starting HashLife does. Tuned.
const LOADING_TO_BE_SURE: f64 = 8.0;
/// What it may then spend on steps of any length, before it goes back to doubling them. Tuned to
/// take under a second, in which a run shows no progress.
pub(super) const UNLIMITED_STEPS_BUDGET: f64 = 5e8;
/// The first step is 2 to this power generations, which is four steps of the largest leaves.
const FIRST_POWER: u32 = 6;
/// A step may overrun the budget by this many times what the dense engine would spend on it. Tuned.
const STEP_OVERRUN: f64 = 2.0;
/// The step doubles while it keeps up with the dense engine, or the budget would pay for this many
/// like it. Tuned.
const STEPS_PER_BUDGET: f64 = 6.0;
/// The trial gets its budget again if the dense engine's cost has grown by this factor. Tuned.
const GROWTH_TO_RENEW: f64 = 1.5;

/// HashLife on trial.
pub(super) struct HashLifeTrial {
    pub(super) streams: StreamChoice,
    trial: Trial,
    /// The trial goes on while HashLife costs up to this many times the dense engine.
    margin: f64,
    /// The most generations in one step.
    longest_step: BigUint,
    /// What the dense engine would cost if it stepped only the changes, as last estimated.
    cost_of_changes: Option<Estimate>,
    /// What a generation really cost the dense engine, over what a sample of the same cells suggested.
    correction: f64,
    /// What it may still spend on steps of any length.
    unlimited_budget: f64,
}

impl HashLifeTrial {
    /// Starts a trial of an engine that holds `pattern`. The cost of its changes is given as estimated
    /// from a sample, and as measured for a generation.
    pub(super) fn new(
        mut streams: StreamChoice,
        setup: &Setup,
        pattern: &Pattern,
        budget: f64,
        margin: f64,
        (sampled, measured): (Option<Estimate>, Option<f64>),
    ) -> Self {
        let correction =
            sampled.zip(measured).map_or(1.0, |(sampled, measured)| measured / sampled.generation);
        let cost_of_changes = sampled.map(|it| it.scaled(correction));
        let whole_area = dense::estimate(setup, &pattern.bounds().unwrap_or_default());
        let start = costs::start_hashlife(pattern, &setup.rule);
        let is_sure_to_win = Estimate::cheaper(whole_area, cost_of_changes)
            .is_none_or(|it| it.generation > start || it.loading > LOADING_TO_BE_SURE * start);
        streams.engine.power = streams.engine.power.max(FIRST_POWER);
        Self {
            streams,
            trial: Trial::new(budget),
            margin,
            longest_step: BigUint::from(1_u8) << FIRST_POWER,
            cost_of_changes,
            correction,
            unlimited_budget: if is_sure_to_win { UNLIMITED_STEPS_BUDGET.min(budget) } else { 0.0 },
        }
    }

    /// Returns the engine.
    pub(super) fn engine(&self) -> &HashLife {
        &self.streams.engine
    }

    /// Takes the cost of some work besides stepping from the trial's budget.
    pub(super) fn charge(&mut self, cost: f64) {
        self.trial.left -= cost;
    }

    /// Gives the trial its budget again if so much more of the pattern is changing that the dense
    /// engine was being underestimated. Says whether it did.
    pub(super) fn renew_if_grown(&mut self, setup: &Setup, pattern: &Pattern, odd: bool) -> bool {
        let Some(before) = self.cost_of_changes else { return false };
        let now = dense::estimate_changes(setup, pattern, odd).map(|it| it.scaled(self.correction));
        let has_grown = now.is_none_or(|now| now.generation > GROWTH_TO_RENEW * before.generation);
        if has_grown {
            self.cost_of_changes = now;
            self.trial.left = self.trial.budget;
        }
        has_grown
    }

    /// Takes the longest step that `most` allows, or returns `None` once the budget for those is
    /// spent, or StreamLife looks better. If the step is given up, shorter ones reuse its work.
    fn step_unlimited(
        &mut self,
        setup: &Setup,
        most: &BigUint,
        odd: bool,
        limits: &Limits,
    ) -> Result<Option<Step>, StepError> {
        let budget = std::mem::take(&mut self.unlimited_budget);
        if budget <= 0.0 {
            return Ok(None);
        }
        let attempt = |streams: &mut StreamChoice, most_cycles| {
            let power = std::mem::replace(&mut streams.engine.power, most.bits() as u32);
            let outcome = within(most_cycles, limits, |it| streams.step(setup, most, odd, it));
            let bits = outcome.iter().flatten().next().map_or(0, |step| step.generations.bits());
            streams.engine.power = power.max(bits as u32);
            outcome
        };
        let mut step = attempt(&mut self.streams, budget.min(FIRST_LOOK))?;
        if step.is_none() && budget > FIRST_LOOK && !self.streams.wants_streams_after(FIRST_LOOK) {
            step = attempt(&mut self.streams, budget - FIRST_LOOK)?;
        }
        self.unlimited_budget = step.as_ref().map_or(0.0, |step| budget - step.cost);
        Ok(step)
    }

    /// Takes a step, or returns `None` if the trial has failed. `was_read` says whether the cells
    /// were read since the last step.
    pub(super) fn step(
        &mut self,
        setup: &Setup,
        most: &BigUint,
        odd: bool,
        was_read: bool,
        limits: &Limits,
    ) -> Result<Option<Step>, StepError> {
        self.streams.generations_wanted = to_float(most);
        if let Some(step) = self.streams.engine.skip_cycles(most) {
            return Ok(Some(step));
        }
        if let Some(step) = self.step_unlimited(setup, most, odd, limits)? {
            return Ok(Some(step));
        }
        let whole_area = dense::estimate(setup, &self.engine().rough_bounds());
        let Some(dense) = Estimate::cheaper(whole_area, self.cost_of_changes) else {
            // The pattern is too large for the dense engine, so there is nothing to compare with.
            return self.streams.step(setup, most, odd, limits).map(Some);
        };
        let rival_cost = self.margin * dense.generation;
        let rival_step = rival_cost * to_float(&self.longest_step);
        let overrun = STEP_OVERRUN * (dense.loading + rival_step);
        // What does not make a whole step is run first, while the pattern is still small.
        let most = &((most - 1_u8) % &self.longest_step + 1_u8);
        let run = |limits: &Limits| self.streams.step(setup, most, odd, limits);
        let Some(step) = self.trial.step(rival_cost, overrun, limits, run)? else {
            return Ok(None);
        };
        self.trial.left += dense.reading(was_read);
        let is_cheap = step.cost < rival_step.max(self.trial.budget / STEPS_PER_BUDGET);
        if is_cheap && step.generations >= self.longest_step {
            self.longest_step <<= 1;
        }
        Ok(Some(step))
    }
}
