//! A pattern's cells and objects, and the copies of one pattern in another.

use lifescope_core::analysis::{self, Likeness};
use lifescope_core::{Cell, Pattern, limits};
use pyo3::prelude::*;

use crate::calls::{self, invalid, out_of_memory};
use crate::world::World;

/// Whether a copy may be turned, how many phases count, and the empty margin around it.
type Conditions = (bool, u32, u8);

/// Makes the exception for a pattern that has too many cells for a job.
fn too_large() -> PyErr {
    invalid("there are too many cells, or they are too far apart\nhelp: take a slice first")
}

/// Says what counts as a copy.
fn likeness(conditions: Conditions) -> Likeness {
    let mut likeness = Likeness::default();
    (likeness.may_turn, likeness.phases, likeness.margin) = conditions;
    likeness
}

/// Lists a pattern's cells in reading order, as x, y and state.
#[pyfunction]
pub(crate) fn cells(py: Python<'_>, world: &World) -> PyResult<Vec<(i64, i64, u8)>> {
    let pattern = world.0.pattern();
    py.detach(|| {
        let cells = pattern.cells().filter(|_| pattern.population() <= limits::LISTED_CELLS.into());
        Ok(cells.ok_or_else(too_large)?.map(|cell| (cell.x, cell.y, cell.state)).collect())
    })
}

/// Returns a world with these cells in place of its own. No square is listed twice.
#[pyfunction]
pub(crate) fn with_cells(world: &World, cells: Vec<(i64, i64, u8)>) -> PyResult<World> {
    let live = cells.into_iter().filter(|cell| cell.2 != 0);
    world.edited(live.map(|(x, y, state)| Cell { x, y, state }).collect())
}

/// Splits a pattern into its objects.
#[pyfunction]
pub(crate) fn objects(py: Python<'_>, world: &World) -> PyResult<Vec<World>> {
    calls::interruptibly(py, Default::default(), |limits| {
        parts_of(world, analysis::split(&world.0, &limits).map_err(out_of_memory)?)
    })
}

/// Lists the copies of one pattern in another.
#[pyfunction]
pub(crate) fn copies(
    py: Python<'_>,
    world: &World,
    wanted: &World,
    conditions: Conditions,
) -> PyResult<Vec<World>> {
    calls::interruptibly(py, Default::default(), |limits| {
        let copies = analysis::copies(&world.0, &wanted.0, likeness(conditions), &limits);
        parts_of(world, copies.map_err(out_of_memory)?)
    })
}

/// Replaces each copy of one pattern by another.
#[pyfunction]
pub(crate) fn replaced(
    py: Python<'_>,
    world: &World,
    old: &World,
    new: &World,
    conditions: Conditions,
) -> PyResult<World> {
    calls::interruptibly(py, Default::default(), |limits| {
        let likeness = likeness(conditions);
        let cells = analysis::with_copies_replaced(&world.0, &old.0, &new.0, likeness, &limits);
        world.edited(cells.map_err(out_of_memory)?.ok_or_else(too_large)?)
    })
}

/// Gives each of some parts of a world its rule and board, unless they were too many to list.
fn parts_of(world: &World, parts: Option<Vec<Pattern>>) -> PyResult<Vec<World>> {
    parts.ok_or_else(too_large)?.into_iter().map(|cells| world.edited(cells)).collect()
}
