//! Runs batches of soups on one thread.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use super::findings::{Findings, LONGEST_KEPT};
use super::{Plan, SearchError};
use crate::analysis::fate::{Fate, Subject, Verdict};
use crate::analysis::lab::{Lab, Outcome, State};
use crate::engine::{EngineError, Settings, Simulation};
use crate::model::board::Board;
use crate::model::world::World;
use crate::random;

/// The most memory for the engine that soups share. More would only miss the cache more often, and
/// a soup that needs more is run again by itself.
const MEMORY: usize = 6 << 20;

/// Runs the batches that `next` hands out. `report` gets each one's findings, and `None` every few
/// milliseconds in between; a batch that it stops is reported as far as it got.
pub(super) fn work(
    plan: &Plan,
    settings: Settings,
    next: impl Fn() -> Option<Range<u64>>,
    report: &mut dyn FnMut(Option<Findings>) -> ControlFlow<()>,
) -> Result<(), SearchError> {
    let (report, mut calls) = (RefCell::new(report), 0_u32);
    let watch = &mut |_| {
        calls = calls.wrapping_add(1);
        if calls % 64 == 0 { report.borrow_mut()(None) } else { ControlFlow::Continue(()) }
    };
    let world = World { rule: plan.rule.clone(), ..World::default() };
    let memory = Some(MEMORY.min(settings.memory_budget() / 4));
    let run = Simulation::new(world.clone(), Settings { memory, ..settings });
    let mut worker =
        Worker { plan, lab: Lab::new(&world, settings, watch), run, longest: Vec::new() };
    while let Some(mut batch) = next() {
        let mut findings = Findings::new(plan);
        let outcome = batch.try_for_each(|index| worker.run_soup(index, &mut findings));
        let is_stopped = report.borrow_mut()(Some(findings)).is_break();
        match outcome {
            Ok(()) if !is_stopped => {}
            Ok(()) | Err(EngineError::Stopped { .. }) => break,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

/// What one thread keeps from soup to soup.
struct Worker<'a> {
    plan: &'a Plan,
    lab: Lab<'a>,
    run: Simulation,
    /// The longest lifespans that it has found, the longest first.
    longest: Vec<u64>,
}

impl Worker<'_> {
    /// Runs one soup, and adds it to `findings` unless it is halted.
    fn run_soup(&mut self, index: u64, findings: &mut Findings) -> Outcome<()> {
        let Plan { symmetry, seed, density, max_generations, .. } = *self.plan;
        let start = State { pattern: random::soup(symmetry, seed, index, density), odd: false };
        let limit = max_generations.min(1 << 31);
        self.run.restart(start.pattern.clone());
        let Verdict { fate, age } = match self.lab.follow(&mut self.run, limit, Subject::Soup) {
            Err(EngineError::OutOfMemory { .. }) => self.lab.follow(
                &mut self.lab.start(Board::INFINITE, &start),
                limit,
                Subject::Soup,
            )?,
            verdict => verdict?,
        };
        let Fate::Ash(ash) = fate else {
            findings.add_unsettled(self.plan, index, matches!(fate, Fate::Grows(_)));
            return Ok(());
        };
        // A lifespan takes a second run, so it is found only where it could be among the longest.
        let could_be_kept = self.longest.get(LONGEST_KEPT - 1).is_none_or(|&least| age >= least);
        let lifespan = could_be_kept
            .then(|| self.lab.settling(&start, &ash, age))
            .transpose()?
            .map(|found| found.0);
        if let Some(lifespan) = lifespan {
            self.longest.insert(self.longest.partition_point(|&known| known >= lifespan), lifespan);
            self.longest.truncate(LONGEST_KEPT);
        }
        let codes = self.lab.object_codes(&ash)?;
        findings.add_settled(self.plan, index, &codes, lifespan);
        Ok(())
    }
}
