//! What every engine is given besides the cells.

use std::sync::Arc;

use super::counters::Counters;
use super::logic::CompiledRule;
use super::settings::Settings;
use super::simd::InstructionSet;
use super::threads::Threads;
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
            threads: Arc::new(Threads::new(settings)),
            counters: Arc::default(),
        }
    }
}
