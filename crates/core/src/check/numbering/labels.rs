//! Picks out the numbers that count generations, from all those in the text around the boards.

use std::collections::BTreeSet;

use crate::check::answer::headings::Number;
use crate::check::answer::read::Answer;

/// The most kinds of number that are tried.
const MOST_UNITS: usize = 12;
/// The highest generation that a number may stand for if no word says that it is one.
const HIGHEST_GUESS: u64 = 10_000;

/// A number for each board that has one.
#[derive(PartialEq)]
pub(super) struct Labels {
    pub(super) values: Vec<Option<u64>>,
    /// Whether they are surely generations, so that a board which disagrees with its number is
    /// wrong.
    pub(super) are_binding: bool,
    /// A number after the last board that is worded as the heading of another.
    pub(super) unanswered: Option<u64>,
}

/// Lists the ways in which the answer may label its boards. If none of them is binding, the first
/// is to have no labels.
pub(super) fn find(answer: &Answer) -> Vec<Labels> {
    let numbers = answer.boards.iter().flat_map(|board| &board.numbers);
    let kinds: BTreeSet<_> = numbers.chain(&answer.numbers_at_end).map(kind).collect();
    let mut found = Vec::new();
    for wanted in kinds.into_iter().take(MOST_UNITS) {
        for labels in of_kind(answer, wanted) {
            if !found.contains(&labels) {
                found.push(labels);
            }
        }
    }
    if !found.iter().any(|labels| labels.are_binding) {
        let values = vec![None; answer.boards.len()];
        found.insert(0, Labels { values, are_binding: true, unanswered: None });
    }
    // Numbers that most boards have count for more than those that a few have.
    let count = |labels: &Labels| labels.values.iter().flatten().count();
    let most = found.iter().filter(|labels| labels.are_binding).map(count).max().unwrap_or(0);
    found.retain(|labels| count(labels) + 1 >= most);
    found
}

/// Returns what a number must share with another to count the same thing. Those of generations sort
/// first.
fn kind(number: &Number) -> (bool, bool, &str) {
    (!number.is_generation, number.wording.is_none(), &number.unit)
}

/// Lists the ways to label the boards with one kind of number, which may be above or below each.
fn of_kind(answer: &Answer, wanted: (bool, bool, &str)) -> Vec<Labels> {
    let is_wanted = |number: &&Number| kind(number) == wanted;
    let above = || answer.boards.iter().map(|board| &board.numbers);
    let nearest: Vec<_> = above().map(|numbers| numbers.iter().rfind(is_wanted)).collect();
    let furthest: Vec<_> = above().map(|numbers| numbers.iter().find(is_wanted)).collect();
    let at_end = answer.numbers_at_end.iter().find(is_wanted);
    // A program may word its last heading in another way, as in "After 100 steps".
    let other = |numbers: &'_ Vec<Number>| {
        numbers.iter().rposition(|it| it.is_generation && it.wording.is_some())
    };
    let filled =
        nearest.iter().zip(above()).map(|(own, all)| own.or(other(all).map(|at| &all[at])));
    let mut choices = vec![(nearest.clone(), at_end), (furthest.clone(), at_end)];
    if !wanted.0 {
        choices.push((filled.collect(), at_end));
    }
    // What is above the first board may be a title, such as "Running 10 generations:".
    let has_title = nearest[0].is_some_and(|first| {
        let mut later = nearest[1..].iter().flatten();
        later.next().is_some_and(|next| first.value >= next.value || first.wording != next.wording)
    });
    if has_title {
        choices.push(([&[None], &nearest[1..]].concat(), at_end));
    }
    let is_under_each = furthest[1..].iter().all(Option::is_some) && at_end.is_some();
    if is_under_each && (nearest[0].is_none() || has_title) {
        choices.push(([&furthest[1..], &[at_end]].concat(), None));
    }
    choices.into_iter().filter_map(|(numbers, at_end)| labels(&numbers, at_end)).collect()
}

/// Takes some numbers as labels, unless they cannot be generations.
fn labels(numbers: &[Option<&Number>], at_end: Option<&Number>) -> Option<Labels> {
    let values: Vec<Option<u64>> = numbers.iter().map(|it| it.map(|number| number.value)).collect();
    let given: Vec<u64> = values.iter().flatten().copied().collect();
    let last = numbers.iter().flatten().next_back()?;
    let rises = given.is_sorted() && (given.len() == 1 || given[0] < last.value);
    let is_lone_title = given.len() == 1 && values.len() > 1 && values[0].is_some();
    let is_lone_prompt = given.len() == 1 && last.wording.is_none();
    let counts_up = given.len() >= 3
        && given[0] <= 1
        && given.windows(2).all(|it| it[1].checked_sub(it[0]) == Some(1));
    let is_on_each = given.len() + 1 >= values.len();
    let are_binding =
        last.is_generation && !is_lone_title && !is_lone_prompt || counts_up && is_on_each;
    let is_possible = (last.is_generation || is_on_each && given.is_sorted_by(|a, b| a < b))
        && last.value <= HIGHEST_GUESS;
    let is_heading = |number: &&Number| {
        number.wording.is_some()
            && number.wording == last.wording
            && number.value.checked_sub(last.value) == Some(1)
    };
    let unanswered = at_end.filter(|_| are_binding).filter(is_heading).map(|number| number.value);
    (rises && (are_binding || is_possible)).then_some(Labels { values, are_binding, unanswered })
}
