//! Runs many random soups to their end, and counts what is left.
//!
//! ```
//! use lifescope_core::search::{self, Plan};
//!
//! let findings = search::search(&Plan::new(100, 42), Default::default())?;
//! assert!(findings.census().count("xs4_33") > 400);
//! # Ok::<(), search::SearchError>(())
//! ```
//!
//! Each soup is named by its seed and its index, and findings add up in any order. So the result
//! does not depend on the threads, the shards or the interruptions that there were.

mod error;
mod findings;
mod haul;
mod means;
mod plan;
mod report;
mod soup_range;
#[cfg(test)]
mod tests;
mod worker;

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

pub use error::SearchError;
pub use findings::{Findings, Lasting, Unsettled};
pub use means::Measured;
pub use plan::Plan;

use crate::engine::threads::{self, Threads};
use crate::engine::{Limits, Progress, Settings};

/// A soup checks its limits every few microseconds, so only one check in this many reaches the
/// caller's, which may read a clock.
const CHECKS_PER_POLL: u32 = 64;

/// Runs a search to its end.
pub fn search(plan: &Plan, settings: Settings) -> Result<Findings, SearchError> {
    let mut findings = Findings::new(plan);
    search_into(&mut findings, plan, &Limits::new(settings), |_| {})?;
    Ok(findings)
}

/// Adds to `findings` the soups of a plan that they lack.
///
/// `on_findings` sees them each time that they grow, and can store them. If `limits` stop the
/// search, or a soup fails, the findings hold every soup that was finished. Calling this again goes
/// on from there.
pub fn search_into(
    findings: &mut Findings,
    plan: &Plan,
    limits: &Limits,
    mut on_findings: impl FnMut(&Findings),
) -> Result<(), SearchError> {
    plan.check()?;
    findings.merge(Findings::new(plan))?;
    if plan.rule.rule_file().is_some() {
        findings.make_codes_canonical(&plan.rule);
    }
    let whole_settings = limits.settings;
    let batch_count = plan.indices().end.div_ceil(plan.batch_size()).max(1);
    let wanted = batch_count.min(whole_settings.thread_count() as u64) as usize;
    let threads = Threads::new(Settings { threads: Some(wanted), ..whole_settings });
    let memory = Some(whole_settings.memory_budget() / threads.available());
    let settings = Settings { memory, threads: Some(1), ..whole_settings };
    let batches = Mutex::new(plan.batches(findings.searched(plan)));
    let longest: Vec<u64> = findings.longest().iter().map(|lasting| lasting.lifespan).collect();
    let next = || batches.lock().ok()?.next();
    limits.report(Progress::Soups(findings.soups()));
    let is_final = |findings: &Findings| plan.stops_if_explosive && findings.is_explosive();
    let has_exploded = Cell::new(is_final(findings));
    let limits = &limits.part().stop_when(|| has_exploded.get());
    let mut add = |batch| {
        // A soup that ends after the verdict must not overturn it.
        if has_exploded.get() {
            return Ok(());
        }
        findings.merge(batch)?;
        has_exploded.set(is_final(findings));
        limits.report(Progress::Soups(findings.soups()));
        on_findings(findings);
        Ok(())
    };
    let work = |limits: &Limits, add: worker::AddBatch| {
        worker::work(plan, limits, &longest, next, add).map_err(|error| match error {
            SearchError::Engine(error) => error.of_whole_job(whole_settings).into(),
            other => other,
        })
    };
    if threads.available() > 1 {
        return on_threads(&threads, settings, limits, &mut add, work);
    }
    let checks = Cell::new(0_u32);
    let is_due = || checks.replace(checks.get().wrapping_add(1)).is_multiple_of(CHECKS_PER_POLL);
    work(&Limits::new(settings).stop_when(|| is_due() && limits.should_stop()), &mut add)
}

/// Runs `work` on each of the threads with `settings`, and passes their batches to `add`.
fn on_threads(
    threads: &Threads,
    settings: Settings,
    limits: &Limits,
    add: worker::AddBatch,
    work: impl Sync + Fn(&Limits, worker::AddBatch) -> Result<(), SearchError>,
) -> Result<(), SearchError> {
    let is_stopped = AtomicBool::new(false);
    let (sender, receiver) = mpsc::channel::<Result<Findings, SearchError>>();
    let work_and_send = |sender: mpsc::Sender<_>| {
        let limits = Limits::new(settings).stop_when(|| is_stopped.load(Relaxed));
        let outcome = work(&limits, &mut |batch| {
            drop(sender.send(Ok(batch)));
            Ok(())
        });
        outcome.unwrap_or_else(|error| drop(sender.send(Err(error))));
    };
    let receive = || {
        let mut outcome = Ok(());
        for message in threads::messages(receiver) {
            if let Some(batch) = message {
                outcome = outcome.and(batch.and_then(&mut *add));
            }
            is_stopped.store(outcome.is_err() || limits.should_stop(), Relaxed);
        }
        outcome
    };
    threads.beside(vec![sender; threads.count()], work_and_send, receive).0
}
