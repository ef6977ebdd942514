//! Cells that repeat when left alone on the plane, and where they can ever be.

use std::cell::OnceCell;
use std::rc::Rc;

use super::cells::{self, MOST_CELLS};
use super::cycle::Cycle;
use super::lab::{Lab, Outcome, State};
use crate::model::board::Board;
use crate::model::pattern::Cell;

/// Every phase of some cells that repeat. The first phase starts at the origin.
pub(crate) struct Orbit {
    pub(super) cycle: Cycle,
    /// Whether the first phase is at an odd generation of a rule that alternates.
    pub(super) odd: bool,
    pub(super) phases: Vec<Vec<Cell>>,
    track: Track,
    /// The apgcodes of the objects that it is made of, once they have been worked out.
    pub(super) codes: OnceCell<Vec<String>>,
}

/// An orbit at a place.
#[derive(Clone)]
pub(crate) struct Body {
    pub(super) orbit: Rc<Orbit>,
    pub(super) at: [i64; 2],
}

/// A box that moves steadily, and always holds some cells.
#[derive(Clone, Copy)]
pub(super) struct Track {
    /// Its least and greatest x and y at time 0.
    pub(super) low: [f64; 2],
    pub(super) high: [f64; 2],
    pub(super) velocity: [f64; 2],
}

impl Track {
    /// Makes the track of cells, each at its time, that keep pace with a cycle.
    pub(super) fn around(cells: impl IntoIterator<Item = (usize, Cell)>, cycle: Cycle) -> Self {
        let velocity = cycle.shift.map(|by| by as f64 / cycle.period as f64);
        let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        for (time, cell) in cells {
            for (axis, at) in [cell.x, cell.y].into_iter().enumerate() {
                let start = at as f64 - velocity[axis] * time as f64;
                (low[axis], high[axis]) = (low[axis].min(start), high[axis].max(start));
            }
        }
        Self { low, high, velocity }
    }

    /// Returns the track moved by an offset, and delayed.
    pub(super) fn moved(mut self, by: [i64; 2], delay: u64) -> Self {
        for (axis, by) in by.into_iter().enumerate() {
            let by = by as f64 - self.velocity[axis] * delay as f64;
            (self.low[axis], self.high[axis]) = (self.low[axis] + by, self.high[axis] + by);
        }
        self
    }

    /// Returns the first and last times at which two boxes are within `reach`, if they ever are.
    pub(super) fn contact(&self, other: &Self, reach: i64) -> Option<[f64; 2]> {
        // The margin covers rounding, which must never hide a contact.
        let reach = reach as f64 + 1e-3;
        let [mut first, mut last] = [f64::NEG_INFINITY, f64::INFINITY];
        for axis in 0..2 {
            let least = other.low[axis] - self.high[axis] - reach;
            let most = other.high[axis] - self.low[axis] + reach;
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

impl Orbit {
    /// Lists its cells at any time, before or after the first phase.
    pub(super) fn cells(&self, time: i64) -> impl Iterator<Item = Cell> {
        let period = self.cycle.period as i64;
        let by = self.cycle.shift.map(|by| by * time.div_euclid(period));
        self.phases[time.rem_euclid(period) as usize]
            .iter()
            .map(move |&cell| cells::moved(cell, by))
    }
}

impl Body {
    /// Lists its cells at a time.
    pub(super) fn cells(&self, time: i64) -> impl Iterator<Item = Cell> {
        self.orbit.cells(time).map(|cell| cells::moved(cell, self.at))
    }

    /// Returns its track.
    pub(super) fn track(&self) -> Track {
        self.orbit.track.moved(self.at, 0)
    }
}

impl Lab<'_> {
    /// Returns the orbit of some cells, if they repeat alone within about `limit` generations.
    pub(super) fn body(
        &mut self,
        mut cells: Vec<Cell>,
        odd: bool,
        limit: u64,
    ) -> Outcome<Option<Body>> {
        let Some(&Cell { x, y, .. }) = cells.first() else { return Ok(None) };
        cells.iter_mut().for_each(|cell| *cell = cells::moved(*cell, [-x, -y]));
        let key = (cells, odd);
        let orbit = match self.orbits.get(&key) {
            Some(Ok(orbit)) => Some(orbit.clone()).filter(|orbit| orbit.cycle.period <= limit),
            Some(&Err(tried)) if tried >= limit => None,
            _ => {
                let start = State { pattern: key.0.iter().copied().collect(), odd };
                let cycle = self.find_cycle(Board::INFINITE, &start, limit)?;
                let orbit = cycle
                    .map(|cycle| self.trace(Board::INFINITE, &start, cycle))
                    .transpose()?
                    .flatten()
                    .map(Rc::new);
                self.remember(key, orbit.clone().ok_or(limit));
                orbit.filter(|orbit| orbit.cycle.period <= limit)
            }
        };
        Ok(orbit.map(|orbit| Body { orbit, at: [x, y] }))
    }

    /// Keeps what was found about some cells, forgetting all else if there is no room.
    fn remember(&mut self, key: (Vec<Cell>, bool), found: Result<Rc<Orbit>, u64>) {
        let phases = found.iter().flat_map(|orbit| &orbit.phases);
        let size = 8 + key.0.len() + phases.map(Vec::len).sum::<usize>();
        self.cells_held += size;
        if self.cells_held > self.most_cells_held {
            self.orbits.clear();
            self.cells_held = size;
        }
        self.orbits.insert(key, found);
    }

    /// Lists the phases of a known cycle, unless they are too large.
    pub(super) fn trace(
        &mut self,
        board: Board,
        start: &State,
        cycle: Cycle,
    ) -> Outcome<Option<Orbit>> {
        let (mut run, mut phases) = (self.start(board, start), Vec::new());
        let mut room = MOST_CELLS.min(2 * self.most_cells_held as u64);
        for _ in 0..cycle.period {
            let left = room.checked_sub(run.population());
            let Some((left, cells)) =
                left.and_then(|left| Some((left, cells::list(&run.pattern())?)))
            else {
                return Ok(None);
            };
            room = left;
            phases.push(cells);
            self.advance(&mut run, 1)?;
        }
        let timed = phases
            .iter()
            .enumerate()
            .flat_map(|(time, cells)| cells.iter().map(move |&cell| (time, cell)));
        let track = Track::around(timed, cycle);
        Ok(Some(Orbit { cycle, odd: start.odd, phases, track, codes: OnceCell::new() }))
    }
}
