//! Splits a pattern that repeats as a whole into its objects.

use super::ash::Ash;
use super::cache::ObjectCache;
use crate::analysis::clusters::clusters;
use crate::model::board::Board;
use crate::model::pattern::Cell;
use crate::repetition::cells;
use crate::repetition::period::{Cycle, STRIDE};
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// Returns the objects of a pattern that repeats, unless some of them depend on the board's edges.
/// On a torus, they may be those of a later phase.
pub(crate) fn ash_of_cycle(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    phase: &Snapshot,
    cycle: Cycle,
) -> RunResult<Option<Ash>> {
    if let Some(ash) = ash_on_torus(simulator, cache, phase, cycle)? {
        return Ok(Some(ash));
    }
    let Some(cells) = simulator.list(&phase.pattern) else { return Ok(None) };
    let is_plane = simulator.board == Board::INFINITE;
    for (scale, limit) in
        [(1, STRIDE.min(cycle.period)), (8, cycle.period), (1 << 31, cycle.period)]
    {
        if let Some(ash) = Ash::from_cells(simulator, cache, (&cells, phase.odd), scale, limit)?
            && (!is_plane || ash.cycle() == Some(cycle))
        {
            return Ok(Some(ash));
        }
    }
    Ok(None)
}

/// Returns the objects on a torus, with those that lie across an edge made whole. An oscillator may
/// be in pieces in some phases, so it tries several.
fn ash_on_torus(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    phase: &Snapshot,
    cycle: Cycle,
) -> RunResult<Option<Ash>> {
    let mut phase = phase.clone();
    for _ in 0..cycle.period.min(STRIDE) {
        let Some(cells) = unwrapped(simulator, &phase)? else { break };
        if let Some(ash) = Ash::from_cells(simulator, cache, (&cells, phase.odd), 1, cycle.period)?
        {
            return Ok(Some(ash));
        }
        phase = simulator.later(simulator.board, &phase, 1)?;
    }
    Ok(None)
}

/// Lists the cells on a torus, with each cluster that lies across an edge moved together on one side
/// of it. Returns `None` on any other board, or if a cluster goes all the way round.
pub(in crate::analysis) fn unwrapped(
    simulator: &Simulator,
    phase: &Snapshot,
) -> RunResult<Option<Vec<Cell>>> {
    let board = simulator.board;
    let Some([width, height]) = board.torus_size().map(|size| size.map(i64::from)) else {
        return Ok(None);
    };
    let has_room = phase.pattern.count() <= simulator.most_cells() / 9;
    let Some(cells) = simulator.list(&phase.pattern).filter(|_| has_room) else { return Ok(None) };
    let offsets = [-height, 0, height].map(|dy| [-width, 0, width].map(|dx| [dx, dy]));
    let copy = |by| cells.iter().map(move |&cell| cells::moved(cell, by));
    let copies = cells::sorted(offsets.into_iter().flatten().flat_map(copy));
    let mut whole = clusters(&copies, 1, simulator)?;
    whole.retain(|cluster| board.is_fertile(cluster[0].x, cluster[0].y));
    let whole = cells::sorted(whole.into_iter().flatten());
    Ok(Some(whole).filter(|whole| whole.len() == cells.len()))
}
