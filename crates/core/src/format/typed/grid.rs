//! Takes one board from a sheet of rows.

use super::marks::{has_word, is_gap, is_size};
use super::sheet::{Content, Sheet};
use crate::format::canvas::Canvas;
use crate::format::draft::Anchor;
use crate::format::{Draft, ReadError};
use crate::model::board::Board;
use crate::text::quoted;

/// A line of a sheet, with its number.
type Numbered<'a> = (usize, Content<'a>);

/// Reads the one grid of a sheet that came from `length` bytes.
pub(super) fn read(sheet: &Sheet, board: Board, length: usize) -> Result<Draft, ReadError> {
    let lines = &sheet.lines[..];
    let is_row = |line: &Numbered| matches!(line.1, Content::Row(_));
    let Some((first, last)) = lines.iter().position(is_row).zip(lines.iter().rposition(is_row))
    else {
        return Err(no_pattern(lines));
    };
    let (above, body, below) = (&lines[..first], &lines[first..=last], &lines[last + 1..]);
    if let Some((line, text)) = words(body).find(|(_, text)| comment(text).is_none()) {
        let cause = format!("{} stands between the rows of the grid", quoted(text));
        return Err(
            ReadError::new(cause, "keep one board in a file, with any title on top").on_line(line)
        );
    }
    if let Some((line, text)) = words(below).find(|(_, text)| is_size(text)) {
        let cause = format!("{} is not a row of the grid", quoted(text));
        return Err(
            ReadError::new(cause, "give each live cell a mark, or two numbers").on_line(line)
        );
    }
    let rows: Vec<&[bool]> = body.iter().filter_map(|line| line.1.cells()).collect();
    let prose = words(lines).filter(|(_, text)| comment(text).is_none()).count();
    if prose > 0 && rows.len() == 1 && (prose > 1 || rows[0].len() < 3 || !rows[0].contains(&true))
    {
        return Err(no_pattern(lines));
    }
    let mut draft = Draft {
        format: "a typed grid",
        notices: sheet.notices.iter().cloned().map(Into::into).collect(),
        ..Draft::default()
    };
    let mut canvas = Canvas::new(length);
    if sheet.is_spaced && !rows.iter().any(|row| row.len() > 2 && !row.contains(&true)) {
        let blanks = above.iter().rev().take_while(|line| line.1 == Content::Blank).count();
        canvas.next_row(blanks as i64)?;
    }
    let counts_blanks = counts_blanks(body, &rows, sheet, board, &mut draft.notices);
    for (_, content) in
        body.iter().filter(|line| is_row(line) || counts_blanks && line.1 == Content::Blank)
    {
        content.cells().into_iter().flatten().for_each(|&alive| canvas.push_bits(alive.into(), 1));
        canvas.next_row(1)?;
    }
    for (_, text) in words(lines) {
        draft.read_title(comment(text), text);
    }
    if let Some((line, text)) = words(below).find(|(_, text)| comment(text).is_none()) {
        draft.notices.push(format!("line {line}, {}, was read as a comment", quoted(text)).into());
    }
    draft.is_classic_grid = canvas.size() == [25, 25];
    draft.anchor = if sheet.is_spaced { Anchor::Corner } else { Anchor::Typed(canvas.size()) };
    Ok(Draft { pattern: canvas.finish(), ..draft })
}

impl Draft {
    /// Keeps a line of words: as a comment if it is marked as one, and else the first as the name.
    pub(super) fn read_title(&mut self, comment: Option<&str>, text: &str) {
        let title = text.trim_matches(is_gap);
        match comment {
            Some(comment) => self.read_labelled(comment),
            None if !has_word(title) || title.starts_with("Generation ") => {}
            None if self.notes.name.is_none() && !title.contains(':') => {
                self.read_labelled(&format!("name:{title}"))
            }
            None => self.read_labelled(title),
        }
    }
}

/// Returns the text of a line that is marked as a comment.
pub(super) fn comment(text: &str) -> Option<&str> {
    ["!", "#", "//"].iter().find_map(|mark| text.trim_start().strip_prefix(mark))
}

/// Lists the lines that are words.
fn words<'a>(lines: &'a [Numbered]) -> impl Iterator<Item = (usize, &'a str)> {
    lines.iter().filter_map(|(line, content)| match content {
        Content::Words(text) => Some((*line, &**text)),
        _ => None,
    })
}

/// Says whether the blank lines among the rows are rows of dead cells, with a notice if in doubt.
fn counts_blanks(
    body: &[Numbered],
    rows: &[&[bool]],
    sheet: &Sheet,
    board: Board,
    notices: &mut Vec<crate::Message>,
) -> bool {
    let Some((line, _)) = body.iter().find(|line| line.1 == Content::Blank) else { return false };
    let is_ragged = rows.iter().any(|row| row.len() != rows[0].len());
    let spells_dead_rows = rows.iter().any(|row| row.len() > 1 && !row.contains(&true));
    let is_double_spaced = rows.len() > 2
        && body.windows(2).all(|pair| pair.iter().any(|line| line.1 == Content::Blank));
    if sheet.is_spaced && (is_ragged || !spells_dead_rows) || is_ragged && !is_double_spaced {
        return true;
    }
    let is_whole = board.height() == Some(rows.len() as u32);
    let counts = !(is_whole || spells_dead_rows || is_double_spaced || sheet.is_separated);
    if !is_whole {
        let fate = if counts { "read as rows of dead cells" } else { "skipped" };
        notices.push(format!("blank lines in the grid, such as line {line}, were {fate}").into());
    }
    counts
}

/// Explains that a text holds no pattern.
fn no_pattern(lines: &[Numbered]) -> ReadError {
    let remedy =
        "type a grid of X and dots, or pairs of numbers, or use a pattern file such as RLE";
    match words(lines).find(|(_, text)| comment(text).is_none()) {
        Some((line, text)) => {
            ReadError::new(format!("{} is not a pattern", quoted(text)), remedy).on_line(line)
        }
        None => ReadError::new("there are no cells here, live or dead", remedy),
    }
}
