//! Establishes that a pattern is a gun or a puffer.
//!
//! The core is whatever lies near the cells that do not repeat alone. Run by itself, it must come
//! back, perhaps moved, with an output that repeats alone. The rest of the pattern must come
//! through that period untouched, and neither it nor any later output may be on course to hit
//! anything.

use rustc_hash::FxHashSet;

use super::ash::{Ash, MOST_PAIRS};
use super::cells;
use super::cycle::{Cycle, STRIDE};
use super::lab::{Lab, Outcome, State};
use super::orbit::{Body, Track};
use crate::model::board::Board;
use crate::model::pattern::Cell;

/// How a pattern grows.
pub(crate) struct Growth {
    pub(super) cycle: Cycle,
    /// What is added in each period.
    pub(super) output: Ash,
}

impl Lab<'_> {
    /// Looks for a core whose period divides a small multiple of `hint`.
    pub(super) fn find_growth(&mut self, state: &State, hint: u64) -> Outcome<Option<Growth>> {
        let Some(all) = cells::list(&state.pattern) else { return Ok(None) };
        let (mut active, mut rest) = (all.clone(), Ash::default());
        // Some oscillators fall into several clusters, so what is left is tried again more widely.
        for scale in [1, 8] {
            for cluster in cells::clusters(&std::mem::take(&mut active), scale, self.reach()) {
                match self.body(cluster.clone(), state.odd, STRIDE)? {
                    Some(body) => rest.bodies.push(body),
                    None => active.extend(cluster),
                }
            }
            active = cells::sorted(active);
        }
        let Some(meetings) = rest.meetings(self.reach()) else { return Ok(None) };
        let coming = meetings.into_iter().filter(|meeting| meeting.last >= 0.0);
        let doomed: FxHashSet<usize> = coming.flat_map(|meeting| meeting.pair).collect();
        active.extend(doomed.iter().flat_map(|&index| rest.bodies[index].cells(0)));
        let still = Cycle { period: 1, shift: [0; 2] };
        let heart = Track::around(active.iter().map(|&cell| (0, cell)), still);
        for margin in [16, 64, 256].map(|margin| margin * i64::from(self.rule.range())) {
            let is_near = |body: &&Body| {
                heart.contact(&Track { velocity: [0.0; 2], ..body.track() }, margin).is_some()
            };
            let debris =
                Ash { bodies: rest.bodies.iter().filter(|body| !is_near(body)).cloned().collect() };
            let core = without(&all, &debris.cells(0));
            if let Some(growth) = self.try_core(state, &core, &debris, hint)?
                && self.stays_clear(&growth, &debris, heart, margin / 4)
            {
                return Ok(Some(growth));
            }
        }
        Ok(None)
    }

    /// Runs a core alone until it comes back with an output, and checks that the whole agrees.
    fn try_core(
        &mut self,
        whole: &State,
        core: &[Cell],
        debris: &Ash,
        hint: u64,
    ) -> Outcome<Option<Growth>> {
        let start = State { pattern: core.iter().copied().collect(), odd: whole.odd };
        let (mut run, mut age) = (self.start(Board::INFINITE, &start), 0);
        for period in (1..=2 * hint).filter(|period| (2 * hint).is_multiple_of(*period)) {
            self.advance(&mut run, period - age)?;
            age = period;
            let later = self.state(&run);
            let Some(cells) = cells::list(&later.pattern) else { break };
            let farthest = period as i64 * i64::from(self.rule.range());
            let found = (later.odd == start.odd && cells.len() > core.len())
                .then(|| find(core, &cells, farthest));
            let Some(shift) = found.flatten() else { continue };
            let returned: Vec<Cell> = core.iter().map(|&cell| cells::moved(cell, shift)).collect();
            let spare = without(&cells, &returned);
            let output = match self.ash(&spare, start.odd, 1, STRIDE)? {
                None => self.ash(&spare, start.odd, 8, STRIDE.max(period))?,
                output => output,
            };
            let expected = cells::sorted(cells.into_iter().chain(debris.cells(period as i64)));
            if let Some(output) = output
                && cells::list(&self.later(Board::INFINITE, whole, period)?.pattern)
                    == Some(expected)
            {
                return Ok(Some(Growth { cycle: Cycle { period, shift }, output }));
            }
        }
        Ok(None)
    }

    /// Says whether no body, present or still to come, will meet the core or a body that moves
    /// differently. `heart` is the box of the core's busy cells, which get `room` around them.
    fn stays_clear(
        &self,
        Growth { cycle, output }: &Growth,
        debris: &Ash,
        heart: Track,
        room: i64,
    ) -> bool {
        let heart =
            Track { velocity: cycle.shift.map(|by| by as f64 / cycle.period as f64), ..heart };
        let meets = |a: &Track, b: &Track, reach, from: u64| {
            a.velocity != b.velocity
                && a.contact(b, reach).is_some_and(|[_, last]| last >= from as f64)
        };
        let first: Vec<Track> =
            output.bodies.iter().map(|body| body.track().moved([0; 2], cycle.period)).collect();
        let old: Vec<Track> = debris.bodies.iter().map(Body::track).collect();
        if old.iter().any(|track| meets(track, &heart, room, 0))
            || first.iter().any(|track| meets(track, &heart, room, cycle.period))
        {
            return false;
        }
        // By this many periods, even the slowest drift has carried the output past everything.
        let all = || old.iter().chain(&first);
        let extent =
            all().flat_map(|track| [0, 1].map(|axis| (track.low[axis] - heart.low[axis]).abs()));
        let drift = cycle.shift[0].abs().max(cycle.shift[1].abs()) as f64;
        let periods = 64.0
            + 4.0 * extent.fold(0.0, f64::max)
                / if drift > 0.0 { drift } else { cycle.period as f64 / 4.0 };
        let mut pairs = 0;
        first.iter().all(|own| {
            let others: Vec<&Track> =
                all().filter(|other| other.velocity != own.velocity).collect();
            pairs += periods as u64 * others.len() as u64;
            pairs <= MOST_PAIRS
                && (0..periods as u64).all(|count| {
                    let delay = count * cycle.period;
                    let later = own.moved(cycle.shift.map(|by| by * count as i64), delay);
                    !others
                        .iter()
                        .any(|other| meets(&later, other, self.reach(), delay + cycle.period))
                })
        })
    }
}

/// Returns the cells of `all` that are not in `some`.
fn without(all: &[Cell], some: &[Cell]) -> Vec<Cell> {
    let some: FxHashSet<&Cell> = some.iter().collect();
    all.iter().filter(|cell| !some.contains(cell)).copied().collect()
}

/// Finds an offset, of at most `farthest` each way, at which `all` holds every cell of `part`.
fn find(part: &[Cell], all: &[Cell], farthest: i64) -> Option<[i64; 2]> {
    let (anchor, present) = (part.first()?, all.iter().copied().collect::<FxHashSet<Cell>>());
    let offsets = all.iter().map(|cell| [cell.x - anchor.x, cell.y - anchor.y]);
    let mut near = offsets.filter(|by| by[0].abs().max(by[1].abs()) <= farthest);
    near.find(|&by| part.iter().rev().all(|&cell| present.contains(&cells::moved(cell, by))))
}
