//! A bounding box that moves at a constant velocity, for predicting collisions without running
//! them.

use crate::model::pattern::Cell;
use crate::repetition::period::Cycle;

/// A box that holds a periodic object at every generation.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct MovingBox {
    /// Its least x and y at time 0.
    pub(in crate::analysis) low: [f64; 2],
    /// Its greatest x and y at time 0.
    pub(in crate::analysis) high: [f64; 2],
    /// The cells that it moves in a generation, to the right and down.
    pub(in crate::analysis) velocity: [f64; 2],
}

impl MovingBox {
    /// Makes the smallest box that moves as `cycle` does, and holds each cell at its time.
    pub(in crate::analysis) fn around(
        cells: impl IntoIterator<Item = (usize, Cell)>,
        cycle: Cycle,
    ) -> Self {
        let velocity = cycle.velocity();
        let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        for (time, cell) in cells {
            for (axis, at) in [cell.x, cell.y].into_iter().enumerate() {
                let start = at as f64 - velocity[axis] * time as f64;
                (low[axis], high[axis]) = (low[axis].min(start), high[axis].max(start));
            }
        }
        Self { low, high, velocity }
    }

    /// Returns the box moved by an offset, and setting off `delay` generations later.
    pub(in crate::analysis) fn moved(mut self, by: [i64; 2], delay: u64) -> Self {
        for (axis, by) in by.into_iter().enumerate() {
            let by = by as f64 - self.velocity[axis] * delay as f64;
            (self.low[axis], self.high[axis]) = (self.low[axis] + by, self.high[axis] + by);
        }
        self
    }

    /// Returns the first and last times at which two boxes are within `distance` of each other, if
    /// they ever are. The times may be negative or infinite.
    pub(in crate::analysis) fn contact(&self, other: &Self, distance: i64) -> Option<[f64; 2]> {
        // The margin covers rounding, which must never hide a contact.
        let distance = distance as f64 + 1e-3;
        let [mut first, mut last] = [f64::NEG_INFINITY, f64::INFINITY];
        for axis in 0..2 {
            let least = other.low[axis] - self.high[axis] - distance;
            let most = other.high[axis] - self.low[axis] + distance;
            let closing = self.velocity[axis] - other.velocity[axis];
            if closing != 0.0 {
                let (a, b) = (least / closing, most / closing);
                [first, last] = [first.max(a.min(b)), last.min(a.max(b))];
            } else if least > 0.0 || most < 0.0 {
                return None;
            }
        }
        (first <= last).then_some([first, last])
    }
}
