//! Removes what is drawn around a grid: row numbers, frames, and underlines.

use std::collections::BTreeSet;

use super::marks::{count_symbols, is_alive, is_all_marks, is_gap, symbols};
use super::segments::Segment;

/// The marks that people draw a frame with, though they are usually live cells.
const FRAME_MARKS: [char; 2] = ['#', '*'];

/// Removes the numbers from three or more rows that are numbered in order. Unless `is_any_mark`,
/// a row must have only the usual marks.
pub(super) fn remove_row_numbers(segments: &mut [Segment], is_any_mark: bool) {
    let numbered = |segment: &Segment| {
        let text = segment.text.trim_start_matches(' ');
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u32 = text[..text.len() - rest.len()].parse().ok()?;
        let row = rest.strip_prefix(':').unwrap_or(rest).strip_prefix(is_gap)?;
        ((is_any_mark || is_all_marks(row)) && row.len() > 2).then(|| (number, row.to_string()))
    };
    let follows = |a: &Segment, b: &Segment| {
        numbered(a).zip(numbered(b)).is_some_and(|(a, b)| a.0.checked_add(1) == Some(b.0))
    };
    for segment in segments.chunk_by_mut(follows).filter(|run| run.len() >= 3).flatten() {
        let row = numbered(segment).map(|pair| pair.1).unwrap_or_default();
        *segment = Segment::new(segment.line, row);
    }
}

/// Says whether a line is like `+---+` or `=====`, which are never rows of the usual marks.
fn is_frame_line(text: &str) -> bool {
    let has_corners = text.trim().starts_with('+') && text.trim().ends_with('+');
    has_corners && symbols(text).all(|c| "+=-".contains(c)) && count_symbols(text) >= 3
        || is_line_of(text, '=')
}

/// Says whether a line is a frame's top or bottom, or three or more dashes or underscores.
pub(crate) fn is_ruler(text: &str) -> bool {
    is_frame_line(text) || ['-', '_'].iter().any(|&dash| is_line_of(text, dash))
}

/// Says whether a line is three or more of one mark, and nothing else but gaps.
fn is_line_of(text: &str, mark: char) -> bool {
    symbols(text).all(|c| c == mark) && count_symbols(text) >= 3
}

/// Removes the top and bottom of a frame whose sides are bars.
pub(super) fn remove_ends_of_barred_frames(segments: &mut Vec<Segment>) {
    if segments.iter().any(|segment| segment.had_bars) {
        segments.retain(|segment| segment.had_bars || !is_frame_line(&segment.text));
    }
}

/// Removes frame lines, and lines of dashes that cannot be rows of dead cells.
pub(super) fn remove_rulers(segments: &mut Vec<Segment>) {
    let has_mark = |text: &str, state| text.contains(|c| is_alive(c) == Some(state));
    let texts = segments.iter().map(|segment| &*segment.text);
    let live_rows: Vec<&str> = texts.filter(|it| is_all_marks(it) && has_mark(it, true)).collect();
    let widths: BTreeSet<usize> = live_rows.iter().map(|row| count_symbols(row)).collect();
    let has_dead_marks = live_rows.iter().any(|row| has_mark(row, false));
    let is_unused = |dash: &char| !live_rows.iter().any(|row| row.contains(*dash));
    let unused: Vec<char> = ['-', '_'].into_iter().filter(is_unused).collect();
    segments.retain(|Segment { text, .. }| {
        // Beside rows that are all alive, such as `XXX`, a line of as many dashes is a dead row.
        let may_be_row =
            || !has_dead_marks && widths.iter().all(|&width| width == count_symbols(text));
        let is_underline = unused.iter().any(|&dash| is_line_of(text, dash)) && !may_be_row();
        !is_frame_line(text) && !is_underline
    });
}

/// Removes frames of `#` or `*` from around grids whose live cells have another mark. Returns a
/// notice if there is such a ring, whether it was taken for a frame or for live cells.
pub(super) fn remove_ring_frames(
    segments: &mut Vec<Segment>,
    alive: Option<&str>,
) -> Option<String> {
    let marks = FRAME_MARKS.into_iter().filter(|&mark| alive.is_none_or(|it| !it.contains(mark)));
    let (mark, rings) =
        marks.map(|mark| (mark, find_rings(segments, mark))).find(|found| !found.1.is_empty())?;
    let inside = |text: &str| text[1..text.len() - 1].to_string();
    let indices = || rings.iter().flat_map(|&(top, bottom)| top + 1..bottom);
    let insides: Vec<String> = indices().map(|index| inside(segments[index].text.trim())).collect();
    let may_have_live_cell = |row: &String| match alive {
        Some(alive) => row.contains(alive),
        None => symbols(row).any(|c| c != '.'),
    };
    if insides.iter().any(|row| row.contains(mark)) || !insides.iter().any(may_have_live_cell) {
        let notice = format!("the ring of {mark:?} was read as live cells, and not as a frame");
        return alive.is_none().then_some(notice);
    }
    for (index, row) in indices().zip(insides) {
        segments[index].text = row.into();
    }
    let ends: BTreeSet<usize> = rings.iter().flat_map(|&(top, bottom)| [top, bottom]).collect();
    let mut indices = 0..;
    segments.retain(|_| indices.next().is_some_and(|index| !ends.contains(&index)));
    Some(format!("the ring of {mark:?} was read as a frame, and not as live cells"))
}

/// Finds each complete ring of `mark` that is not part of a larger grid, and returns the indices of
/// its top and bottom.
fn find_rings(segments: &[Segment], mark: char) -> Vec<(usize, usize)> {
    let text = |index: usize| segments.get(index).map_or("", |segment| segment.text.trim());
    let is_end = |index| is_line_of(text(index), mark);
    let is_side = |index, top| {
        let row = text(index);
        let top = text(top);
        let has_ends = row.starts_with(mark) && row.ends_with(mark);
        row != top && has_ends && row.chars().count() == top.chars().count()
    };
    let is_other_row =
        |index| !text(index).is_empty() && is_all_marks(text(index)) && !is_end(index);
    let mut rings = Vec::new();
    let mut next = 0;
    while let Some(top) = (next..segments.len()).find(|&top| is_end(top)) {
        let bottom = (top + 1..).find(|&index| !is_side(index, top)).unwrap_or(top + 1);
        if bottom > top + 1 && text(bottom) == text(top) && !is_other_row(bottom + 1) {
            rings.push((top, bottom));
        }
        next = bottom;
    }
    rings
}
