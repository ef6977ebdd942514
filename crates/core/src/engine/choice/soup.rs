//! Runs a small pattern on the soup engine, in place of the dense one.
//!
//! That engine beats both others on a methuselah, which is a few small reactions among ash and
//! gliders. It cannot take the cells back once gliders have flown far. So at the start of a run there
//! is no trial of HashLife until the reactions repeat.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::engine::interface::{Engine, Step, to_float};
use crate::engine::limits::Limits;
use crate::engine::setup::Setup;
use crate::engine::soup::SoupEngine;
use crate::model::pattern::Pattern;

/// The most cells at the start of a run. A larger pattern has usually been built to repeat.
const MOST_FIRST_CELLS: u64 = 100;
/// The most cells after a trial of HashLife has failed. With more, tiles are about as fast.
const MOST_LATER_CELLS: u64 = 400;
/// The fewest generations that repay starting it.
const SHORTEST_RUN: u32 = 1024;
/// The fewest generations that it steps. A run that is read more often is left to the dense engine.
const SHORTEST_STEP: u32 = 4;
/// The most steps before the first trial, in case a pattern repeats too slowly for that to be seen.
const MOST_FIRST_STEPS: usize = 256;

/// The soup engine, and what it has been through.
pub(super) struct SoupRun {
    pub(super) engine: SoupEngine,
    /// At the start of a run, a hash of the reactions before each step.
    seen: Option<FxHashSet<u64>>,
    /// What it has cost so far, and in how many generations.
    pub(super) cost: f64,
    generations: f64,
}

impl SoupRun {
    /// Loads a pattern, if it is small, the run is long, and the soup engine can run it. `is_first`
    /// says whether no other engine has had the cells.
    pub(super) fn new(
        setup: &Setup,
        pattern: &Pattern,
        most: &BigUint,
        is_first: bool,
    ) -> Option<Self> {
        let most_cells = if is_first { MOST_FIRST_CELLS } else { MOST_LATER_CELLS };
        (pattern.count() <= most_cells && *most >= SHORTEST_RUN.into()).then_some(())?;
        let engine = SoupEngine::new(setup, pattern)?;
        Some(Self { engine, seen: is_first.then(FxHashSet::default), cost: 0.0, generations: 0.0 })
    }

    /// Says whether it had the cells first.
    pub(super) fn is_first(&self) -> bool {
        self.seen.is_some()
    }

    /// Returns the mean cost of its generations.
    pub(super) fn cost_of_generation(&self) -> f64 {
        self.cost / self.generations.max(1.0)
    }

    /// Takes a step, or returns `None` if another engine should take over.
    pub(super) fn step(&mut self, most: &BigUint, odd: bool, limits: &Limits) -> Option<Step> {
        if let Some(seen) = &mut self.seen {
            (seen.insert(self.engine.hash_of_changes()) && seen.len() <= MOST_FIRST_STEPS)
                .then_some(())?;
        }
        (*most >= SHORTEST_STEP.into()).then_some(())?;
        let step = self.engine.step(most, odd, limits).ok()?;
        self.cost += step.cost;
        self.generations += to_float(&step.generations);
        Some(step)
    }
}
