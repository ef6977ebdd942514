//! Splits an orbit into the objects that touch but do not interact, such as a bi-block's blocks.
//!
//! A live cell belongs with every live cell around it in the generation before. Pieces then have to
//! be joined wherever one of them, alone, would give a birth that the whole does not.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cells::Groups;
use super::orbit::Orbit;
use crate::model::pattern::Cell;
use crate::model::rule::Rule;

/// A live cell around a square: its offset, and its number.
type Near = ((i32, i32), usize);

/// A square that stays dead, and the live cells around it.
struct Restraint {
    odd: bool,
    around: Vec<Near>,
}

/// Returns the first phase of each independent piece of a two-state orbit.
pub(super) fn split(orbit: &Orbit, rule: &Rule) -> Vec<Vec<Cell>> {
    let (mut groups, mut restraints) = link_generations(orbit, rule);
    // A restraint among fewer pieces comes first, as it may spare joining the others.
    let mut most = 2;
    while !restraints.is_empty() {
        let mut joins = Vec::new();
        restraints.retain(|restraint| {
            let mut pieces: Vec<usize> =
                restraint.around.iter().map(|near| groups.leader(near.1)).collect();
            pieces.sort_unstable();
            pieces.dedup();
            let is_needed = pieces.len() > 1;
            if is_needed
                && pieces.len() <= most
                && pieces.iter().any(|&piece| gives_birth(restraint, piece, &mut groups, rule))
            {
                joins.push(pieces);
            }
            is_needed
        });
        if joins.is_empty()
            && most >= restraints.iter().map(|it| it.around.len()).max().unwrap_or(0)
        {
            break;
        }
        most = if joins.is_empty() { most + 1 } else { 2 };
        for pair in joins.iter().flat_map(|pieces| pieces.windows(2)) {
            groups.join(pair[0], pair[1]);
        }
    }
    groups.deal(orbit.phases[0].iter().copied())
}

/// Says whether one piece, alone, would bring a restraint's square to life.
fn gives_birth(restraint: &Restraint, piece: usize, groups: &mut Groups, rule: &Rule) -> bool {
    let own = restraint.around.iter().filter(|near| groups.leader(near.1) == piece);
    let own: Vec<(i32, i32)> = own.map(|near| near.0).collect();
    rule.next_state(restraint.odd, |dx, dy| own.contains(&(dx, dy)).into()) != 0
}

/// Numbers the cells of all phases, joins each to its parents, and lists the squares that stay dead
/// beside more than one group.
fn link_generations(orbit: &Orbit, rule: &Rule) -> (Groups, Vec<Restraint>) {
    let span = |first: &mut usize, cells: &Vec<Cell>| {
        *first += cells.len();
        Some(*first - cells.len()..*first)
    };
    let numbers: Vec<Range<usize>> = orbit.phases.iter().scan(0, span).collect();
    let mut groups = Groups::new(numbers.last().map_or(0, |last| last.end));
    let (mut offsets, mut restraints) = (rule.neighbours(), Vec::new());
    offsets.push((0, 0));
    for (time, cells) in orbit.phases.iter().enumerate() {
        let mut squares: FxHashMap<(i64, i64), Vec<Near>> = FxHashMap::default();
        for (cell, number) in cells.iter().zip(numbers[time].clone()) {
            for &(dx, dy) in &offsets {
                let square = (cell.x - i64::from(dx), cell.y - i64::from(dy));
                squares.entry(square).or_default().push(((dx, dy), number));
            }
        }
        let next = numbers[(time + 1) % numbers.len()].clone();
        for (child, number) in orbit.cells(time as i64 + 1).zip(next) {
            for (_, parent) in squares.remove(&(child.x, child.y)).unwrap_or_default() {
                groups.join(number, parent);
            }
        }
        for around in squares.into_values() {
            if around.iter().any(|near| groups.leader(near.1) != groups.leader(around[0].1)) {
                restraints.push(Restraint { odd: orbit.odd ^ (time % 2 == 1), around });
            }
        }
    }
    (groups, restraints)
}
