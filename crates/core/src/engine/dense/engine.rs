//! Loads a pattern into a region, steps it, and moves to a larger region when it nears a side.

use num_bigint::BigUint;

use super::bands::{self, Bands};
use super::byte_grid::{self, ByteGrid};
use super::cycles::CycleDetector;
use super::grid::{Estimate, Grid, STEP_COST};
use super::region::Region;
use crate::engine::interface::{Engine, OnProgress, Step, StepError};
use crate::engine::setup::Setup;
use crate::model::pattern::{Pattern, Rect};

/// Estimates the cost of running cells that lie within `bounds`, unless they would not fit in
/// memory.
pub(in crate::engine) fn estimate(setup: &Setup, bounds: &Rect) -> Option<Estimate> {
    plan(setup, bounds).map(|(_, estimate)| estimate)
}

/// Chooses a region for cells within `bounds`, unless it would not fit in memory.
fn plan(setup: &Setup, bounds: &Rect) -> Option<(Region, Estimate)> {
    let region = Region::around(bounds, &setup.rule, setup.board)?;
    let estimate = match &setup.compiled {
        Some(compiled) => bands::estimate(setup, compiled, &region),
        None => byte_grid::estimate(setup, &region),
    };
    setup.settings.allows(estimate.bytes).then_some((region, estimate))
}

/// The dense engine.
pub(in crate::engine) struct Dense {
    setup: Setup,
    cells: Cells,
}

/// How the engine holds its cells.
enum Cells {
    /// As a pattern, before and between windows.
    Unloaded(Pattern),
    /// In a region.
    Loaded(Box<LoadedRegion>),
}

/// A region and its cells.
struct LoadedRegion {
    region: Region,
    estimate: Estimate,
    grid: Box<dyn Grid>,
    /// How many generations can run before a cell might leave the region.
    safe_generations: u64,
    cycles: CycleDetector,
}

impl LoadedRegion {
    /// Loads a pattern into a region around it, unless there is too little memory.
    fn new(setup: &Setup, pattern: &Pattern) -> Option<Self> {
        let (region, estimate) = plan(setup, &pattern.bounds().unwrap_or_default())?;
        let cells = pattern.regridded(&region.area);
        let grid: Box<dyn Grid> = match &setup.compiled {
            Some(compiled) => Box::new(Bands::new(setup, compiled, &region, &cells)?),
            None => Box::new(ByteGrid::new(setup, &region, &cells)?),
        };
        let safe_generations = region.first_safe_generations();
        Some(Self { region, estimate, grid, safe_generations, cycles: CycleDetector::default() })
    }

    /// Runs as many generations as take a few milliseconds, and returns how many.
    fn advance(&mut self, most: u64, odd: bool, on_progress: OnProgress) -> Result<u64, StepError> {
        let per_step = ((STEP_COST / self.estimate.generation) as u64).next_multiple_of(8).max(1);
        let count = most.min(self.safe_generations).min(per_step).min(self.cycles.until_check());
        self.grid.advance(count, odd, on_progress)?;
        self.safe_generations -= count;
        let is_check_due = self.cycles.pass(count);
        if is_check_due || self.safe_generations == 0 {
            let summary = self.grid.summary();
            self.safe_generations = self.region.safe_generations(&summary.occupied);
            if is_check_due {
                self.cycles.check(summary.fingerprint, || self.grid.pattern());
            }
        }
        Ok(count)
    }
}

impl Dense {
    /// Takes a pattern, which is loaded at the first step.
    pub(in crate::engine) fn new(setup: &Setup, pattern: Pattern) -> Self {
        Self { setup: setup.clone(), cells: Cells::Unloaded(pattern) }
    }

    /// Returns the cost of its present region. There is none before the first step, or once the
    /// cells are known to repeat.
    pub(in crate::engine) fn ongoing_cost(&self) -> Option<Estimate> {
        match &self.cells {
            Cells::Loaded(loaded) if loaded.cycles.period().is_none() => Some(loaded.estimate),
            _ => None,
        }
    }
}

impl Engine for Dense {
    /// Runs a few milliseconds' worth of generations, or skips whole cycles.
    fn step(
        &mut self,
        most: &BigUint,
        odd: bool,
        on_progress: OnProgress,
    ) -> Result<Step, StepError> {
        let mut cost = 0.0;
        loop {
            match &mut self.cells {
                Cells::Unloaded(pattern) => {
                    let loaded =
                        LoadedRegion::new(&self.setup, pattern).ok_or(StepError::OutOfMemory)?;
                    cost += loaded.estimate.loading;
                    self.cells = Cells::Loaded(Box::new(loaded));
                }
                Cells::Loaded(loaded) if loaded.safe_generations == 0 => {
                    self.cells = Cells::Unloaded(self.pattern())
                }
                Cells::Loaded(loaded) => {
                    if let Some(period) = loaded.cycles.period().filter(|&n| *most >= n.into()) {
                        return Ok(Step { generations: most - most % period, cost });
                    }
                    let count = loaded.advance(
                        u64::try_from(most).unwrap_or(u64::MAX),
                        odd,
                        on_progress,
                    )?;
                    cost += count as f64 * loaded.estimate.generation;
                    return Ok(Step { generations: count.into(), cost });
                }
            }
        }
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
