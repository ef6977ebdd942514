//! Numbers the boards of an answer from the starting board.

use super::labels::{self, Labels};
use super::repeats::Repeats;
use crate::check::answer::read::Answer;
use crate::check::verdict::Options;
use crate::format::ReadError;
use crate::model::limits::CHECKED_GENERATION;
use crate::model::world::World;

/// One way to number the boards.
#[derive(Clone, PartialEq)]
pub(in crate::check) struct Numbering {
    /// The generation of each board, counted from the starting board.
    pub(in crate::check) generations: Vec<u64>,
    /// The number that the answer gives the starting board.
    pub(in crate::check) first: u64,
    /// The first board that has a number in the answer, and that number.
    pub(in crate::check) first_label: Option<(usize, u64)>,
    /// Whether the answer's headings or the user's goal give the numbers.
    pub(in crate::check) is_numbered: bool,
    /// Whether the answer gives a number to every board, or all but one.
    pub(in crate::check) is_labelled: bool,
    /// Whether a board that disagrees with it is wrong. If not, it counts only if all are right.
    pub(in crate::check) is_binding: bool,
    /// A generation that has a heading at the end of the answer, but no board.
    pub(in crate::check) unanswered: Option<u64>,
}

/// Lists the ways to number the boards, the likeliest first.
pub(in crate::check) fn numberings(
    answer: &Answer,
    start: &World,
    options: &Options,
) -> Result<Vec<Numbering>, ReadError> {
    let goal = options.generations.filter(|&goal| goal <= CHECKED_GENERATION);
    let mut found = Vec::new();
    for labels in labels::find(answer) {
        refuse_late(&labels, answer)?;
        let first_label = labels.values.iter().enumerate().find_map(|(at, it)| Some((at, (*it)?)));
        let lowest = first_label.map(|label| label.1);
        for repeats in Repeats::choices(&answer.boards, &labels.values) {
            let others = repeats.other_labels(&labels.values);
            let may_skip =
                others.len() <= 2 || answer.boards.last().is_some_and(|it| it.is_called_last);
            for first in first_numbers(first_label, start, options) {
                for (others, skips) in counts(&others, first, goal.filter(|_| may_skip)) {
                    let Some(generations) = repeats.number_all(&others, goal) else { continue };
                    // Otherwise a first step that does nothing would pass for an echo of the start.
                    let is_one_short = generations.last().map(|last| last + 1) == goal;
                    if lowest.is_none() && is_one_short && generations.starts_with(&[0, 0]) {
                        continue;
                    }
                    let numbering = Numbering {
                        generations,
                        first,
                        first_label,
                        is_numbered: lowest.is_some() || skips,
                        is_labelled: labels.values.iter().filter(|it| it.is_none()).count()
                            <= usize::from(lowest.is_some()),
                        is_binding: labels.are_binding,
                        unanswered: labels.unanswered.map(|number| number.saturating_sub(first)),
                    };
                    if !found.contains(&numbering) {
                        found.push(numbering);
                    }
                }
            }
        }
    }
    Ok(found)
}

/// Refuses a generation that is past the limit.
fn refuse_late(labels: &Labels, answer: &Answer) -> Result<(), ReadError> {
    let mut boards = labels.values.iter().zip(&answer.boards);
    let Some((Some(number), board)) = boards.find(|it| *it.0 > Some(CHECKED_GENERATION)) else {
        return Ok(());
    };
    let cause =
        format!("generation {number} is past the limit of {CHECKED_GENERATION} for a check");
    let remedy = "run the pattern that far, and compare the two results";
    Err(ReadError::new(cause, remedy).on_line(board.line))
}

/// Lists the numbers that an answer may give the starting board, given the index of the
/// first board that has a label, and that label.
fn first_numbers(first_label: Option<(usize, u64)>, start: &World, options: &Options) -> Vec<u64> {
    let Some((index, lowest)) = first_label else { return vec![0] };
    if let Some(first) = options.first_generation {
        return vec![first];
    }
    let own = u64::try_from(start.generation()).ok().filter(|own| (1..=lowest).contains(own));
    let usual: &[u64] = match (index, lowest) {
        (0, 1) => &[1, 0],
        (_, 1) => &[0, 1],
        _ => &[0],
    };
    own.into_iter().chain(usual.iter().copied()).collect()
}

/// Lists the generations that boards with these labels may be, and whether the last one skips to
/// the `goal`. `first` is the label of the starting board.
fn counts(labels: &[Option<u64>], first: u64, goal: Option<u64>) -> Vec<(Vec<u64>, bool)> {
    let length = labels.len() as u64;
    let plain = match counted(labels, first) {
        Some(generations) => vec![generations],
        None => vec![(0..length).collect(), (1..=length).collect()],
    };
    let goal = goal.filter(|goal| labels.last() == Some(&None) && Some(goal) > plain[0].last());
    let skipping = goal.map(|goal| ([&plain[0][..labels.len() - 1], &[goal]].concat(), true));
    skipping.into_iter().chain(plain.into_iter().map(|generations| (generations, false))).collect()
}

/// Fills in the missing labels by counting on, and subtracts `first` from all of them. Returns
/// `None` if no board has one.
fn counted(labels: &[Option<u64>], first: u64) -> Option<Vec<u64>> {
    let (before, lowest) = (0..).zip(labels).find_map(|(index, &label)| Some((index, label?)))?;
    let generation = |(index, label): (u64, &Option<u64>), last: &mut u64| {
        *last = label.unwrap_or(if index < before {
            lowest.saturating_sub(before - index)
        } else {
            *last + 1
        });
        last.saturating_sub(first)
    };
    let mut last = 0;
    Some((0..).zip(labels).map(|board| generation(board, &mut last)).collect())
}
