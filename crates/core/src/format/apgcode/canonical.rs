//! Finds a pattern's canonical apgcode: the shortest code of any phase in any orientation.

use super::encode_cells;
use crate::engine::Limits;
use crate::model::board::Board;
use crate::model::limits::{APGCODE_PERIOD, APGCODE_SIZE};
use crate::model::pattern::Cell;
use crate::model::rule::Rule;
use crate::model::rule::families::Family;
use crate::model::world::World;
use crate::repetition::period::{Cycle, find_cycle};
use crate::repetition::simulator::{Simulator, Snapshot};
use crate::repetition::{cells, walls};

/// Returns the code of a world's live cells, if they repeat on the plane, and are
/// within the limits on apgcodes.
pub(crate) fn of_world(whole: &World) -> Option<String> {
    let world = whole.live_cells().with_board(Board::INFINITE).ok()?;
    if world.pattern.is_empty() {
        return Some("xs0_0".into());
    }
    let start = Snapshot::near_origin(&world);
    let list = |phase: &Snapshot| {
        let is_small = phase.pattern.count() <= APGCODE_SIZE;
        is_small.then(|| cells::list(&phase.pattern)).flatten().filter(|cells| can_encode(cells))
    };
    let population = list(&start)?.len();
    let limits = Limits::default();
    let simulator = &mut Simulator::new(&world, &limits);
    let cycle = find_cycle(simulator, Board::INFINITE, &start, APGCODE_PERIOD).ok()??;
    let mut run = simulator.start(Board::INFINITE, &start);
    let mut bodies = Vec::new();
    for _ in 0..cycle.period {
        let phase = simulator.snapshot(&run);
        bodies.extend(shortest(orientations(&list(&phase)?, phase.odd, &world.rule)));
        simulator.advance(&mut run, 1).ok()?;
    }
    let is_walled = walls::have_effect(whole, cycle.period, &limits).ok()?;
    shortest(bodies)
        .filter(|_| !is_walled)
        .map(|body| format!("x{}_{body}", prefix(cycle, population)))
}

/// Says whether cells are few enough and close enough to the origin to encode.
pub(crate) fn can_encode(cells: &[Cell]) -> bool {
    let is_near = |at: i64| at.unsigned_abs() <= APGCODE_SIZE;
    cells.len() as u64 <= APGCODE_SIZE
        && cells.iter().all(|cell| is_near(cell.x) && is_near(cell.y))
}

/// Encodes one phase in each orientation that the rule's symmetries allow.
///
/// A code is read as an even generation, so a phase that is `odd` has none. The exception is a
/// Margolus rule with one table, whose odd generations are even ones moved by half a block.
pub(crate) fn orientations<'a>(
    cells: &'a [Cell],
    odd: bool,
    rule: &'a Rule,
) -> impl Iterator<Item = String> + 'a {
    let is_readable = !odd || matches!(rule.family(), Family::Margolus([even, odd]) if even == odd);
    let [x, y] = rule.tiling().origin.map(|at| at + i64::from(odd));
    rule.traits().symmetries.iter().filter(move |_| is_readable).map(move |symmetry| {
        let turned = cells.iter().map(|cell| {
            let (x, y) = symmetry.apply(cell.x - x, cell.y - y);
            Cell { x, y, ..*cell }
        });
        encode_cells(&turned.collect::<Vec<_>>(), rule)
    })
}

/// Picks the shortest text, and of those the first in ASCII order.
pub(crate) fn shortest(bodies: impl IntoIterator<Item = String>) -> Option<String> {
    bodies.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// Returns the letter and number that give an object's kind: `s4`, `p2` or `q4`.
pub(crate) fn prefix(cycle: Cycle, population: usize) -> String {
    match (cycle.period, cycle.shift) {
        (1, [0, 0]) => format!("s{population}"),
        (period, [0, 0]) => format!("p{period}"),
        (period, _) => format!("q{period}"),
    }
}
