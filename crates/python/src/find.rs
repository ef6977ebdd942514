//! Finds patterns, with the answer as JSON text.

use lifescope_find::{Goal, Query};
use pyo3::prelude::*;

use crate::calls::{self, refused};
use crate::world::World;

/// What to find: a period, a shift and a box; a count of cells; or a child and a margin.
#[derive(FromPyObject)]
pub(crate) enum Wanted<'py> {
    Periodic(u32, (i32, i32), (u32, u32)),
    Parent(PyRef<'py, World>, u32),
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
    threads: Option<usize>,
) -> PyResult<String> {
    let mut query = Query::new(match wanted {
        Wanted::Periodic(period, shift, size) => Goal::spaceship(period, shift, size),
        Wanted::Parent(child, margin) => Goal::parent(&child.0, margin),
        Wanted::StillLife(cells) => Goal::StillLife(cells),
    });
    query.rule = rule.parse().map_err(refused)?;
    (query.all, query.max_cells, query.is_mirrored, query.fixed) = conditions;
    let started = std::time::Instant::now();
    calls::interruptibly(py, |go_on| {
        let answer = query.find(calls::settings(None, threads), &mut |_| {
            let is_late = seconds.is_some_and(|limit| started.elapsed().as_secs_f64() >= limit);
            if is_late { std::ops::ControlFlow::Break(()) } else { go_on() }
        });
        answer.map(|answer| answer.to_json()).map_err(refused)
    })
}
