//! The dense engine: step every cell of a window, whether or not anything is happening there.
//!
//! Its cost goes by area and generations alone, so it wins on chaos and loses on sparse or regular
//! patterns. Rules that compile to logic run on bit planes (`bands`), and the rest on `bytes`.
//! When the whole window repeats itself, the remaining cycles are skipped.
//!
//! # Invariants
//! - No cell reaches an open side of the window: a larger one is made first.
//! - A cycle is skipped only after the cells at both its ends have been compared in full.

mod bands;
mod bytes;
mod columns;
mod cycles;
mod halo;
mod range;
mod sheet;
mod sweep;
mod window;

use std::hash::{BuildHasher, Hash};

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::{Engine, Halt, Progress, Setup, Watch};
use crate::model::pattern::{Pattern, Rect};
use bands::Bands;
use bytes::Bytes;
use cycles::CycleFinder;
use window::{Extent, Window};

/// Roughly how many processor cycles one step takes, so that it can be stopped promptly.
const STEP_COST: f64 = 4e7;

/// The cells of a window, in some layout.
trait Grid: Send {
    /// Runs whole generations; `odd` says whether the present one is odd. If `watch` halts it, the
    /// cells are as they were.
    fn advance(&mut self, generations: u64, odd: bool, watch: Watch) -> Result<(), Halt>;
    /// Looks over the cells.
    fn survey(&self) -> Survey;
    /// Returns the cells, with the window's top-left at the origin.
    fn pattern(&self) -> Pattern;
}

/// What a look over a grid's cells finds.
struct Survey {
    occupied: Extent,
    /// A number that is the same whenever the cells are.
    fingerprint: u64,
}

impl Survey {
    /// What is known before any cell is seen.
    const EMPTY: Self = Self { occupied: Extent::EMPTY, fingerprint: 0 };

    /// Makes the fingerprint depend on `part` too.
    fn mix(&mut self, part: impl Hash) {
        self.fingerprint = FxBuildHasher.hash_one((self.fingerprint, part));
    }
}

/// What the dense engine would take for some cells, in processor cycles and bytes.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// The cost of one generation.
    pub(super) generation: f64,
    /// The cost of laying the cells out, and of reading them back.
    pub(super) loading: f64,
    bytes: f64,
    /// How many threads share the work.
    threads: usize,
}

/// Estimates the work on cells within `bounds`, unless they would not fit in memory.
pub(super) fn estimate(setup: &Setup, bounds: &Rect) -> Option<Estimate> {
    plan(setup, bounds).map(|(_, estimate)| estimate)
}

/// Chooses a window for cells within `bounds`, unless it would not fit in memory.
fn plan(setup: &Setup, bounds: &Rect) -> Option<(Window, Estimate)> {
    let window = Window::around(bounds, &setup.rule, setup.board)?;
    let estimate = match &setup.phases {
        Some(phases) => bands::estimate(setup, phases, &window),
        None => bytes::estimate(setup, &window),
    };
    setup.settings.allows(estimate.bytes).then_some((window, estimate))
}

/// The engine.
pub(super) struct Dense {
    setup: Setup,
    cells: Cells,
}

/// How the engine holds its cells.
enum Cells {
    /// As a pattern, before and between windows.
    Loose(Pattern),
    /// In a window.
    Laid(Box<Layout>),
}

/// A window and its cells.
struct Layout {
    window: Window,
    estimate: Estimate,
    grid: Box<dyn Grid>,
    /// How many generations can run before a cell might reach an open side.
    safe: u64,
    cycles: CycleFinder,
}

impl Layout {
    /// Lays out a pattern.
    fn new(setup: &Setup, pattern: &Pattern) -> Option<Self> {
        let (window, estimate) = plan(setup, &pattern.bounds().unwrap_or_default())?;
        let cells = pattern.regridded(&window.area);
        let grid: Box<dyn Grid> = match &setup.phases {
            Some(phases) => Box::new(Bands::new(setup, phases, &window, &cells)?),
            None => Box::new(Bytes::new(setup, &window, &cells)?),
        };
        let safe = window.first_safe_stretch();
        Some(Self { window, estimate, grid, safe, cycles: CycleFinder::default() })
    }

    /// Runs as many generations as take a few milliseconds, and returns how many.
    fn advance(&mut self, most: u64, odd: bool, watch: Watch) -> Result<u64, Halt> {
        let prompt = ((STEP_COST / self.estimate.generation) as u64).next_multiple_of(8).max(1);
        let count = most.min(self.safe).min(prompt).min(self.cycles.until_check());
        self.grid.advance(count, odd, watch)?;
        self.safe -= count;
        let is_check_due = self.cycles.pass(count);
        if is_check_due || self.safe == 0 {
            let survey = self.grid.survey();
            self.safe = self.window.safe_stretch(&survey.occupied);
            if is_check_due {
                self.cycles.check(survey.fingerprint, || self.grid.pattern());
            }
        }
        Ok(count)
    }
}

impl Dense {
    /// Takes a pattern, which is laid out at the first step.
    pub(super) fn new(setup: &Setup, pattern: Pattern) -> Self {
        Self { setup: setup.clone(), cells: Cells::Loose(pattern) }
    }

    /// Returns what its window costs, unless it has none or its cells are known to repeat.
    pub(super) fn ongoing_cost(&self) -> Option<Estimate> {
        match &self.cells {
            Cells::Laid(layout) if layout.cycles.period().is_none() => Some(layout.estimate),
            _ => None,
        }
    }
}

impl Engine for Dense {
    /// Runs a few milliseconds' worth of generations, or skips whole cycles.
    fn step(&mut self, most: &BigUint, odd: bool, watch: Watch) -> Result<Progress, Halt> {
        let mut work = 0.0;
        loop {
            match &mut self.cells {
                Cells::Loose(pattern) => {
                    let layout = Layout::new(&self.setup, pattern).ok_or(Halt::OutOfMemory)?;
                    work += layout.estimate.loading;
                    self.cells = Cells::Laid(Box::new(layout));
                }
                Cells::Laid(layout) if layout.safe == 0 => {
                    self.cells = Cells::Loose(self.pattern())
                }
                Cells::Laid(layout) => {
                    if let Some(period) = layout.cycles.period().filter(|&n| *most >= n.into()) {
                        return Ok(Progress { generations: most - most % period, work });
                    }
                    let count =
                        layout.advance(u64::try_from(most).unwrap_or(u64::MAX), odd, watch)?;
                    work += count as f64 * layout.estimate.generation;
                    return Ok(Progress { generations: count.into(), work });
                }
            }
        }
    }

    /// Returns the cells.
    fn pattern(&self) -> Pattern {
        match &self.cells {
            Cells::Loose(pattern) => pattern.clone(),
            Cells::Laid(layout) => {
                let Rect { x, y, .. } = layout.window.area.clone();
                layout.grid.pattern().translated(x, y)
            }
        }
    }
}
