//! Soup search, with its findings as JSON text.

use std::path::PathBuf;

use lifescope_core::search::{self as core, Findings, Plan, SearchError};
use lifescope_core::{Rule, source};
use pyo3::prelude::*;

use crate::calls::{self, invalid, refused};

/// Finds a rule, and returns text that defines it with no file: its rule string, or its rule file.
/// Also returns the board that its suffix names, if any.
#[pyfunction]
pub(crate) fn define_rule(name: &str, folders: Vec<PathBuf>) -> PyResult<(String, Option<String>)> {
    let (rule, board) = source::find_rule(name, &folders).map_err(refused)?;
    let text = rule.rule_file().map_or_else(|| rule.to_string(), String::from);
    Ok((text, board.map(|board| board.to_string())))
}

/// Runs one shard of a search. Its rule is text that [`define_rule`] returned.
#[pyfunction]
pub(crate) fn search(
    py: Python<'_>,
    share: (u64, u64, (u64, u64)),
    kind: (String, String, f64, u64, Option<String>),
    survey: (Option<[u32; 2]>, String, bool, bool),
    memory: Option<usize>,
    threads: Option<usize>,
) -> PyResult<String> {
    let (soups, seed, shard) = share;
    let (rule, symmetry, density, max_generations, root) = kind;
    let mut plan = Plan::new(soups, seed);
    let rule = if rule.contains('\n') { Rule::from_rule_file(&rule) } else { rule.parse() };
    plan.rule = rule.map_err(refused)?;
    plan.symmetry = symmetry.parse().map_err(invalid)?;
    plan.shard = shard;
    plan.density = density;
    plan.max_generations = max_generations;
    plan.root = root;
    let board;
    (plan.size, board, plan.measures_all, plan.stops_if_explosive) = survey;
    plan.board = board.parse().map_err(invalid)?;
    calls::interruptibly(py, calls::settings(memory, threads), |limits| {
        let mut findings = Findings::new(&plan);
        match core::search_into(&mut findings, &plan, &limits, |_| {}) {
            Ok(()) => Ok(findings.to_json()),
            Err(SearchError::Engine(error)) => Err(calls::out_of_memory(error)),
            Err(error) => Err(invalid(error)),
        }
    })
}

/// Adds two findings.
#[pyfunction]
pub(crate) fn merge(first: &str, second: &str) -> PyResult<String> {
    let mut sum = read(first)?;
    sum.merge(read(second)?).map_err(invalid)?;
    Ok(sum.to_json())
}

/// Puts findings into words.
#[pyfunction]
pub(crate) fn report(findings: &str) -> PyResult<String> {
    Ok(read(findings)?.to_string())
}

/// Writes findings as a haul.
#[pyfunction]
pub(crate) fn haul(findings: &str) -> PyResult<String> {
    read(findings)?.to_haul().map_err(invalid)
}

/// Reads findings.
fn read(text: &str) -> PyResult<Findings> {
    Findings::from_json(text.as_bytes()).map_err(invalid)
}
