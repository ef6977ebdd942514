//! Finds patterns, with the answer as JSON text.

use lifescope_find::{Goal, Query};
use pyo3::prelude::*;

use crate::calls::{self, refused};
use crate::world::World;

/// What to find: a period, a shift and a box or a width; a count of cells; a child and a margin; or
/// the most gliders and what they are to make.
#[derive(FromPyObject)]
pub(crate) enum Wanted<'py> {
    Periodic(u32, (i32, i32), (u32, u32)),
    LongSpaceship(u32, (i32, i32), Option<u32>),
    Parent(PyRef<'py, World>, u32),
    Synthesis(u32, PyRef<'py, World>),
    StillLife(u32),
}

/// Whether to list all, the most cells, whether it is mirrored, and the fixed cells.
type Conditions = (bool, Option<u32>, bool, Vec<((u32, u32), bool)>);

/// Makes a search, for at most `seconds`.
#[pyfunction]
pub(crate) fn find(
    py: Python<'_>,
    wanted: Wanted<'_>,
    rule: &str,
    conditions: Conditions,
    seconds: Option<f64>,
    memory: Option<usize>,
    threads: Option<usize>,
) -> PyResult<String> {
    let mut query = Query::new(match wanted {
        Wanted::Periodic(period, shift, size) => Goal::spaceship(period, shift, size),
        Wanted::LongSpaceship(period, shift, width) => Goal::long_spaceship(period, shift, width),
        Wanted::Parent(child, margin) => Goal::parent(&child.0, margin),
        Wanted::Synthesis(gliders, target) => Goal::synthesis(&target.0, gliders),
        Wanted::StillLife(cells) => Goal::StillLife(cells),
    });
    query.rule = rule.parse().map_err(refused)?;
    (query.all, query.max_cells, query.is_mirrored, query.fixed) = conditions;
    let time_limit = seconds.map(calls::duration);
    calls::interruptibly(py, calls::settings(memory, threads), |limits| {
        let limits = limits.with_time_limit(time_limit.unwrap_or(query.usual_time_limit()));
        query.find(&limits).map(|answer| answer.to_json()).map_err(refused)
    })
}
