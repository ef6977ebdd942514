//! Picks one grid from a text of several, such as a course's file of tests.

use std::ops::Range;

use super::lines::{Content, GridText};
use super::marks::{comment, has_word, is_alive, is_all_marks, is_size, symbols};
use super::segments::Segment;
use crate::format::error::ReadError;
use crate::model::board::Board;
use crate::model::message::Remedy;
use crate::text::quoted;

/// Lists the segments of each grid. Text or a size ends one, and so does a blank line unless it may
/// be a row.
pub(super) fn find(segments: &[Segment]) -> Vec<Range<usize>> {
    let has_marks = |text: &str| !has_word(text) && symbols(text).any(|c| is_alive(c).is_some());
    let plain_rows =
        || segments.iter().map(|it| &*it.text).filter(|it| has_marks(it) && !is_size(it));
    let has_digit_marks = plain_rows().any(|row| row.contains(['0', '1']) && is_all_marks(row));
    let has_dead_marks = plain_rows().any(|row| symbols(row).any(|c| is_alive(c) == Some(false)));
    let width = plain_rows().next().map(str::len);
    let mut grids: Vec<Range<usize>> = Vec::new();
    let mut is_open = false;
    for (index, Segment { text, .. }) in segments.iter().enumerate() {
        if has_marks(text) && (!is_size(text) || has_digit_marks && width == Some(text.len())) {
            let start = grids.pop_if(|_| is_open).map_or(index, |grid| grid.start);
            grids.push(start..index + 1);
            is_open = true;
        } else {
            is_open &= text.trim().is_empty() && !has_dead_marks;
        }
    }
    grids
}

/// Returns the rows of the grid whose number is `entry`, with any words above it.
pub(super) fn choose<'a>(
    segments: &[Segment<'a>],
    entry: &str,
) -> Result<Vec<Segment<'a>>, ReadError> {
    let grids = find(segments);
    let Some(number) = entry.parse::<usize>().ok().filter(|it| (1..=grids.len()).contains(it))
    else {
        let cause = format!("this file has no board {}", quoted(entry));
        return Err(ReadError::new(cause, Remedy::ChooseBoard(grids.len().max(1))));
    };
    let rows = grids[number - 1].clone();
    let start = if number == 1 { 0 } else { grids[number - 2].end };
    let titles = segments[start..rows.start].iter().filter(|segment| has_word(&segment.text));
    Ok(titles.chain(&segments[rows]).cloned().collect())
}

/// Refuses a text that clearly has several `grids`: there is a title or a size between two rows, or
/// each is as tall as the board.
pub(super) fn refuse_several(
    text: &GridText,
    grids: &[Range<usize>],
    board: Board,
) -> Result<(), ReadError> {
    let is_row = |line: &(usize, Content)| line.1.cells().is_some();
    let first = text.lines.iter().position(is_row).unwrap_or(0);
    let last = text.lines.iter().rposition(is_row).unwrap_or(0);
    let remedy = Remedy::ChooseBoard(grids.len().max(2));
    for (line, content) in &text.lines[first..last] {
        if let Content::Text(title) = content
            && comment(title).is_none()
        {
            let cause = format!("{} stands between the rows of the grid", quoted(title));
            return Err(ReadError::new(cause, remedy).on_line(*line));
        }
    }
    if grids.len() > 1 && grids.iter().all(|grid| board.height() == Some(grid.len() as u32)) {
        return Err(ReadError::new(format!("this file has {} boards", grids.len()), remedy));
    }
    Ok(())
}
