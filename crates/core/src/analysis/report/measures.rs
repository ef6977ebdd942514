//! The figures that people quote about an oscillator or a spaceship.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::objects::periodic::PeriodicObject;
use crate::model::pattern::Transform::{
    AntiTranspose, FlipX, FlipY, RotateHalf, RotateRight, Transpose,
};
use crate::model::pattern::{Cell, Pattern};

/// Returns the least and the greatest population.
pub(in crate::analysis) fn population_range(object: &PeriodicObject) -> (u64, u64) {
    let counts = || object.phases.iter().map(|cells| cells.len() as u64);
    (counts().min().unwrap_or(0), counts().max().unwrap_or(0))
}

/// Returns the mean number of cells that change in a generation.
pub(in crate::analysis) fn heat(object: &PeriodicObject) -> f64 {
    let changes = (0..object.cycle.period as i64).map(|time| {
        let before: FxHashSet<Cell> = object.cells(time).collect();
        let after: FxHashSet<Cell> = object.cells(time + 1).collect();
        before
            .symmetric_difference(&after)
            .map(|cell| (cell.x, cell.y))
            .collect::<FxHashSet<_>>()
            .len()
    });
    changes.sum::<usize>() as f64 / object.cycle.period as f64
}

/// Returns the share of an oscillator's cells that ever change.
pub(in crate::analysis) fn volatility(object: &PeriodicObject) -> f64 {
    let mut times_seen: FxHashMap<Cell, u64> = FxHashMap::default();
    object.phases.iter().flatten().for_each(|&cell| *times_seen.entry(cell).or_default() += 1);
    let steady = times_seen.values().filter(|&&times| times == object.cycle.period).count();
    let squares: FxHashSet<_> = times_seen.keys().map(|cell| (cell.x, cell.y)).collect();
    1.0 - steady as f64 / squares.len() as f64
}

/// Names a pattern's symmetry as Catagolue does, such as `C1`, `D2_x` or `D8_4`.
pub(in crate::analysis) fn symmetry(pattern: &Pattern) -> String {
    let (placed, bounds) = (pattern.placed_at(0, 0), pattern.bounds().unwrap_or_default());
    let has = |turn| pattern.transformed(turn).placed_at(0, 0) == placed;
    // Catagolue's suffix counts the cells that meet at the centre (1, 2 or 4), or across a mirror
    // line (1 or 2).
    let [across, down] = [bounds.width, bounds.height].map(|side| 2 - u8::from(side.bit(0)));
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
