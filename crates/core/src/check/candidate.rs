//! One reading of an answer under one numbering, compared with the right boards.

use std::cmp::Reverse;
use std::rc::Rc;

use super::answer::read::{Answer, PrintedBoard};
use super::cells::{self, Cells};
use super::difference::Difference;
use super::expected::Expected;
use super::mistakes::diagnose::Evidence;
use super::numbering::count::Numbering;
use super::verdict::Verdict;
use crate::format::ReadError;
use crate::model::message::{Message, Remedy};

/// The comparison stops after this many wrong boards.
const MOST_WRONG_BOARDS: usize = 3;
/// An unfinished reading is likelier than one with more wrong squares than this in a board.
const FEW_SQUARES: usize = 2;

/// What an answer may mean.
pub(super) struct Candidate {
    pub(super) answer: Rc<Answer>,
    numbering: Numbering,
    /// How many boards are right.
    pub(super) agreeing: usize,
    /// How many of those have live cells. Any blank lines agree with an empty board.
    agreeing_with_cells: usize,
    /// The index of the first wrong board, and its wrong squares.
    pub(super) wrong: Option<(usize, Cells)>,
    /// The number of wrong squares in the boards that were compared.
    pub(super) wrong_squares: usize,
    /// The line of a board that would be wrong, but may only have been looked for in the wrong place.
    misplaced: Option<usize>,
    /// Why the answer is unfinished, if it is.
    unfinished: Option<String>,
    /// Whether some board is known to be the right one, so that the layout is not in doubt.
    pub(super) is_established: bool,
    /// Whether its last board is the generation that was asked for.
    ends_at_goal: bool,
}

impl Candidate {
    /// Compares an answer with the `right` boards. It must reach `goal`, and `crash` says how its
    /// program failed. Returns `None` if a numbering that was only a guess does not fit.
    pub(super) fn new(
        answer: Rc<Answer>,
        mut numbering: Numbering,
        right: &mut Expected,
        goal: Option<u64>,
        crash: Option<&str>,
    ) -> Result<Option<Self>, ReadError> {
        let (mut agreeing, mut wrong, mut wrong_squares) = (0, None, 0);
        let mut agreeing_with_cells = 0;
        let mut cut_off = answer.cut_off;
        let mut misplaced = None;
        for (index, (board, &generation)) in
            answer.boards.iter().zip(&numbering.generations).enumerate()
        {
            let expected = right.cells(generation)?;
            if board.cells == *expected {
                agreeing += 1;
                agreeing_with_cells += usize::from(!expected.is_empty());
                continue;
            }
            let squares = cells::differing(&board.cells, &expected);
            if index > 0 && is_cut_off(board, &squares, crash.is_some()) {
                cut_off = Some(board.line);
                numbering.generations.truncate(index);
                break;
            } else if !numbering.is_binding {
                return Ok(None);
            } else if index > 0 && wrong.is_none() && may_be_misplaced(&answer, index, &expected) {
                misplaced = Some(board.line);
                numbering.generations.truncate(index);
                break;
            }
            wrong_squares += squares.len();
            wrong.get_or_insert((index, squares));
            if index + 1 - agreeing == MOST_WRONG_BOARDS {
                break;
            }
        }
        let (start, next) = (right.cells(0)?, right.cells(1)?);
        let first = &answer.boards[0].cells;
        // Empty boards prove a layout only if no board is wrong, or the pattern dies at once.
        let is_proved =
            agreeing_with_cells > 0 || agreeing > 0 && (wrong.is_none() || next.is_empty());
        let is_early = !first.is_empty() && (*first == *start || *first == *next);
        // Under something that could not be read, it is not known which board comes first.
        let is_established = is_proved || is_early && answer.skipped.is_none();
        let last = numbering.generations.iter().copied().max().unwrap_or(0);
        let missing = goal.into_iter().chain(numbering.unanswered).find(|&number| number > last);
        let unfinished = (crash.map(String::from))
            .or(cut_off.map(|line| format!("the board on line {line} is cut off")))
            .or(missing.map(|generation| format!("generation {generation} is missing")))
            .or((last == 0 && goal.is_none()).then(|| "it shows only the starting board".into()));
        let ends_at_goal = Some(last) == goal;
        Ok(Some(Self {
            answer,
            numbering,
            agreeing,
            agreeing_with_cells,
            wrong,
            wrong_squares,
            misplaced,
            unfinished,
            is_established,
            ends_at_goal,
        }))
    }

    /// Returns the line of a board that could not be read, if one matters. What comes before the
    /// starting board does not.
    pub(super) fn unread_line(&self) -> Option<usize> {
        let skipped = self.answer.skipped.filter(|_| self.numbering.generations[0] > 0);
        self.misplaced.or(self.answer.damage).or(skipped)
    }

    /// Says whether the answer is right and whole.
    pub(super) fn is_right(&self) -> bool {
        self.wrong.is_none() && self.unfinished.is_none() && self.unread_line().is_none()
    }

    /// Says whether it takes the second board for the start again.
    pub(super) fn repeats_start(&self) -> bool {
        self.numbering.generations.starts_with(&[0, 0])
    }

    /// Says whether the answer gives a number to every board, or all but one.
    pub(super) fn is_labelled(&self) -> bool {
        self.numbering.is_labelled
    }

    /// Says whether it may have passed over the border, or all the boards but one.
    pub(super) fn may_be_partial(&self) -> bool {
        self.answer.omits_border || self.answer.boards.len() == 1
    }

    /// Says whether it finds a wrong square where a `right` reading did not look, in a layout that
    /// about as many right boards bear out.
    pub(super) fn outweighs(&self, right: &Self) -> bool {
        let covers_more = self.answer.boards.len() > right.answer.boards.len()
            || right.answer.omits_border && !self.answer.omits_border;
        let is_borne_out = self.agreeing_with_cells + 1 >= right.agreeing_with_cells.max(3);
        covers_more && is_borne_out && self.has_one_wrong_square()
    }

    /// Says whether the answer was read to its end, and first goes wrong in a single square.
    pub(super) fn has_one_wrong_square(&self) -> bool {
        let is_single = self.wrong.as_ref().is_some_and(|wrong| wrong.1.len() == 1);
        is_single && self.agreeing > 0 && self.unread_line().is_none()
    }

    /// Says whether it has one wrong square, in a layout that several live cells bear out.
    pub(super) fn has_one_slip(&self) -> bool {
        self.has_one_wrong_square() && self.answer.boards[0].cells.len() > 2
    }

    /// Returns a key that sorts the likeliest candidates first: those that are right, and then
    /// those with the most right boards, more than one board, and the least wrong with them.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let squares = self.wrong.as_ref().map_or(FEW_SQUARES, |wrong| wrong.1.len());
        let has_several = self.answer.boards.len() > 1;
        // A reading that passed over something has at least one board that it cannot vouch for.
        let agreeing = self.agreeing.saturating_sub(self.unread_line().is_some().into());
        let is_labelled = self.numbering.is_labelled;
        let size = Reverse((
            self.is_right(),
            self.agreeing_with_cells,
            is_labelled,
            agreeing,
            has_several,
        ));
        let doubts = (self.wrong.is_none(), self.unread_line().is_some(), !self.ends_at_goal);
        (size, squares, doubts, self.answer.omits_border)
    }

    /// Returns what a mistake would have to explain.
    pub(super) fn evidence(&self) -> Evidence {
        let boards = self.answer.boards.iter().map(|board| board.cells.clone());
        Evidence {
            boards: self.numbering.generations.iter().copied().zip(boards).collect(),
            is_numbered: self.numbering.is_numbered,
            wrong_squares: self.wrong_squares,
        }
    }

    /// Returns the verdict, with no mistake named yet.
    pub(super) fn verdict(&self, right: &mut Expected) -> Result<Verdict, ReadError> {
        let Numbering { generations, first, .. } = &self.numbering;
        let mut difference = None;
        if let Some((index, squares)) = &self.wrong {
            let (generation, line) = (generations[*index], self.answer.boards[*index].line);
            let before = generation.checked_sub(1).map(|it| right.world(it)).transpose()?;
            let world = right.world(generation)?;
            difference = Difference::new(squares, &world, before.as_ref(), generation, line);
        }
        Ok(Verdict {
            generations: generations.clone(),
            difference,
            unfinished: self.unfinished.clone(),
            first_number: *first,
            hint: self.hint(&*right.cells(0)?),
            evidence: self.evidence(),
            ..Verdict::default()
        })
    }

    /// Returns a note if the answer does not call the `start` generation 0.
    fn hint(&self, start: &Cells) -> Option<Message> {
        let (index, label) = self.numbering.first_label?;
        let text = format!("the answer calls the starting board generation {label}");
        let boards = &self.answer.boards;
        let changes = boards.get(index + 1).is_some_and(|next| next.cells != *start);
        let shows_start = index == 0 && boards[0].cells == *start && changes;
        if self.wrong.is_some() && shows_start && label != self.numbering.first {
            return Some(Message::new(text, Remedy::SetFirstGeneration(label)));
        }
        (label == 1 && self.numbering.first == 1 && changes).then(|| text.into())
    }
}

/// Says whether a last board's wrong squares are only cells in the rows that the answer lacks. One
/// missing cell is taken for a wrong square, unless the program crashed.
fn is_cut_off(board: &PrintedBoard, wrong: &Cells, has_crashed: bool) -> bool {
    let is_unreached = |square: &[i64; 2]| {
        board.ends_at_row.is_some_and(|row| square[0] >= row) && !board.cells.contains(square)
    };
    wrong.iter().all(is_unreached) && (wrong.len() > 1 || has_crashed)
}

/// Says whether the board at `index` may differ from the `expected` cells only because blank lines
/// were taken for its rows. That moves it up or down, or makes an empty board among full ones.
fn may_be_misplaced(answer: &Answer, index: usize, expected: &Cells) -> bool {
    let cells = &answer.boards[index].cells;
    let from_top = |cells: &Cells| -> Cells {
        cells.iter().map(|&[row, column]| [row - cells[0][0], column]).collect()
    };
    let comes_back = answer.boards[index..].iter().any(|board| !board.cells.is_empty());
    answer.is_blank() && (from_top(cells) == from_top(expected) || cells.is_empty() && comes_back)
}
