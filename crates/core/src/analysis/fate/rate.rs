//! How fast a pattern grows, by Catagolue's codes: `yl…` for exactly linear growth, and `zz_…` for
//! the rest.

use super::follow::steady_change;
use super::growth::Growth;
use crate::analysis::report::identity::GrowthRate;
use crate::engine::{EngineError, Simulation};
use crate::model::rule::Rule;
use crate::repetition::period::{STRIDE, has_outgrown};
use crate::repetition::simulator::{RunResult, Simulator};

/// The fewest generations after which a pattern that was not given up may be said to keep growing.
pub(crate) const LEAST_AGE: u64 = 4096;
/// A `yl` code's period is less than this, and it takes three times as many generations to find.
const LONGEST_PERIOD: usize = 4800;
/// The most cells in a pattern whose every generation is counted, for a `yl` code.
const MOST_COUNTED: u64 = 100_000;
/// A `zz` code is from the populations at `SAMPLES` times, `SPACING` apart, after generation
/// `START`.
const SAMPLES: u64 = 8000;
/// See `SAMPLES`.
const SPACING: u64 = 128;
/// See `SAMPLES`.
const START: u64 = 4800;
/// The most checks of its limits that running on may take, each after a millisecond or less.
const MOST_CHECKS: u32 = 1500;

/// A code, and the rate that it stands for.
pub(crate) type Rate = (String, GrowthRate);

/// Returns the code of a gun or a puffer. Its populations follow from its core and its output.
pub(crate) fn of_growth(rule: &Rule, Growth { core, output, .. }: &Growth) -> Rate {
    let mut populations: Vec<u64> = core.phases.iter().map(|cells| cells.len() as u64).collect();
    for earlier in 0..(3 * LONGEST_PERIOD).saturating_sub(populations.len()) {
        let added = output
            .objects
            .iter()
            .map(|it| it.object.phases[earlier % it.object.phases.len()].len() as u64);
        populations.push(populations[earlier] + added.sum::<u64>());
    }
    (linear_code(rule, populations, core.odd).unwrap_or("zz_LINEAR".into()), GrowthRate::Linear)
}

/// Returns the code of a run with no known fate, if it seems to keep growing. `populations` has one
/// for every `STRIDE` generations so far. The run is taken further while that is cheap, if it
/// `may_run_on`.
pub(crate) fn apparent(
    simulator: &mut Simulator,
    run: &mut Simulation,
    populations: &[u64],
    may_run_on: bool,
) -> RunResult<Option<Rate>> {
    let mut known: Vec<(u64, u64)> =
        (0..).step_by(STRIDE as usize).zip(populations.iter().copied()).collect();
    let [half, now] = [2, 1].map(|part| populations[(populations.len() - 1) / part]);
    let lag = steady_change(populations)
        .filter(|&(_, change)| change > 0)
        .map(|(lag, _)| lag * STRIDE as usize);
    if lag.is_none() && now <= half + half / 8 {
        return Ok(None);
    }
    let mut age = STRIDE * (populations.len() as u64 - 1);
    if let Some(lag) = lag.filter(|_| now <= MOST_COUNTED) {
        let mut each = Vec::new();
        let odd = simulator.is_odd(run);
        for _ in 0..3 * lag.min(LONGEST_PERIOD) {
            each.push(run.population());
            simulator.advance(run, 1)?;
        }
        age += each.len() as u64;
        if let Some(code) =
            continued(each, lag).and_then(|all| linear_code(&simulator.rule, all, odd))
        {
            return Ok(Some((code, GrowthRate::Linear)));
        }
    }
    if may_run_on {
        run_on(simulator, run, age, &mut known)?;
    }
    Ok(power_code(&known))
}

/// Lengthens the populations of three spans of `lag` generations to as many as a `yl` code needs,
/// if they rose alike from each span to the next.
fn continued(mut populations: Vec<u64>, lag: usize) -> Option<Vec<u64>> {
    let next = |all: &[u64], time: usize| (2 * all[time - lag]).checked_sub(all[time - 2 * lag]);
    if lag < LONGEST_PERIOD
        && (2 * lag..3 * lag).any(|time| next(&populations, time) != Some(populations[time]))
    {
        return None;
    }
    for time in populations.len()..3 * LONGEST_PERIOD {
        populations.push(next(&populations, time)?);
    }
    Some(populations)
}

/// Adds the populations at about four times in each doubling of the age, for as long as that is
/// cheap.
fn run_on(
    simulator: &Simulator,
    run: &mut Simulation,
    mut age: u64,
    known: &mut Vec<(u64, u64)>,
) -> RunResult<()> {
    let limits = simulator.limits.part().with_most_checks(MOST_CHECKS);
    let mut pattern = run.pattern();
    while age < START + SAMPLES * SPACING && !has_outgrown(&pattern, 0) {
        let count = 1 << (age / 4).max(STRIDE).ilog2();
        match run.advance_as_part(&count.into(), &limits, |_| None) {
            Err(EngineError::OutOfMemory { .. }) => break,
            Err(_) if limits.has_stopped() => break,
            outcome => outcome?,
        }
        age += count;
        pattern = run.pattern();
        known.push((age, pattern.count()));
    }
    Ok(())
}

/// Returns the `yl` code of the populations of `3 * LONGEST_PERIOD` generations, if they have one.
/// `odd` says whether the first generation is.
fn linear_code(rule: &Rule, mut populations: Vec<u64>, odd: bool) -> Option<String> {
    if rule.flashes() {
        // apgsearch counts only the even generations, and leaves 0 for the others.
        populations.iter_mut().skip(usize::from(!odd)).step_by(2).for_each(|count| *count = 0);
    }
    let rise = |time: usize, lag: usize| populations[time + lag].wrapping_sub(populations[time]);
    let period = (1..LONGEST_PERIOD)
        .find(|&lag| (0..LONGEST_PERIOD).all(|time| rise(time + lag, lag) == rise(time, lag)))?;
    let repeats = |lag: usize| {
        (0..LONGEST_PERIOD - lag).all(|time| rise(time + lag, period) == rise(time, period))
    };
    let lag = (1..=period).find(|&lag| repeats(lag))?;
    let [first, second, third] = [1, 2, 3].map(|power| {
        (0..period)
            .fold(0_i32, |sum, time| sum.wrapping_add((rise(time, lag) as i32).wrapping_pow(power)))
    });
    (first != 0).then(|| {
        format!("yl{period}_{lag}_{first}_{:x}", md5::compute(format!("{second}#{third}")))
    })
}

/// Returns the `zz` code for some ages and their populations, unless that is Catagolue's
/// `PATHOLOGICAL`, which does not grow. Between those ages, and after them, the population is taken
/// to follow a power law.
fn power_code(known: &[(u64, u64)]) -> Option<Rate> {
    let points: Vec<[f64; 2]> = known
        .iter()
        .skip(1)
        .map(|&(age, count)| [age, count.max(1)].map(|it| (it as f64).ln()))
        .collect();
    let slope = |[a, b]: [&[f64; 2]; 2]| (b[1] - a[1]) / (b[0] - a[0]);
    let last = points.last()?;
    let earlier = points.iter().rfind(|point| point[0] <= last[0] - 2_f64.ln())?;
    let final_slope = slope([earlier, last]).clamp(0.0, 2.0);
    let mut total = 1.0;
    let mut total_after = |index: u64| {
        let time = ((START + SPACING * (index + 1)) as f64).ln();
        let next = points.partition_point(|point| point[0] < time).max(1);
        let (from, power) = match points.get(next) {
            Some(to) => (to, slope([&points[next - 1], to])),
            None => (last, final_slope),
        };
        total += (from[1] + power * (time - from[0])).exp();
        f64::ln(total)
    };
    let totals: Vec<f64> = (0..SAMPLES).map(&mut total_after).collect();
    let fit = |offset: u64, step: u64| {
        fitted_slope(
            &(0..SAMPLES).map(|it| ((offset + step * it) as f64).ln()).collect::<Vec<_>>(),
            &totals,
        )
    };
    let (code, rate) = match fit(START, SPACING) {
        _ if fit(1, 1) < 1.15 => return None,
        ..1.65 => ("zz_REPLICATOR", GrowthRate::Other),
        ..2.1 => ("zz_LINEAR", GrowthRate::Linear),
        ..2.9 if final_slope > 1.9 => ("zz_EXPLOSIVE", GrowthRate::Quadratic),
        ..2.9 => ("zz_EXPLOSIVE", GrowthRate::Other),
        _ => ("zz_QUADRATIC", GrowthRate::Quadratic),
    };
    Some((code.into(), rate))
}

/// Returns the slope of the straight line that best fits some points.
fn fitted_slope(xs: &[f64], ys: &[f64]) -> f64 {
    let mean = xs.iter().sum::<f64>() / xs.len() as f64;
    let moment =
        |values: &[f64]| xs.iter().zip(values).map(|(x, value)| (x - mean) * value).sum::<f64>();
    moment(ys) / moment(xs)
}
