//! Steps a loaded region, and loads the cells afresh when they outgrow it.

use num_bigint::BigUint;

use super::grid::{Estimate, Figures};
use super::loaded::LoadedRegion;
use crate::engine::interface::{Engine, Step, StepError};
use crate::engine::limits::Limits;
use crate::engine::setup::Setup;
use crate::model::pattern::{Pattern, Rect};

/// The dense engine.
pub(in crate::engine) struct Dense {
    setup: Setup,
    cells: Cells,
    /// Whether the last region was given up because too many cells were changing.
    is_busy: bool,
}

/// How the engine holds its cells.
enum Cells {
    /// As a pattern, before and between regions.
    Unloaded(Pattern),
    /// In a region.
    Loaded(Box<LoadedRegion>),
}

impl Dense {
    /// Takes a pattern, which is loaded at the first step.
    pub(in crate::engine) fn new(setup: &Setup, pattern: Pattern) -> Self {
        Self { setup: setup.clone(), cells: Cells::Unloaded(pattern), is_busy: false }
    }

    /// Returns what a generation has lately cost, if it is stepping only the cells that change.
    pub(in crate::engine) fn cost_of_changes(&self) -> Option<f64> {
        let Cells::Loaded(loaded) = &self.cells else { return None };
        loaded.grid.measured_cost()
    }

    /// Returns the cost of its present region. There is none before the first step, or once the
    /// cells are known to repeat.
    pub(in crate::engine) fn ongoing_cost(&self) -> Option<Estimate> {
        match &self.cells {
            Cells::Loaded(loaded) if loaded.cycles.cycle().is_none() => Some(loaded.estimate),
            _ => None,
        }
    }
}

impl Engine for Dense {
    /// Runs a few milliseconds' worth of generations, or skips whole cycles.
    fn step(&mut self, most: &BigUint, odd: bool, limits: &Limits) -> Result<Step, StepError> {
        let mut cost = 0.0;
        loop {
            match &mut self.cells {
                Cells::Unloaded(pattern) => {
                    let loaded = LoadedRegion::new(&self.setup, pattern, odd, self.is_busy)
                        .ok_or(StepError::OutOfMemory)?;
                    cost += loaded.estimate.loading;
                    self.cells = Cells::Loaded(Box::new(loaded));
                }
                Cells::Loaded(loaded) if loaded.safe_generations == 0 => {
                    self.is_busy = loaded.is_too_busy;
                    self.cells = Cells::Unloaded(self.pattern())
                }
                Cells::Loaded(loaded) => {
                    if let Some(cycle) = loaded.cycles.cycle().filter(|it| it.period <= *most) {
                        return Ok(Step { generations: most - most % &cycle.period, cost });
                    }
                    let count = loaded.advance(
                        &self.setup,
                        u64::try_from(most).unwrap_or(u64::MAX),
                        odd,
                        limits,
                    )?;
                    cost += count as f64 * loaded.estimate.generation;
                    return Ok(Step { generations: count.into(), cost });
                }
            }
        }
    }

    /// Measures the cells quickly, if its grid can.
    fn figures(&mut self) -> Option<(u64, Option<Rect>)> {
        let Cells::Loaded(loaded) = &mut self.cells else { return None };
        let Figures { population, extent } = loaded.grid.figures()?;
        let Rect { x, y, .. } = &loaded.region.area;
        let bounds = || Rect { x: x + extent.left, y: y + extent.top, ..extent.size() };
        Some((population, (population > 0).then(bounds)))
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        match &self.cells {
            Cells::Unloaded(pattern) => pattern.clone(),
            Cells::Loaded(loaded) => {
                let Rect { x, y, .. } = loaded.region.area.clone();
                loaded.grid.pattern().translated(x, y)
            }
        }
    }
}
