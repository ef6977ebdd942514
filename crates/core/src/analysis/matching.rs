//! Finds the copies of one pattern in another, and replaces them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{EngineError, Limits};
use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern, Transform};
use crate::model::world::World;
use crate::repetition::cells;
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// The places tried between two looks at the limits.
const PLACES_PER_CHECK: usize = 4096;

/// What counts as a copy of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Likeness {
    /// Whether it may be rotated or flipped.
    pub may_turn: bool,
    /// How many of its generations count, from the present one.
    pub phases: u32,
    /// The distance around each of its cells within which there may be no other cell.
    pub margin: u8,
}

impl Default for Likeness {
    /// Takes the present phase in any orientation, if nothing touches it.
    fn default() -> Self {
        Self { may_turn: true, phases: 1, margin: 1 }
    }
}

/// Lists the copies of `wanted` among a world's live cells, each where it lies, in reading order.
/// Returns `None` if there are too many cells.
///
/// ```
/// use lifescope_core::{analysis, library};
///
/// let [gun, block] = ["gosper-glider-gun", "block"].map(|it| library::find(it).unwrap().world());
/// let blocks = analysis::copies(&gun, &block, Default::default(), &Default::default())?;
/// assert_eq!(blocks.expect("few cells").len(), 2);
/// # Ok::<(), lifescope_core::EngineError>(())
/// ```
pub fn copies(
    world: &World,
    wanted: &World,
    likeness: Likeness,
    limits: &Limits,
) -> Result<Option<Vec<Pattern>>, EngineError> {
    let forms = [wanted.live_cells().pattern, Pattern::new()];
    let in_place = |found: Found| {
        let cells = |copy: &Pair| found.in_world(copy.old.iter().copied());
        found.copies.iter().map(cells).collect()
    };
    Ok(find(world, forms, likeness, limits)?.map(in_place))
}

/// Returns a world's cells with each copy of `old` replaced by `new`, which is turned, moved and
/// advanced as that copy is. Of copies that share a cell, the first is replaced. Returns `None` if
/// there are too many cells.
pub fn with_copies_replaced(
    world: &World,
    old: &World,
    new: &World,
    likeness: Likeness,
    limits: &Limits,
) -> Result<Option<Pattern>, EngineError> {
    let forms = [old, new].map(|it| it.live_cells().pattern);
    let Some(found) = find(world, forms, likeness, limits)? else { return Ok(None) };
    let mut removed = FxHashSet::<Cell>::default();
    let mut added = Vec::new();
    for Pair { old, new } in &found.copies {
        if old.iter().all(|cell| !removed.contains(cell)) {
            removed.extend(old);
            added.extend(new);
        }
    }
    let kept = world.live_cells().pattern.without(&found.in_world(removed.into_iter()));
    let live = kept.overlaid(&found.in_world(added.into_iter()));
    Ok(Some(world.pattern_with_live_cells(&live)))
}

/// The cells of a pattern and of its replacement, in one phase, orientation and place.
struct Pair {
    old: Vec<Cell>,
    new: Vec<Cell>,
}

/// The copies in a world whose cells were moved near to the origin.
struct Found {
    copies: Vec<Pair>,
    /// The move that takes cells back to the world.
    offset: [num_bigint::BigInt; 2],
}

impl Found {
    /// Returns some cells in the world's own coordinates.
    fn in_world(&self, cells: impl Iterator<Item = Cell>) -> Pattern {
        let [dx, dy] = self.offset.clone();
        cells.collect::<Pattern>().translated(dx, dy)
    }
}

impl Pair {
    /// Returns it moved.
    fn moved(&self, by: [i64; 2]) -> Self {
        let moved = |cells: &[Cell]| cells.iter().map(|&cell| cells::moved(cell, by)).collect();
        Self { old: moved(&self.old), new: moved(&self.new) }
    }

    /// Lists the empty squares within a distance of its old cells.
    fn squares_around(&self, distance: i64) -> Vec<(i64, i64)> {
        let mut squares = FxHashSet::default();
        for &Cell { x, y, .. } in &self.old {
            for y in y - distance..=y + distance {
                squares.extend((x - distance..=x + distance).map(|x| (x, y)));
            }
        }
        self.old.iter().for_each(|cell| _ = squares.remove(&(cell.x, cell.y)));
        squares.into_iter().collect()
    }
}

/// Finds the copies of the first of two patterns, each with the second beside it.
fn find(
    world: &World,
    pair: [Pattern; 2],
    likeness: Likeness,
    limits: &Limits,
) -> RunResult<Option<Found>> {
    let live = world.live_cells();
    let simulator = &mut Simulator::new(&live, limits);
    let start = Snapshot::near_origin(&live);
    let forms = forms(simulator, pair, start.odd, likeness)?;
    let (Some(cells), Some(forms)) = (simulator.list(&start.pattern), forms) else {
        return Ok(None);
    };
    let states: FxHashMap<(i64, i64), u8> =
        cells.iter().map(|cell| ((cell.x, cell.y), cell.state)).collect();
    let mut copies = Vec::new();
    for form in forms {
        let around = form.squares_around(likeness.margin.into());
        for (index, first) in cells.iter().enumerate() {
            if index % PLACES_PER_CHECK == 0 {
                limits.check()?;
            }
            let by @ [dx, dy] = [first.x - form.old[0].x, first.y - form.old[0].y];
            let state = |x: i64, y: i64| states.get(&(x + dx, y + dy));
            if live.tiling().allows(by)
                && form.old.iter().all(|cell| state(cell.x, cell.y) == Some(&cell.state))
                && around.iter().all(|&(x, y)| state(x, y).is_none())
            {
                copies.push(form.moved(by));
            }
        }
    }
    copies.sort_by_key(|copy| (copy.old[0].y, copy.old[0].x));
    let [near, own] = [&start.pattern, &live.pattern].map(|it| it.bounds().unwrap_or_default());
    Ok(Some(Found { copies, offset: [own.x - near.x, own.y - near.y] }))
}

/// Lists two patterns in each phase and orientation in which the first looks different, unless they
/// have too many cells.
fn forms(
    simulator: &mut Simulator,
    pair: [Pattern; 2],
    odd: bool,
    likeness: Likeness,
) -> RunResult<Option<Vec<Pair>>> {
    let tiling = simulator.rule.tiling();
    let corner = pair[0].bounds().unwrap_or_default();
    let [dx, dy] = tiling.snapped([-corner.x, -corner.y]);
    let mut phase = pair.map(|it| Snapshot { pattern: it.translated(dx.clone(), dy.clone()), odd });
    let turns = [Transform::FlipX, Transform::RotateRight];
    let mut seen = FxHashSet::default();
    let mut forms = Vec::new();
    for time in 0..likeness.phases {
        for snapshot in phase.iter_mut().filter(|_| time > 0) {
            *snapshot = simulator.later(Board::INFINITE, snapshot, 1)?;
        }
        let mut pending = std::collections::VecDeque::from([phase.clone().map(|it| it.pattern)]);
        while let Some([old, new]) = pending.pop_front() {
            let listed = [&tiling.placed(&old, [0, 0]), &old, &new].map(|it| simulator.list(it));
            let [Some(shape), Some(old_cells), Some(new_cells)] = listed else { return Ok(None) };
            if shape.is_empty() || !seen.insert(shape) {
                continue;
            }
            forms.push(Pair { old: old_cells, new: new_cells });
            for turn in turns.into_iter().filter(|_| likeness.may_turn) {
                let [Some(old), Some(new)] = [&old, &new].map(|it| tiling.turned(it, turn)) else {
                    return Ok(None);
                };
                pending.push_back([old, new]);
            }
        }
    }
    Ok(Some(forms))
}
