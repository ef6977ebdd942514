//! What every engine is given besides the cells.

use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::counters::Counters;
use super::logic::CompiledRule;
use super::settings::Settings;
use super::simd::InstructionSet;
use crate::model::board::Board;
use crate::model::rule::Rule;

/// A rule, a board, and the resources to run them with.
#[derive(Clone)]
pub(super) struct Setup {
    pub(super) rule: Rule,
    pub(super) board: Board,
    /// The rule as logic on bit planes, if it compiles to that.
    pub(super) compiled: Option<Arc<CompiledRule>>,
    pub(super) instructions: InstructionSet,
    pub(super) settings: Settings,
    pub(super) threads: Arc<Threads>,
    pub(super) counters: Arc<Counters>,
}

impl Setup {
    /// Compiles the rule.
    pub(super) fn new(
        rule: &Rule,
        board: Board,
        settings: Settings,
        instructions: InstructionSet,
    ) -> Self {
        Self {
            rule: rule.clone(),
            board,
            compiled: CompiledRule::new(rule).map(Arc::new),
            instructions,
            settings,
            threads: Arc::new(Threads { settings, count: OnceLock::new(), pool: OnceLock::new() }),
            counters: Arc::default(),
        }
    }
}

/// Threads that are counted and started only when some work is large enough to want them.
pub(super) struct Threads {
    settings: Settings,
    count: OnceLock<usize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    /// Returns how many there may be.
    pub(super) fn count(&self) -> usize {
        *self.count.get_or_init(|| self.settings.thread_count())
    }

    /// Returns the pool, unless the system refuses to start it.
    pub(super) fn pool(&self) -> Option<&ThreadPool> {
        self.pool
            .get_or_init(|| ThreadPoolBuilder::new().num_threads(self.count()).build().ok())
            .as_ref()
    }
}
