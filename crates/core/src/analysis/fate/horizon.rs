//! Works out how long a gun or a puffer must be watched to know that nothing will ever disturb it.
//!
//! Each object is in a box that moves steadily. The output of period `n` is the first period's,
//! moved and delayed `n` times. So whether it meets another box at time `t` is a few linear
//! inequalities in `n` and `t`, which can be solved for all `n` at once. Any two outputs meet as
//! the first does with a later one, so only the first need be compared with the rest.

use num_integer::Integer;

use crate::analysis::objects::ash::{Ash, MOST_PAIRS};
use crate::analysis::objects::moving_box::MovingBox;
use crate::analysis::objects::periodic::PeriodicObject;
use crate::repetition::period::Cycle;

/// The latest period whose output may meet something. A later meeting is not waited for.
const MOST_PERIODS: f64 = 16_384.0;
/// A coefficient smaller than this is 0 but for rounding.
const NEGLIGIBLE: f64 = 1e-11;

/// An object's box, its period, and the time from which it is apart from the engine.
#[derive(Clone, Copy)]
struct Track {
    bounds: MovingBox,
    period: u64,
    since: f64,
}

/// Returns a generation by which all that can ever happen between the objects has happened, or
/// `None` if meetings go on without end. `ages` says how long each output existed before the first
/// period ended.
pub(super) fn horizon(
    engine: &PeriodicObject,
    (output, ages): (&Ash, &[u64]),
    debris: &Ash,
    distance: i64,
) -> Option<u64> {
    let Cycle { period, .. } = engine.cycle;
    let outputs = output.objects.iter().zip(ages).map(|(placed, &age)| Track {
        bounds: placed.bounds().moved([0; 2], period),
        period: placed.object.cycle.period,
        since: period as f64 - age as f64,
    });
    let old = debris.objects.iter().map(|it| Track {
        bounds: it.bounds(),
        period: it.object.cycle.period,
        since: 0.0,
    });
    let outputs: Vec<Track> = outputs.collect();
    let old: Vec<Track> = old.collect();
    if (outputs.len() * (outputs.len() + old.len())) as u64 > MOST_PAIRS / 10 {
        return None;
    }
    let engine_track = Track { bounds: engine.bounds, period, since: 0.0 };
    let mut last = 0.0_f64;
    for other in outputs.iter().chain(&old) {
        last = last.max(end_of_meeting(&engine_track, other, distance));
        for own in &outputs {
            for count in periods_that_meet(own, other, engine.cycle, distance)? {
                let bounds = own
                    .bounds
                    .moved(engine.cycle.shift.map(|by| by * count as i64), count * period);
                let later = Track { bounds, since: own.since + (count * period) as f64, ..*own };
                last = last.max(end_of_meeting(&later, other, distance));
            }
        }
    }
    Some(last.ceil() as u64)
}

/// Returns when two objects are last near each other, or 0 if they never are. If they stay near, it
/// returns when they have gone through every pair of phases.
fn end_of_meeting(a: &Track, b: &Track, distance: i64) -> f64 {
    match a.bounds.contact(&b.bounds, distance) {
        Some([_, f64::INFINITY]) => a.since.max(b.since).max(0.0) + a.period.lcm(&b.period) as f64,
        Some([_, last]) => last + 1.0,
        None => 0.0,
    }
}

/// Returns the periods whose copy of an output may come near another object, unless they do not
/// end.
fn periods_that_meet(
    own: &Track,
    other: &Track,
    cycle: Cycle,
    distance: i64,
) -> Option<std::ops::Range<u64>> {
    let a = own.bounds;
    let b = other.bounds;
    let period = cycle.period as f64;
    // Each row [p, q, r] says that p n + q t <= r. The first says that the copy has been made.
    let mut rows = [[period, -1.0, -own.since]; 5];
    for axis in 0..2 {
        let spacing = cycle.shift[axis] as f64 - a.velocity[axis] * period;
        let closing = a.velocity[axis] - b.velocity[axis];
        let reach = distance as f64 + 1e-3;
        rows[1 + 2 * axis] = [spacing, closing, b.high[axis] - a.low[axis] + reach];
        rows[2 + 2 * axis] = [-spacing, -closing, a.high[axis] - b.low[axis] + reach];
    }
    // Adding each upper bound on t to each lower one leaves bounds on n alone.
    let with_sign = |sign: f64| rows.iter().filter(move |row| row[1] * sign > 0.0);
    let sums = with_sign(1.0).flat_map(|upper| {
        with_sign(-1.0).map(move |lower| {
            [0, 2].map(|column| upper[column] / upper[1] - lower[column] / lower[1])
        })
    });
    let (mut least, mut most) = (0.0_f64, f64::INFINITY);
    for [factor, limit] in
        rows.iter().filter(|row| row[1] == 0.0).map(|row| [row[0], row[2]]).chain(sums)
    {
        match factor {
            _ if factor.abs() < NEGLIGIBLE * period && limit < 0.0 => return Some(0..0),
            _ if factor.abs() < NEGLIGIBLE * period => {}
            ..0.0 => least = least.max(limit / factor),
            _ => most = most.min(limit / factor),
        }
    }
    if least.ceil() > most {
        return Some(0..0);
    }
    (most <= MOST_PERIODS).then(|| least.ceil() as u64..most as u64 + 1)
}
