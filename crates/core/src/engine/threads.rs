//! The threads that share a step. Without the `threads` feature there is only one.

use std::sync::OnceLock;

use super::settings::Settings;

/// Threads that are counted and started only when a step is large enough to want them.
pub(super) struct Threads {
    settings: Settings,
    count: OnceLock<usize>,
    /// The pool, unless the system refused to start it.
    #[cfg(feature = "threads")]
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Threads {
    /// Starts no thread yet.
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            count: OnceLock::new(),
            #[cfg(feature = "threads")]
            pool: OnceLock::new(),
        }
    }

    /// Returns how many there may be.
    pub(super) fn count(&self) -> usize {
        *self.count.get_or_init(|| self.settings.thread_count())
    }

    /// Returns the pool, which it starts the first time, unless the system refuses.
    #[cfg(feature = "threads")]
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.count()).build().ok();
        self.pool.get_or_init(start).as_ref()
    }

    /// Returns how many can really run, and starts them if they are several.
    pub(super) fn available(&self) -> usize {
        #[cfg(feature = "threads")]
        if self.count() > 1 && self.pool().is_some() {
            return self.count();
        }
        1
    }

    /// Runs `lead` on this thread, and meanwhile `help` on another thread for each item. Returns
    /// what they all return. If there are no other threads, the items are left out.
    pub(super) fn beside<T: Send, H: Send, L>(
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
