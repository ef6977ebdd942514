//! Runs the start of a small pattern on the soup engine, for as long as it is chaotic.
//!
//! That engine beats both others on a methuselah, which is a few small reactions among ash and
//! gliders. It cannot take the cells back once gliders have flown far, so it has no trials. It stops
//! when the reactions repeat, which is where HashLife wins.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::engine::interface::{Engine, Step};
use crate::engine::limits::Limits;
use crate::engine::setup::Setup;
use crate::engine::soup::SoupEngine;
use crate::model::pattern::Pattern;

/// The most cells that it starts with. A larger pattern has usually been built to repeat.
const MOST_CELLS: u64 = 100;
/// The fewest generations that repay starting it.
const SHORTEST_RUN: u32 = 1024;
/// The fewest generations that it steps. A run that is read more often is left to the dense engine.
const SHORTEST_STEP: u32 = 4;
/// The most steps that it takes, in case a pattern repeats too slowly for that to be seen.
const MOST_STEPS: usize = 256;

/// The soup engine, and what it has been through.
pub(super) struct SoupStart {
    pub(super) engine: SoupEngine,
    /// A hash of the reactions before each step.
    seen: FxHashSet<u64>,
}

impl SoupStart {
    /// Loads a pattern, if it is small, the run is long, and the soup engine can run it.
    pub(super) fn new(setup: &Setup, pattern: &Pattern, most: &BigUint) -> Option<Self> {
        (pattern.count() <= MOST_CELLS && *most >= SHORTEST_RUN.into()).then_some(())?;
        Some(Self { engine: SoupEngine::new(setup, pattern)?, seen: FxHashSet::default() })
    }

    /// Takes a step, or returns `None` if another engine should take over.
    pub(super) fn step(&mut self, most: &BigUint, odd: bool, limits: &Limits) -> Option<Step> {
        let is_new = self.seen.insert(self.engine.hash_of_changes());
        (is_new && self.seen.len() <= MOST_STEPS && *most >= SHORTEST_STEP.into()).then_some(())?;
        self.engine.step(most, odd, limits).ok()
    }
}
