//! Rule strings for triangles, such as `B45/S34567L`. The counts 10, 11 and 12 are written x, y and
//! z.

use crate::model::rule::definition::Definition;
use crate::model::rule::families::Family;
use crate::model::rule::families::block::Neighbourhood;
use crate::model::rule::families::range::{RangeRule, Transitions};
use crate::model::rule::families::shape::Shape;
use crate::model::rule::lattice::Lattice;

/// The characters for the counts from 0 to 12.
const COUNTS: &str = "0123456789xyz";

/// Each suffix, and its neighbours around a triangle `v` that points down: all that touch it, those
/// along its edges, those at its corners only, and the inner, outer, biohazard and radiation sets.
pub(super) const SHAPES: [(&str, [&str; 3]); 7] = [
    ("L", ["#####", "##v##", ".###."]),
    ("LE", ["..#..", ".#v#.", "....."]),
    ("LV", ["##.##", "#.v.#", ".###."]),
    ("LI", ["#.#.#", ".#v#.", "..#.."]),
    ("LO", [".#.#.", "#.v.#", ".#.#."]),
    ("LB", [".###.", "##v##", ".#.#."]),
    ("LR", ["#...#", "..v..", "..#.."]),
];

/// Defines a rule from one of the [`SHAPES`] and its lists of counts. `name` is given those lists
/// in order.
pub(super) fn define(
    rows: [&str; 3],
    lists: [&str; 2],
    states: u16,
    name: impl Fn([String; 2]) -> String,
) -> Result<Definition, String> {
    let range = if rows.iter().any(|row| row.starts_with('#')) { 2 } else { 1 };
    let contains = |dx: i32, dy: i32| {
        dy.abs() < 2 && rows[(dy + 1) as usize].as_bytes()[(dx + 2) as usize] == b'#'
    };
    let shape = Shape::unweighted(Lattice::Triangular, range, contains);
    let counts = &COUNTS[..=shape.sums()[1] as usize];
    if let Some(stray) = lists.concat().chars().find(|&c| !counts.contains(c)) {
        return Err(format!("{stray:?} is not a count of its {} neighbours", counts.len() - 1));
    }
    let [birth, survival] =
        lists.map(|list| counts.chars().map(|c| list.contains(c)).collect::<Vec<_>>());
    if birth[0] && states > 2 {
        return Err("birth with no neighbours (B0) needs a two-state rule".into());
    }
    let given = Transitions { birth, survival };
    let background = given.background();
    let transitions = given.for_even_and_odd();
    let family = Family::Range(RangeRule { shape, state_weights: None, transitions });
    let name = name(lists.map(|list| counts.chars().filter(|&c| list.contains(c)).collect()));
    Ok(Definition::new(name, states, family, Neighbourhood::Moore).with_background(background))
}
