//! Splits periodic cells into the objects that touch but do not interact, such as a bi-block's
//! blocks.
//!
//! Each live cell is in the same part as the live cells around it in the generation before. Two
//! parts are also joined if one of them, alone, would cause a birth that the other prevents. That
//! is why a block on a table is one object.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::periodic::PeriodicObject;
use crate::analysis::clusters::DisjointSets;
use crate::model::pattern::Cell;
use crate::model::rule::{Parity, Rule};

/// A live neighbour of a square: its offset, its number among the cells of all phases, and its
/// state.
type Neighbour = ((i32, i32), usize, u8);

/// A square that stays dead beside several parts, one of which might give it life if it were alone.
struct SuppressedBirth {
    parity: Parity,
    around: Vec<Neighbour>,
}

/// Returns the first phase of each independent part.
pub(in crate::analysis) fn independent_parts(
    object: &PeriodicObject,
    rule: &Rule,
) -> Vec<Vec<Cell>> {
    let (mut sets, mut suppressed) = join_cells_to_parents(object, rule);
    // Squares beside fewer parts come first, since joining those may make other joins unnecessary.
    let mut most = 2;
    while !suppressed.is_empty() {
        let mut joins = Vec::new();
        suppressed.retain(|square| {
            let mut parts: Vec<usize> =
                square.around.iter().map(|neighbour| sets.find(neighbour.1)).collect();
            parts.sort_unstable();
            parts.dedup();
            let is_needed = parts.len() > 1;
            if is_needed
                && parts.len() <= most
                && parts.iter().any(|&part| gives_birth(square, part, &mut sets, rule))
            {
                joins.push(parts);
            }
            is_needed
        });
        if joins.is_empty()
            && most >= suppressed.iter().map(|it| it.around.len()).max().unwrap_or(0)
        {
            break;
        }
        most = if joins.is_empty() { most + 1 } else { 2 };
        for pair in joins.iter().flat_map(|parts| parts.windows(2)) {
            sets.join(pair[0], pair[1]);
        }
    }
    sets.partition(object.phases[0].iter().copied())
}

/// Says whether one part, alone, would bring a square to life.
fn gives_birth(
    square: &SuppressedBirth,
    part: usize,
    sets: &mut DisjointSets,
    rule: &Rule,
) -> bool {
    let own = square.around.iter().filter(|neighbour| sets.find(neighbour.1) == part);
    let own: Vec<&Neighbour> = own.collect();
    let state_at =
        |dx, dy| own.iter().find(|neighbour| neighbour.0 == (dx, dy)).map_or(0, |it| it.2);
    rule.next_state(square.parity, state_at) != 0
}

/// Numbers the cells of all phases and joins each to its parents. Also lists the squares that stay
/// dead beside more than one part.
fn join_cells_to_parents(
    object: &PeriodicObject,
    rule: &Rule,
) -> (DisjointSets, Vec<SuppressedBirth>) {
    let span = |first: &mut usize, cells: &Vec<Cell>| {
        *first += cells.len();
        Some(*first - cells.len()..*first)
    };
    let numbers: Vec<Range<usize>> = object.phases.iter().scan(0, span).collect();
    let mut sets = DisjointSets::new(numbers.last().map_or(0, |last| last.end));
    let (mut offsets, mut suppressed) = (rule.neighbours(), Vec::new());
    offsets.push((0, 0));
    let is_uniform = rule.tiling().lattice.is_uniform();
    for (time, cells) in object.phases.iter().enumerate() {
        let parity = |(x, y)| Parity::new(object.odd ^ (time % 2 == 1), x, y);
        let mut squares: FxHashMap<(i64, i64), Vec<Neighbour>> = FxHashMap::default();
        for (cell, number) in cells.iter().zip(numbers[time].clone()) {
            // A decaying cell acts only on its own square.
            let offsets = if cell.state > 1 && rule.has_decay() { &[(0, 0)] } else { &offsets[..] };
            for &(dx, dy) in offsets {
                let square = (cell.x - i64::from(dx), cell.y - i64::from(dy));
                if is_uniform || (dx, dy) == (0, 0) || rule.is_neighbour(parity(square), dx, dy) {
                    squares.entry(square).or_default().push(((dx, dy), number, cell.state));
                }
            }
        }
        let next = numbers[(time + 1) % numbers.len()].clone();
        for (child, number) in object.cells(time as i64 + 1).zip(next) {
            for (_, parent, _) in squares.remove(&(child.x, child.y)).unwrap_or_default() {
                sets.join(number, parent);
            }
        }
        for (square, around) in squares {
            if around.iter().any(|neighbour| sets.find(neighbour.1) != sets.find(around[0].1)) {
                suppressed.push(SuppressedBirth { parity: parity(square), around });
            }
        }
    }
    (sets, suppressed)
}
