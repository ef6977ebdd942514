//! Tells the rows of a grid from the titles, sizes and comments around them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::layout::{Layout, choose_layout};
use super::marks::{
    count_symbols, distinct_symbols, fields, has_any, has_gap, has_word, is_alive, is_all_marks,
    is_gap, is_size, symbols,
};
use super::segments::Segment;
use super::{frames, live_mark};
use crate::format::error::ReadError;
use crate::model::board::Board;
use crate::model::message::Message;

/// What a line holds.
#[derive(Debug, PartialEq)]
pub(super) enum Content<'a> {
    /// Cells, each true if it is alive.
    Row(Vec<bool>),
    /// Nothing at all.
    Blank,
    /// A title, a size or a comment.
    Text(Cow<'a, str>),
}

impl Content<'_> {
    /// Returns the cells, if this is a row.
    pub(super) fn cells(&self) -> Option<&[bool]> {
        if let Self::Row(cells) = self { Some(cells) } else { None }
    }
}

/// A text that holds one or more grids, with each line recognised.
pub(super) struct GridText<'a> {
    /// The number and the content of each line.
    pub(super) lines: Vec<(usize, Content<'a>)>,
    /// Whether dead cells are spaces, so that a blank line may be a row.
    pub(super) dead_is_space: bool,
    /// Whether there are gaps between the cells of a row.
    pub(super) has_gaps: bool,
    /// What was assumed, where the text has two readings.
    pub(super) notices: Vec<Message>,
}

impl<'a> GridText<'a> {
    /// Recognises each segment of a text that is meant for `board`. `alive` is the user's mark for
    /// a live cell.
    pub(super) fn new(
        mut segments: Vec<Segment<'a>>,
        board: Board,
        alive: Option<&str>,
    ) -> Result<Self, ReadError> {
        frames::remove_row_numbers(&mut segments, alive.is_some());
        frames::remove_ends_of_barred_frames(&mut segments);
        let mut notices = Vec::from_iter(frames::remove_ring_frames(&mut segments, alive));
        if let Some(alive) = alive.filter(|alive| !live_mark::rewrite(&mut segments, alive)) {
            notices.push(format!("no square is {alive:?}, so every cell is dead"));
        }
        frames::remove_rulers(&mut segments);

        let is_row = find_rows(&segments);
        let of_kind = |wanted| segments.iter().zip(&is_row).filter(move |pair| *pair.1 == wanted);
        let rows: Vec<&Segment> = of_kind(true).map(|pair| pair.0).collect();
        let marks = distinct_symbols(rows.iter().map(|row| &*row.text));
        let width = rows.iter().map(|row| count_symbols(&row.text)).max().unwrap_or(0);
        of_kind(false).try_for_each(|(segment, _)| refuse_mistyped_row(segment, &marks, width))?;
        notices.extend(check_live_marks(&marks, &rows)?);

        let layout = choose_layout(&rows, &marks, board)?;
        if let Layout::Columns { step: 2, .. } = layout {
            notices.push("every second column was taken for the space between two squares".into());
        }
        let has_space = |row: &&Segment| {
            row.text.trim_end().contains(char::is_whitespace)
                || row.text.trim().is_empty() && !row.text.is_empty()
        };
        let dead_is_space = matches!(layout, Layout::Columns { .. }) && rows.iter().any(has_space);
        let has_gaps = rows.iter().any(|row| has_gap(row.text.trim()));
        let content = |(Segment { line, text, .. }, is_row): (Segment<'a>, bool)| match is_row
            .then(|| layout.cells(&text))
        {
            None => (line, Content::Text(text)),
            Some(cells) if cells.is_empty() => (line, Content::Blank),
            Some(cells) => (line, Content::Row(cells)),
        };
        let lines = segments.into_iter().zip(is_row).map(content).collect();
        let notices = notices.into_iter().map(Message::from).collect();
        Ok(Self { lines, dead_is_space, has_gaps, notices })
    }
}

/// Says for each segment whether it is a row. Most lines of marks are, but there are two
/// exceptions: a size such as `10 10`, and a line such as `#` or `*****` beside a title.
fn find_rows(segments: &[Segment]) -> Vec<bool> {
    let may_be_decoration =
        |text: &str| text.trim_start().starts_with('#') || symbols(text).all(|c| c == '*');
    let texts = || segments.iter().map(|it| &*it.text).filter(|it| symbols(it).next().is_some());
    let rows = || texts().filter(|text| is_all_marks(text) && !is_size(text));
    let widths: BTreeSet<usize> = rows().map(count_symbols).collect();
    let has_digits = rows().any(|text| has_any(text, b"01"));
    let plain_rows = || rows().filter(|text| !may_be_decoration(text));
    let has_other_live_mark = plain_rows().any(|text| has_any(text, b"XxOo1"))
        && !plain_rows().any(|text| has_any(text, b"#*"));
    let is_title = |index: usize| segments.get(index).is_some_and(|it| has_word(&it.text));
    // Where rows are padded with dead cells to one width, a solid line of another is not a row.
    let is_dead = |mark| is_alive(mark) == Some(false);
    let is_padded = |text: &&str| text.trim_end().ends_with(is_dead);
    let padded_widths: BTreeSet<usize> = rows().filter(is_padded).map(count_symbols).collect();
    let is_comment = |index: usize| {
        segments.get(index).is_some_and(|it| it.text.trim_start().starts_with(['#', '*']))
            && is_title(index)
    };
    let is_in_comment = |index: usize, text: &str| {
        let [above, below] = [index.wrapping_sub(1), index + 1].map(is_comment);
        let has_other_width =
            padded_widths.len() == 1 && !padded_widths.contains(&count_symbols(text));
        (above && below || (above || below) && has_other_width)
            && symbols(text).next().is_some()
            && symbols(text).all(|mark| matches!(mark, '#' | '*'))
    };
    let is_row = |(index, Segment { text, .. }): (usize, &Segment)| {
        let length = count_symbols(text);
        let has_other_width =
            widths.len() == 1 && widths.iter().all(|&width| width >= 5 && width != length);
        let is_number = is_size(text) && !widths.is_empty() && (!has_digits || has_other_width);
        let is_decoration = length > 0
            && has_other_live_mark
            && may_be_decoration(text)
            && (is_title(index + 1) || is_title(index.wrapping_sub(1)));
        is_all_marks(text) && !is_number && !is_decoration && !is_in_comment(index, text)
    };
    segments.iter().enumerate().map(is_row).collect()
}

/// Refuses a line that has a stray character, but is too like the rows to be a title. `marks` are
/// those that the rows use, and `width` is the most in one row.
fn refuse_mistyped_row(
    segment: &Segment,
    marks: &BTreeSet<char>,
    width: usize,
) -> Result<(), ReadError> {
    let text = &segment.text;
    let is_mark = |c: &char| marks.contains(c) || marks.len() < 2 && is_alive(*c).is_some();
    let length = count_symbols(text);
    let marked = symbols(text).filter(is_mark).count();
    let cells = fields(text).filter(|it| it.len() == 1 && symbols(it).all(|c| is_mark(&c)));
    let has_one_bad_field = cells.count() >= 2.max(width.saturating_sub(1)) && width > 2;
    let is_like_a_row = if has_word(text) {
        let is_dashed_title = marks.contains(&'-') && symbols(text).last() == Some('-');
        symbols(text).take_while(is_mark).count() >= width.max(3) && !is_dashed_title
    } else {
        2 * marked >= length
            && (length == width || !is_size(text))
            && !text.trim_start().starts_with(['!', '/'])
    };
    let stray = text.chars().enumerate().find(|&(_, c)| !is_gap(c) && is_alive(c).is_none());
    let Some((column, found)) = stray.filter(|_| is_like_a_row || has_one_bad_field) else {
        return Ok(());
    };
    let cause = format!("{found:?} in column {} is not a cell", column + 1);
    let remedy = "write X, O, *, # or 1 for a live cell, and ., -, _, 0 or a space for a dead one";
    Err(ReadError::new(cause, remedy).on_line(segment.line))
}

/// Checks a grid that has two marks for live cells. If it has no mark for dead ones, one of the two
/// may be meant as dead, and it is refused. Otherwise this returns a notice.
fn check_live_marks(
    marks: &BTreeSet<char>,
    rows: &[&Segment],
) -> Result<Option<String>, ReadError> {
    let live: Vec<char> = marks.iter().copied().filter(|&it| is_alive(it) == Some(true)).collect();
    let [first, second, ..] = live[..] else { return Ok(None) };
    if live.len() < marks.len() {
        return Ok(Some(format!("both {first:?} and {second:?} were read as live cells")));
    }
    let first_line =
        |mark| rows.iter().find(|row| symbols(&row.text).any(|c| c == mark)).map(|row| row.line);
    let cause = format!("{first:?} and {second:?} could each be the live cells");
    let line = first_line(first).max(first_line(second));
    Err(ReadError::new(cause, "write the dead cells as dots").on_line(line))
}
