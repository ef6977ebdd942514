//! Runs a part against one signal, to see whether the part survives and what comes out.
//!
//! Only the cells that differ from the part's own phase are followed. So a trial costs the same
//! beside a large part as beside a small one, and the part is whole when none of them is on it.

use lifescope_core::Cell;

use super::part::Part;
use super::shapes::{LARGEST_SIGNAL, Shapes};
use crate::cells::{self, Bounds};

/// The room around a part in which a reaction may spread.
const MARGIN: i64 = 56;
/// The most cells that may differ from the part, in a small reaction and in any.
const MOST_CHANGES: (usize, usize) = (44, 220);
/// The most generations of a trial.
const LONGEST_TRIAL: i64 = 1500;
/// The generations for which a catalyst may be damaged.
const PATIENCE: i64 = 40;
/// The same for one that can be built again.
const PATIENCE_IF_REBUILT: i64 = 700;
/// The generations before which an active signal is still the one that went in.
const EARLIEST_OUTPUT: i64 = 4;

/// What a part that survives does with a signal.
#[derive(Clone)]
pub(super) struct Outcome {
    /// A time at which it has done that.
    pub(super) time: i64,
    /// The cells that have then come out.
    pub(super) output: Vec<Cell>,
    /// Whether those are an active signal, which will not leave by itself.
    pub(super) is_active: bool,
    /// When each spaceship that leaves is well away, and its cells then.
    pub(super) ships: Vec<(i64, Vec<Cell>)>,
    /// How many of the catalysts take part.
    pub(super) catalysts_used: usize,
}

/// How much a trial allows for. Each takes several times as long as the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// A small reaction, from which only spaceships come out.
    Small,
    /// Any reaction from which only spaceships come out.
    Large,
    /// An active signal may come out too, once most of the part has been used.
    Active,
}

/// What a trial looks out for.
#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub(super) depth: Depth,
    /// So many generations, and the cells after them if the signal has missed the part.
    pub(super) miss: Option<(i64, &'a [Cell])>,
}

impl Watch<'_> {
    /// For an active signal that goes in.
    pub(super) const ACTIVE: Self = Self { depth: Depth::Active, miss: None };
    /// For what is left once an output has been taken away.
    const REMAINS: Self = Self { depth: Depth::Large, miss: None };
}

/// A part on a grid, in each of its phases.
pub(super) struct Testbed {
    pub(super) part: Part,
    /// The middle of the part's box.
    pub(super) middle: [i64; 2],
    /// The squares on which a signal may start, and those of the grid.
    room: Bounds,
    area: Bounds,
    width: usize,
    phases: Vec<Vec<u8>>,
    /// For each square on a catalyst or beside it, the catalyst's number, counted from 1.
    catalyst_at: Vec<u16>,
    /// Whether each square is so near the edge that a cell there must leave the trial.
    is_at_edge: Vec<bool>,
    /// For each catalyst, the generations for which it may be damaged.
    patience: Vec<i64>,
    /// The distances along the grid from a square to those in range, in reading order.
    neighbours: Vec<isize>,
    /// For each square, the last step in which its next state was worked out.
    visited: Vec<u32>,
    step_count: u32,
    /// Room for the next changes, and for which catalysts they damage.
    spare: Vec<(usize, u8)>,
    is_damaged: Vec<bool>,
}

/// A trial under way.
#[derive(Clone)]
struct Trial {
    /// The generations since the part was in its first phase.
    time: i64,
    /// Each square that differs from the part, and its state.
    changes: Vec<(usize, u8)>,
    /// For each catalyst, when it was last whole, and whether a change has touched it.
    last_whole: Vec<i64>,
    is_used: Vec<bool>,
    /// When each spaceship has reached the edge, and its cells then.
    ships_gone: Vec<(i64, Vec<Cell>)>,
}

impl Trial {
    /// Counts the catalysts that a change has touched.
    fn catalysts_used(&self) -> usize {
        self.is_used.iter().filter(|&&is_used| is_used).count()
    }
}

impl Testbed {
    /// Draws a part.
    pub(super) fn new(part: Part, shapes: &Shapes) -> Self {
        let border = 3 * shapes.range;
        let area = part.bounds().expanded(MARGIN + border);
        let [width, height] = area.size();
        let size = (width * height) as usize;
        let inside = |at: i64, side: i64| (border..side - border).contains(&at);
        let around = cells::squares_around(Cell { x: 0, y: 0, state: 0 }, shapes.range);
        let patience = |is_rebuilt| if is_rebuilt { PATIENCE_IF_REBUILT } else { PATIENCE };
        let mut testbed = Self {
            middle: area.middle(),
            room: part.bounds().expanded(MARGIN),
            area,
            width: width as usize,
            phases: Vec::new(),
            catalyst_at: vec![0; size],
            is_at_edge: (0..width * height)
                .map(|at| !inside(at % width, width) || !inside(at / width, height))
                .collect(),
            patience: part.can_be_rebuilt().into_iter().map(patience).collect(),
            neighbours: around.map(|[x, y]| (y * width + x) as isize).collect(),
            visited: vec![0; size],
            step_count: 0,
            spare: Vec::new(),
            is_damaged: vec![false; part.catalysts.len()],
            part,
        };
        // A step writes in one grid and reads the next, so a stable part has two as well.
        for phase in
            testbed.part.cycle.phases.iter().cycle().take(testbed.part.cycle.phases.len().max(2))
        {
            let mut grid = vec![0; size];
            phase.iter().for_each(|cell| grid[testbed.index([cell.x, cell.y])] = cell.state);
            testbed.phases.push(grid);
        }
        for (number, catalyst) in (1..).zip(&testbed.part.catalysts) {
            for square in
                catalyst.iter().flat_map(|&cell| cells::squares_around(cell, shapes.range))
            {
                let index = testbed.index(square);
                testbed.catalyst_at[index] = number;
            }
        }
        testbed
    }

    /// Returns where a square is in a grid.
    fn index(&self, [x, y]: [i64; 2]) -> usize {
        (y - self.area.low[1]) as usize * self.width + (x - self.area.low[0]) as usize
    }

    /// Runs a signal that is there when the part is in a phase. The outcome's times count from then.
    pub(super) fn run(
        &mut self,
        signal: &[Cell],
        phase: i64,
        watch: Watch,
        shapes: &mut Shapes,
    ) -> Option<Outcome> {
        if !self.room.contains(Bounds::of(signal)) {
            return None;
        }
        let changes: Vec<_> =
            signal.iter().map(|it| (self.index([it.x, it.y]), it.state)).collect();
        if changes.iter().any(|&(index, _)| self.phases[phase as usize][index] != 0) {
            return None;
        }
        let count = self.patience.len();
        let (last_whole, is_used) = (vec![phase; count], vec![false; count]);
        let trial = Trial { time: phase, changes, last_whole, is_used, ships_gone: Vec::new() };
        let mut outcome = self.finish(trial, watch, shapes)?;
        outcome.ships.iter_mut().for_each(|(time, _)| *time -= phase);
        Some(Outcome { time: outcome.time - phase, ..outcome })
    }

    /// Runs a trial until nothing is left but the part. Failing that, it returns the last active
    /// signal whose removal would have done so, if that is watched for.
    fn finish(&mut self, mut trial: Trial, watch: Watch, shapes: &mut Shapes) -> Option<Outcome> {
        let start = trial.time;
        let most_changes =
            if watch.depth == Depth::Small { MOST_CHANGES.0 } else { MOST_CHANGES.1 };
        let beat = 6 * self.part.cycle.period();
        let mut earlier_sum = 0;
        let mut active: Option<Outcome> = None;
        let mut only_ships: Option<(i64, Vec<Cell>)> = None;
        while !trial.changes.is_empty() {
            let is_lost = trial.time > start + LONGEST_TRIAL || trial.changes.len() > most_changes;
            if is_lost || !self.step(&mut trial, shapes) {
                return active;
            }
            if watch.miss.is_some_and(|(time, cells)| {
                trial.time == start + time && self.cells_of(&trial) == cells
            }) {
                return None;
            }
            if trial.time % beat == 0 {
                let sum = trial.changes.iter().map(|&(index, _)| (index as u64).pow(2)).sum();
                if std::mem::replace(&mut earlier_sum, sum) == sum {
                    return active;
                }
            }
            let is_small = trial.changes.len() <= LARGEST_SIGNAL && trial.is_used.contains(&true);
            let is_whole = trial.last_whole.iter().all(|&time| time == trial.time);
            if !is_whole {
                only_ships = None;
            } else if is_small && only_ships.is_none() && trial.time % 4 == 0 {
                let left = self.cells_of(&trial);
                let are_ships = cells::clusters(&left, shapes.reach())
                    .iter()
                    .all(|it| shapes.ship(it).is_some());
                only_ships = are_ships.then_some((trial.time, left));
            }
            let is_mostly_used = || 2 * trial.catalysts_used() > trial.is_used.len();
            if watch.depth == Depth::Active
                && is_mostly_used()
                && is_small
                && only_ships.is_none()
                && trial.time >= start + EARLIEST_OUTPUT
            {
                active = self.active_output(&trial, shapes).or(active);
            }
        }
        let (time, output) =
            only_ships.filter(|_| !trial.ships_gone.is_empty()).unwrap_or((trial.time, Vec::new()));
        let catalysts_used = trial.catalysts_used();
        Some(Outcome { time, output, is_active: false, ships: trial.ships_gone, catalysts_used })
    }

    /// Returns an active signal that a trial now has, if nothing else would be left without it.
    fn active_output(&mut self, trial: &Trial, shapes: &mut Shapes) -> Option<Outcome> {
        let pieces = cells::clusters(&self.cells_of(trial), shapes.range);
        let output = pieces.into_iter().find(|piece| shapes.active_name(piece).is_some())?;
        let squares: Vec<usize> = output.iter().map(|cell| self.index([cell.x, cell.y])).collect();
        let mut without = trial.clone();
        without.changes.retain(|(index, _)| !squares.contains(index));
        let rest = self.finish(without, Watch::REMAINS, shapes)?;
        Some(Outcome { time: trial.time, output, is_active: true, ..rest })
    }

    /// Lists the cells of a trial that are not the part's.
    fn cells_of(&self, trial: &Trial) -> Vec<Cell> {
        let [left, top] = self.area.low;
        let cell = |&(index, state): &(usize, u8)| Cell {
            x: left + (index % self.width) as i64,
            y: top + (index / self.width) as i64,
            state,
        };
        cells::sorted(trial.changes.iter().filter(|change| change.1 != 0).map(cell))
    }

    /// Advances a trial by a generation. Says whether the part may yet survive it.
    fn step(&mut self, trial: &mut Trial, shapes: &mut Shapes) -> bool {
        let now = trial.time as usize % self.phases.len();
        let next = (now + 1) % self.phases.len();
        // The changes are swapped into the grid, so that its own states can be put back.
        for (index, state) in &mut trial.changes {
            std::mem::swap(&mut self.phases[now][*index], state);
        }
        self.step_count += 1;
        let (grid, next_grid) = (&self.phases[now][..], &self.phases[next][..]);
        let (visited, changes) = (&mut self.visited[..], &mut self.spare);
        changes.clear();
        for &(changed, _) in &trial.changes {
            for &distance in &self.neighbours {
                let index = changed.wrapping_add_signed(distance);
                if std::mem::replace(&mut visited[index], self.step_count) != self.step_count {
                    let state = next_state(grid, self.width, index, shapes);
                    if state != next_grid[index] {
                        changes.push((index, state));
                    }
                }
            }
        }
        trial.changes.iter().for_each(|&(index, state)| self.phases[now][index] = state);
        std::mem::swap(&mut trial.changes, &mut self.spare);
        trial.time += 1;
        self.are_catalysts_recovering(trial) && self.let_ships_leave(trial, shapes)
    }

    /// Notes which catalysts are touched and which are whole. Says whether each was whole lately.
    fn are_catalysts_recovering(&mut self, trial: &mut Trial) -> bool {
        let grid = &self.phases[trial.time as usize % self.phases.len()];
        self.is_damaged.fill(false);
        for &(index, _) in &trial.changes {
            if let Some(catalyst) = usize::from(self.catalyst_at[index]).checked_sub(1) {
                trial.is_used[catalyst] = true;
                self.is_damaged[catalyst] |= grid[index] != 0;
            }
        }
        for (last_whole, _) in trial.last_whole.iter_mut().zip(&self.is_damaged).filter(|it| !it.1)
        {
            *last_whole = trial.time;
        }
        trial
            .last_whole
            .iter()
            .zip(&self.patience)
            .all(|(last, patience)| trial.time - last <= *patience)
    }

    /// Takes out the spaceships at the edge. Says whether nothing else is there.
    fn let_ships_leave(&self, trial: &mut Trial, shapes: &mut Shapes) -> bool {
        if !trial.changes.iter().any(|&(index, _)| self.is_at_edge[index]) {
            return true;
        }
        for cluster in cells::clusters(&self.cells_of(trial), shapes.reach()) {
            let squares: Vec<usize> =
                cluster.iter().map(|cell| self.index([cell.x, cell.y])).collect();
            if squares.iter().any(|&index| self.is_at_edge[index]) {
                if shapes.ship(&cluster).is_none() {
                    return false;
                }
                trial.changes.retain(|(index, _)| !squares.contains(index));
                trial.ships_gone.push((trial.time, cluster));
            }
        }
        true
    }
}

/// Returns what the square at an index of a grid becomes.
#[inline]
fn next_state(grid: &[u8], width: usize, index: usize, shapes: &Shapes) -> u8 {
    let Some(table) = &shapes.table else {
        let at =
            |x: i32, y: i32| index.wrapping_add_signed(y as isize * width as isize + x as isize);
        return shapes.rule.next_state(false, |x, y| grid[at(x, y)]);
    };
    let row =
        |middle: usize| usize::from(grid[middle - 1] | grid[middle] << 1 | grid[middle + 1] << 2);
    table[(row(index - width) | row(index) << 3 | row(index + width) << 6) % 512]
}
