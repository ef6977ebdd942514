//! Reads an answer's boards and headings, in each layout that shows a board which it should have.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::coverage::Coverage;
use super::headings::{self, Number};
use super::placing::{Ending, Placing, Rows};
use super::rows::{Row, RowStyle};
use super::runs;
pub(in crate::check) use super::styles::Sample;
use super::styles::fullest_row;
use super::views::View;
use crate::check::cells::{self, Cells};
use crate::model::board::Board;

/// The most lines that one row of cells takes.
const TALLEST_CELL: usize = 4;
/// The most lines that are read in all styles together, for one view.
const MOST_LINES_IN_STYLES: usize = 400_000;
/// The most lines in all the readings of one view together.
const MOST_LINES_IN_READINGS: usize = 250_000;
/// So many styles and readings are tried, however long the answer.
const LEAST_TRIED: usize = 16;

/// One reading of an answer.
#[derive(Default)]
pub(in crate::check) struct Answer {
    /// Its boards, of which there is at least one.
    pub(in crate::check) boards: Vec<PrintedBoard>,
    /// The numbers in the text after the last board.
    pub(in crate::check) numbers_at_end: Vec<Number>,
    /// The line of a board that stops in the middle, at the end of the answer.
    pub(in crate::check) cut_off: Option<usize>,
    /// The line of something like a board that could not be read. Nothing after it was read either.
    pub(in crate::check) damage: Option<usize>,
    /// The line of something like a board that could not be read, above the first that could.
    pub(in crate::check) skipped: Option<usize>,
    /// How its rows are printed.
    pub(in crate::check) style: Option<RowStyle>,
    /// Whether the boards leave out the infertile border.
    pub(in crate::check) omits_border: bool,
}

impl Answer {
    /// Says whether the boards have so few cells that many layouts would show them.
    pub(in crate::check) fn is_sparse(&self) -> bool {
        self.boards.iter().all(|board| board.cells.len() < 3)
    }

    /// Says whether its dead cells are spaces.
    pub(in crate::check) fn is_blank(&self) -> bool {
        self.style.as_ref().is_some_and(RowStyle::is_blank)
    }

    /// Counts the live cells of all the boards.
    pub(in crate::check) fn population(&self) -> usize {
        self.boards.iter().map(|board| board.cells.len()).sum()
    }
}

/// One board of an answer.
#[derive(Default)]
pub(in crate::check) struct PrintedBoard {
    /// The numbers in the text between it and the board above.
    pub(in crate::check) numbers: Vec<Number>,
    /// Whether that text calls it the final board.
    pub(in crate::check) is_called_last: bool,
    /// Whether that text calls it the board before a step.
    pub(in crate::check) is_called_before: bool,
    /// The line of its first row.
    pub(in crate::check) line: usize,
    pub(in crate::check) cells: Cells,
    /// Its last row, if the answer ends before the rest. Those may be blank rows that were trimmed.
    pub(in crate::check) ends_at_row: Option<i64>,
}

/// Lists the readings of a view in which some board is one of the `anchors`. The boards may have
/// one more ring of squares than `board`, or leave out its infertile border.
pub(in crate::check) fn readings<'a>(
    view: &'a View,
    sample: &'a Sample,
    anchors: &'a [&'a Cells],
    board: Board,
) -> impl Iterator<Item = Answer> + 'a {
    let margins: &[i64] = match board.area() {
        None => &[0],
        Some(_) if board.is_bordered() => &[0, -1, 1],
        Some(_) => &[0, -1],
    };
    let passes = |most: usize| LEAST_TRIED.max(most / view.marks.len().max(1));
    let most_styles = passes(MOST_LINES_IN_STYLES);
    let with_margin = move |&margin: &i64| {
        let side = |side: Option<u32>| side.map(|side| (i64::from(side) - 2 * margin) as usize);
        let (width, height) = (side(board.width()), side(board.height()));
        let key = |cells: &&Cells| fullest_row(cells, margin, width?);
        let keys: Vec<Option<Vec<usize>>> = anchors.iter().map(key).collect();
        let mut styles = match width {
            Some(width) => sample.styles_of_rows(keys.iter().flatten(), width),
            None => sample.styles_of_any_width(),
        };
        // Where dead cells are spaces, one more ring is only a wider margin.
        styles.retain(|style| margin >= 0 || !style.is_blank());
        styles.into_iter().take(most_styles).flat_map(move |style| {
            let rows = style.rows(view);
            let seen: FxHashSet<&Vec<usize>> = rows.iter().flat_map(|row| &row.live).collect();
            let may_be_here = |key: &Option<Vec<usize>>| {
                key.as_ref().map_or(width.is_none(), |it| seen.contains(it))
            };
            let likely = anchors.iter().zip(&keys).filter(|pair| may_be_here(pair.1));
            let anchors: Vec<&Cells> = likely.map(|pair| *pair.0).collect();
            let reader = Reader { view, style: &style, rows: &rows, board };
            match height {
                Some(height) => reader.of_height(height, margin, &anchors),
                None => Vec::from_iter(reader.of_any_height(&anchors)),
            }
        })
    };
    margins.iter().flat_map(with_margin).take(passes(MOST_LINES_IN_READINGS))
}

/// Says whether one line over a board names more than one generation.
fn has_several_headings(board: &PrintedBoard) -> bool {
    let are_beside =
        |a: &Number, b: &Number| a.is_generation && (a.line, &a.unit) == (b.line, &b.unit);
    board.numbers.windows(2).any(|pair| are_beside(&pair[0], &pair[1]))
}

/// A view's rows in one style.
struct Reader<'a> {
    view: &'a View,
    style: &'a RowStyle,
    rows: &'a [Row],
    board: Board,
}

impl Reader<'_> {
    /// Lists the readings with boards of `height` rows, which start `margin` squares inside the
    /// board.
    fn of_height(&self, height: usize, margin: i64, anchors: &[&Cells]) -> Vec<Answer> {
        let runs = runs::split(self.view, self.style, self.rows, false);
        let mut answers = Vec::new();
        for step in 1..=TALLEST_CELL {
            let Self { rows, style, .. } = *self;
            let rows = Rows { rows, runs: &runs, style, corner: [margin; 2], height, step };
            let placings = match self.board.width() {
                Some(_) => rows.placings(anchors),
                None => rows.placings(&self.moved_to_rows(anchors).iter().collect::<Vec<_>>()),
            };
            let most = LEAST_TRIED.max(MOST_LINES_IN_READINGS / self.view.marks.len().max(1));
            answers.extend(placings.iter().take(most).filter_map(|it| self.answer(&rows, it)));
        }
        answers
    }

    /// Returns each anchor at every column where a row starts, for a board that has no sides.
    fn moved_to_rows(&self, anchors: &[&Cells]) -> Vec<Cells> {
        let mut starts: Vec<usize> =
            self.rows.iter().filter_map(|it| it.live[0].first().copied()).collect();
        starts.sort_unstable();
        starts.dedup();
        let moved =
            |cells: &Cells, by: usize| cells.iter().map(|&[y, x]| [y, x + by as i64]).collect();
        anchors.iter().flat_map(|cells| starts.iter().map(move |&by| moved(cells, by))).collect()
    }

    /// Reads the boards that a placing gives, unless there are none.
    fn answer(&self, rows: &Rows, placing: &Placing) -> Option<Answer> {
        let line_of = |row: usize| self.view.texts[self.rows[row].line].0;
        let mut answer = Answer { omits_border: rows.corner[0] > 0, ..Answer::default() };
        answer.style = Some(self.style.clone());
        match placing.ending {
            Ending::Clean => {}
            Ending::CutOff(row) => answer.cut_off = Some(line_of(row)),
            Ending::Damaged(row) => answer.damage = Some(line_of(row)),
        }
        let panels_of = |top: usize| rows.board(top).map(|row| row.live.len()).max().unwrap_or(1);
        let most_panels = placing.tops.iter().map(|&top| panels_of(top)).max()?;
        let dropped = self.coverage().dropped_rows(rows, &placing.tops);
        let mut next_line = 0;
        for (index, &top) in placing.tops.iter().enumerate() {
            let first = &self.rows[top];
            let above = next_line..first.line + usize::from(first.follows_text);
            let unread = self.coverage().unread_board(above.clone(), rows.height);
            let unread = unread.or(dropped[index].map(line_of));
            if answer.boards.is_empty() {
                answer.skipped = unread;
            } else if unread.is_some() {
                return Some(Answer { damage: unread, ..answer });
            }
            let is_full = self.style.is_blank() && Some(&top) != placing.tops.last();
            let panels = if is_full { most_panels } else { panels_of(top) };
            let shown = rows.board(top).count();
            for (panel, heading) in self.headings(above, panels).into_iter().enumerate() {
                answer.boards.push(PrintedBoard {
                    line: line_of(top),
                    cells: cells::arranged(rows.squares(top, panel).collect(), self.board),
                    ends_at_row: (shown < rows.height).then(|| rows.corner[0] + shown as i64 - 1),
                    ..heading
                });
            }
            next_line = rows.board(top).last()?.line + 1;
        }
        if placing.ending == Ending::Clean {
            let below = next_line..self.view.texts.len();
            let unread = self.coverage().unread_board(below.clone(), rows.height);
            answer.damage = unread.or(dropped[dropped.len() - 1].map(line_of));
            if answer.boards.last()?.ends_at_row.is_some() {
                answer.damage = answer.damage.or(self.coverage().more_after_trimmed(below.clone()));
            }
            answer.numbers_at_end = self.numbers(below);
            let stray = self.coverage().stray_mark(rows, &placing.tops, answer.is_sparse());
            answer.damage = answer.damage.or(stray);
            if answer.is_sparse() {
                answer.damage = answer.damage.or(self.coverage().odd_line(rows, &placing.tops));
            }
            if answer.population() == 0 {
                answer.damage = answer.damage.or(self.coverage().unlike_row(rows, &placing.tops));
            }
        }
        // With few cells or no dead ones, a board could pass for all that stand beside it.
        let shows_little = answer.is_sparse() || answer.is_blank();
        let is_partial = shows_little && answer.boards.iter().any(has_several_headings);
        (!is_partial).then_some(answer)
    }

    /// Reads each run as a board, if one of them is an anchor. A heading with no rows under it is
    /// how a generation with no cells is printed on the plane.
    fn of_any_height(&self, anchors: &[&Cells]) -> Option<Answer> {
        let mut answer = Answer::default();
        let mut next_line = 0;
        for run in runs::split(self.view, self.style, self.rows, !self.style.is_blank()) {
            let rows = &self.rows[run.rows];
            let squares = (0..)
                .zip(rows)
                .flat_map(|(y, row)| row.live[0].iter().map(move |&x| [y, x as i64]));
            let cells = cells::arranged(squares.collect(), self.board);
            if cells.is_empty() && rows.iter().all(|row| row.may_be_spare) {
                continue;
            }
            let above = next_line..rows[0].line + usize::from(rows[0].follows_text);
            if !answer.boards.is_empty() {
                answer.damage = answer.damage.or(self.coverage().unread_row(above.clone()));
            }
            let heading = self.headings(above, 1).pop()?;
            let numbers = self.add_empty_boards(&mut answer, heading.numbers, 1);
            let line = self.view.texts[rows[0].line].0;
            answer.boards.push(PrintedBoard { line, cells, numbers, ..heading });
            next_line = rows[rows.len() - 1].line + 1;
        }
        let below = next_line..self.view.texts.len();
        answer.damage = answer.damage.or(self.coverage().unread_row(below.clone()));
        answer.numbers_at_end = self.add_empty_boards(&mut answer, self.numbers(below), 0);
        answer.boards.iter().any(|board| anchors.contains(&&board.cells)).then_some(answer)
    }

    /// Adds an empty board for each later number of the kind in the last board's heading, except
    /// for the last `kept` of them. Returns the other numbers.
    fn add_empty_boards(
        &self,
        answer: &mut Answer,
        numbers: Vec<Number>,
        kept: usize,
    ) -> Vec<Number> {
        let last =
            answer.boards.last().and_then(|it| it.numbers.iter().rfind(|it| it.is_generation));
        let Some(last) = last.cloned().filter(|last| last.wording.is_some()) else {
            return numbers;
        };
        let is_heading =
            |it: &Number| it.unit == last.unit && it.wording.is_some() && it.value > last.value;
        let (mut headings, mut others): (Vec<_>, Vec<_>) =
            numbers.into_iter().partition(is_heading);
        others.extend(headings.split_off(headings.len().saturating_sub(kept)));
        let empty =
            |it: Number| PrintedBoard { line: it.line, numbers: vec![it], ..Default::default() };
        answer.boards.extend(headings.into_iter().map(empty));
        others
    }

    /// Returns what checks that a reading leaves nothing out.
    fn coverage(&self) -> Coverage<'_> {
        Coverage { view: self.view, style: self.style, rows: self.rows }
    }

    /// Lists the numbers in some lines.
    fn numbers(&self, lines: Range<usize>) -> Vec<Number> {
        self.view.texts[lines]
            .iter()
            .flat_map(|(line, text)| headings::numbers(text, *line))
            .collect()
    }

    /// Reads what some lines say of each of the `panels` boards that stand side by side under them.
    fn headings(&self, lines: Range<usize>, panels: usize) -> Vec<PrintedBoard> {
        let says =
            |test: fn(&str) -> bool| self.view.texts[lines.clone()].iter().any(|it| test(&it.1));
        let mut boards: Vec<PrintedBoard> = (0..panels).map(|_| PrintedBoard::default()).collect();
        boards[0].is_called_before = says(headings::says_before);
        boards[panels - 1].is_called_last = says(headings::says_last);
        let mut alike: BTreeMap<(usize, String), Vec<Number>> = BTreeMap::new();
        for number in self.numbers(lines) {
            alike.entry((number.line, number.unit.clone())).or_default().push(number);
        }
        for numbers in alike.into_values() {
            // In "Start   Generation 1   Generation 2", the first board has no number.
            match panels.checked_sub(numbers.len()) {
                Some(skipped @ (0 | 1)) if numbers.len() > 1 => {
                    boards[skipped..]
                        .iter_mut()
                        .zip(numbers)
                        .for_each(|(board, it)| board.numbers.push(it));
                }
                _ if panels > 1 => {}
                _ => boards[0].numbers.extend(numbers),
            }
        }
        boards
    }
}
