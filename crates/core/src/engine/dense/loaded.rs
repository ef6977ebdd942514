//! Chooses a region for a pattern, and the way to store its cells.

use super::bits::bands::{self, Bands};
use super::byte_grid::{self, ByteGrid};
use super::changes::{self, ChangeList};
use super::grid::{Estimate, Grid, STEP_COST};
use super::patches::Patches;
use super::region::Region;
use super::tiles::{self, Tiles};
use crate::engine::costs;
use crate::engine::counters::Event;
use crate::engine::cycles::CycleDetector;
use crate::engine::interface::StepError;
use crate::engine::limits::Limits;
use crate::engine::setup::Setup;
use crate::model::pattern::{Pattern, Rect};

/// The empty space on each side of a region whose grid does not store empty space.
const FREE_MARGIN: u32 = 1 << 16;
/// The generations between checks for a cycle. It is a multiple of the common periods, and is even,
/// as a rule that alternates needs.
const CHECK_INTERVAL: u64 = 120;

/// Estimates the cost of stepping every cell within `bounds`, unless they would not fit in
/// memory.
pub(in crate::engine) fn estimate(setup: &Setup, bounds: &Rect) -> Option<Estimate> {
    plan(setup, bounds).map(|(_, estimate)| estimate)
}

/// Estimates the cost of stepping only the parts of a pattern that change, if that can be done.
pub(in crate::engine) fn estimate_changes(
    setup: &Setup,
    pattern: &Pattern,
    odd: bool,
) -> Option<Estimate> {
    if setup.rule.states() == 2 {
        tiles::estimate(setup, pattern, odd)
    } else {
        changes::estimate(setup, pattern, odd)
    }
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

/// A region and its cells.
pub(super) struct LoadedRegion {
    pub(super) region: Region,
    pub(super) estimate: Estimate,
    pub(super) grid: Box<dyn Grid>,
    /// How many generations can run before the cells have to be loaded afresh.
    pub(super) safe_generations: u64,
    /// Whether so many cells change that stepping them all would be cheaper than finding them.
    pub(super) is_too_busy: bool,
    pub(super) cycles: CycleDetector,
    /// The generations until the next check for a cycle.
    until_check: u64,
}

impl LoadedRegion {
    /// Loads a pattern into a region around it, unless there is too little memory. If `is_busy`, it
    /// is known that stepping only the changes would not pay.
    pub(super) fn new(setup: &Setup, pattern: &Pattern, odd: bool, is_busy: bool) -> Option<Self> {
        let bounds = pattern.bounds().unwrap_or_default();
        if let Some(loaded) = Self::as_patches(setup, pattern, &bounds) {
            return Some(loaded);
        }
        if !is_busy && let Some(loaded) = Self::as_changes(setup, pattern, &bounds, odd) {
            return Some(loaded);
        }
        let (region, estimate) = plan(setup, &bounds)?;
        let cells = pattern.regridded(&region.area);
        let grid: Box<dyn Grid> = match &setup.compiled {
            Some(compiled) => Box::new(Bands::new(setup, compiled, &region, &cells)?),
            None => Box::new(ByteGrid::new(setup, &region, &cells)?),
        };
        Some(Self::with_grid(region, estimate, grid))
    }

    /// Loads a pattern as patches, if its rule has a long range and its board allows that.
    fn as_patches(setup: &Setup, pattern: &Pattern, bounds: &Rect) -> Option<Self> {
        let logic = setup.range_logic.clone()?;
        (logic.range > 1 && !setup.rule.fills_empty_space()).then_some(())?;
        let region = roomy_region(setup, bounds)?;
        let grid = Box::new(Patches::new(setup, logic, &region, &pattern.regridded(&region.area))?);
        setup.counters.record(Event::PatchesChosen);
        // Patches limit their own steps, and there is no other engine to compare their cost with.
        let estimate = Estimate { generation: 1.0, loading: 0.0, bytes: 0.0, threads: 1 };
        Some(Self::with_grid(region, estimate, grid))
    }

    /// Loads a pattern as tiles or as a list of changes, if so few cells seem to be changing that
    /// this is the cheaper way.
    fn as_changes(setup: &Setup, pattern: &Pattern, bounds: &Rect, odd: bool) -> Option<Self> {
        let whole = estimate(setup, bounds).map_or(f64::INFINITY, |whole| whole.generation);
        let estimate = estimate_changes(setup, pattern, odd).filter(|it| it.generation < whole)?;
        let region = roomy_region(setup, bounds)?;
        // Moving a tree is free, and these two can load one that starts anywhere.
        let cells = pattern.translated(-&region.area.x, -&region.area.y);
        let (grid, event): (Box<dyn Grid>, _) = match setup.rule.states() {
            2 => (Box::new(Tiles::new(setup, &region, &cells, odd)?), Event::TilesChosen),
            _ => (Box::new(ChangeList::new(setup, &cells)?), Event::ChangeListChosen),
        };
        setup.counters.record(event);
        Some(Self::with_grid(region, estimate, grid))
    }

    /// Puts together a region that has just been loaded.
    fn with_grid(region: Region, estimate: Estimate, grid: Box<dyn Grid>) -> Self {
        let safe_generations = region.first_safe_generations();
        Self {
            region,
            estimate,
            grid,
            safe_generations,
            is_too_busy: false,
            cycles: CycleDetector::default(),
            until_check: CHECK_INTERVAL,
        }
    }

    /// Runs as many generations as take a few milliseconds, and returns how many.
    pub(super) fn advance(
        &mut self,
        setup: &Setup,
        most: u64,
        odd: bool,
        limits: &Limits,
    ) -> Result<u64, StepError> {
        let per_step = ((STEP_COST / self.estimate.generation) as u64).next_multiple_of(8).max(1);
        let count = most.min(self.safe_generations).min(per_step).min(self.until_check);
        let count = self.grid.advance(count, odd, limits)?;
        self.estimate.generation = self.grid.measured_cost().unwrap_or(self.estimate.generation);
        self.safe_generations -= count;
        self.until_check -= count;
        self.cycles.pass(&count.into());
        if self.until_check == 0 || self.safe_generations == 0 {
            let summary = self.grid.summary();
            self.safe_generations = self.region.safe_generations(&summary.occupied);
            if self.until_check == 0 {
                let no_shift =
                    |earlier: &Pattern, later: &Pattern| (earlier == later).then_some([0; 2]);
                self.cycles.check(summary.fingerprint, || self.grid.pattern(), no_shift);
                self.until_check = CHECK_INTERVAL;
            }
            if let Some(cost) =
                self.grid.measured_cost().filter(|&cost| cost > costs::LOAD_OVERHEAD)
            {
                let whole = estimate(setup, &summary.occupied.size());
                if whole.is_some_and(|whole| cost > whole.generation) {
                    self.is_too_busy = true;
                    self.safe_generations = 0;
                }
            }
        }
        Ok(count)
    }
}

/// Chooses a region with plenty of room around `bounds`.
fn roomy_region(setup: &Setup, Rect { x, y, width, height }: &Rect) -> Option<Region> {
    let bounds = Rect::new(
        x - FREE_MARGIN,
        y - FREE_MARGIN,
        width + 2 * FREE_MARGIN,
        height + 2 * FREE_MARGIN,
    );
    Region::around(&bounds, &setup.rule, setup.board)
}
