//! The figures that people quote about an oscillator or a spaceship.

use rustc_hash::FxHashMap;

use super::identity::Identity;
use crate::analysis::objects::periodic::PeriodicObject;
use crate::model::pattern::Transform::{
    self, AntiTranspose, FlipX, FlipY, RotateHalf, RotateRight, Transpose,
};
use crate::model::pattern::{Cell, Pattern, Rect};
use crate::model::rule::{Lattice, Rule};
use crate::repetition::cells;
use crate::repetition::simulator::{RunResult, Simulator};

/// The most cells whose periods are kept for a map.
const MOST_MAPPED: usize = 50_000;

/// Fills in the figures of an object, or of the engine of a gun or a puffer. Those that need the
/// object to be turned are left out unless it `is_free` of a board's edges.
pub(in crate::analysis) fn measure(
    simulator: &Simulator,
    identity: &mut Identity,
    object: &PeriodicObject,
    is_free: bool,
) -> RunResult<()> {
    let rule = &simulator.rule;
    let area = area(object);
    let heat = heat(object);
    identity.size = size(&area);
    identity.population_range = Some(population_range(object));
    identity.heat = Some(heat);
    if object.cycle.shift == [0; 2] {
        let periods = cell_periods(simulator, object)?;
        let share = |has: &dyn Fn(u64) -> bool| {
            periods.iter().filter(|it| has(it.1)).count() as f64 / periods.len().max(1) as f64
        };
        identity.volatility = Some(share(&|period| period > 1));
        if object.cycle.period > 1 {
            identity.strict_volatility = Some(share(&|period| period == object.cycle.period));
            identity.temperature = Some(heat / periods.len().max(1) as f64);
            identity.cell_periods = if periods.len() <= MOST_MAPPED { periods } else { Vec::new() };
        }
    } else {
        let phases = object
            .phases
            .iter()
            .filter_map(|cells| Some((cells.len(), size(&bounds(cells.iter()))?)));
        let smallest =
            phases.min_by_key(|&(count, (width, height))| (count, width * height, height));
        identity.smallest_phase_size = smallest.map(|(_, size)| size);
    }
    simulator.limits.check()?;
    if is_free && (object.cycle.period > 1 || object.cycle.shift != [0; 2]) {
        identity.modulus = Some(modulus(object, rule));
        identity.period_symmetry =
            (rule.lattice() == Lattice::Square).then(|| period_symmetry(object, rule, &area));
    }
    Ok(())
}

/// Fills in the least and the greatest rules in which all of some objects run as they do.
pub(in crate::analysis) fn measure_rules<'a>(
    simulator: &Simulator,
    identity: &mut Identity,
    objects: impl Iterator<Item = &'a PeriodicObject>,
) -> RunResult<()> {
    let rule = &simulator.rule;
    let mut seen = [false; 512];
    if rule.span(&seen, false).is_none() {
        return Ok(());
    }
    for cells in objects.flat_map(|object| &object.phases) {
        let rows: Vec<&[Cell]> = cells.chunk_by(|a, b| a.y == b.y).collect();
        let mut next_y = i64::MIN;
        for (index, row) in rows.iter().enumerate() {
            if index % 64 == 0 {
                simulator.limits.check()?;
            }
            let near = &rows[index.saturating_sub(1)..rows.len().min(index + 3)];
            let row_at = |y| near.iter().copied().find(|row| row[0].y == y).unwrap_or_default();
            for y in next_y.max(row[0].y - 1)..=row[0].y + 1 {
                mark_blocks([y - 1, y, y + 1].map(row_at), &mut seen);
            }
            next_y = row[0].y + 2;
        }
    }
    [identity.rule_range, identity.totalistic_range] =
        [false, true].map(|by_count| rule.span(&seen, by_count).map(Into::into));
    Ok(())
}

/// Marks the number of each block that has a live cell, along the middle one of three rows. A block
/// whose middle cell is decaying is left out.
fn mark_blocks(mut rows: [&[Cell]; 3], seen: &mut [bool; 512]) {
    while let Some(mut x) = rows.iter().filter_map(|row| row.first()).map(|cell| cell.x).min() {
        let mut block = 0;
        let mut middle_state = 0;
        loop {
            let [above, level, below] = rows.each_mut().map(|row| take_state(row, x));
            let column = usize::from(above == 1) << 6
                | usize::from(level == 1) << 3
                | usize::from(below == 1);
            block = block << 1 & 0o666 | column;
            seen[block] |= block != 0 && middle_state <= 1;
            middle_state = level;
            x += 1;
            if block & 0o333 == 0 && middle_state == 0 {
                break;
            }
        }
    }
}

/// Removes a row's first cell if it is in the column `x`, and returns the state of that square.
fn take_state(row: &mut &[Cell], x: i64) -> u8 {
    let Some((cell, rest)) = row.split_first().filter(|(cell, _)| cell.x == x) else { return 0 };
    *row = rest;
    cell.state
}

/// Returns the rectangle that holds every phase.
pub(in crate::analysis) fn area(object: &PeriodicObject) -> Rect {
    bounds(object.phases.iter().flatten())
}

/// Returns a rectangle's width and height.
fn size(area: &Rect) -> Option<(u64, u64)> {
    u64::try_from(&area.width).ok().zip(u64::try_from(&area.height).ok())
}

/// Returns the rectangle that holds some cells.
fn bounds<'a>(cells: impl Iterator<Item = &'a Cell>) -> Rect {
    let edges = cells.map(|&Cell { x, y, .. }| [x, y, x + 1, y + 1]);
    let union =
        |a: [i64; 4], b: [i64; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    let [left, top, right, bottom] = edges.reduce(union).unwrap_or_default();
    Rect::new(left, top, right - left, bottom - top)
}

/// Returns the least and the greatest population.
fn population_range(object: &PeriodicObject) -> (u64, u64) {
    let counts = || object.phases.iter().map(|cells| cells.len() as u64);
    (counts().min().unwrap_or(0), counts().max().unwrap_or(0))
}

/// Returns the mean number of cells that change in a generation.
fn heat(object: &PeriodicObject) -> f64 {
    let changes = (1..).zip(&object.phases).map(|(time, before)| {
        let mut rest = &before[..];
        let mut count = before.len();
        for cell in object.cells(time) {
            rest = &rest[rest.iter().take_while(|it| (it.y, it.x) < (cell.y, cell.x)).count()..];
            match rest.first().filter(|it| (it.y, it.x) == (cell.y, cell.x)) {
                Some(old) => count -= usize::from(old.state == cell.state),
                None => count += 1,
            }
        }
        count
    });
    changes.sum::<usize>() as f64 / object.cycle.period as f64
}

/// Lists each square that is ever occupied, in reading order, with the period of its own states.
fn cell_periods(simulator: &Simulator, object: &PeriodicObject) -> RunResult<Vec<([i64; 2], u64)>> {
    let mut histories = FxHashMap::<[i64; 2], Vec<(u32, u8)>>::default();
    for (time, cells) in (0..).zip(&object.phases) {
        for cell in cells {
            histories.entry([cell.x, cell.y]).or_default().push((time, cell.state));
        }
    }
    let period = object.cycle.period;
    let divisors = divisors(period);
    let own_period = |(square, history): ([i64; 2], Vec<(u32, u8)>)| {
        simulator.limits.check()?;
        let repeats = |lag: u64| {
            let later =
                |&(time, state): &(u32, u8)| (((u64::from(time) + lag) % period) as u32, state);
            history.iter().all(|it| history.binary_search(&later(it)).is_ok())
        };
        Ok((
            square,
            divisors.iter().copied().find(|&lag| lag == period || repeats(lag)).unwrap_or(period),
        ))
    };
    let mut periods = histories.into_iter().map(own_period).collect::<RunResult<Vec<_>>>()?;
    periods.sort_by_cached_key(|&([x, y], _)| (y, x));
    Ok(periods)
}

/// Lists the divisors of a number, in order.
fn divisors(number: u64) -> Vec<u64> {
    (1..=number).filter(|&divisor| number.is_multiple_of(divisor)).collect()
}

/// Says whether a phase is the first one turned, wherever it lies. `turn` says where each square
/// goes.
fn is_first_turned(
    object: &PeriodicObject,
    time: u64,
    rule: &Rule,
    turn: impl Fn(i64, i64) -> (i64, i64),
) -> bool {
    let first = &object.phases[0];
    let later = &object.phases[time as usize];
    if first.len() != later.len() || first.is_empty() || (rule.alternates() && time % 2 == 1) {
        return false;
    }
    let [x, y] = rule.tiling().origin;
    let turned = cells::sorted(first.iter().map(|cell| {
        let (new_x, new_y) = turn(cell.x - x, cell.y - y);
        Cell { x: new_x + x, y: new_y + y, ..*cell }
    }));
    let by = [later[0].x - turned[0].x, later[0].y - turned[0].y];
    rule.tiling().allows(by)
        && turned.iter().zip(later).all(|(&cell, &other)| cells::moved(cell, by) == other)
}

/// Returns the fewest generations after which the object reappears, turned or not.
fn modulus(object: &PeriodicObject, rule: &Rule) -> u64 {
    let period = object.cycle.period;
    let reappears = |&time: &u64| {
        time == period
            || rule
                .traits()
                .symmetries
                .iter()
                .any(|it| is_first_turned(object, time, rule, |x, y| it.apply(x, y)))
    };
    divisors(period).into_iter().find(reappears).unwrap_or(period)
}

/// Names the symmetry of a whole period: that of the turns which take the first phase to any phase.
/// A moving object that is mirrored halfway through its period has a `glide`.
fn period_symmetry(object: &PeriodicObject, rule: &Rule, area: &Rect) -> String {
    let period = object.cycle.period;
    let modulus = modulus(object, rule);
    let first: Pattern = object.phases[0].iter().copied().collect();
    match object.cycle.shift {
        _ if modulus == period => symmetry(&first),
        [0, 0] => symmetry_name(area, |turn| {
            (0..period)
                .step_by(modulus as usize)
                .any(|time| is_first_turned(object, time, rule, |x, y| turn.apply(x, y)))
        }),
        _ => "glide".into(),
    }
}

/// Names a pattern's symmetry as Catagolue does, such as `C1`, `D2_x` or `D8_4`.
pub(in crate::analysis) fn symmetry(pattern: &Pattern) -> String {
    let placed = pattern.placed_at(0, 0);
    symmetry_name(&pattern.bounds().unwrap_or_default(), |turn| {
        pattern.transformed(turn).placed_at(0, 0) == placed
    })
}

/// Names the symmetry about the middle of a rectangle that has the turns which `has` accepts.
fn symmetry_name(bounds: &Rect, has: impl Fn(Transform) -> bool) -> String {
    // Catagolue's suffix counts the cells that meet at the centre (1, 2 or 4), or across a mirror
    // line (1 or 2).
    let [across, down] = [&bounds.width, &bounds.height].map(|side| 2 - u8::from(side.bit(0)));
    let centre = across * down;
    match (has(FlipX), has(FlipY), has(Transpose), has(AntiTranspose)) {
        (true, _, true, _) => format!("D8_{centre}"),
        (true, true, ..) => format!("D4_+{centre}"),
        (.., true, true) => format!("D4_x{centre}"),
        (true, ..) => format!("D2_+{across}"),
        (_, true, ..) => format!("D2_+{down}"),
        (.., true, _) | (.., true) => "D2_x".into(),
        _ if has(RotateRight) => format!("C4_{centre}"),
        _ if has(RotateHalf) => format!("C2_{centre}"),
        _ => "C1".into(),
    }
}
