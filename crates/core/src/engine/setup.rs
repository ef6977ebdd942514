//! What every engine is given besides the cells.

use std::sync::Arc;

use super::counters::Counters;
use super::logic::CompiledRule;
use super::logic::range::RangeLogic;
use super::settings::Settings;
use super::simd::InstructionSet;
use super::threads::Threads;
use crate::model::board::Board;
use crate::model::rule::Rule;
use crate::model::rule::families::Family;

/// A rule, a board, and the resources to run them with.
#[derive(Clone)]
pub(super) struct Setup {
    pub(super) rule: Rule,
    pub(super) board: Board,
    /// The rule as logic on bit planes, if it compiles to that.
    pub(super) compiled: Option<Arc<CompiledRule>>,
    /// The rule as sums over its shape, if it is a range rule.
    pub(super) range_logic: Option<Arc<RangeLogic>>,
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
            range_logic: match rule.family() {
                Family::Range(counts) => {
                    Some(Arc::new(RangeLogic::new(rule, counts, instructions)))
                }
                _ => None,
            },
            instructions,
            settings,
            threads: Arc::new(Threads::new(settings)),
            counters: Arc::default(),
        }
    }
}
