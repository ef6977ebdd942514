//! Gives the verdict on one answer.
//!
//! The answer is read in every layout that shows an early board, and each reading is numbered in
//! every way that its headings allow. A reading in which every board is right settles the matter.
//! Otherwise the one with the most right boards stands. If no layout shows an early board, later
//! boards are looked for, and then those that each mistaken program would print.

use std::rc::Rc;
use std::sync::Arc;

use super::answer::read::{self, Sample};
use super::answer::views::Views;
use super::answer::{headings, unreadable};
use super::candidate::Candidate;
use super::cells::Cells;
use super::mistakes::diagnose::{self, BUDGET};
use super::mistakes::suspect::{Predictions, Suspect};
use super::numbering::count::numberings;
use super::verdict::{Options, Verdict};
use crate::format::ReadError;
use crate::model::limits::CHECKED_GENERATION;
use crate::model::message::Remedy;

/// The last generation that is looked for in any answer which shows no earlier one.
const LAST_EARLY: u64 = 12;
/// The last generation that is looked for in a short answer, which may be one board with no number.
const LAST_SEARCHED: u64 = 200;
/// How many of the likeliest candidates are searched for a mistake.
const MOST_DIAGNOSED: usize = 24;

/// An answer that is being judged.
pub(super) struct Judge<'a> {
    predictions: &'a mut Predictions,
    options: &'a Options,
    views: Views,
    /// What it may mean, the likeliest first.
    candidates: Vec<Candidate>,
}

impl<'a> Judge<'a> {
    /// Prepares to judge a text, which has `above` lines of its file above it.
    pub(super) fn new(
        text: &str,
        above: usize,
        predictions: &'a mut Predictions,
        options: &'a Options,
    ) -> Self {
        let views = Views::new(text, above, predictions.right.start.board());
        Self { predictions, options, views, candidates: Vec::new() }
    }

    /// Returns the verdict, or why the answer cannot be read. Unless `is_thorough`, only answers
    /// that show an early board and number their boards are read.
    pub(super) fn verdict(mut self, is_thorough: bool) -> Result<Verdict, ReadError> {
        let goal = self.options.generations.filter(|&goal| goal <= CHECKED_GENERATION);
        let early = self.right_boards([0, 1, 2].into_iter().chain(goal))?;
        let (empty, shown): (Vec<_>, Vec<_>) =
            early.into_iter().partition(|cells| cells.is_empty());
        self.search(&shown)?;
        if self.candidates.is_empty() {
            self.search(&empty)?;
        }
        if is_thorough && self.is_in_doubt() {
            let named = self.named_generations();
            let near = named.iter().flat_map(|&number| [number, number.saturating_sub(1)]);
            let mut later = self.right_boards((3..=LAST_EARLY).chain(near))?;
            later.retain(|cells| !cells.is_empty());
            self.search(&later)?;
        }
        if is_thorough && self.is_in_doubt() {
            let mistaken = self.mistaken_boards(goal.or(self.named_generations().first().copied()));
            self.search(&mistaken)?;
        }
        let likeliest = self.likeliest();
        let stands = |it: &(usize, _)| is_thorough || self.candidates[it.0].is_labelled();
        let Some((index, suspect)) = likeliest.filter(stands) else {
            return Err(self.refusal(is_thorough));
        };
        let candidate = &self.candidates[index];
        if let Some(style) = &candidate.answer.style {
            let lines: Vec<usize> =
                candidate.answer.boards.iter().map(|board| board.line).collect();
            log::debug!("boards on lines {lines:?}, in {style:?}");
        }
        if let (None, Some(line)) = (&candidate.wrong, candidate.unread_line()) {
            let cause = "the rows here do not make a board like the others";
            return Err(ReadError::new(cause, "print every board in the same way").on_line(line));
        }
        let mut verdict = candidate.verdict(&mut self.predictions.right)?;
        verdict.blame(suspect, self.predictions.right.start.board());
        if candidate.is_right() && self.predictions.right.start.board().is_bordered() {
            let is_same =
                verdict
                    .evidence
                    .is_printed_by(Suspect::FERTILE_BORDER, self.predictions, &mut { BUDGET });
            verdict.border_is_untested = is_same == Some(true);
        }
        Ok(verdict)
    }

    /// Returns the right cells of some generations.
    fn right_boards(
        &mut self,
        generations: impl Iterator<Item = u64>,
    ) -> Result<Vec<Arc<Cells>>, ReadError> {
        generations.map(|generation| self.predictions.right.cells(generation)).collect()
    }

    /// Lists the first two generations that the answer's headings name, after generation 1.
    fn named_generations(&self) -> Vec<u64> {
        let numbers =
            self.views.plain.iter().flat_map(|(line, text)| headings::numbers(text, *line));
        let generations = numbers.filter(|number| number.is_generation).map(|number| number.value);
        generations.filter(|number| (2..=CHECKED_GENERATION).contains(number)).take(2).collect()
    }

    /// Lists what each mistaken program prints as its first boards, and as the generation `later`.
    fn mistaken_boards(&mut self, later: Option<u64>) -> Vec<Arc<Cells>> {
        let mut boards = Vec::new();
        for generation in [0, 1].into_iter().chain(later) {
            let count = BUDGET / self.predictions.work(generation).max(1);
            for &suspect in self.predictions.suspects().iter().take(8.max(count as usize)) {
                boards.extend(self.predictions.board(suspect, generation, false));
            }
        }
        boards.retain(|cells| !cells.is_empty());
        boards
    }

    /// Says whether the answer may have boards that no reading so far has found.
    fn is_in_doubt(&mut self) -> bool {
        let Some((index, _)) = self.likeliest() else { return true };
        let best = &self.candidates[index];
        let height = self.predictions.right.start.board().height().unwrap_or(0) as usize;
        let has_room_for_more =
            self.views.plain.len() + 4 >= 2 * height && self.views.crash.is_none();
        best.wrong.is_none() && !best.is_right() && best.agreeing < 2 && has_room_for_more
    }

    /// Adds a candidate for each reading that shows one of the anchors. It goes through the views
    /// until one of them leaves no doubt. A right reading of what may be only a part of the answer
    /// waits for the others.
    fn search(&mut self, anchors: &[Arc<Cells>]) -> Result<(), ReadError> {
        let mut anchors: Vec<&Cells> = anchors.iter().map(|cells| &**cells).collect();
        anchors.sort_unstable();
        anchors.dedup();
        let start = self.predictions.right.start.clone();
        let mut partial = None;
        for index in (0..).take_while(|_| !anchors.is_empty()) {
            let Some(view) = self.views.get(index) else { break };
            let sample = Sample::new(&view, self.options.alive.as_deref());
            let count = self.candidates.len();
            for answer in read::readings(&view, &sample, &anchors, start.board()) {
                let may_lack_colours =
                    self.views.has_codes && answer.is_blank() && answer.population() == 0;
                if may_lack_colours || answer.omits_border && self.sees_cells_in_border() {
                    continue;
                }
                let answer = Rc::new(answer);
                let mut fresh = Vec::new();
                for numbering in numberings(&answer, &start, self.options)? {
                    let (right, crash) = (&mut self.predictions.right, self.views.crash.as_deref());
                    let goal = self.options.generations;
                    let Some(candidate) =
                        Candidate::new(answer.clone(), numbering, right, goal, crash)?
                    else {
                        continue;
                    };
                    fresh.push(candidate);
                }
                if let Some(index) = fresh.iter().position(Candidate::is_right) {
                    if self.contradicts(&fresh[index]) {
                        continue;
                    }
                    if fresh[index].may_be_partial() {
                        partial.get_or_insert(fresh.swap_remove(index));
                    } else {
                        self.candidates = vec![fresh.swap_remove(index)];
                        return Ok(());
                    }
                } else {
                    self.candidates.append(&mut fresh);
                }
            }
            self.candidates.sort_by_cached_key(Candidate::rank);
            let is_settled = |judge: &mut Self| {
                judge.candidates[0].has_one_slip()
                    || judge.likeliest().is_some_and(|it| it.1.is_some())
            };
            if self.candidates.len() > count && is_settled(self) {
                break;
            }
        }
        let stands =
            |right: &Candidate| !self.candidates.iter().any(|other| other.outweighs(right));
        if let Some(right) = partial.filter(stands) {
            self.candidates = vec![right];
        }
        Ok(())
    }

    /// Says whether a `right` reading has so few cells that it may just have missed a wrong one,
    /// and a likelier layout shows such a cell.
    fn contradicts(&self, right: &Candidate) -> bool {
        let shows_more = |other: &Candidate| {
            let has_more_cells = other.answer.population() > right.answer.population();
            let has_more_boards = other.answer.boards.len() > right.answer.boards.len();
            other.has_one_wrong_square()
                && (has_more_cells || has_more_boards && right.repeats_start())
        };
        right.answer.is_sparse() && self.candidates.iter().any(shows_more)
    }

    /// Says whether some reading finds a board wrong only in the infertile border. A reading that
    /// leaves the border out would miss that.
    fn sees_cells_in_border(&self) -> bool {
        let board = self.predictions.right.start.board();
        let is_in_border =
            |&[row, column]: &[i64; 2]| !board.is_fertile(board.left() + column, board.top() + row);
        let whole =
            self.candidates.iter().filter(|it| !it.answer.omits_border && it.is_established);
        whole.filter_map(|it| it.wrong.as_ref()).any(|wrong| wrong.1.iter().all(is_in_border))
    }

    /// Returns the index of the candidate that stands, and the program that explains it if one
    /// does. A candidate whose layout is in doubt stands only if a mistake explains it.
    fn likeliest(&mut self) -> Option<(usize, Option<Suspect>)> {
        let best = self.candidates.iter().position(|candidate| candidate.is_established);
        // A mistake must explain about as many boards as the best has, or more if none of those is
        // wrong.
        let least = best.map(|index| &self.candidates[index]).map_or(0, |best| {
            let count = best.answer.boards.len();
            if best.wrong.is_some() { count - count / 4 } else { count + 1 }
        });
        let slip = best.map(|index| &self.candidates[index]).filter(|best| best.has_one_slip());
        let least_agreeing = slip.map_or(0, |best| best.agreeing);
        let is_rival = |it: &Candidate| {
            it.wrong.is_some()
                && it.agreeing >= least_agreeing
                && it.answer.boards.len() >= least
                && it.unread_line().is_none()
        };
        let rivals = self.candidates.iter().enumerate().filter(|pair| is_rival(pair.1));
        let mut vague = None;
        for (index, candidate) in rivals.take(MOST_DIAGNOSED) {
            match diagnose::explain(&mut [(self.predictions, &candidate.evidence())]) {
                Some(suspect @ Suspect::Frozen { .. }) => {
                    vague = vague.or(Some((index, Some(suspect))))
                }
                Some(suspect) => return Some((index, Some(suspect))),
                None => {}
            }
        }
        vague.or(best.map(|index| (index, None)))
    }

    /// Says why the answer cannot be read.
    fn refusal(&mut self, is_thorough: bool) -> ReadError {
        if let Some(generation) = is_thorough.then(|| self.lone_generation()).flatten() {
            let cause = format!(
                "its one board is generation {generation}, and nothing says that it should be"
            );
            return ReadError::new(cause, Remedy::SetGenerations(generation));
        }
        let right = &mut self.predictions.right;
        right.cells(0).map_or_else(
            |error| error,
            |cells| unreadable::explain(&self.views, &right.start, &cells),
        )
    }

    /// Returns the generation that the answer shows, if it is one board from the first few hundred.
    fn lone_generation(&mut self) -> Option<u64> {
        let right = &mut self.predictions.right;
        let board = right.start.board();
        let is_small = right.cells(0).ok()?.len() < 10_000;
        let is_short = self.views.plain.len() < 4 * board.height().unwrap_or(100) as usize + 20;
        let view = self.views.get(0).filter(|_| is_small && is_short)?;
        let boards: Vec<_> = (1..=LAST_SEARCHED).map_while(|it| right.cells(it).ok()).collect();
        let anchors: Vec<&Cells> =
            boards.iter().map(|it| &**it).filter(|it| !it.is_empty()).collect();
        let sample = Sample::new(&view, self.options.alive.as_deref());
        let mut answers = read::readings(&view, &sample, &anchors, board);
        let answer = answers.find(|answer| answer.boards.len() == 1 && answer.damage.is_none())?;
        let index = boards.iter().position(|cells| **cells == answer.boards[0].cells)?;
        Some(index as u64 + 1)
    }
}
