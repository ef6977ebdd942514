//! Takes the census of ash: the apgcode of each separate object in it.

use super::ash::Ash;
use super::cache::ObjectCache;
use super::periodic::PeriodicObject;
use super::split::independent_parts;
use crate::analysis::apgcode;
use crate::analysis::report::census::Census;
use crate::analysis::report::identity::speed;
use crate::repetition::simulator::{RunResult, Simulator};

/// Counts the objects in some ash, if they have codes.
pub(in crate::analysis) fn census(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    ash: &Ash,
) -> RunResult<Option<Census>> {
    if !apgcode::has_codes(&simulator.rule) {
        return Ok(None);
    }
    let mut census = Census::default();
    apgcodes(simulator, cache, ash)?.into_iter().for_each(|code| census.add(code, 1));
    Ok(Some(census))
}

/// Returns the apgcode of each object in some ash, sorted.
pub(crate) fn apgcodes<'a>(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    ash: &'a Ash,
) -> RunResult<Vec<&'a str>> {
    let mut codes = Vec::with_capacity(2 * ash.objects.len());
    for placed in &ash.objects {
        codes.extend(codes_of_parts(simulator, cache, &placed.object)?.iter().map(String::as_str));
    }
    codes.sort_unstable();
    Ok(codes)
}

/// Returns the apgcodes of an object's independent parts, and stores them with it.
fn codes_of_parts<'a>(
    simulator: &mut Simulator,
    cache: &mut ObjectCache,
    object: &'a PeriodicObject,
) -> RunResult<&'a [String]> {
    if let Some(codes) = object.codes.get() {
        return Ok(codes);
    }
    let parts = independent_parts(simulator, object)?;
    let mut codes = Vec::new();
    if parts.len() == 1 {
        let code = apgcode::of_object(simulator, object)?;
        codes.push(code.unwrap_or_else(|| apgcode::oversized(object)));
    } else {
        for part in parts {
            if let Some(part) = cache.object(simulator, part, object.odd, object.cycle.period)? {
                codes.extend_from_slice(codes_of_parts(simulator, cache, &part.object)?);
            }
        }
    }
    Ok(object.codes.get_or_init(|| codes))
}

/// Returns the speed of the spaceship in some ash that has a code. The codes must have been worked
/// out.
pub(crate) fn speed_of(ash: &Ash, code: &str) -> Option<String> {
    let has_code = |object: &&PeriodicObject| {
        object.codes.get().is_some_and(|codes| codes.iter().any(|own| own == code))
    };
    let cycle = ash.objects.iter().map(|placed| &*placed.object).find(has_code)?.cycle;
    speed(cycle.shift.into(), cycle.period)
}
