//! Finds parents with a SAT solver: a variable for each square, and clauses for each square of the
//! child.

mod clauses;
mod problem;

use lifescope_core::{Board, Limits, Pattern, World};

use crate::answer::Answer;
use crate::query::{FindError, LONGEST_SIDE, Query};
use crate::results::Results;
use clauses::RuleClauses;
use problem::{Outcome, Problem, Square};

/// The most extra variables that a limit on the cells may take.
const MOST_COUNTERS: usize = 2_000_000;

/// A rectangle, by its first and last columns and rows.
#[derive(Clone, Copy, PartialEq)]
struct Area([i64; 4]);

impl Area {
    /// Takes a left column, a top row, a width and a height.
    fn new([x, y, width, height]: [i64; 4]) -> Self {
        Self([x, y, x + width - 1, y + height - 1])
    }

    /// Returns it with a margin on each side.
    fn grown(self, by: i64) -> Self {
        let Self([left, top, right, bottom]) = self;
        Self([left - by, top - by, right + by, bottom + by])
    }

    /// Lists its squares in reading order.
    fn squares(self) -> impl Iterator<Item = Square> {
        let Self([left, top, right, bottom]) = self;
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| (x, y)))
    }
}

/// Finds one parent of `child`, or all, within a margin of its bounding box.
pub(crate) fn find(
    query: &Query,
    child: &World,
    margin: u32,
    limits: &Limits,
) -> Result<Answer, FindError> {
    let fits = |sides: &[i64; 4]| {
        sides[2].max(sides[3]) <= LONGEST_SIDE.into()
            && sides[0].abs().max(sides[1].abs()) < 1 << 62
    };
    let Some(bounds) =
        child.pattern().bounds().and_then(|bounds| bounds.to_i64()).filter(fits).map(Area::new)
    else {
        return Err(FindError::new(
            format!("a pattern whose parent is wanted is at most {LONGEST_SIDE} squares a side"),
            "try a part of it",
        ));
    };
    let board = child.board();
    let area = bounds.grown(margin.into());
    let clauses = RuleClauses::new(child.rule());
    let mut unknown: Vec<Square> =
        area.squares().filter_map(|square| on_board(board, square)).collect();
    unknown.sort_unstable();
    unknown.dedup();
    if query
        .max_cells
        .is_some_and(|most| unknown.len() * unknown.len().min(most as usize) > MOST_COUNTERS)
    {
        return Err(FindError::new(
            "the pattern is too large for so high a limit on its parent's cells",
            "leave the limit out",
        ));
    }
    let is_alive = |(x, y): Square| child.pattern().get(x, y) == 1;

    // If the child's own box has no parent, then nothing around it can matter.
    let mut orphan = Problem::new(bounds.grown(1).squares(), limits);
    bounds
        .squares()
        .filter(|&(x, y)| board.is_fertile(x, y))
        .for_each(|it| orphan.require(it, is_alive(it), &clauses, Some));
    let is_in_border = bounds.squares().any(|(x, y)| is_alive((x, y)) && !board.is_fertile(x, y));
    match if is_in_border { Outcome::Impossible } else { orphan.solve(0) } {
        Outcome::Impossible => return Ok(garden_of_eden(query, "whatever surrounds it")),
        Outcome::Stopped => return Ok(Answer::new(query, Vec::new(), false)),
        Outcome::Solved(_) => drop(orphan),
    }

    let mut problem = Problem::new(unknown.iter().copied(), limits);
    let around = unknown.iter().flat_map(|&(x, y)| Area([x, y, x, y]).grown(1).squares());
    let mut affected: Vec<Square> = around.filter_map(|square| on_board(board, square)).collect();
    affected.sort_unstable();
    affected.dedup();
    affected
        .into_iter()
        .for_each(|it| problem.require(it, is_alive(it), &clauses, |(x, y)| board.source(x, y)));
    if query.is_mirrored {
        unknown.iter().for_each(|&(x, y)| problem.imply((x, y), (area.0[0] + area.0[2] - x, y)));
    }
    query.max_cells.into_iter().for_each(|most| problem.limit_cells(most as usize));
    let results = Results::new(query);
    let is_complete = loop {
        match problem.solve(results.count()) {
            Outcome::Solved(cells) => results.offer(cells.into_iter().collect::<Pattern>()),
            outcome => break outcome == Outcome::Impossible,
        }
        if results.are_enough() {
            break false;
        }
    };
    let answer = Answer::new(query, results.patterns(), is_complete);
    let is_unlimited = query.max_cells.is_none() && !query.is_mirrored;
    let squares = board
        .width()
        .zip(board.height())
        .map(|(width, height)| u64::from(width) * u64::from(height));
    Ok(match is_complete && answer.patterns.is_empty() {
        true if is_unlimited && squares == Some(unknown.len() as u64) => {
            garden_of_eden(query, "anywhere on this board")
        }
        true => Answer { garden_of_eden: Some(false), ..answer },
        false => answer,
    })
}

/// Returns the fertile square of a board that a square stands for, which may be across joined
/// edges.
fn on_board(board: Board, (x, y): Square) -> Option<Square> {
    let towards = |from: i64, to: i64| from + (to - from).signum();
    if board.is_fertile(x, y) || !board.wraps() {
        return board.is_fertile(x, y).then_some((x, y));
    }
    // `Board::source` maps only one square past an edge, so this walks out one square at a time.
    let nearest = |at: i64, first: i64, length: Option<u32>| {
        length.map_or(at, |it| at.clamp(first, first + i64::from(it) - 1))
    };
    let mut plain =
        (nearest(x, board.left(), board.width()), nearest(y, board.top(), board.height()));
    let mut joined = plain;
    while plain != (x, y) {
        let next = (towards(plain.0, x), towards(plain.1, y));
        joined = board.source(joined.0 + next.0 - plain.0, joined.1 + next.1 - plain.1)?;
        plain = next;
    }
    Some(joined)
}

/// Returns the answer for a pattern that has no parent at all.
fn garden_of_eden(query: &Query, scope: &str) -> Answer {
    let sentence = format!("It is a Garden of Eden: it has no parent, {scope}.");
    Answer { garden_of_eden: Some(true), sentence, ..Answer::new(query, Vec::new(), true) }
}
