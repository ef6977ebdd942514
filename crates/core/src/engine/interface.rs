//! The trait that every engine implements, and the cost of its steps.

use super::limits::Limits;
use super::soup::Island;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::model::pattern::{Pattern, Rect};

/// Cells that can be advanced.
pub(super) trait Engine: Send {
    /// Runs at least one generation and at most `most`; `odd` says whether the present one is odd.
    /// A step that may take long looks at `limits`. After an error, the cells are unchanged.
    fn step(&mut self, most: &BigUint, odd: bool, limits: &Limits) -> Result<Step, StepError>;

    /// Returns the present cells.
    fn pattern(&self) -> Pattern;

    /// Counts the present cells, if it can do so faster than by making the pattern.
    fn population(&self) -> Option<u64> {
        None
    }

    /// Returns the population and the bounding box, if it can do so faster than by making the
    /// pattern.
    fn figures(&mut self) -> Option<(u64, Option<Rect>)> {
        None
    }

    /// Cuts all the cells into islands, if it knows them to be only small ash and spaceships.
    fn islands(&self) -> Option<Vec<Island>> {
        None
    }

    /// Replaces the cells and keeps its caches, or returns `None` if it cannot.
    fn reload(&mut self, _: &Pattern) -> Option<()> {
        None
    }
}

/// What one step of an engine did.
pub(super) struct Step {
    pub(super) generations: BigUint,
    /// The estimated CPU cycles that it took.
    pub(super) cost: f64,
}

/// Why a step was not completed.
#[derive(Clone, Copy, Debug)]
pub(super) enum StepError {
    Cancelled,
    OutOfMemory,
}

/// Converts a big integer to the nearest float.
pub(super) fn to_float(number: &impl ToPrimitive) -> f64 {
    number.to_f64().unwrap_or(f64::MAX)
}
