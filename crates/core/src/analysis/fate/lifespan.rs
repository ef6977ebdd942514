//! Finds a pattern's lifespan: the first generation at which it had reached its known fate.

use crate::analysis::objects::ash::Ash;
use crate::engine::EngineError;
use crate::repetition::cells;
use crate::repetition::period::{Cycle, STRIDE};
use crate::repetition::simulator::{RunResult, Simulator, Snapshot};

/// The population under which a pattern is run by the soup engine.
const SMALL: u64 = 5000;
/// A fate is usually seen within this many generations of being reached, so the search looks there
/// first.
const USUAL_DELAY: u64 = 5 * STRIDE;

/// Given that `start` has become `ash` after `age` generations, returns the first generation from
/// which it is exactly those objects, and its cells then.
pub(crate) fn until_ash(
    simulator: &mut Simulator,
    start: &Snapshot,
    ash: &Ash,
    age: u64,
) -> RunResult<(u64, Snapshot)> {
    let is_the_ash = |time: u64, present: &Snapshot| {
        let expected = ash.cells(time as i64 - age as i64);
        present.pattern.count() == expected.len() as u64
            && cells::list(&present.pattern) == Some(expected)
    };
    let (mut first, mut settled) =
        bisect(simulator, start, age, |_, time, present| Ok(is_the_ash(time, present)))?;
    // Two objects that pass close by may react and come out unchanged, which bisecting can miss. So
    // every generation is checked, up to the end of the last encounter.
    let last_encounter = ash.encounters(simulator)?.map_or(f64::MIN, |it| it.last);
    let last = age.min((age as f64 + last_encounter + 2.0) as u64);
    let mut run = simulator.start(simulator.board, &settled);
    let mut was_reacting = false;
    for time in first + 1..=last {
        simulator.advance(&mut run, 1)?;
        let present = simulator.snapshot(&run);
        if was_reacting {
            first = time;
            settled = present.clone();
        }
        was_reacting = !is_the_ash(time, &present);
    }
    Ok((first, settled))
}

/// Given that `start` repeats with `cycle` after `age` generations, returns the first generation
/// from which it does, and its cells then.
pub(crate) fn until_cycle(
    simulator: &mut Simulator,
    start: &Snapshot,
    cycle: Cycle,
    age: u64,
) -> RunResult<(u64, Snapshot)> {
    bisect(simulator, start, age, |simulator, _, present| {
        let later = simulator.later(simulator.board, present, cycle.period)?;
        Ok(simulator.shift(simulator.board, &present.pattern, &later.pattern).is_some())
    })
}

/// Finds by binary search the first generation that passes a test, and its cells. Generation `age`
/// must pass, and so must every generation after one that does.
fn bisect(
    simulator: &mut Simulator,
    start: &Snapshot,
    age: u64,
    passes: impl Fn(&mut Simulator, u64, &Snapshot) -> RunResult<bool>,
) -> RunResult<(u64, Snapshot)> {
    if age == 0 || passes(simulator, 0, start)? {
        return Ok((0, start.clone()));
    }
    let mut low = 0;
    let mut high = age;
    let mut at_low = start.clone();
    while high - low > 1 {
        // Whole strides are the cheapest to run.
        let half = (high - low) / 2;
        let middle = match high.checked_sub(USUAL_DELAY) {
            Some(likely) if low == 0 && high == age && likely > half => likely - likely % STRIDE,
            _ => low + if half < STRIDE { half } else { half - half % STRIDE },
        };
        let at_middle = advanced(simulator, &at_low, middle - low)?;
        if passes(simulator, middle, &at_middle)? {
            high = middle;
        } else {
            low = middle;
            at_low = at_middle;
        }
    }
    Ok((high, simulator.later(simulator.board, &at_low, 1)?))
}

/// Returns cells `count` generations later. If they are few, the soup engine runs the whole
/// strides.
fn advanced(simulator: &mut Simulator, start: &Snapshot, count: u64) -> RunResult<Snapshot> {
    let board = simulator.board;
    let mut run = simulator.start(board, start);
    let rest = count % STRIDE;
    if count >= STRIDE && start.pattern.count() < SMALL && run.use_soup_engine() {
        match simulator.advance(&mut run, count - rest) {
            Ok(()) => return simulator.later(board, &simulator.snapshot(&run), rest),
            Err(EngineError::OutOfMemory { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    simulator.later(board, start, count)
}
