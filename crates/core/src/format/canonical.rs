//! Writes the canonical apgcode of a pattern that repeats.

use std::io::Write;

use num_bigint::BigInt;

use super::{WriteError, apgcode, fullest, unsuitable};
use crate::engine::{Settings, Simulation};
use crate::model::board::Board;
use crate::model::limits::{APGCODE_PERIOD, APGCODE_SIZE};
use crate::model::pattern::{Pattern, Transform};
use crate::model::world::World;

/// Writes the code, or refuses a pattern that has none.
pub(super) fn write(world: &World, out: &mut dyn Write) -> Result<(), WriteError> {
    let cause = format!(
        "only a still life, an oscillator or a spaceship has an apgcode, and this pattern is not \
         one of up to {APGCODE_SIZE} cells and period {APGCODE_PERIOD}"
    );
    let (phases, moves) = cycle(world).ok_or_else(|| unsuitable(cause, fullest(world)))?;
    let turns = Transform::ALL.into_iter().filter(|&turn| world.rule().is_unchanged_by(turn));
    let bodies = turns
        .flat_map(|turn| phases.iter().map(move |phase| apgcode::encode(&phase.transformed(turn))));
    let body = bodies.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match phases.len() {
        period if moves => writeln!(out, "xq{period}_{body}")?,
        1 => writeln!(out, "xs{}_{body}", world.pattern().population())?,
        period => writeln!(out, "xp{period}_{body}")?,
    }
    Ok(())
}

/// Returns the phases until the pattern's shape comes back on the plane, and whether it has moved.
fn cycle(world: &World) -> Option<(Vec<Pattern>, bool)> {
    let start = world.pattern();
    let shape = start.placed_at(0, 0);
    // A pattern that has grown this much is taken not to come back.
    let most = size(start).map(|size| (size * 8_u8 + 200_u8).min(APGCODE_SIZE.into()));
    let mut simulation =
        Simulation::new(world.with_board(Board::INFINITE).ok()?, Settings::default());
    let mut phases = vec![start.clone()];
    for period in 1..=APGCODE_PERIOD {
        if size(phases.last()?).iter().zip(&most).any(|(size, most)| size > most) {
            return None;
        }
        simulation.advance(1).ok()?;
        let next = simulation.world().pattern().clone();
        if (period % 2 == 0 || !world.rule().alternates()) && next.placed_at(0, 0) == shape {
            return Some((phases, next != *start));
        }
        phases.push(next);
    }
    None
}

/// Returns a pattern's population and its longest side.
fn size(pattern: &Pattern) -> [BigInt; 2] {
    let bounds = pattern.bounds().unwrap_or_default();
    [pattern.population().into(), bounds.width.max(bounds.height)]
}
