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
mod plan;
mod report;
mod soup_range;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

pub use error::SearchError;
pub use findings::{Findings, Lasting, Unsettled};
pub use plan::Plan;

use crate::engine::Settings;

/// Runs a search to its end.
pub fn search(plan: &Plan, settings: Settings) -> Result<Findings, SearchError> {
    let mut findings = Findings::new(plan);
    search_into(&mut findings, plan, settings, &mut |_| ControlFlow::Continue(()))?;
    Ok(findings)
}

/// Adds to `findings` the soups of a plan that they lack.
///
/// `watch` is a progress callback, which sees the findings several times a second. If it returns
/// `Break`, or a soup fails, the findings hold every soup that was finished. Calling this again
/// goes on from there.
pub fn search_into(
    findings: &mut Findings,
    plan: &Plan,
    mut settings: Settings,
    watch: &mut dyn FnMut(&Findings) -> ControlFlow<()>,
) -> Result<(), SearchError> {
    plan.check()?;
    findings.merge(Findings::new(plan))?;
    if plan.rule.rule_file().is_some() {
        findings.make_codes_canonical(&plan.rule);
    }
    let batch_count = plan.indices().end.div_ceil(plan::BATCH).max(1);
    let threads = batch_count.min(settings.thread_count() as u64) as usize;
    (settings.memory, settings.threads) = (Some(settings.memory_budget() / threads), Some(1));
    let batches = Mutex::new(plan.batches(findings.searched(plan)));
    let longest: Vec<u64> = findings.longest().iter().map(|lasting| lasting.lifespan).collect();
    let next = || batches.lock().ok()?.next();
    if threads > 1
        && let Some(outcome) = on_threads(findings, threads, watch, |report| {
            worker::work(plan, settings, &longest, next, report)
        })
    {
        return outcome;
    }
    let mut outcome = Ok(());
    worker::work(plan, settings, &longest, next, &mut |batch| {
        if let Some(batch) = batch {
            outcome = findings.merge(batch);
        }
        if outcome.is_ok() { watch(findings) } else { ControlFlow::Break(()) }
    })?;
    outcome
}

/// Runs `work` on several threads, and adds the batches that they report to `findings`. Returns
/// `None` if the system starts no thread.
fn on_threads(
    findings: &mut Findings,
    threads: usize,
    on_progress: &mut dyn FnMut(&Findings) -> ControlFlow<()>,
    work: impl Sync + Fn(worker::Report) -> Result<(), SearchError>,
) -> Option<Result<(), SearchError>> {
    let (is_stopped, (sender, receiver)) = (AtomicBool::new(false), mpsc::channel());
    let work_and_send = |sender: mpsc::Sender<_>| {
        let outcome = work(&mut |batch| {
            batch.into_iter().for_each(|batch| drop(sender.send(Ok(batch))));
            if is_stopped.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        outcome.unwrap_or_else(|error| drop(sender.send(Err(error))));
    };
    thread::scope(|scope| {
        let start =
            |sender| thread::Builder::new().spawn_scoped(scope, || work_and_send(sender)).ok();
        if vec![sender; threads].into_iter().filter_map(start).count() == 0 {
            return None;
        }
        let mut outcome = Ok(());
        loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Ok(batch) => outcome = outcome.and(batch.and_then(|batch| findings.merge(batch))),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return Some(outcome),
            }
            if outcome.is_err() || (!is_stopped.load(Relaxed) && on_progress(findings).is_break()) {
                is_stopped.store(true, Relaxed);
            }
        }
    })
}
