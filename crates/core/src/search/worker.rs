//! Runs batches of soups on one thread.

use std::mem;
use std::ops::Range;

use super::error::SearchError;
use super::findings::{Findings, LONGEST_KEPT};
use super::means::Measured;
use super::plan::Plan;
use crate::analysis::fate::follow::{Fate, Mode, follow};
use crate::analysis::fate::{lifespan, rate};
use crate::analysis::objects::ash::Ash;
use crate::analysis::objects::cache::ObjectCache;
use crate::analysis::objects::count::{apgcodes, speed_of};
use crate::analysis::objects::cycle::ash_of_cycle;
use crate::engine::{EngineError, Limits, Settings, Simulation};
use crate::format::ReadOptions;
use crate::format::read::load::load;
use crate::format::read::parsed::ParsedFile;
use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::world::World;
use crate::random::SoupName;
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// The most memory for the engine that a thread reuses from soup to soup. With more it would miss
/// the processor's cache more often. A soup that needs more is run again in an engine of its own.
const MEMORY: usize = 6 << 20;
/// The most cells in a soup that is tried in that engine.
const MOST_CELLS: u64 = 2048;
/// The code for all the ash of a soup, if some of it repeats only because the torus wraps.
const WRAPPED: &str = "ov_torus";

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
    let world = World::new(Default::default(), plan.rule.clone(), plan.board)
        .map_err(|error| SearchError::Plan(error.to_string()))?;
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
        let soup = self.plan.soup(index);
        let start = Snapshot { pattern: soup.pattern_under(&self.plan.rule), odd: false };
        let limit = self.plan.max_generations.min(1 << 31);
        if self.plan.board != Board::INFINITE {
            return self.run_on_torus(soup, start, limit, findings);
        }
        let Self { simulator, cache, run, .. } = self;
        let in_reused_engine = (start.pattern.count() <= MOST_CELLS).then(|| {
            run.restart(start.pattern.clone());
            follow(simulator, cache, run, limit, Mode::Soup)
        });
        let mut larger = None;
        let (fate, age) = match in_reused_engine {
            None | Some(Err(EngineError::OutOfMemory { .. })) => {
                let larger = larger.insert(simulator.start(Board::INFINITE, &start));
                follow(simulator, cache, larger, limit, Mode::Soup)?
            }
            Some(outcome) => outcome?,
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
        let settled = self
            .wants_lifespan(soup, age)
            .then(|| lifespan::until_ash(&mut self.simulator, &start, &ash, age));
        self.add_settled(soup, Some(&ash), settled.transpose()?, findings)
    }

    /// Runs one soup on a torus until the whole board repeats, and adds it to `findings`.
    fn run_on_torus(
        &mut self,
        soup: SoupName,
        start: Snapshot,
        limit: u64,
        findings: &mut Findings,
    ) -> RunResult<()> {
        let Self { simulator, cache, plan, .. } = self;
        let Some(pattern) = on_board(start.pattern, &plan.rule, plan.board) else {
            findings.add_unsettled(plan, soup.index(), false, None);
            return Ok(());
        };
        let start = Snapshot { pattern, ..start };
        let mut run = simulator.start(plan.board, &start);
        let (fate, age) = follow(simulator, cache, &mut run, limit, Mode::AnyPattern)?;
        let (settled, ash) = match fate {
            Fate::Ash(nothing) => {
                (lifespan::until_ash(simulator, &start, &nothing, age)?, Some(nothing))
            }
            Fate::Repeats(cycle) => {
                let end = simulator.snapshot(&run);
                let ash = ash_of_cycle(simulator, cache, &end, cycle)?;
                (lifespan::until_cycle(simulator, &start, cycle, age)?, ash)
            }
            Fate::Grows(_) | Fate::Unknown(_) => {
                findings.add_unsettled(plan, soup.index(), false, None);
                return Ok(());
            }
        };
        self.add_settled(soup, ash.as_ref(), Some(settled), findings)
    }

    /// Says whether to find the lifespan of a soup that had settled by some age. That takes a second
    /// run, so it must count towards the means, or have a chance of being among the longest.
    fn wants_lifespan(&self, soup: SoupName, age: u64) -> bool {
        self.plan.measures(soup)
            || self.longest.get(LONGEST_KEPT - 1).is_none_or(|&least| age >= least)
    }

    /// Adds a soup that settled, with its objects unless they wrap round a torus, and with its lifespan
    /// and its cells then if those were found.
    fn add_settled(
        &mut self,
        soup: SoupName,
        ash: Option<&Ash>,
        settled: Option<(u64, Snapshot)>,
        findings: &mut Findings,
    ) -> RunResult<()> {
        let codes = ash.map(|ash| apgcodes(&mut self.simulator, &mut self.cache, ash));
        let codes = codes.transpose()?.unwrap_or_else(|| vec![WRAPPED]);
        for &code in &codes {
            if code.starts_with("xq") && !findings.speeds.contains_key(code) {
                let speed = ash.and_then(|ash| speed_of(ash, code));
                findings.speeds.extend(speed.map(|speed| (code.into(), speed)));
            }
        }
        if let Some(&(lifespan, ref end)) = settled.as_ref() {
            self.longest.insert(self.longest.partition_point(|&known| known >= lifespan), lifespan);
            self.longest.truncate(LONGEST_KEPT);
            if self.plan.measures(soup) {
                let (cells, squares) = (end.pattern.count(), soup.area());
                findings.measured.add(Measured { soups: 1, generations: lifespan, cells, squares });
            }
        }
        findings.add_settled(self.plan, soup.index(), &codes, settled.map(|found| found.0));
        Ok(())
    }
}

/// Returns a soup's cells where they are on a board when the soup is opened by its name.
fn on_board(cells: Pattern, rule: &Rule, board: Board) -> Option<Pattern> {
    let options =
        ReadOptions { known_rule: Some(rule.clone()), board: Some(board), ..Default::default() };
    Some(load(ParsedFile::from_cells("soup", cells), &options).ok()?.world.pattern)
}
