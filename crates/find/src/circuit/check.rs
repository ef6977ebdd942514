//! Runs a part in the whole world, where other signals and other parts can spoil what it does.

use lifescope_core::{Cell, EngineError, Limits, Pattern, Simulation, World};
use rustc_hash::FxHashSet;

use super::part::Part;
use crate::cells::{self, Bounds, Offset};

/// The generations in which each catalyst of a part that is at work must be whole at least once.
const RECOVERY: i64 = 128;

/// A world with no part in it yet, from which many short runs start.
pub(super) struct Surroundings<'a> {
    pub(super) world: World,
    /// It holds the compiled rule.
    template: Simulation,
    pub(super) limits: &'a Limits<'a>,
}

/// A run, and the generations that it has made.
pub(super) struct Run<'a> {
    pub(super) simulation: Simulation,
    pub(super) time: i64,
    limits: &'a Limits<'a>,
}

impl<'a> Surroundings<'a> {
    /// Takes a world.
    pub(super) fn new(world: World, limits: &'a Limits<'a>) -> Self {
        Self { template: Simulation::new(world.clone(), limits.settings), world, limits }
    }

    /// Starts a run of any cells under the world's rule, unless they are off its board.
    pub(super) fn start(&self, cells: Pattern) -> Option<Run<'a>> {
        Some(Run {
            simulation: self.template.with_pattern(cells).ok()?,
            time: 0,
            limits: self.limits,
        })
    }

    /// Starts a run of the world as it is.
    pub(super) fn start_alone(&self) -> Run<'a> {
        self.start(self.world.pattern().clone()).expect("a world's own cells fit it")
    }

    /// Returns the generations in which a glider can cross the world and an area twice, up to a limit.
    pub(super) fn crossing_time(&self, area: Bounds, most: i64) -> i64 {
        let [x, y] = area.middle();
        let all = self.world.pattern().with_cell(x, y, 1).bounds().unwrap_or_default();
        let span = i64::try_from(all.width.max(all.height)).unwrap_or(most).min(most);
        (8 * (span + area.span()) + 256).min(most)
    }
}

impl Run<'_> {
    /// Advances to a time, unless that has passed.
    pub(super) fn go_to(&mut self, time: i64) -> Result<(), EngineError> {
        let steps = (time - self.time).max(0);
        self.time += steps;
        self.simulation.advance_within(&steps.unsigned_abs().into(), self.limits)
    }

    /// Returns the cells.
    pub(super) fn pattern(&self) -> Pattern {
        self.simulation.world().pattern().clone()
    }

    /// Advances to a time, and says whether some cells are then there.
    pub(super) fn has_at(&mut self, time: i64, cells: &[Cell]) -> Result<bool, EngineError> {
        self.go_to(time)?;
        Ok(cells::contains(&Bounds::of(cells).cells_of(&self.pattern()), cells))
    }

    /// Goes on a little, and says whether each catalyst of a part is whole in that time.
    pub(super) fn keeps(&mut self, part: &Part) -> Result<bool, EngineError> {
        let mut were_whole = vec![false; part.catalysts.len()];
        for time in self.time..self.time + RECOVERY {
            self.go_to(time)?;
            let are_whole = part.whole_catalysts(&part.bounds().cells_of(&self.pattern()), time);
            were_whole.iter_mut().zip(are_whole).for_each(|(was, is)| *was |= is);
            if !were_whole.contains(&false) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes on a little, and returns those of some cells that are never there in that time.
    pub(super) fn loses(&mut self, cells: &Pattern) -> Result<Pattern, EngineError> {
        let mut lost = cells.clone();
        for time in (self.time..self.time + RECOVERY).step_by(7) {
            self.go_to(time)?;
            lost = lost.without(&self.pattern());
            if lost.is_empty() {
                break;
            }
        }
        Ok(lost)
    }

    /// Returns the cells that are there now, and nearly always until a time, as a gun's blocks are.
    pub(super) fn lasting_cells(&mut self, until: i64) -> Result<Pattern, EngineError> {
        const SAMPLES: i64 = 12;
        let mut missed_once = Pattern::new();
        let mut lasting = self.pattern();
        for sample in 1..=SAMPLES {
            // The squares keep the samples out of step with any period.
            self.go_to(until * sample / SAMPLES + sample * sample)?;
            let missing = lasting.without(&self.pattern());
            lasting = lasting.without(&missing.without(&missing.without(&missed_once)));
            missed_once = missed_once.overlaid(&missing);
        }
        Ok(lasting)
    }
}

/// Returns the squares within a distance of some cells.
pub(super) fn squares_near(cells: &[Cell], distance: i64) -> FxHashSet<Offset> {
    cells.iter().flat_map(|&cell| cells::squares_around(cell, distance)).collect()
}
