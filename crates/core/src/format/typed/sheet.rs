//! Finds the one style in which a text's pieces are rows of cells.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::layout::{Layout, choose_layout};
use super::marks::{has_word, ink, is_alive, is_gap, is_size};
use super::pieces::{self, Piece};
use crate::format::ReadError;
use crate::model::board::Board;

/// What a piece of the text is.
#[derive(Debug, PartialEq)]
pub(crate) enum Content<'a> {
    /// Cells, each true if it is alive.
    Row(Vec<bool>),
    /// Nothing at all.
    Blank,
    /// A title, a size or a comment.
    Words(Cow<'a, str>),
}

impl Content<'_> {
    /// Returns the cells, if this is a row.
    pub(crate) fn cells(&self) -> Option<&[bool]> {
        if let Self::Row(cells) = self { Some(cells) } else { None }
    }
}

/// A text as rows of cells, and what lies around them.
pub(crate) struct Sheet<'a> {
    /// Each piece, with the number of its line.
    pub(crate) lines: Vec<(usize, Content<'a>)>,
    /// Whether dead cells are spaces, so that a blank line may be a row.
    pub(crate) is_spaced: bool,
    /// Whether something stands between the cells of a row.
    pub(super) is_separated: bool,
    /// What was assumed.
    pub(crate) notices: Vec<String>,
}

impl<'a> Sheet<'a> {
    /// Reads a text whose rows are meant for `board`.
    pub(crate) fn read(text: &'a str, board: Board) -> Result<Self, ReadError> {
        Self::from_pieces(pieces::cut(text), board)
    }

    /// Sorts the pieces into rows and words, and reads the rows.
    pub(super) fn from_pieces(mut pieces: Vec<Piece<'a>>, board: Board) -> Result<Self, ReadError> {
        drop_row_numbers(&mut pieces);
        drop_rulers(&mut pieces);
        let is_row = find_rows(&pieces);
        let rows: Vec<&Piece> =
            pieces.iter().zip(&is_row).filter(|pair| *pair.1).map(|pair| pair.0).collect();
        let marks: BTreeSet<char> =
            rows.iter().flat_map(|row| ink(&row.text)).fold(BTreeSet::new(), |mut marks, mark| {
                marks.insert(mark);
                marks
            });
        let width = rows.iter().map(|row| ink(&row.text).count()).max().unwrap_or(0);
        let mut others = pieces.iter().zip(&is_row).filter(|pair| !pair.1);
        others.try_for_each(|(piece, _)| check_for_slip(piece, &marks, width))?;
        let mut notices = check_live_marks(&marks, &rows)?;
        let layout = choose_layout(&rows, &marks, board)?;
        if let Layout::Columns(_, 2) = layout {
            notices.push("every second column was taken for the space between two squares".into());
        }
        let has_space = rows.iter().any(|row| row.text.trim_end().contains(char::is_whitespace))
            || rows.iter().any(|row| row.text.trim().is_empty() && !row.text.is_empty());
        let is_spaced = matches!(layout, Layout::Columns(..)) && has_space;
        let is_separated = rows.iter().any(|row| row.text.trim().contains(is_gap));
        let content = |(Piece { line, text }, is_row): (Piece<'a>, bool)| match layout.cells(&text)
        {
            _ if !is_row => (line, Content::Words(text)),
            cells if cells.is_empty() => (line, Content::Blank),
            cells => (line, Content::Row(cells)),
        };
        Ok(Self {
            lines: pieces.into_iter().zip(is_row).map(content).collect(),
            is_spaced,
            is_separated,
            notices,
        })
    }
}

/// Says whether the text has only marks and gaps.
fn is_all_marks(text: &str) -> bool {
    ink(text).all(|c| is_alive(c).is_some())
}

/// Removes the numbers from three or more rows that are numbered in order.
fn drop_row_numbers(pieces: &mut [Piece]) {
    let numbered = |piece: &Piece| {
        let text = piece.text.trim_start_matches(' ');
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u32 = text[..text.len() - rest.len()].parse().ok()?;
        let row = rest.strip_prefix(':').unwrap_or(rest).strip_prefix(is_gap)?;
        (is_all_marks(row) && row.len() > 2).then(|| (number, row.to_string()))
    };
    let follows = |a: &Piece, b: &Piece| {
        numbered(a).zip(numbered(b)).is_some_and(|(a, b)| a.0.checked_add(1) == Some(b.0))
    };
    for piece in pieces.chunk_by_mut(follows).filter(|run| run.len() >= 3).flatten() {
        piece.text = numbered(piece).map(|pair| pair.1).unwrap_or_default().into();
    }
}

/// Removes the lines that only frame or underline: those with `+` or `=`, and those of dashes where
/// the rows with live cells plainly don't use dashes.
fn drop_rulers(pieces: &mut Vec<Piece>) {
    let has_life = |piece: &&Piece| {
        is_all_marks(&piece.text) && piece.text.contains(|c| is_alive(c) == Some(true))
    };
    let has_dead = |piece: &Piece| piece.text.contains(|c| is_alive(c) == Some(false));
    let widths: BTreeSet<usize> =
        pieces.iter().filter(has_life).map(|row| ink(&row.text).count()).collect();
    let is_otherwise = pieces.iter().filter(has_life).any(has_dead);
    let is_unused =
        ['-', '_'].map(|dash| !pieces.iter().filter(has_life).any(|row| row.text.contains(dash)));
    pieces.retain(|Piece { text, .. }| {
        let length = ink(text).count();
        let has_corners = text.trim().starts_with('+') && text.trim().ends_with('+');
        let is_frame =
            has_corners && ink(text).all(|c| "+=-".contains(c)) || ink(text).all(|c| c == '=');
        let fits_rows = !is_otherwise && widths.iter().all(|&width| width == length);
        let is_dashes = |(dash, is_unused)| is_unused && ink(text).all(|c| c == dash);
        let is_underline = !fits_rows && ['-', '_'].into_iter().zip(is_unused).any(is_dashes);
        length < 3 || !(is_frame || is_underline)
    });
}

/// Says for each piece whether it is a row. A size, a comment or a banner may look like one.
fn find_rows(pieces: &[Piece]) -> Vec<bool> {
    let mut is_row: Vec<bool> = pieces.iter().map(|piece| is_all_marks(&piece.text)).collect();
    let is_banner = |text: &str| text.trim_start().starts_with('#') || ink(text).all(|c| c == '*');
    let texts =
        || pieces.iter().map(|piece| &*piece.text).filter(|text| ink(text).next().is_some());
    let sure = || texts().filter(|text| is_all_marks(text) && !is_size(text));
    let widths: BTreeSet<usize> = sure().map(|text| ink(text).count()).collect();
    let has_digits = sure().any(|text| text.contains(['0', '1']));
    let plain = || sure().filter(|text| !is_banner(text));
    let has_other_life = plain().any(|text| text.contains(['X', 'x', 'O', 'o', '1']))
        && !plain().any(|text| text.contains(['#', '*']));
    let is_words = |index: usize| pieces.get(index).is_some_and(|piece| has_word(&piece.text));
    for (index, Piece { text, .. }) in pieces.iter().enumerate() {
        let length = ink(text).count();
        let is_odd_one =
            widths.len() == 1 && widths.iter().all(|&width| width >= 5 && width != length);
        let is_number = is_size(text) && !widths.is_empty() && (!has_digits || is_odd_one);
        let is_by_words = || is_words(index + 1) || is_words(index.wrapping_sub(1));
        is_row[index] &=
            !(is_number || length > 0 && has_other_life && is_banner(text) && is_by_words());
    }
    is_row
}

/// Refuses a piece that is no row, but is too like the rows to be a title.
fn check_for_slip(piece: &Piece, marks: &BTreeSet<char>, width: usize) -> Result<(), ReadError> {
    let text = &piece.text;
    let is_mark = |c: &char| marks.contains(c) || marks.len() < 2 && is_alive(*c).is_some();
    let (length, marked) = (ink(text).count(), ink(text).filter(is_mark).count());
    let fields = || text.split(is_gap).filter(|field| !field.is_empty());
    let cells = fields().filter(|field| field.len() == 1 && ink(field).all(|c| is_mark(&c)));
    let has_bad_field = cells.count() >= 2.max(width.saturating_sub(1)) && width > 2;
    let is_slip = if has_word(text) {
        let start = ink(text).take_while(is_mark);
        let is_banner = marks.contains(&'-') && ink(text).last() == Some('-');
        start.count() >= width.max(3) && !is_banner
    } else {
        2 * marked >= length
            && (length == width || !is_size(text))
            && !text.trim_start().starts_with(['!', '/'])
    };
    let stray = text.chars().enumerate().find(|&(_, c)| !is_gap(c) && is_alive(c).is_none());
    let Some((column, found)) = stray.filter(|_| is_slip || has_bad_field) else { return Ok(()) };
    let cause = format!("{found:?} in column {} is not a cell", column + 1);
    let remedy = "write X, O, *, # or 1 for a live cell, and ., -, _, 0 or a space for a dead one";
    Err(ReadError::new(cause, remedy).on_line(piece.line))
}

/// Deals with a grid that has two marks for live cells: one may be meant for dead ones.
fn check_live_marks(marks: &BTreeSet<char>, rows: &[&Piece]) -> Result<Vec<String>, ReadError> {
    let live: Vec<char> =
        marks.iter().copied().filter(|&mark| is_alive(mark) == Some(true)).collect();
    let [first, second, ..] = live[..] else { return Ok(Vec::new()) };
    if live.len() < marks.len() {
        return Ok(vec![format!("both {first:?} and {second:?} were read as live cells")]);
    }
    let has = |mark| rows.iter().find(|row| ink(&row.text).any(|c| c == mark)).map(|row| row.line);
    let cause = format!("{first:?} and {second:?} could each be the live cells");
    Err(ReadError::new(cause, "write the dead cells as dots").on_line(has(first).max(has(second))))
}
