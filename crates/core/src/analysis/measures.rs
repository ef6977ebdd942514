//! The figures that people quote about an oscillator or a spaceship.

use rustc_hash::{FxHashMap, FxHashSet};

use super::orbit::Orbit;
use crate::model::pattern::Transform::{
    AntiTranspose, FlipX, FlipY, RotateHalf, RotateRight, Transpose,
};
use crate::model::pattern::{Cell, Pattern};

/// Returns the least and the greatest population.
pub(super) fn population_range(orbit: &Orbit) -> (u64, u64) {
    let counts = || orbit.phases.iter().map(|cells| cells.len() as u64);
    (counts().min().unwrap_or(0), counts().max().unwrap_or(0))
}

/// Returns the mean number of cells that change in a generation.
pub(super) fn heat(orbit: &Orbit) -> f64 {
    let changes = (0..orbit.cycle.period as i64).map(|time| {
        let before: FxHashSet<Cell> = orbit.cells(time).collect();
        let after: FxHashSet<Cell> = orbit.cells(time + 1).collect();
        before
            .symmetric_difference(&after)
            .map(|cell| (cell.x, cell.y))
            .collect::<FxHashSet<_>>()
            .len()
    });
    changes.sum::<usize>() as f64 / orbit.cycle.period as f64
}

/// Returns the share of an oscillator's cells that ever change.
pub(super) fn volatility(orbit: &Orbit) -> f64 {
    let mut times_seen: FxHashMap<Cell, u64> = FxHashMap::default();
    orbit.phases.iter().flatten().for_each(|&cell| *times_seen.entry(cell).or_default() += 1);
    let steady = times_seen.values().filter(|&&times| times == orbit.cycle.period).count();
    let squares: FxHashSet<_> = times_seen.keys().map(|cell| (cell.x, cell.y)).collect();
    1.0 - steady as f64 / squares.len() as f64
}

/// Names a pattern's symmetry as Catagolue does, such as `C1`, `D2_x` or `D8_4`.
pub(super) fn symmetry(pattern: &Pattern) -> String {
    let (placed, bounds) = (pattern.placed_at(0, 0), pattern.bounds().unwrap_or_default());
    let has = |turn| pattern.transformed(turn).placed_at(0, 0) == placed;
    // The number of cells that touch the centre, or a mirror across each side.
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
