//! The threads that share a step or a search. Without the `threads` feature there is only one.

use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::settings::Settings;

/// The longest that a thread waits for others before it looks at its limits again.
const LONGEST_WAIT: Duration = Duration::from_millis(10);

/// The threads of one job. They are counted and started only when some work wants them.
pub struct Threads {
    settings: Settings,
    count: OnceLock<usize>,
    /// The pool, unless the system refused to start it.
    #[cfg(feature = "threads")]
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Threads {
    /// Starts no thread yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            count: OnceLock::new(),
            #[cfg(feature = "threads")]
            pool: OnceLock::new(),
        }
    }

    /// Returns how many there may be.
    pub fn count(&self) -> usize {
        *self.count.get_or_init(|| self.settings.thread_count())
    }

    /// Returns the pool, which it starts the first time, unless the system refuses.
    #[cfg(feature = "threads")]
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.count()).build().ok();
        self.pool.get_or_init(start).as_ref()
    }

    /// Returns how many can really run, and starts them if they are several.
    pub fn available(&self) -> usize {
        #[cfg(feature = "threads")]
        if self.count() > 1 && self.pool().is_some() {
            return self.count();
        }
        1
    }

    /// Runs `lead` on this thread, and meanwhile `help` on another thread for each item. Returns
    /// what they all return. If there are no other threads, the items are left out.
    pub fn beside<T: Send, H: Send, L>(
        &self,
        items: Vec<T>,
        help: impl Sync + Fn(T) -> H,
        lead: impl FnOnce() -> L,
    ) -> (L, Vec<H>) {
        #[cfg(feature = "threads")]
        if !items.is_empty()
            && let Some(pool) = self.pool()
        {
            let mut results: Vec<_> = items.iter().map(|_| None).collect();
            let led = pool.in_place_scope(|scope| {
                for (item, result) in items.into_iter().zip(&mut results) {
                    scope.spawn(|_| *result = Some(help(item)));
                }
                lead()
            });
            return (led, results.into_iter().flatten().collect());
        }
        #[cfg(not(feature = "threads"))]
        let _ = (items, help);
        (lead(), Vec::new())
    }

    /// Runs `work` on another thread, and waits for it until `should_stop` returns true. After that
    /// it is left to end by itself. Returns false, and does nothing, if there is no other thread.
    pub fn run_detached(
        &self,
        work: impl Send + FnOnce() + 'static,
        should_stop: impl Fn() -> bool,
    ) -> bool {
        #[cfg(feature = "threads")]
        if let Some(pool) = self.pool() {
            use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
            let (sender, receiver) = std::sync::mpsc::channel();
            pool.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(work)))));
            if let Some(Err(cause)) =
                messages(receiver).take_while(|_| !should_stop()).flatten().next()
            {
                resume_unwind(cause);
            }
            return true;
        }
        #[cfg(not(feature = "threads"))]
        let _ = (work, should_stop);
        false
    }

    /// Runs `work`, and gives it the means to share its loops among the threads if `is_wanted`.
    pub(super) fn run<R: Send>(
        &self,
        is_wanted: bool,
        work: impl Send + FnOnce(Workers) -> R,
    ) -> R {
        #[cfg(feature = "threads")]
        if is_wanted && let Some(pool) = self.pool() {
            return pool.install(|| work(Workers { are_several: is_wanted }));
        }
        #[cfg(not(feature = "threads"))]
        let _ = is_wanted;
        work(Workers { are_several: false })
    }
}

/// Yields what other threads send until they have all ended, and `None` after each wait for nothing.
pub(crate) fn messages<T>(receiver: Receiver<T>) -> impl Iterator<Item = Option<T>> {
    std::iter::from_fn(move || match receiver.recv_timeout(LONGEST_WAIT) {
        Err(RecvTimeoutError::Disconnected) => None,
        message => Some(message.ok()),
    })
}

/// The threads that a piece of work may use.
#[derive(Clone, Copy)]
pub(super) struct Workers {
    pub(super) are_several: bool,
}

impl Workers {
    /// Applies a function to each item, and returns the results in order.
    pub(super) fn map<T: Send, R: Send>(
        self,
        items: impl Iterator<Item = T>,
        function: impl Sync + Send + Fn(T) -> R,
    ) -> Vec<R> {
        #[cfg(feature = "threads")]
        if self.are_several {
            use rayon::prelude::*;
            return items.collect::<Vec<_>>().into_par_iter().map(function).collect();
        }
        items.map(function).collect()
    }
}
