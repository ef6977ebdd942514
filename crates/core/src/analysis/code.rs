//! Canonical apgcodes: of an orbit as a whole, and of the objects in ash.

use super::ash::Ash;
use super::census::Census;
use super::lab::{Lab, Outcome};
use super::orbit::Orbit;
use super::pieces;
use crate::format::apgcode;
use crate::model::limits;
use crate::model::pattern::Transform;
use crate::model::rule::Rule;

/// Returns the shortest code of any phase in any orientation that the rule allows, unless the
/// orbit has more than two states or is too wide.
pub(super) fn canonical(orbit: &Orbit, rule: &Rule) -> Option<String> {
    let is_near = |at: i64| at.unsigned_abs() <= limits::APGCODE_SIZE;
    if rule.states() > 2
        || !orbit.phases.iter().flatten().all(|cell| is_near(cell.x) && is_near(cell.y))
    {
        return None;
    }
    let turns: Vec<_> =
        Transform::ALL.into_iter().filter(|&turn| rule.is_unchanged_by(turn)).collect();
    // A code is read as an even generation.
    let phases =
        orbit.phases.iter().skip(orbit.odd.into()).step_by(1 + usize::from(rule.alternates()));
    let codes = phases.flat_map(|cells| {
        turns
            .iter()
            .map(|turn| apgcode::encode_cells(cells.iter().map(|cell| turn.apply(cell.x, cell.y))))
    });
    let body = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))?;
    Some(format!("x{}_{body}", prefix(orbit)))
}

/// Returns the letter and number that say what kind of object an orbit is.
fn prefix(orbit: &Orbit) -> String {
    match (orbit.cycle.period, orbit.cycle.shift) {
        (1, [0, 0]) => format!("s{}", orbit.phases[0].len()),
        (period, [0, 0]) => format!("p{period}"),
        (period, _) => format!("q{period}"),
    }
}

impl Lab<'_> {
    /// Lists the codes of the objects in an orbit of a two-state rule.
    pub(super) fn codes<'o>(&mut self, orbit: &'o Orbit) -> Outcome<&'o [String]> {
        if let Some(codes) = orbit.codes.get() {
            return Ok(codes);
        }
        let (pieces, mut codes) = (pieces::split(orbit, &self.rule), Vec::new());
        if pieces.len() == 1 {
            codes.push(
                canonical(orbit, &self.rule).unwrap_or_else(|| format!("ov_{}", prefix(orbit))),
            );
        } else {
            for piece in pieces {
                if let Some(body) = self.body(piece, orbit.odd, orbit.cycle.period)? {
                    codes.extend_from_slice(self.codes(&body.orbit)?);
                }
            }
        }
        Ok(orbit.codes.get_or_init(|| codes))
    }

    /// Lists in order the code of each object in some ash of a two-state rule.
    pub(crate) fn object_codes<'o>(&mut self, ash: &'o Ash) -> Outcome<Vec<&'o str>> {
        let mut codes = Vec::with_capacity(2 * ash.bodies.len());
        for body in &ash.bodies {
            codes.extend(self.codes(&body.orbit)?.iter().map(String::as_str));
        }
        codes.sort_unstable();
        Ok(codes)
    }

    /// Counts the objects in some ash, if the rule has two states.
    pub(super) fn census(&mut self, ash: &Ash) -> Outcome<Option<Census>> {
        if self.rule.states() > 2 {
            return Ok(None);
        }
        let mut census = Census::default();
        self.object_codes(ash)?.into_iter().for_each(|code| census.add(code, 1));
        Ok(Some(census))
    }
}
