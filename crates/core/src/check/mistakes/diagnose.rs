//! Finds the mistaken program that would have printed every board of one or more answers.

use super::suspect::{Predictions, Suspect};
use crate::check::cells::Cells;

/// The most squares that all the mistaken programs may step, for one answer.
pub(in crate::check) const BUDGET: u64 = 100_000_000;

/// What an answer shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::check) struct Evidence {
    /// Each board, with the generation that it is meant to be.
    pub(in crate::check) boards: Vec<(u64, Cells)>,
    /// Whether the answer or the user says which generations those are.
    pub(in crate::check) is_numbered: bool,
    /// How many squares are wrong, in the first few wrong boards.
    pub(in crate::check) wrong_squares: usize,
}

impl Evidence {
    /// Says whether a program prints every board, or `None` if `budget` runs out first.
    pub(in crate::check) fn is_printed_by(
        &self,
        suspect: Suspect,
        predictions: &mut Predictions,
        budget: &mut u64,
    ) -> Option<bool> {
        let before = *budget;
        for (index, (generation, cells)) in self.boards.iter().enumerate() {
            if matches!(suspect, Suspect::Program(_)) {
                *budget = before.checked_sub(predictions.work(*generation))?;
            }
            if *predictions.board(suspect, *generation, index == 0)? != *cells {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Says whether a wrong answer shows enough to blame a program that prints the same.
    fn is_enough_for(&self, suspect: Suspect) -> bool {
        let shows = |wanted| self.boards.iter().any(|board| board.0 == wanted);
        let is_enough = match suspect {
            Suspect::Ahead { .. } => self.is_numbered,
            Suspect::Behind => self.is_numbered && !(shows(0) && shows(1)),
            Suspect::IdleFirstStep => shows(0) && shows(1),
            Suspect::Frozen { after } => self.boards.len() as u64 > 2 * after,
            _ => true,
        };
        is_enough && self.wrong_squares > 0 && self.boards.iter().any(|board| !board.1.is_empty())
    }
}

/// Finds the likeliest program that prints all these answers, of which at least one is wrong. A
/// right answer that is too long to run does not count against it.
pub(in crate::check) fn explain(answers: &mut [(&mut Predictions, &Evidence)]) -> Option<Suspect> {
    answers.sort_by_key(|answer| answer.1.wrong_squares == 0);
    let wrong_squares: usize = answers.iter().map(|answer| answer.1.wrong_squares).sum();
    let suspects = answers.first_mut()?.0.suspects();
    let mut budgets = vec![BUDGET; answers.len()];
    suspects.iter().copied().find(|&suspect| {
        let prints =
            |((predictions, evidence), budget): (&mut (&mut Predictions, &Evidence), _)| {
                let is_printed = evidence.is_printed_by(suspect, predictions, budget);
                is_printed.unwrap_or(evidence.wrong_squares == 0)
            };
        (wrong_squares > 1 || !suspect.is_one_of_many())
            && answers.iter().any(|answer| answer.1.is_enough_for(suspect))
            && answers.iter_mut().zip(&mut budgets).all(prints)
    })
}
