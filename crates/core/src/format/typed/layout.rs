//! Works out what separates the cells of a typed grid.

use std::collections::BTreeSet;

use super::marks::{
    SEPARATORS, count_symbols, is_alive, is_gap, live_cells, live_columns, symbols,
};
use super::segments::Segment;
use crate::format::error::ReadError;
use crate::model::board::Board;

/// How the cells of a row are set out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Each mark is a cell, and the gaps mean nothing.
    Marks,
    /// Each field is a cell, dead if it is empty.
    Fields(char),
    /// Every `step`th column from `first` is a cell, dead if it is a space.
    Columns { first: usize, step: usize },
}

impl Layout {
    /// Reads the cells of a row.
    pub(super) fn cells(self, row: &str) -> Vec<bool> {
        let is_live = |mark| is_alive(mark) == Some(true);
        match self {
            Self::Marks => live_cells(row),
            Self::Fields(_) if row.trim_matches(' ').is_empty() => Vec::new(),
            Self::Fields(separator) => {
                row.split(separator).map(|field| field.contains(is_live)).collect()
            }
            Self::Columns { first, step } => {
                live_columns(row).into_iter().skip(first).step_by(step).collect()
            }
        }
    }
}

/// Works out how the cells are set out. `marks` are those that the rows use.
pub(super) fn choose_layout(
    rows: &[&Segment],
    marks: &BTreeSet<char>,
    board: Board,
) -> Result<Layout, ReadError> {
    let has_dead_marks = marks.iter().any(|&mark| is_alive(mark) == Some(false));
    let separates_cells = |&separator: &char| {
        let is_single = |field: &str| symbols(field).nth(1).is_none();
        let is_inner = |row: &str| !has_dead_marks || row.trim_matches(is_gap).contains(separator);
        rows.iter().any(|row| row.text.contains(separator) && is_inner(&row.text))
            && rows.iter().all(|row| row.text.split(separator).all(is_single))
    };
    let filled_rows = || rows.iter().filter(|row| symbols(&row.text).next().is_some());
    let widths: BTreeSet<usize> = filled_rows().map(|row| count_symbols(&row.text)).collect();
    let refuse = |row: &Segment, cause| {
        let remedy = "give every square one mark, and set the rows out alike";
        Err(ReadError::new(cause, remedy).on_line(row.line))
    };
    if let Some(separator) = SEPARATORS.iter().copied().find(separates_cells) {
        let has_empty = |row: &&&Segment| {
            row.text.trim_end_matches(is_gap).split(separator).any(|field| field.trim().is_empty())
        };
        let has_mark_in_each_field =
            has_dead_marks && (widths.len() == 1 || !filled_rows().any(|row| has_empty(&row)));
        return Ok(if has_mark_in_each_field { Layout::Marks } else { Layout::Fields(separator) });
    }
    if !has_dead_marks {
        return match rows.iter().find(|row| row.text.trim_end_matches(is_gap).contains(SEPARATORS))
        {
            Some(row) => refuse(row, "a tab or a separator here leaves the columns unclear"),
            None => Ok(choose_columns(rows, board)),
        };
    }
    if widths.len() <= 1 {
        return Ok(Layout::Marks);
    }
    // If the rows differ in length, an indent or a space might stand for dead cells. So they must
    // all have the same indent, and either no spaces or a space after every mark.
    let indent = |row: &Segment| row.text.len() - row.text.trim_start().len();
    let groups = |row: &Segment| row.text.split(is_gap).filter(|group| !group.is_empty()).count();
    let is_spaced_out = filled_rows().all(|row| groups(row) == count_symbols(&row.text));
    let first = filled_rows().next().map_or(0, |row| indent(row));
    match filled_rows().find(|row| indent(row) != first || !is_spaced_out && groups(row) > 1) {
        Some(row) => refuse(row, "this row has spaces where others have marks"),
        None => Ok(Layout::Marks),
    }
}

/// Decides whether a grid of spaces and live marks uses one column for each square, or two.
fn choose_columns(rows: &[&Segment], board: Board) -> Layout {
    let mut is_used: Vec<bool> = Vec::new();
    for row in rows.iter().map(|row| live_columns(&row.text)) {
        is_used.resize(is_used.len().max(row.len()), false);
        is_used.iter_mut().zip(row).for_each(|(is_used, is_live)| *is_used |= is_live);
    }
    let width = is_used.len();
    let columns: BTreeSet<usize> = (0..width).filter(|&column| is_used[column]).collect();
    let parity = columns.first().map_or(0, |column| column % 2);
    let side = board.width().map(|side| side as usize);
    let is_spaced_out = match side {
        Some(side) if width == side => false,
        Some(side) if width > side && width <= 2 * side => true,
        _ => columns.iter().any(|column| columns.contains(&(column + 2))),
    };
    if is_spaced_out && columns.iter().all(|column| column % 2 == parity) {
        return Layout::Columns { first: parity, step: 2 };
    }
    Layout::Columns { first: 0, step: 1 }
}
