//! Works out which generation each board of an answer is meant to be.

use super::answer::read::Answer;
use super::repeats::Repeats;
use super::verdict::Options;
use crate::model::limits::CHECKED_GENERATION;
use crate::model::world::World;

/// Returns the number that the answer is expected to give the starting board: the user's choice,
/// or the start's own generation if the headings begin there or later, or else 0.
pub(super) fn first_number(answer: &Answer, start: &World, options: &Options) -> u64 {
    let own = u64::try_from(start.generation()).ok();
    let own = own.filter(|&own| implied_first(&headings(answer)) >= Some(own));
    options.first_generation.or(own).unwrap_or(0).min(CHECKED_GENERATION)
}

/// Lists the ways to number the boards, counted from the starting board, with the likeliest first.
/// `first` is the answer's number for the start, and `goal` the generation that it must reach.
pub(super) fn numberings(answer: &Answer, first: u64, goal: Option<u64>) -> Vec<Vec<u64>> {
    let headings = headings(answer);
    let mut found = from_headings(&headings, answer, first, goal);
    if let Some(repeats) = Repeats::find(&answer.boards) {
        let others = from_headings(&repeats.other_headings(&headings), answer, first, goal);
        found.extend(others.iter().filter_map(|others| repeats.number_all(others, goal)));
    }
    found
}

/// As [`numberings`], for those boards of the answer that have these `headings`.
fn from_headings(
    headings: &[Option<u64>],
    answer: &Answer,
    first: u64,
    goal: Option<u64>,
) -> Vec<Vec<u64>> {
    let count = headings.len() as u64;
    let mut found = Vec::from_iter(counted(headings, first));
    // The numbers may be printed under the boards, and not above them.
    if let ([None, later @ ..], Some(last)) = (headings, answer.number_at_end) {
        found.extend(counted(&[later, &[Some(last)]].concat(), first));
    }
    // A title such as "Running 10 generations:" is not the first board's number.
    let has_only_title = count > 1 && headings[0] > Some(first + 1);
    if (headings[0].is_none() || has_only_title) && headings[1..].iter().all(Option::is_none) {
        found.extend([(0..count).collect(), (1..=count).collect()]);
    }
    // A program may skip to its last board.
    let last = answer.boards.last().filter(|_| headings.last() == Some(&None));
    let is_later = |goal: &u64| *goal <= CHECKED_GENERATION && Some(goal) > found[0].last();
    if let (Some(last), Some(goal)) = (last, goal.filter(is_later)) {
        let skipping = [&found[0][..headings.len() - 1], &[goal]].concat();
        found.insert(if count == 1 || last.is_called_last { 0 } else { found.len() }, skipping);
    }
    found
}

/// Lists the number in each board's heading.
fn headings(answer: &Answer) -> Vec<Option<u64>> {
    answer.boards.iter().map(|board| board.number).collect()
}

/// Returns the first board's number, counting back from the first board that has one.
fn implied_first(numbers: &[Option<u64>]) -> Option<u64> {
    (0..).zip(numbers).find_map(|(index, &number)| Some(number?.saturating_sub(index)))
}

/// Fills in the missing numbers by counting on, and subtracts `first` from all of them. Returns
/// `None` if no board has a number.
fn counted(numbers: &[Option<u64>], first: u64) -> Option<Vec<u64>> {
    let mut next = implied_first(numbers)?;
    let generation = |number: &Option<u64>| {
        next = number.unwrap_or(next) + 1;
        (next - 1).saturating_sub(first)
    };
    Some(numbers.iter().map(generation).collect())
}
