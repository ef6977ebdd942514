//! Runs a world, and notes the signals that pass through an area.

use lifescope_core::{Cell, EngineError, Limits, Pattern, Simulation};
use rustc_hash::FxHashSet;

use super::part::LONGEST_PERIOD;
use super::shapes::{Cycle, Shapes};
use crate::cells::{self, Bounds, Offset};

/// The generations in which spaceships are looked for.
const GENERATIONS: i64 = 4096;
/// The generations in which active signals are too, which takes a look at every one.
const ACTIVE_GENERATIONS: i64 = 1024;
/// The generations between two looks for spaceships.
const INTERVAL: i64 = 8;
/// The most cells in the area at which it is still searched.
const MOST_CELLS: usize = 3000;
/// The most active signals that are noted.
const MOST_ACTIVE: usize = 24;
/// How far around an active signal other activity is counted, and the most new cells there may be.
const CALM: (i64, usize) = (16, 32);

/// The spaceships of one kind that follow each other on one lane.
pub(super) struct Stream {
    /// The way of a ship that is at the stream's *mark* at time 0.
    pub(super) ship: Cycle,
    /// The times at which each ship is, was or would be at the mark, in order.
    pub(super) arrivals: Vec<i64>,
    /// The least and the most periods past the mark at which a ship was seen.
    pub(super) extent: [i64; 2],
}

/// An active signal at a time.
pub(super) struct Active {
    pub(super) cells: Vec<Cell>,
    pub(super) time: i64,
    /// Whether it comes again, and so belongs to a gun or to a circuit that works already.
    is_repeated: bool,
}

/// The signals in an area.
#[derive(Default)]
pub(super) struct Sightings {
    pub(super) streams: Vec<Stream>,
    /// The active signals that nothing takes again and again, the earliest first.
    pub(super) active: Vec<Active>,
}

impl Sightings {
    /// Runs a simulation, and watches an area.
    pub(super) fn watch(
        mut run: Simulation,
        area: Bounds,
        shapes: &mut Shapes,
        limits: &Limits,
    ) -> Result<Self, EngineError> {
        let mut sightings = Self::default();
        let start = area.cells_of(run.world().pattern());
        let squares = start.iter().map(|cell| [cell.x, cell.y]).collect();
        let mut earlier = Pattern::new();
        sightings.note_own_signals(&run, &start, shapes, limits)?;
        let mut time = 0;
        while time < GENERATIONS {
            let pattern = run.world().pattern().clone();
            let cells = Some(area.cells_of(&pattern))
                .filter(|it| it.len() <= MOST_CELLS)
                .unwrap_or_default();
            if time % INTERVAL == 0 {
                // A world that has settled has nothing more to show.
                if pattern == std::mem::replace(&mut earlier, pattern.clone()) {
                    break;
                }
                sightings.note_ships(&cells, time, area.middle(), shapes);
            }
            if time < ACTIVE_GENERATIONS {
                sightings.note_active(&cells, &squares, time, shapes);
            }
            let step = if time < ACTIVE_GENERATIONS { 1 } else { INTERVAL };
            run.advance_within(&step.unsigned_abs().into(), limits)?;
            time += step;
        }
        sightings.active.retain(|signal| !signal.is_repeated);
        sightings.streams.iter_mut().for_each(|stream| stream.arrivals.sort_unstable());
        Ok(sightings)
    }

    /// Says whether nothing was seen.
    pub(super) fn is_empty(&self) -> bool {
        self.streams.is_empty() && self.active.is_empty()
    }

    /// Takes each small cluster at the start for an active signal, unless it is periodic or belongs to
    /// something that is. So parts can be fitted to objects that have no name, and in any rule.
    fn note_own_signals(
        &mut self,
        run: &Simulation,
        start: &[Cell],
        shapes: &mut Shapes,
        limits: &Limits,
    ) -> Result<(), EngineError> {
        let mut own = cells::clusters(start, shapes.reach());
        own.retain(|cluster| cluster.len() <= CALM.1 && shapes.cycle(cluster).is_none());
        let mut run = run.with_pattern(run.world().pattern().clone()).expect("its own cells");
        for _ in 0..LONGEST_PERIOD {
            if own.is_empty() {
                break;
            }
            run.advance_within(&1_u8.into(), limits)?;
            let cells = Bounds::of(start).expanded(1).cells_of(run.world().pattern());
            own.retain(|cluster| !is_alone_in(cluster, &cells));
        }
        for cells in own.into_iter().take(MOST_ACTIVE / 2) {
            shapes.add_active(&cells, "");
            self.active.push(Active { cells, time: 0, is_repeated: false });
        }
        Ok(())
    }

    /// Notes the spaceships among some cells. Each stream's mark is level with the `middle`.
    fn note_ships(&mut self, cells: &[Cell], time: i64, middle: Offset, shapes: &mut Shapes) {
        for cluster in cells::clusters(cells, shapes.reach()) {
            let Some(cycle) = shapes.ship(&cluster) else { continue };
            let (ship, age) = from_mark(&cycle, cells::position(&cluster), middle);
            let periods = age.div_euclid(ship.period());
            let index = self.streams.iter().position(|it| it.ship == ship).unwrap_or_else(|| {
                self.streams.push(Stream { ship, arrivals: Vec::new(), extent: [periods; 2] });
                self.streams.len() - 1
            });
            let stream = &mut self.streams[index];
            stream.extent = [stream.extent[0].min(periods), stream.extent[1].max(periods)];
            if !stream.arrivals.contains(&(time - age)) {
                stream.arrivals.push(time - age);
            }
        }
    }

    /// Notes the active signals among some cells that have little else going on around them.
    fn note_active(
        &mut self,
        cells: &[Cell],
        start: &FxHashSet<Offset>,
        time: i64,
        shapes: &Shapes,
    ) {
        for signal in self.active.iter_mut().filter(|signal| signal.time < time) {
            signal.is_repeated |= is_alone_in(&signal.cells, cells);
        }
        for piece in cells::clusters(cells, shapes.range) {
            if shapes.active_name(&piece).is_some()
                && self.active.len() < MOST_ACTIVE
                && self.active.iter().all(|signal| signal.cells != piece)
                && is_calm(&piece, cells, start)
            {
                self.active.push(Active { cells: piece, time, is_repeated: false });
            }
        }
    }
}

/// Says whether a cluster is among some cells, with no other touching it.
fn is_alone_in(cluster: &[Cell], cells: &[Cell]) -> bool {
    cells::contains(cells, cluster) && cells_near(cells, cluster, 1) == cluster.len()
}

/// Counts the cells that are within a distance of any of some others.
fn cells_near(cells: &[Cell], others: &[Cell], distance: i64) -> usize {
    let is_near = |a: &Cell, b: &Cell| (a.x - b.x).abs().max((a.y - b.y).abs()) <= distance;
    cells.iter().filter(|cell| others.iter().any(|other| is_near(cell, other))).count()
}

/// Says whether few of the cells around a signal are on other squares than the `usual` ones.
pub(super) fn is_calm(signal: &[Cell], cells: &[Cell], usual: &FxHashSet<Offset>) -> bool {
    let (reach, most) = CALM;
    let new: Vec<Cell> =
        cells.iter().copied().filter(|it| !usual.contains(&[it.x, it.y])).collect();
    cells_near(&new, signal, reach) <= most
}

/// Takes a spaceship at a position. Returns its way from the mark, where it is in a standard phase
/// and level with the `middle`, and how many generations it is past that.
fn from_mark(cycle: &Cycle, position: Offset, middle: Offset) -> (Cycle, i64) {
    let order = |phase: &Vec<Cell>| -> Vec<_> {
        cells::shape(phase).iter().map(|it| (it.y, it.x, it.state)).collect()
    };
    let standard =
        (0..cycle.period()).min_by_key(|&phase| order(&cycle.phases[phase as usize])).unwrap_or(0);
    let axis = usize::from(cycle.shift[1].abs() > cycle.shift[0].abs());
    let ahead = cells::position(&cycle.cells(standard))[axis] + position[axis] - middle[axis];
    let age = ahead.div_euclid(cycle.shift[axis]) * cycle.period() - standard;
    let phases = (0..cycle.period()).map(|time| cells::moved(&cycle.cells(time - age), position));
    (Cycle { phases: phases.collect(), shift: cycle.shift }, age)
}
