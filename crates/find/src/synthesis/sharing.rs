//! Shares numbered tasks among threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use lifescope_core::{Limits, Progress, Threads};

/// Does the tasks from 0 up to a count, until one returns false or `limits` stop them. Each is given
/// a function that says whether it should stop. `progress` describes a number of tasks begun. Says
/// whether all were done.
pub(super) fn share(
    count: usize,
    limits: &Limits,
    progress: impl Fn(usize) -> Progress,
    task: impl Sync + Fn(usize, &dyn Fn() -> bool) -> bool,
) -> bool {
    let next = AtomicUsize::new(0);
    let is_over = AtomicBool::new(false);
    let work = |should_stop: &dyn Fn() -> bool| {
        while !should_stop() {
            let index = next.fetch_add(1, Relaxed);
            if index >= count {
                break;
            }
            if !task(index, should_stop) {
                is_over.store(true, Relaxed);
            }
        }
    };
    // Only the calling thread can look at the limits.
    let look_at_limits = || {
        limits.report(progress(next.load(Relaxed).min(count)));
        is_over.fetch_or(limits.should_stop(), Relaxed);
        is_over.load(Relaxed)
    };
    let threads = Threads::new(limits.settings);
    let helpers = vec![(); threads.available() - 1];
    threads.beside(helpers, |()| work(&|| is_over.load(Relaxed)), || work(&look_at_limits));
    !is_over.into_inner()
}
