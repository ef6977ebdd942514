//! Splits an answer's text into numbered boards.

use super::boards::{self, Row};
use super::{
    crash, decorated_numbers, dividers, headings, live_marks, prompts, side_by_side, terminal,
};
use crate::format::ReadError;
use crate::format::typed::lines::{Content, GridText};
use crate::format::typed::segments;
use crate::model::board::Board;
use crate::model::limits::CHECKED_GENERATION;
use crate::model::pattern::Pattern;

/// One reading of an answer.
pub(in crate::check) struct Answer {
    /// Its boards, of which there is at least one.
    pub(in crate::check) boards: Vec<PrintedBoard>,
    /// The number in a heading that comes after the last board.
    pub(in crate::check) number_at_end: Option<u64>,
    /// The highest number after the last board that is worded as a board's heading.
    pub(in crate::check) heading_at_end: Option<u64>,
    /// How it breaks off, if it does.
    pub(in crate::check) unfinished: Option<String>,
}

/// One board of an answer.
#[derive(Default)]
pub(in crate::check) struct PrintedBoard {
    /// The number in its heading, if it has one.
    pub(in crate::check) number: Option<u64>,
    /// Whether its heading calls it the final board.
    pub(in crate::check) is_called_last: bool,
    /// Whether its heading calls it the board before a step.
    pub(in crate::check) is_called_before: bool,
    /// The line of its first row.
    pub(in crate::check) line: usize,
    /// Its cells, in the board's coordinates.
    pub(in crate::check) cells: Pattern,
}

/// Returns each way to read an answer, the likeliest first, or an error if there is none.
///
/// The live cells may have the mark `alive`, a usual mark, either of two unusual marks, or a
/// colour of their own. A class's answers differ in this, so no single option would do for all.
pub(in crate::check) fn readings(
    text: &str,
    board: Board,
    alive: Option<&str>,
) -> Result<Vec<Answer>, ReadError> {
    let (plain, crash) = crash::remove(&terminal::without_codes(text));
    let plain = decorated_numbers::spell_out(&plain);
    let read = |text: &str, alive: Option<&str>| read(text, board, alive, crash.as_deref());
    let has_cells = |answer: &Answer| answer.boards.iter().any(|board| !board.cells.is_empty());
    let with_mark = |text: &str, mark: &str| read(text, Some(mark)).ok().filter(has_cells);

    let alive = alive.map(str::trim).filter(|mark| !mark.is_empty());
    let (mut answers, mut refusal) = (Vec::new(), None);
    let marks = live_marks::candidates(&plain);
    for text in [&plain].into_iter().chain(&dividers::removed(&plain, board)) {
        answers.extend(alive.and_then(|mark| with_mark(text, mark)));
        refusal = refusal.or(read(text, None).map(|answer| answers.push(answer)).err());
        answers.extend(marks.iter().filter_map(|mark| with_mark(text, mark)));
    }
    for text in terminal::colours_as_marks(text) {
        let text = decorated_numbers::spell_out(&crash::remove(&text).0);
        answers.extend(read(&text, None).ok().filter(has_cells));
    }
    refusal.filter(|_| answers.is_empty()).map_or(Ok(answers), Err)
}

/// Reads a text that has no terminal codes or crash report. `crash` describes the report that was
/// taken out of it.
fn read(
    text: &str,
    board: Board,
    alive: Option<&str>,
    crash: Option<&str>,
) -> Result<Answer, ReadError> {
    let segments = side_by_side::stack(prompts::detach(segments::split(text, alive), board), board);
    let mut grids = GridText::new(segments, board, alive)?;
    boards::tidy(&mut grids, board);

    let mut answer =
        Answer { boards: Vec::new(), number_at_end: None, heading_at_end: None, unfinished: None };
    let mut next = PrintedBoard::default();
    let last_row = grids.lines.iter().rfind(|line| line.1.cells().is_some()).map(|line| line.0);
    let mut full_height = None;
    // The wording of the latest line with a number, and of the last board's heading.
    let (mut wording, mut last_wording) = (None, None);
    let is_text = |content: &Content| matches!(content, Content::Text(_));
    for section in grids.lines.chunk_by(|a, b| !is_text(&a.1) && !is_text(&b.1)) {
        if let (line, Content::Text(text)) = &section[0] {
            next.is_called_last |= headings::says_last(text);
            next.is_called_before |= headings::says_before(text);
            if let Some(&number) = headings::numbers(text).first() {
                add_empty_board(&mut answer, &next, board);
                (next.number, next.line) = (Some(within_limit(number, *line)?), *line);
                wording = headings::wording(text);
                // With no earlier heading to go by, only one as plain as `Generation 1` counts.
                let is_heading = wording.as_ref().is_some_and(|words| {
                    last_wording.as_ref().map_or(words.len() == 1, |last| last == words)
                });
                if is_heading {
                    answer.heading_at_end = answer.heading_at_end.max(Some(number));
                }
            }
            continue;
        }
        let rows: Vec<Row> =
            section.iter().map(|(line, it)| (*line, it.cells().unwrap_or_default())).collect();
        for rows in boards::split(&rows, board, grids.dead_is_space) {
            // With spaces for dead cells, the last rows of a whole board may just have been
            // trimmed.
            let is_cut_off = rows.last().map(|row| row.0) >= last_row
                && board.height().is_some()
                && Some(rows.len()) < full_height
                && (!grids.dead_is_space || crash.is_some());
            if is_cut_off {
                answer.unfinished = Some(format!("the board on line {} is cut off", rows[0].0));
                break;
            }
            full_height = Some(rows.len());
            (last_wording, answer.heading_at_end) = (wording.take(), None);
            let cells = boards::place(&rows, board, grids.dead_is_space)?;
            answer.boards.push(PrintedBoard {
                line: rows[0].0,
                cells,
                ..std::mem::take(&mut next)
            });
        }
    }
    if answer.boards.is_empty() {
        let cause = crash
            .map_or("there is no grid here".into(), |it| format!("there is no grid, and {it}"));
        return Err(ReadError::new(cause, "print each generation as rows of X and dots"));
    }
    if crash.is_none() {
        add_empty_board(&mut answer, &next, board);
    }
    answer.number_at_end = next.number;
    answer.unfinished = crash.map(String::from).or(answer.unfinished);
    Ok(answer)
}

/// Adds a board for a heading that has no rows under it. On the infinite plane, that is how a
/// generation with no cells is printed.
fn add_empty_board(answer: &mut Answer, heading: &PrintedBoard, board: Board) {
    let is_later = answer.boards.last().is_some_and(|last| heading.number > last.number);
    if board.area().is_none() && is_later {
        answer.boards.push(PrintedBoard { cells: Pattern::new(), ..*heading });
    }
}

/// Refuses a generation that is past the limit.
fn within_limit(number: u64, line: usize) -> Result<u64, ReadError> {
    let cause =
        format!("generation {number} is past the limit of {CHECKED_GENERATION} for a check");
    let error = ReadError::new(cause, "run the pattern that far, and compare the two results");
    (number <= CHECKED_GENERATION).then_some(number).ok_or(error.on_line(line))
}
