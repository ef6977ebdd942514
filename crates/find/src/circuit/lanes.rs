//! The lanes of spaceships: the strips of the plane that they fly along.

use lifescope_core::{Cell, Pattern, Rule};
use serde::{Deserialize, Serialize};

use super::shapes::{Cycle, Shapes};
use crate::cells;

/// The most spaceships whose lanes are found at once.
const MOST_SHIPS: usize = 32;

/// The strip that a spaceship flies along.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lane {
    /// The point on the middle line that is level with the ship, in cells from the top-left corner
    /// of the pattern's box.
    pub start: [f64; 2],
    /// The way that the ship flies, as a step of length 1.
    pub heading: [f64; 2],
    /// How far the centres of the ship's cells ever are from the middle line.
    pub half_width: f64,
}

/// Lists the lanes of a pattern that is only a few spaceships under a rule. Any other has none.
pub fn lanes(pattern: &Pattern, rule: &Rule) -> Vec<Lane> {
    let lanes = || {
        let mut shapes = Shapes::new(rule.without_marks().unwrap_or(rule))?;
        let all = cells::listed(&cells::alive(&pattern.placed_at(0, 0), rule))?;
        let ships =
            Some(cells::clusters(&all, shapes.reach())).filter(|it| it.len() <= MOST_SHIPS)?;
        ships
            .iter()
            .map(|ship| Some(lane_of(ship, &*shapes.ship(ship)?)))
            .collect::<Option<Vec<_>>>()
    };
    lanes().unwrap_or_default()
}

/// Measures the lane of one spaceship.
fn lane_of(ship: &[Cell], cycle: &Cycle) -> Lane {
    let [dx, dy] = cycle.shift.map(|by| by as f64);
    let heading = [dx, dy].map(|by| by / dx.hypot(dy));
    let across = |cell: &Cell| cell.y as f64 * heading[0] - cell.x as f64 * heading[1];
    let along = |cell: &Cell| cell.x as f64 * heading[0] + cell.y as f64 * heading[1];
    let least = cycle.phases.iter().flatten().map(across).fold(f64::MAX, f64::min);
    let most = cycle.phases.iter().flatten().map(across).fold(f64::MIN, f64::max);
    let side = (least + most) / 2.0;
    let ahead = cycle.phases[0].iter().map(along).sum::<f64>() / ship.len() as f64;
    let [x, y] = cells::position(ship).map(|at| at as f64 + 0.5);
    let start =
        [x + ahead * heading[0] - side * heading[1], y + ahead * heading[1] + side * heading[0]];
    Lane { start, heading, half_width: (most - least) / 2.0 }
}
