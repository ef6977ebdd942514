//! Lists collisions: all those of two gliders, and each way to add one more glider to another.
//!
//! Time 0 is the last generation in which the first two gliders to meet are whole.

use rustc_hash::FxHashSet;

use super::glider::{Glider, HEADINGS, PHASES, first_meeting};
use super::grid::{Grid, SIDE};

/// The latest that a third glider arrives, in generations after the first two meet.
pub(super) const LONGEST_DELAY: i32 = 200;
/// More than the number of timings that gliders on the grid have, within twice the longest delay.
const TIMINGS: i32 = 1024;

/// Lists every way in which two gliders collide, each once, near (0, 0).
pub(super) fn pairs() -> Vec<[Glider; 2]> {
    let first = Glider { heading: 0, lane: 0, timing: 0 };
    let mut seen = FxHashSet::default();
    let mut pairs = Vec::new();
    // Two gliders with one heading never meet, and a second from the right mirrors one from the left.
    for (heading, timings) in [(1, -40..40), (3, 0..8)] {
        for (lane, timing) in (-8..=8).flat_map(|lane| timings.clone().map(move |it| (lane, it))) {
            let pair = [first, Glider { heading, lane, timing }];
            let Some(time) = first_meeting(&pair, 100) else { continue };
            let [(x, y), (other_x, other_y)] = pair.map(|glider| glider.cells(time)[1]);
            let pair =
                pair.map(|it| it.delayed(-time).moved(-(x + other_x) / 2, -(y + other_y) / 2));
            if seen.insert(Grid::of(pair, 0).key()) {
                pairs.push(pair);
            }
        }
    }
    pairs
}

/// A collision of two gliders, and a third that joins it.
#[derive(Clone, Copy)]
pub(super) struct Triple {
    pub(super) gliders: [Glider; 3],
    /// The first time at which the third is near enough to affect the others.
    pub(super) delay: i32,
}

/// Calls `visit` with each way to add a third glider to a pair within a delay, and the grid as the
/// third arrives. It stops early if `should_stop` returns true.
pub(super) fn for_each_triple(
    pair: [Glider; 2],
    delay: i32,
    should_stop: &dyn Fn() -> bool,
    mut visit: impl FnMut(Triple, Grid),
) {
    let mut arrivals = Arrivals::new();
    let mut seen = FxHashSet::default();
    let mut reaction = Grid::of(pair, 0);
    for time in 0..=delay {
        if reaction.is_at_edge() || should_stop() {
            break;
        }
        for third in arrivals.at(time, &reaction) {
            let gliders = [pair[0], pair[1], third];
            let mut grid = reaction.clone();
            // Once the pair has settled, a later glider only repeats what an earlier one did.
            if grid.add(third.cells(time))
                && grid.population() == reaction.population() + 5
                && first_meeting(&gliders, 0).is_none()
                && seen.insert(grid.shape())
            {
                visit(Triple { gliders, delay: time }, grid);
            }
        }
        reaction = reaction.next();
    }
}

impl Triple {
    /// Returns all four gliders, unless a fourth would have met one of these on its way in.
    pub(super) fn with_fourth(&self, fourth: Glider) -> Option<[Glider; 4]> {
        let [first, second, third] = self.gliders;
        let all = [first, second, third, fourth];
        (first_meeting(&all, 0).is_none() && first_meeting(&all[2..], self.delay).is_none())
            .then_some(all)
    }

    /// Calls `visit` with each fourth glider that arrives no sooner than the third, and the grid as
    /// it does. It goes on for as long as `is_wanted` accepts the time and the cells of the three.
    pub(super) fn for_each_fourth(
        &self,
        mut is_wanted: impl FnMut(i32, &Grid) -> bool,
        mut visit: impl FnMut(Glider, Grid),
    ) {
        let [first, second, third] = self.gliders;
        let mut reaction = Grid::of([first, second], 0);
        let mut arrivals = Arrivals::new();
        for time in 0..self.delay {
            let mut all = reaction.clone();
            all.add(third.cells(time));
            arrivals.at(time, &all);
            reaction = reaction.next();
        }
        reaction.add(third.cells(self.delay));
        for time in self.delay..2 * LONGEST_DELAY {
            if reaction.is_at_edge() || !is_wanted(time, &reaction) {
                break;
            }
            for fourth in arrivals.at(time, &reaction) {
                let mut grid = reaction.clone();
                if grid.add(fourth.cells(time)) {
                    visit(fourth, grid);
                }
            }
            reaction = reaction.next();
        }
    }
}

/// Finds the gliders that come near a reaction for the first time, generation by generation.
struct Arrivals {
    /// For each heading and timing, the lanes of those that have come near already.
    arrived: Vec<[u128; 4]>,
}

impl Arrivals {
    /// Starts with none.
    fn new() -> Self {
        Self { arrived: vec![[0; 4]; TIMINGS as usize] }
    }

    /// Lists the gliders that are within two cells of some cells at a time, and were not earlier.
    fn at(&mut self, time: i32, cells: &Grid) -> Vec<Glider> {
        let mut gliders = Vec::new();
        for (heading, sign) in HEADINGS.into_iter().enumerate() {
            let (top, near) = surroundings(cells, sign);
            for (phase, shape) in (0..).zip(PHASES) {
                for (y, rows) in (top..).zip(near.windows(4)) {
                    let touched = |(x, y): (i32, i32)| rows[y as usize] >> x;
                    let corners = shape.into_iter().fold(0, |all, cell| all | touched(cell));
                    let timing = 4 * y + phase - time;
                    // A lane is x - y, which is stored in bit 64 + x - y.
                    let lanes = u128::from(corners) << (SIDE / 2 - y).max(0);
                    let arrived = &mut self.arrived[timing.rem_euclid(TIMINGS) as usize][heading];
                    let mut new = lanes & !*arrived;
                    *arrived |= lanes;
                    while new != 0 {
                        let lane = new.trailing_zeros() as i16 - SIDE as i16;
                        gliders.push(Glider {
                            heading: heading as u8,
                            lane,
                            timing: timing as i16,
                        });
                        new &= new - 1;
                    }
                }
            }
        }
        gliders
    }
}

/// Mirrors some cells by the signs of a heading, and returns the rows of squares within two cells of
/// them, with three empty rows at each end, after the y of the first row.
fn surroundings(cells: &Grid, (right, down): (i32, i32)) -> (i32, Vec<u64>) {
    const PADDING: usize = 5;
    let top = cells.rows().map(|(y, _)| down * y).min().unwrap_or(0);
    let mut near = vec![0; cells.rows().count() + 2 * PADDING];
    for (y, row) in cells.rows() {
        let row = if right > 0 { row } else { row.reverse_bits() << 1 };
        let wide = row << 2 | row << 1 | row | row >> 1 | row >> 2;
        let middle = (down * y - top) as usize + PADDING;
        near[middle - 2..=middle + 2].iter_mut().for_each(|squares| *squares |= wide);
    }
    (top - PADDING as i32, near)
}
