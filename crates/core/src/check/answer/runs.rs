//! Groups rows into runs that no text interrupts, and picks the runs that hold boards.

use std::ops::Range;

use super::rows::{Row, RowStyle};
use super::views::View;

/// The most rows in a picture that decorates an answer whose dead cells are spaces.
const TALLEST_PICTURE: usize = 8;

/// Rows with no text between them.
#[derive(Clone)]
pub(super) struct Run {
    /// Their indices.
    pub(super) rows: Range<usize>,
    /// The letters of the text above them.
    pub(super) wording: String,
}

/// Splits rows into runs. With `ends_at_gap`, any line that is not a row ends a run.
pub(super) fn split(view: &View, style: &RowStyle, rows: &[Row], ends_at_gap: bool) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut next_line = 0;
    for (index, row) in rows.iter().enumerate() {
        let above = &view.texts[next_line..row.line + usize::from(row.follows_text)];
        let is_apart = above.iter().any(|line| ends_at_gap || style.has_text(&line.1));
        match runs.last_mut().filter(|_| !is_apart) {
            Some(run) => run.rows.end = index + 1,
            None => {
                let letters = above.iter().flat_map(|line| line.1.chars());
                let wording = letters.filter(|c| c.is_alphabetic()).collect();
                runs.push(Run { rows: index..index + 1, wording });
            }
        }
        next_line = row.line + 1;
    }
    runs
}

/// Keeps the runs that hold boards of `span` rows, or the remains of one. The others are pictures,
/// dividers, or blank lines that clear the screen. `anchors` are the first rows of known boards.
pub(super) fn of_boards(
    runs: &[Run],
    rows: &[Row],
    style: &RowStyle,
    span: usize,
    anchors: &[usize],
) -> Vec<Run> {
    let has_anchor = |run: &Run| anchors.iter().any(|top| run.rows.contains(top));
    let has_cells =
        |run: &Run| has_anchor(run) || rows[run.rows.clone()].iter().any(|row| !row.may_be_spare);
    let tallest_other =
        if style.is_blank() { TALLEST_PICTURE.min(span / 2) } else { usize::from(span > 3) };
    let mut kept: Vec<Run> = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let is_like_last = kept.last().is_some_and(|last| last.wording == run.wording);
        let is_cut_off = index + 1 == runs.len() && is_like_last;
        let is_part =
            !kept.is_empty() && has_cells(run) && (run.rows.len() > tallest_other || is_cut_off);
        if run.rows.len() >= span || is_part || has_anchor(run) {
            kept.push(run.clone());
        }
    }
    let Some(last) = kept.iter().rposition(has_cells).filter(|_| style.is_blank()) else {
        return kept;
    };
    // Blank lines are an empty board, unless the same text stands over them before a board too.
    let has_board_under =
        |wording: &str| kept.iter().any(|run| run.wording == wording && has_cells(run));
    let earlier = kept[..last].iter().filter(|run| !has_cells(run)).map(|run| &*run.wording);
    let mut fillers: Vec<&str> = earlier.collect();
    fillers.sort_unstable();
    fillers.dedup();
    fillers.retain(|wording| !has_board_under(wording));
    kept.iter().filter(|run| !fillers.contains(&&*run.wording)).cloned().collect()
}
