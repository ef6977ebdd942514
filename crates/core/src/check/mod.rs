//! Compares someone's printed generations with the right ones, and names a classic mistake.
//!
//! On a board with no edges only each generation's shape is compared, since a grid has no position.

mod answer;
mod difference;
mod mistake;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use difference::Difference;
pub use mistake::Mistake;

use crate::engine::{Settings, Simulation};
use crate::format::{ReadError, archive, decode};
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Transform};
use crate::model::world::World;
use answer::Printed;
use mistake::Program;

/// The most squares that are stepped in trying out one mistaken program.
const MOST_STEPPED: u64 = 20_000_000;
/// The squares that a step counts as, however small the board, since each one is kept.
const LEAST_STEP: u64 = 1024;

/// What a check found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The generation that each board of the answer was taken for, counted from the starting board.
    pub generations: Vec<u64>,
    /// Where it first goes wrong, or `None` if all of it is right.
    pub difference: Option<Difference>,
    /// The classic mistake that explains every board, if one does.
    pub mistake: Option<Mistake>,
}

/// Checks the text of an answer, in any style of grid, against the generations that follow `start`.
pub fn check(start: &World, answer: &[u8], settings: Settings) -> Result<Verdict, ReadError> {
    if start.rule().states() > 2 {
        let cause = format!("a grid shows two states, and {} has more", start.rule());
        return Err(ReadError::new(cause, "check answers under a two-state rule"));
    }
    let boards = answer::read(&decode(&archive::gunzipped(answer)?), start.board())?;
    let numberings = numberings(&boards, start);
    let right = right_worlds(start, &numberings, settings)?;
    let case = Case { start, boards: &boards, right: &right };
    let mut verdicts: Vec<Verdict> =
        numberings.into_iter().map(|numbers| case.judge(numbers)).collect();
    let distance = |wrong: &Difference| (std::cmp::Reverse(wrong.line), wrong.wrong_squares);
    verdicts.sort_by_key(|verdict| {
        verdict.difference.as_ref().map(|wrong| (verdict.mistake.is_none(), distance(wrong)))
    });
    Ok(verdicts.swap_remove(0))
}

/// Lists the ways to number the boards: by their headings, or with none, from 0 and from 1.
fn numberings(boards: &[Printed], start: &World) -> Vec<Vec<u64>> {
    let first =
        (0..).zip(boards).find_map(|(index, board)| Some(board.number?.saturating_sub(index)));
    let origin = u64::try_from(start.generation()).ok().filter(|&origin| first >= Some(origin));
    let from = |mut next: u64| {
        let number = |board: &Printed| {
            next = board.number.unwrap_or(next) + 1;
            (next - 1).saturating_sub(origin.unwrap_or(0))
        };
        boards.iter().map(number).collect()
    };
    first.map_or(vec![0, 1], |first| vec![first]).into_iter().map(from).collect()
}

/// Computes each numbered generation, and those on either side of it.
fn right_worlds(
    start: &World,
    numberings: &[Vec<u64>],
    settings: Settings,
) -> Result<BTreeMap<u64, World>, ReadError> {
    let wanted =
        numberings.iter().flatten().flat_map(|&number| number.saturating_sub(1)..=number + 1);
    let mut worlds: BTreeMap<u64, World> = wanted.map(|number| (number, start.clone())).collect();
    let (mut simulation, mut reached) = (Simulation::new(start.clone(), settings), 0);
    for (&number, world) in &mut worlds {
        simulation.advance(number - reached).map_err(ReadError::caused_by)?;
        (*world, reached) = (simulation.world(), number);
    }
    Ok(worlds)
}

/// An answer, and the truth to hold it to.
struct Case<'a> {
    start: &'a World,
    boards: &'a [Printed],
    right: &'a BTreeMap<u64, World>,
}

impl Case<'_> {
    /// Judges the answer, taking its boards for these generations.
    fn judge(&self, generations: Vec<u64>) -> Verdict {
        let difference = self.boards.iter().zip(&generations).find_map(|(board, &number)| {
            let (right, before) =
                (&self.right[&number], number.checked_sub(1).map(|before| &self.right[&before]));
            Difference::find(
                &self.aligned(&board.cells, right.pattern()),
                right,
                before,
                number,
                board.line,
            )
        });
        let mistake = difference.as_ref().and_then(|_| self.diagnose(&generations));
        Verdict { generations, difference, mistake }
    }

    /// Lays printed cells over others, along each direction in which the board has no edge.
    fn aligned(&self, printed: &Pattern, other: &Pattern) -> Pattern {
        let board = self.start.board();
        let [own, other] =
            [printed, other].map(|cells| board.span(&cells.bounds().unwrap_or_default()));
        printed.translated(other.x - own.x, other.y - own.y)
    }

    /// Says whether every board is what `expected` gives for its generation.
    fn is_explained(
        &self,
        generations: &[u64],
        mut expected: impl FnMut(u64) -> Option<Pattern>,
    ) -> bool {
        let mut pairs = self.boards.iter().zip(generations);
        pairs.all(|(board, &number)| {
            expected(number).is_some_and(|cells| self.aligned(&board.cells, &cells) == cells)
        })
    }

    /// Finds the mistake that explains every board.
    fn diagnose(&self, generations: &[u64]) -> Option<Mistake> {
        let right = |number: u64| Some(self.right.get(&number)?.pattern().clone());
        let is_shifted = |shift| {
            self.is_explained(generations, |number| right(number.checked_add_signed(shift)?))
        };
        let is_numbered = self.boards.iter().any(|board| board.number.is_some());
        if is_numbered && (is_shifted(-1) || is_shifted(1)) {
            return Some(Mistake::OffByOne);
        }
        let skew = self.start.board().left() - self.start.board().top();
        let swapped =
            |number| Some(right(number)?.transformed(Transform::Transpose).translated(skew, -skew));
        if self.is_explained(generations, swapped) {
            return Some(Mistake::Swapped);
        }
        let board = self.working_board(*generations.iter().max()?)?;
        let mut programs = Program::all(board).into_iter();
        programs
            .find(|program| self.is_printed_by(program, generations))
            .map(|program| program.mistake)
    }

    /// Returns the board, given edges that `steps` generations can't reach if it lacks them.
    fn working_board(&self, steps: u64) -> Option<Board> {
        let board = self.start.board();
        let [x, y, width, height] = self.start.pattern().bounds()?.to_i64()?;
        let side = |own: Option<u32>, at: i64, length: i64| {
            let reach = at.unsigned_abs().max((at + length).unsigned_abs()) + steps + 16;
            own.or(u32::try_from(2 * reach).ok())
        };
        let (width, height) = (side(board.width(), x, width)?, side(board.height(), y, height)?);
        let work = (u64::from(width) * u64::from(height)).max(LEAST_STEP).checked_mul(steps)?;
        let mut working = Board::dead_outside(width, height);
        working.edges = board.edges;
        (work <= MOST_STEPPED).then_some(working)
    }

    /// Says whether a mistaken program prints every board.
    fn is_printed_by(&self, program: &Program, generations: &[u64]) -> bool {
        let mut history = vec![self.start.pattern().clone()];
        self.is_explained(generations, |number| {
            while history.len() as u64 <= number {
                let is_odd = self.start.generation().bit(0) != history.len().is_multiple_of(2);
                history.push(program.step(history.last()?, self.start.rule(), is_odd));
            }
            history.get(number as usize).cloned()
        })
    }
}
