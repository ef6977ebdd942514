//! What the ways of storing a region's cells have in common.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::region::Extent;
use crate::engine::costs;
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::model::pattern::Pattern;

/// The CPU cycles that one step should take, so that a run can be cancelled promptly.
pub(super) const STEP_COST: f64 = 4e7;

/// The cells of a region.
pub(super) trait Grid: Send {
    /// Runs from 1 to `most` generations, and returns how many; `odd` says whether the present one
    /// is odd. After an error, the cells are unchanged.
    fn advance(&mut self, most: u64, odd: bool, limits: &Limits) -> Result<u64, StepError>;
    /// Returns the CPU cycles that a generation has lately cost, if that depends on the cells.
    fn measured_cost(&self) -> Option<f64> {
        None
    }
    /// Finds the cells' bounding box and hash.
    fn summary(&self) -> Summary;
    /// Returns the population and the exact bounding box, if it can do so faster than by making the
    /// pattern.
    fn figures(&mut self) -> Option<Figures> {
        None
    }
    /// Returns the cells, with the region's top-left at the origin.
    fn pattern(&self) -> Pattern;
}

/// The bounding box and the hash of a grid's cells.
pub(super) struct Summary {
    pub(super) occupied: Extent,
    pub(super) fingerprint: u64,
}

impl Summary {
    /// The summary before any cell is added.
    pub(super) const EMPTY: Self = Self { occupied: Extent::EMPTY, fingerprint: 0 };

    /// Adds `part` to the hash.
    pub(super) fn mix(&mut self, part: impl Hash) {
        self.fingerprint = FxBuildHasher.hash_one((self.fingerprint, part));
    }
}

/// The number of a grid's cells, and their bounding box.
#[derive(Clone, Copy)]
pub(super) struct Figures {
    pub(super) population: u64,
    pub(super) extent: Extent,
}

/// What the dense engine would take for some cells, in CPU cycles and bytes.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Estimate {
    /// The cost of one generation.
    pub(in crate::engine) generation: f64,
    /// The cost of loading the cells, and of reading them back.
    pub(in crate::engine) loading: f64,
    pub(super) bytes: f64,
    /// How many threads share the work.
    pub(super) threads: usize,
}

impl Estimate {
    /// Returns whichever of two estimates has the cheaper generation.
    pub(in crate::engine) fn cheaper(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        first.into_iter().chain(second).min_by(|a, b| a.generation.total_cmp(&b.generation))
    }

    /// Returns it with the cost of a generation multiplied.
    pub(in crate::engine) fn scaled(self, factor: f64) -> Self {
        Self { generation: factor * self.generation, ..self }
    }

    /// Returns the cost of reading the cells back, or 0 if they were not read.
    pub(in crate::engine) fn reading(&self, was_read: bool) -> f64 {
        if was_read { costs::READ_SHARE * self.loading } else { 0.0 }
    }
}
