//! Runs batches of soups on one thread.

use std::mem;
use std::ops::Range;

use super::error::SearchError;
use super::findings::{Findings, LONGEST_KEPT};
use super::plan::Plan;
use crate::analysis::fate::follow::{Fate, Mode, follow};
use crate::analysis::fate::{lifespan, rate};
use crate::analysis::objects::cache::ObjectCache;
use crate::analysis::objects::count::apgcodes;
use crate::engine::{EngineError, Limits, Settings, Simulation};
use crate::model::board::Board;
use crate::model::world::World;
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// The most memory for the engine that a thread reuses from soup to soup. With more it would miss
/// the processor's cache more often. A soup that needs more is run again in an engine of its own.
const MEMORY: usize = 6 << 20;

/// A function that adds the findings of a batch of soups to those of the search.
pub(super) type AddBatch<'a> = &'a mut dyn FnMut(Findings) -> Result<(), SearchError>;

/// Runs each batch of soups that `next` returns, and passes its findings to `add`. If `limits` stop
/// it, it passes on the soups finished so far. `longest` has the longest lifespans known so far, the
/// longest first.
pub(super) fn work(
    plan: &Plan,
    limits: &Limits,
    longest: &[u64],
    next: impl Fn() -> Option<Range<u64>>,
    add: AddBatch,
) -> Result<(), SearchError> {
    let world = World { rule: plan.rule.clone(), ..World::default() };
    let memory = Some(MEMORY.min(limits.settings.memory_budget() / 4));
    let run = Simulation::new(world.clone(), Settings { memory, ..limits.settings });
    let simulator = Simulator::new(&world, limits);
    let cache = ObjectCache::new(&simulator);
    let mut worker = Worker { plan, simulator, cache, run, longest: longest.into() };
    while let Some(batch) = next() {
        let mut findings = Findings::new(plan);
        let mut outcome = Ok(());
        for index in batch {
            outcome = limits.check().and_then(|()| worker.run_soup(index, &mut findings));
            if outcome.is_err() {
                break;
            }
            // Soups that do not settle are slow, so they are added without waiting for the batch.
            if findings.unsettled_count() > 0 {
                add(mem::replace(&mut findings, Findings::new(plan)))?;
            }
        }
        add(findings)?;
        match outcome {
            Err(EngineError::Stopped { .. }) => break,
            outcome => outcome?,
        }
    }
    Ok(())
}

/// What one thread keeps from soup to soup.
struct Worker<'a> {
    plan: &'a Plan,
    simulator: Simulator<'a>,
    cache: ObjectCache,
    run: Simulation,
    /// The longest lifespans that it has found, the longest first.
    longest: Vec<u64>,
}

impl Worker<'_> {
    /// Runs one soup, and adds it to `findings` if the run completes.
    fn run_soup(&mut self, index: u64, findings: &mut Findings) -> RunResult<()> {
        let start =
            Snapshot { pattern: self.plan.soup(index).pattern_under(&self.plan.rule), odd: false };
        let limit = self.plan.max_generations.min(1 << 31);
        let Self { simulator, cache, run, .. } = self;
        run.restart(start.pattern.clone());
        let mut larger = None;
        let (fate, age) = match follow(simulator, cache, run, limit, Mode::Soup) {
            Err(EngineError::OutOfMemory { .. }) => {
                let larger = larger.insert(simulator.start(Board::INFINITE, &start));
                follow(simulator, cache, larger, limit, Mode::Soup)?
            }
            outcome => outcome?,
        };
        let Fate::Ash(ash) = fate else {
            let rate = match &fate {
                Fate::Grows(growth) => Some(rate::of_growth(&self.plan.rule, growth)),
                Fate::Unknown(populations) if age < limit || age >= rate::LEAST_AGE => {
                    let end = simulator.snapshot(larger.as_ref().unwrap_or(run));
                    rate::apparent(
                        simulator,
                        &mut simulator.start(Board::INFINITE, &end),
                        populations,
                        false,
                    )?
                }
                _ => None,
            };
            findings.add_unsettled(
                self.plan,
                index,
                matches!(fate, Fate::Grows(_)),
                rate.map(|rate| rate.0),
            );
            return Ok(());
        };
        // A lifespan takes a second run, so it is found only where it could be among the longest.
        let could_be_kept = self.longest.get(LONGEST_KEPT - 1).is_none_or(|&least| age >= least);
        let lifespan = could_be_kept
            .then(|| lifespan::until_ash(simulator, &start, &ash, age))
            .transpose()?
            .map(|found| found.0);
        if let Some(lifespan) = lifespan {
            self.longest.insert(self.longest.partition_point(|&known| known >= lifespan), lifespan);
            self.longest.truncate(LONGEST_KEPT);
        }
        let codes = apgcodes(simulator, cache, &ash)?;
        findings.add_settled(self.plan, index, &codes, lifespan);
        Ok(())
    }
}
