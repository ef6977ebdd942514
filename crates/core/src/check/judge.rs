//! Gives the verdict on an answer.
//!
//! An answer's text may have several readings, and its boards several numberings. Each is judged,
//! and the verdict that is kindest to the answer stands.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::answer::read::{Answer, readings};
use super::diagnose::{Comparison, aligned};
use super::difference::Difference;
use super::mistake::Mistake;
use super::numbering::{first_number, numberings};
use super::verdict::{Options, Verdict};
use crate::engine::{Settings, Simulation};
use crate::format::ReadError;
use crate::format::read::unpack::{decode, gunzipped};
use crate::model::message::{Message, Remedy};
use crate::model::world::World;

/// How many generations are searched for a lone board that has no number.
const SEARCHED_GENERATIONS: u64 = 200;

/// Checks the text of an answer, in any style of grid, against the generations that follow `start`.
pub fn check(start: &World, answer: &[u8], settings: Settings) -> Result<Verdict, ReadError> {
    check_with(start, answer, &Options { settings, ..Options::default() })
}

/// As [`check`], with options for how the answer is read and how far it must go.
pub fn check_with(start: &World, answer: &[u8], options: &Options) -> Result<Verdict, ReadError> {
    if start.rule().states() > 2 {
        let cause = format!("a grid shows two states, and {} has more", start.rule());
        return Err(ReadError::new(cause, "check answers under a two-state rule"));
    }
    let bytes = gunzipped(answer)?;
    let mut verdicts = Vec::new();
    for answer in readings(&decode(&bytes), start.board(), options.alive.as_deref())? {
        let verdict = judge(start, &answer, options)?;
        if verdict.difference.is_none() {
            return Ok(verdict);
        }
        verdicts.push(verdict);
    }
    Ok(kindest(verdicts))
}

/// Picks a right verdict, or else one whose mistake is known, or else the one that goes wrong last
/// and least. Of equals, the first wins.
fn kindest(verdicts: Vec<Verdict>) -> Verdict {
    let rank = |verdict: &Verdict| {
        let wrong = verdict.difference.as_ref()?;
        let is_vague = matches!(verdict.mistake, None | Some(Mistake::NeverChanging));
        Some((is_vague, verdict.mistake.is_none(), Reverse(wrong.line), wrong.wrong_squares))
    };
    verdicts.into_iter().min_by_key(rank).unwrap_or_default()
}

/// Judges one reading of an answer, under each way of numbering its boards.
fn judge(start: &World, answer: &Answer, options: &Options) -> Result<Verdict, ReadError> {
    let first = first_number(answer, start, options);
    let numberings = numberings(answer, first, options.generations);
    let right = right_worlds(start, &numberings, options.settings)?;
    let comparison =
        |generations| Comparison { start, boards: &answer.boards, generations, right: &right };
    let differences: Vec<_> =
        numberings.iter().map(|it| first_difference(&comparison(it))).collect();

    if let Some(index) = differences.iter().position(Option::is_none) {
        let generations = numberings[index].clone();
        let missing = options.generations.filter(|goal| generations.iter().max() < Some(goal));
        // A number after the last board may be that board's own, if the boards are right that way.
        let fitting = numberings.iter().zip(&differences).filter(|pair| pair.1.is_none());
        let reached = fitting.flat_map(|pair| pair.0).max();
        let announced = answer.heading_at_end.map(|number| number.saturating_sub(first));
        let missing = missing.or(announced.filter(|number| reached < Some(number)));
        let missing = missing.map(|goal| format!("generation {goal} is missing"));
        let unfinished = answer.unfinished.clone().or(missing);
        let border_is_untested =
            unfinished.is_none() && comparison(&numberings[index]).hides_fertile_border();
        return Ok(Verdict { generations, unfinished, border_is_untested, ..Verdict::default() });
    }

    // A lone board with no number is meant as the generation that was asked for.
    let is_lone = matches!(&answer.boards[..], [only] if only.number.is_none());
    let tried = if is_lone && options.generations.is_some() { 1 } else { numberings.len() };
    let diagnosed = |(generations, difference)| {
        let comparison = comparison(generations);
        let mut verdict = comparison.diagnose(options.generations.is_some() && is_lone);
        if verdict.mistake != Some(Mistake::NeverChanging) && comparison.numbers_start_one_higher()
        {
            let text = format!("the answer calls the starting board generation {}", first + 1);
            verdict.hint = Some(Message::new(text, Remedy::SetFirstGeneration(first + 1)));
        }
        Verdict { difference, unfinished: answer.unfinished.clone(), ..verdict }
    };
    let mut verdict =
        kindest(numberings.iter().zip(differences).take(tried).map(diagnosed).collect());
    if is_lone && options.generations.is_none() {
        verdict.hint = find_generation(start, answer, options.settings);
    }
    Ok(verdict)
}

/// Computes generation 1, each generation in `numberings`, and those on either side of it.
fn right_worlds(
    start: &World,
    numberings: &[Vec<u64>],
    settings: Settings,
) -> Result<BTreeMap<u64, World>, ReadError> {
    let numbers = numberings.iter().flatten().copied();
    let wanted = numbers.chain([0]).flat_map(|number| number.saturating_sub(1)..=number + 1);
    let mut worlds: BTreeMap<u64, World> = wanted.map(|number| (number, start.clone())).collect();
    let (mut simulation, mut reached) = (Simulation::new(start.clone(), settings), 0);
    for (&number, world) in &mut worlds {
        simulation.advance(number - reached).map_err(ReadError::caused_by)?;
        (*world, reached) = (simulation.world(), number);
    }
    Ok(worlds)
}

/// Finds the first board that is not the right one for its generation.
fn first_difference(comparison: &Comparison) -> Option<Difference> {
    comparison.boards.iter().zip(comparison.generations).find_map(|(board, &number)| {
        let right = &comparison.right[&number];
        let before = number.checked_sub(1).map(|before| &comparison.right[&before]);
        let printed = aligned(&board.cells, right.pattern(), right.board());
        Difference::find(&printed, right, before, number, board.line)
    })
}

/// Returns a hint if the answer's only board is one of the first few hundred generations.
fn find_generation(start: &World, answer: &Answer, settings: Settings) -> Option<Message> {
    let printed = &answer.boards.first().filter(|board| !board.cells.is_empty())?.cells;
    let mut simulation = Simulation::new(start.clone(), settings);
    for number in 1..=SEARCHED_GENERATIONS {
        simulation.advance(1).ok()?;
        let world = simulation.world();
        if aligned(printed, world.pattern(), start.board()) == *world.pattern() {
            let text = format!("its one board has no number, and matches generation {number}");
            return Some(Message::new(text, Remedy::SetGenerations(number)));
        }
    }
    None
}
