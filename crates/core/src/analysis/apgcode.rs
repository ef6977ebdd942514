//! The codes and the names of the objects that an analysis finds.

use super::objects::periodic::PeriodicObject;
use crate::format::apgcode::canonical::{can_encode, orientations, prefix, shortest};
use crate::library;
use crate::model::rule::Rule;
use crate::repetition::simulator::{RunResult, Simulator};

/// The most cells that one character of a code stands for.
const CELLS_PER_CHARACTER: usize = 5;

/// Returns the code of an object, unless it is too large.
pub(super) fn of_object(
    simulator: &Simulator,
    object: &PeriodicObject,
) -> RunResult<Option<String>> {
    let rule = &simulator.rule;
    if !has_codes(rule) || !object.phases.iter().all(|cells| can_encode(cells)) {
        return Ok(None);
    }
    let mut best: Option<String> = None;
    let mut phases: Vec<_> = object.phases.iter().enumerate().collect();
    phases.sort_by_cached_key(|(_, cells)| cells.len());
    for (time, cells) in phases {
        if best.as_ref().is_some_and(|code| cells.len() > CELLS_PER_CHARACTER * code.len()) {
            break;
        }
        simulator.limits.check()?;
        let odd = rule.alternates() && object.odd ^ (time % 2 == 1);
        best = shortest(orientations(cells, odd, rule).chain(best));
    }
    Ok(best.map(|body| format!("x{}_{body}", prefix(object.cycle, object.phases[0].len()))))
}

/// Returns the code that stands for an object too large to encode, such as `ov_p30`.
pub(super) fn oversized(object: &PeriodicObject) -> String {
    format!("ov_{}", prefix(object.cycle, object.phases[0].len()))
}

/// Says whether a rule's objects have codes. Those among the walls of a rule with marks have none.
pub(super) fn has_codes(rule: &Rule) -> bool {
    rule.marks().is_none()
}

/// Returns the common name of the object with a code. Triangles and Margolus blocks have none.
pub(super) fn name(code: &str, rule: &Rule) -> Option<&'static str> {
    Some(library::by_apgcode(code).filter(|_| rule.lattice().is_uniform())?.name)
}
