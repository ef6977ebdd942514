//! Still lifes, oscillators and spaceships, stored with all their phases.

use std::cell::OnceCell;
use std::rc::Rc;

use super::moving_box::MovingBox;
use crate::model::board::Board;
use crate::model::pattern::Cell;
use crate::repetition::cells;
use crate::repetition::period::Cycle;
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// Every phase of some cells that repeat. It may be several objects that touch, such as a bi-block.
pub(in crate::analysis) struct PeriodicObject {
    pub(in crate::analysis) cycle: Cycle,
    /// Whether the first phase is at an odd generation of a rule that alternates.
    pub(in crate::analysis) odd: bool,
    pub(in crate::analysis) phases: Vec<Vec<Cell>>,
    pub(in crate::analysis) bounds: MovingBox,
    /// The apgcodes of the separate objects in it, once they have been worked out.
    pub(super) codes: OnceCell<Vec<String>>,
}

impl PeriodicObject {
    /// Runs `start` through its known cycle and stores each phase, unless they hold too many cells.
    pub(in crate::analysis) fn record(
        simulator: &mut Simulator,
        board: Board,
        start: &Snapshot,
        cycle: Cycle,
    ) -> RunResult<Option<Self>> {
        let mut run = simulator.start(board, start);
        let mut phases = Vec::new();
        let mut cells_left = simulator.most_cells();
        for _ in 0..cycle.period {
            let pattern = run.pattern();
            let Some(left) = cells_left.checked_sub(pattern.count()) else { return Ok(None) };
            let Some(cells) = cells::list(&pattern) else { return Ok(None) };
            cells_left = left;
            phases.push(cells);
            simulator.advance(&mut run, 1)?;
        }
        Ok(Some(Self::new(phases, cycle, start.odd)))
    }

    /// Takes the cells of each phase, in reading order.
    pub(in crate::analysis) fn new(phases: Vec<Vec<Cell>>, cycle: Cycle, odd: bool) -> Self {
        let timed = phases
            .iter()
            .enumerate()
            .flat_map(|(time, cells)| cells.iter().map(move |&cell| (time, cell)));
        let bounds = MovingBox::around(timed, cycle);
        Self { cycle, odd, phases, bounds, codes: OnceCell::new() }
    }

    /// Lists its cells `time` generations after the first phase. The time may be negative.
    pub(in crate::analysis) fn cells(&self, time: i64) -> impl Iterator<Item = Cell> {
        let period = self.cycle.period as i64;
        let by = self.cycle.shift.map(|by| by * time.div_euclid(period));
        self.phases[time.rem_euclid(period) as usize]
            .iter()
            .map(move |&cell| cells::moved(cell, by))
    }
}

/// A periodic object at a position.
#[derive(Clone)]
pub(in crate::analysis) struct PlacedObject {
    pub(in crate::analysis) object: Rc<PeriodicObject>,
    pub(in crate::analysis) at: [i64; 2],
}

impl PlacedObject {
    /// Lists its cells at a time.
    pub(in crate::analysis) fn cells(&self, time: i64) -> impl Iterator<Item = Cell> {
        self.object.cells(time).map(|cell| cells::moved(cell, self.at))
    }

    /// Returns the box that holds it as it moves.
    pub(in crate::analysis) fn bounds(&self) -> MovingBox {
        self.object.bounds.moved(self.at, 0)
    }
}
