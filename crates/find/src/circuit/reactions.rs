//! Lists the ways in which a part and a signal can meet.

use lifescope_core::{Cell, Limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::shapes::{Cycle, Shapes};
use super::trial::{Depth, Outcome, Testbed, Watch};
use crate::cells::{self, Bounds, Offset};

/// The most generations before an active signal first touches a part.
const LATEST_CONTACT: usize = 64;
/// The most cells of an active signal before it does.
const MOST_CELLS: usize = 120;

/// One way in which a part survives a spaceship, and acts on it.
pub(super) struct Reaction {
    /// How far the ship is moved from its mark, to be where the reaction starts.
    pub(super) offset: Offset,
    /// The phase of the part at that time.
    pub(super) phase: i64,
    /// For how many generations the ship would be near the part, if it flew on.
    pub(super) crossing: i64,
    pub(super) outcome: Outcome,
}

/// Sends a spaceship at a part on every lane and in every phase, and lists the reactions.
pub(super) fn with_ship(
    testbed: &mut Testbed,
    ship: &Cycle,
    depth: Depth,
    shapes: &mut Shapes,
    limits: &Limits,
) -> Vec<Reaction> {
    let mut reactions = Vec::new();
    for (offset, periods) in approaches(testbed, ship, shapes) {
        let start = cells::moved(&ship.phases[0], offset);
        let crossing = periods * ship.period();
        let past = cells::moved(&ship.cells(crossing), offset);
        let watch = Watch { depth, miss: Some((crossing, &past)) };
        for phase in (0..testbed.part.cycle.period()).take_while(|_| !limits.should_stop()) {
            let Some(outcome) = testbed.run(&start, phase, watch, shapes) else { continue };
            let is_unchanged = matches!(&outcome.ships[..], [(time, cells)] if *cells == cells::moved(&ship.cells(*time), offset));
            if outcome.catalysts_used > 0 && (outcome.is_active || !is_unchanged) {
                reactions.push(Reaction { offset, phase, crossing, outcome });
            }
        }
    }
    reactions
}

/// For each lane on which a spaceship comes near a part, returns the move that puts the ship just
/// short of that, and the periods until it is past.
fn approaches(testbed: &Testbed, ship: &Cycle, shapes: &Shapes) -> Vec<(Offset, i64)> {
    // These squares interact with the ship in its first period.
    let around =
        ship.phases.iter().flatten().flat_map(|&it| cells::squares_around(it, shapes.reach()));
    let around: FxHashSet<Offset> = around.collect();
    let moves = |cell: &Cell| -> Vec<Offset> {
        around.iter().map(|[x, y]| [cell.x - x, cell.y - y]).collect()
    };
    let axis = usize::from(ship.shift[1].abs() > ship.shift[0].abs());
    let mut lanes = FxHashMap::<Offset, [i64; 2]>::default();
    for offset in testbed.part.envelope.iter().flat_map(moves) {
        let periods = offset[axis].div_euclid(ship.shift[axis]);
        let lane = [0, 1].map(|axis| offset[axis] - periods * ship.shift[axis]);
        let extent = lanes.entry(lane).or_insert([periods; 2]);
        *extent = [extent[0].min(periods), extent[1].max(periods)];
    }
    let approach = |(lane, [first, last]): (Offset, [i64; 2])| {
        ([0, 1].map(|axis| lane[axis] + first * ship.shift[axis]), last - first + 1)
    };
    let mut approaches: Vec<_> = lanes.into_iter().map(approach).collect();
    approaches.sort_unstable();
    approaches
}

/// The first generations of an active signal, when it is alone.
pub(super) struct Evolution {
    pub(super) generations: Vec<Vec<Cell>>,
    /// For each square, the first generation in which a cell on it would interact with the signal.
    first_contact: FxHashMap<Offset, usize>,
    /// The box of those squares.
    bounds: Bounds,
}

impl Evolution {
    /// Runs a signal.
    pub(super) fn of(signal: &[Cell], shapes: &Shapes) -> Self {
        let next = |cells: &Vec<Cell>| {
            Some(shapes.step(cells)).filter(|it| (1..=MOST_CELLS).contains(&it.len()))
        };
        let generations: Vec<_> =
            std::iter::successors(Some(signal.to_vec()), next).take(LATEST_CONTACT).collect();
        let mut first_contact = FxHashMap::default();
        for (time, cells) in generations.iter().enumerate() {
            for square in cells.iter().flat_map(|&cell| cells::squares_around(cell, shapes.reach()))
            {
                first_contact.entry(square).or_insert(time);
            }
        }
        let bounds = Bounds::of(&generations.concat()).expanded(shapes.reach());
        Self { generations, first_contact, bounds }
    }

    /// Lists each move of a part that puts it in the signal's way, and when they then first meet.
    pub(super) fn meetings(&self, envelope: &[Cell]) -> Vec<(Offset, usize)> {
        let part = Bounds::of(envelope);
        let moves = |axis: usize| {
            self.bounds.low[axis] - part.high[axis]..=self.bounds.high[axis] - part.low[axis]
        };
        let meeting = |[dx, dy]: Offset| {
            let times = envelope
                .iter()
                .filter_map(|cell| self.first_contact.get(&[cell.x + dx, cell.y + dy]));
            Some(([dx, dy], *times.min()?))
        };
        moves(1).flat_map(|dy| moves(0).map(move |dx| [dx, dy])).filter_map(meeting).collect()
    }
}
