//! Steps a few cells under any rule, and remembers which shapes are spaceships or active signals.

use std::rc::Rc;

use lifescope_core::{Cell, Rule, Transform, library};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cells::{self, Bounds, Offset};

/// The most cells of a signal.
pub(super) const LARGEST_SIGNAL: usize = 48;
/// The longest period of a spaceship that is a signal.
const LONGEST_PERIOD: usize = 16;
/// The active objects that the circuits of Life are built around.
const ACTIVE_OBJECTS: [&str; 4] = ["Herschel", "B-heptomino", "R-pentomino", "pi-heptomino"];

/// How some cells repeat when they are alone.
#[derive(Debug, PartialEq)]
pub(super) struct Cycle {
    pub(super) phases: Vec<Vec<Cell>>,
    /// How far they move in one period.
    pub(super) shift: Offset,
}

impl Cycle {
    /// Returns the period.
    pub(super) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// Says whether it is a spaceship's.
    pub(super) fn moves(&self) -> bool {
        self.shift != [0, 0]
    }

    /// Returns the cells at a time, which may be negative.
    pub(super) fn cells(&self, time: i64) -> Vec<Cell> {
        let periods = time.div_euclid(self.period());
        let phase = &self.phases[time.rem_euclid(self.period()) as usize];
        cells::moved(phase, self.shift.map(|by| by * periods))
    }
}

/// A rule, and what is known about shapes under it.
pub(super) struct Shapes {
    pub(super) rule: Rule,
    /// How far a cell can look.
    pub(super) range: i64,
    /// Under a rule with two states and nearest neighbours, what the middle of each block of nine
    /// becomes. The first cell in reading order is the lowest bit.
    pub(super) table: Option<Box<[u8; 512]>>,
    /// The orientations that the rule cannot tell apart.
    pub(super) turns: Vec<Transform>,
    cycles: FxHashMap<Vec<Cell>, Option<Rc<Cycle>>>,
    /// The name of each active signal, in each orientation. It is empty if there is none.
    active: FxHashMap<Vec<Cell>, &'static str>,
}

impl Shapes {
    /// Starts with the usual active signals, unless a cell's future under the rule also depends on
    /// where or when it is.
    pub(super) fn new(rule: &Rule) -> Option<Self> {
        if rule.alternates() || !rule.lattice().is_uniform() || rule.marks().is_some() {
            return None;
        }
        let next =
            |block: usize| rule.next_state(false, |x, y| (block >> (3 * y + x + 4) & 1) as u8);
        let has_table = rule.states() == 2 && rule.range() == 1;
        let mut shapes = Self {
            rule: rule.clone(),
            range: rule.range().into(),
            table: has_table.then(|| Box::new(std::array::from_fn(next))),
            turns: Transform::ALL.into_iter().filter(|&turn| rule.is_unchanged_by(turn)).collect(),
            cycles: FxHashMap::default(),
            active: FxHashMap::default(),
        };
        for entry in ACTIVE_OBJECTS.into_iter().filter_map(library::find).filter(|_| has_table) {
            shapes.add_active(&cells::listed(entry.world().pattern())?, entry.name);
        }
        Some(shapes)
    }

    /// Returns the greatest distance at which two cells interact.
    pub(super) fn reach(&self) -> i64 {
        2 * self.range
    }

    /// Takes some cells for an active signal, unless they repeat.
    pub(super) fn add_active(&mut self, cells: &[Cell], name: &'static str) {
        if cells.len() <= LARGEST_SIGNAL && self.cycle(cells).is_none() {
            for &turn in &self.turns {
                self.active.entry(cells::shape(&cells::turned(cells, turn))).or_insert(name);
            }
        }
    }

    /// Returns the name of the active signal that some cells are, which is empty if it has none.
    pub(super) fn active_name(&self, cells: &[Cell]) -> Option<&'static str> {
        (cells.len() <= LARGEST_SIGNAL).then(|| self.active.get(&cells::shape(cells)).copied())?
    }

    /// Returns how a few cells soon repeat, if they do, as if the first were at (0, 0).
    pub(super) fn cycle(&mut self, cells: &[Cell]) -> Option<Rc<Cycle>> {
        let shape = Some(cells).filter(|it| it.len() <= LARGEST_SIGNAL).map(cells::shape)?;
        if let Some(known) = self.cycles.get(&shape) {
            return known.clone();
        }
        let cycle = self.find_cycle(&shape, LONGEST_PERIOD).map(Rc::new);
        self.cycles.insert(shape, cycle.clone());
        cycle
    }

    /// Does the same for a spaceship only.
    pub(super) fn ship(&mut self, cells: &[Cell]) -> Option<Rc<Cycle>> {
        self.cycle(cells).filter(|cycle| cycle.moves())
    }

    /// Runs some cells until they repeat, for at most a number of generations.
    pub(super) fn find_cycle(&self, start: &[Cell], longest: usize) -> Option<Cycle> {
        let shape = cells::shape(start);
        let widest = 2 * Bounds::of(start).span() + 8 * self.range + longest as i64 / 8;
        let mut phases = vec![start.to_vec()];
        for _ in 0..longest {
            let next = self.step(phases.last()?);
            if next.is_empty() || Bounds::of(&next).span() > widest {
                return None;
            }
            if next.len() == shape.len() && cells::shape(&next) == shape {
                let (from, to) = (cells::position(start), cells::position(&next));
                return Some(Cycle { phases, shift: [to[0] - from[0], to[1] - from[1]] });
            }
            // They have become something else that repeats.
            if phases.iter().rev().take(2).any(|phase| *phase == next) {
                return None;
            }
            phases.push(next);
        }
        None
    }

    /// Returns the next generation of some cells that are alone on the plane.
    pub(super) fn step(&self, cells: &[Cell]) -> Vec<Cell> {
        let cell_at =
            |([x, y], state): (Offset, u8)| Some(Cell { x, y, state }).filter(|_| state != 0);
        if let Some(table) = &self.table {
            let mut blocks = FxHashMap::<Offset, usize>::default();
            blocks.reserve(5 * cells.len());
            for &cell in cells {
                for (index, square) in cells::squares_around(cell, 1).enumerate() {
                    *blocks.entry(square).or_default() |= 1 << (8 - index);
                }
            }
            return cells::sorted(
                blocks.into_iter().filter_map(|(at, block)| cell_at((at, table[block]))),
            );
        }
        let states: FxHashMap<Offset, u8> =
            cells.iter().map(|it| ([it.x, it.y], it.state)).collect();
        let squares: FxHashSet<Offset> =
            cells.iter().flat_map(|&cell| cells::squares_around(cell, self.range)).collect();
        let next = |[x, y]: Offset| {
            let state_at = |dx: i32, dy: i32| states.get(&[x + i64::from(dx), y + i64::from(dy)]);
            ([x, y], self.rule.next_state(false, |dx, dy| state_at(dx, dy).copied().unwrap_or(0)))
        };
        cells::sorted(squares.into_iter().map(next).filter_map(cell_at))
    }
}
