//! Switches between HashLife and StreamLife.
//!
//! A trial of StreamLife starts once the run is long enough to repay the sorting of its ships, if
//! much of HashLife's latest work was on streams that pass each other. Its budget is the cost of
//! that sorting, and its rival is HashLife at what that last cost. It also ends if a costly stride
//! finds no streams to advance apart.

use num_bigint::BigUint;

use super::trial::{RUN_PER_TRIAL, Trial, WAIT_GROWTH};
use crate::engine::costs;
use crate::engine::counters::Event;
use crate::engine::hashlife::HashLife;
use crate::engine::interface::{Engine, Step, StepError, to_float};
use crate::engine::limits::Limits;
use crate::engine::setup::Setup;

/// What HashLife spends before it first looks for streams. Tuned to take a few hundredths of a
/// second.
pub(super) const FIRST_LOOK: f64 = 1.5e8;
/// StreamLife goes on while its counted cost is up to this many times what HashLife's was. Tuned:
/// many of its lookups are of empty halves, and HashLife's cost rises as the streams lengthen.
const MARGIN: f64 = 1.5;

/// HashLife, and what decides when it runs as StreamLife.
pub(super) struct StreamChoice {
    pub(super) engine: HashLife,
    /// The generations that the run still needs, which may be more than a step is asked for.
    pub(super) generations_wanted: f64,
    /// What all strides so far have cost.
    spent: f64,
    /// What they must have cost before the next look for streams.
    next_look: f64,
    /// What sorting the pattern is expected to cost.
    sorting: f64,
    /// While StreamLife runs, its trial, and what a generation is taken to cost HashLife.
    trial: Option<(Trial, f64)>,
}

impl StreamChoice {
    /// Takes an engine that is running as HashLife.
    pub(super) fn new(engine: HashLife) -> Self {
        let sorting = costs::SORT_NODE * engine.node_count() as f64;
        let next_look = match engine.can_use_streams() {
            true => FIRST_LOOK.max(sorting / RUN_PER_TRIAL),
            false => f64::INFINITY,
        };
        Self { engine, generations_wanted: 0.0, spent: 0.0, next_look, sorting, trial: None }
    }

    /// Says whether a look for streams would be due after some more cost, and would find them.
    pub(super) fn wants_streams_after(&mut self, cost: f64) -> bool {
        self.trial.is_none()
            && self.spent + cost >= self.next_look
            && self.engine.meets_opposing_streams()
    }

    /// Takes a step, and starts or ends a trial of StreamLife if it is time to.
    pub(super) fn step(
        &mut self,
        setup: &Setup,
        most: &BigUint,
        odd: bool,
        limits: &Limits,
    ) -> Result<Step, StepError> {
        if let Some((trial, rival_cost)) = &mut self.trial {
            let apart = setup.counters.count(Event::HalvesAdvancedApart);
            let overrun = *rival_cost * to_float(&self.engine.next_stride_length(most));
            match trial.step(*rival_cost, overrun, limits, |it| self.engine.step(most, odd, it)) {
                Ok(Some(step)) => {
                    self.spent += step.cost;
                    let has_found_none = setup.counters.count(Event::HalvesAdvancedApart) == apart;
                    if has_found_none && step.cost > FIRST_LOOK {
                        // If there is no memory to put the halves together, they stay apart.
                        _ = self.end_trial(setup);
                    }
                    return Ok(step);
                }
                Ok(None) | Err(StepError::OutOfMemory) => self.end_trial(setup)?,
                Err(error) => return Err(error),
            }
        }
        let step = self.engine.step(most, odd, limits)?;
        self.spent += step.cost;
        if self.spent >= self.next_look {
            self.look_for_streams(setup, &step);
        }
        Ok(step)
    }

    /// Starts a trial against HashLife's last step if that looks likely to pay, or puts it off.
    fn look_for_streams(&mut self, setup: &Setup, last: &Step) {
        let generations = to_float(&last.generations);
        let cost = last.cost / generations;
        let whole_run = self.spent + cost * self.generations_wanted;
        if whole_run < RUN_PER_TRIAL * self.sorting || !self.engine.meets_opposing_streams() {
            self.next_look = WAIT_GROWTH * self.spent;
            return;
        }
        log::info!("StreamLife: a trial, as streams of spaceships pass each other");
        setup.counters.record(Event::StreamLifeChosen);
        self.trial = Some((Trial::new(self.sorting), MARGIN * cost));
        self.engine.start_streams((generations / RUN_PER_TRIAL).log2() as u32);
    }

    /// Goes back to HashLife.
    fn end_trial(&mut self, setup: &Setup) -> Result<(), StepError> {
        self.engine.stop_streams()?;
        log::info!("HashLife again: StreamLife did not pay");
        setup.counters.record(Event::StreamLifeGivenUp);
        self.trial = None;
        self.next_look = WAIT_GROWTH * self.spent;
        Ok(())
    }
}
