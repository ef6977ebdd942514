//! A part of a circuit: its phases, and the catalysts that it is made of.

use lifescope_core::{Cell, Transform};
use rustc_hash::FxHashMap;

use super::shapes::{Cycle, Shapes};
use crate::cells::{self, Bounds, Offset};

/// The longest period of a part.
pub(super) const LONGEST_PERIOD: usize = 256;
/// The longest side of a part.
pub(super) const LONGEST_SIDE: i64 = 256;
/// The most cells of a part.
const MOST_CELLS: usize = 2000;
/// The most cells of a catalyst that a reaction can destroy and build again.
const LARGEST_REBUILT: usize = 8;

/// Something that stays put and repeats.
pub(super) struct Part {
    pub(super) cycle: Cycle,
    /// Every square on which it ever has a cell.
    pub(super) envelope: Vec<Cell>,
    /// The same squares, in groups that are too far apart to affect each other.
    pub(super) catalysts: Vec<Vec<Cell>>,
}

impl Part {
    /// Takes some cells as a part. Parts are often shared with a signal that shows them at work, and
    /// a sketch of the output that soon dies, so those are left out if need be.
    pub(super) fn of(all: &[Cell], shapes: &mut Shapes) -> Option<Self> {
        if all.len() > MOST_CELLS || Bounds::of(all).span() > LONGEST_SIDE {
            return None;
        }
        let mut pieces = cells::clusters(all, shapes.range);
        let mut tried = 0;
        for attempt in 0..4 {
            pieces.retain(|piece| match attempt {
                0 => true,
                1 => shapes.ship(piece).is_none(),
                2 => shapes.active_name(piece).is_none(),
                _ => {
                    !(0..4).fold(piece.clone(), |it, _| shapes.step(&it)).is_empty()
                        || piece.len() < 5
                }
            });
            let kept = cells::sorted(pieces.concat());
            if std::mem::replace(&mut tried, kept.len()) != kept.len()
                && let Some(cycle) = shapes.find_cycle(&kept, LONGEST_PERIOD)
            {
                return (!cycle.moves()).then(|| Self::new(cycle, shapes));
            }
        }
        None
    }

    /// Takes the phases.
    fn new(cycle: Cycle, shapes: &Shapes) -> Self {
        let squares = cycle.phases.iter().flatten().map(|&cell| Cell { state: 1, ..cell });
        let mut envelope = cells::sorted(squares);
        envelope.dedup();
        Self { catalysts: cells::clusters(&envelope, shapes.reach()), envelope, cycle }
    }

    /// Returns it turned about (0, 0).
    pub(super) fn turned(&self, turn: Transform, shapes: &Shapes) -> Self {
        let phases = self.cycle.phases.iter().map(|phase| cells::turned(phase, turn)).collect();
        Self::new(Cycle { phases, shift: [0, 0] }, shapes)
    }

    /// Returns it moved, and some generations further on.
    pub(super) fn placed(&self, by: Offset, generations: i64, shapes: &Shapes) -> Self {
        let phase = |time| cells::moved(&self.cycle.cells(generations + time), by);
        Self::new(
            Cycle { phases: (0..self.cycle.period()).map(phase).collect(), shift: [0, 0] },
            shapes,
        )
    }

    /// Returns the box of all its phases.
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::of(&self.envelope)
    }

    /// Says for each catalyst whether it is small and symmetric, as the few objects are that a
    /// reaction can destroy and build again.
    pub(super) fn can_be_rebuilt(&self) -> Vec<bool> {
        let is_symmetric = |cells: &[Cell]| {
            let mut turns = Transform::ALL[1..].iter();
            turns.any(|&turn| cells::shape(&cells::turned(cells, turn)) == cells::shape(cells))
        };
        self.catalysts.iter().map(|it| it.len() <= LARGEST_REBUILT && is_symmetric(it)).collect()
    }

    /// Says for each catalyst whether it is among some cells at a time, with no other cell on its
    /// squares.
    pub(super) fn whole_catalysts(&self, cells: &[Cell], time: i64) -> Vec<bool> {
        let states = |cells: &[Cell]| -> FxHashMap<Offset, u8> {
            cells.iter().map(|cell| ([cell.x, cell.y], cell.state)).collect()
        };
        let (found, wanted) = (states(cells), states(&self.cycle.cells(time)));
        let is_right = |cell: &Cell| found.get(&[cell.x, cell.y]) == wanted.get(&[cell.x, cell.y]);
        self.catalysts.iter().map(|catalyst| catalyst.iter().all(is_right)).collect()
    }
}
