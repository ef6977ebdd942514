//! Works out what separates the cells of a typed grid.

use std::collections::BTreeSet;

use super::marks::{SEPARATORS, ink, is_alive, is_gap};
use super::pieces::Piece;
use crate::format::ReadError;
use crate::model::board::Board;

/// How the cells of a row are set out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Each mark is a cell, and the gaps mean nothing.
    Marks,
    /// Each field is a cell, dead if it is empty.
    Fields(char),
    /// From this column on, every so many columns is a cell, dead if it is a space.
    Columns(usize, usize),
}

impl Layout {
    /// Reads the cells of a row.
    pub(super) fn cells(self, row: &str) -> Vec<bool> {
        let is_live = |mark| is_alive(mark) == Some(true);
        match self {
            Self::Marks => ink(row).map(is_live).collect(),
            Self::Fields(_) if row.trim_matches(' ').is_empty() => Vec::new(),
            Self::Fields(separator) => {
                row.split(separator).map(|field| field.contains(is_live)).collect()
            }
            Self::Columns(first, step) => {
                row.chars().skip(first).step_by(step).map(is_live).collect()
            }
        }
    }
}

/// Works out how the cells are set out.
pub(super) fn choose_layout(
    rows: &[&Piece],
    marks: &BTreeSet<char>,
    board: Board,
) -> Result<Layout, ReadError> {
    let has_dead_marks = marks.iter().any(|&mark| is_alive(mark) == Some(false));
    let splits = |&separator: &char| {
        let is_single = |field: &str| ink(field).nth(1).is_none();
        let is_inner = |row: &str| !has_dead_marks || row.trim_matches(is_gap).contains(separator);
        rows.iter().any(|row| row.text.contains(separator) && is_inner(&row.text))
            && rows.iter().all(|row| row.text.split(separator).all(is_single))
    };
    let inked = || rows.iter().filter(|row| ink(&row.text).next().is_some());
    let widths: BTreeSet<usize> = inked().map(|row| ink(&row.text).count()).collect();
    let refuse = |row: &Piece, cause| {
        let remedy = "give every square one mark, and set the rows out alike";
        Err(ReadError::new(cause, remedy).on_line(row.line))
    };
    if let Some(separator) = SEPARATORS.iter().copied().find(splits) {
        let has_empty = |row: &&&Piece| {
            row.text.trim_end_matches(is_gap).split(separator).any(|field| field.trim().is_empty())
        };
        let is_full = has_dead_marks && (widths.len() == 1 || !inked().any(|row| has_empty(&row)));
        return Ok(if is_full { Layout::Marks } else { Layout::Fields(separator) });
    }
    if !has_dead_marks {
        return match rows.iter().find(|row| row.text.trim_end_matches(is_gap).contains(SEPARATORS))
        {
            Some(row) => refuse(row, "a tab or a separator here leaves the columns unclear"),
            None => Ok(choose_columns(rows, board)),
        };
    }
    // Gaps in ragged rows mean nothing only if they can't be standing for dead cells.
    let indent = |row: &Piece| row.text.len() - row.text.trim_start().len();
    let groups = |row: &Piece| row.text.split(is_gap).filter(|group| !group.is_empty()).count();
    let is_spread = inked().all(|row| groups(row) == ink(&row.text).count());
    let first = inked().next().map_or(0, |row| indent(row));
    match inked().find(|row| indent(row) != first || !is_spread && groups(row) > 1) {
        Some(row) if widths.len() > 1 => refuse(row, "this row has spaces where others have marks"),
        _ => Ok(Layout::Marks),
    }
}

/// Decides whether a grid of spaces and live marks has another space between its squares.
fn choose_columns(rows: &[&Piece], board: Board) -> Layout {
    let columns =
        rows.iter().flat_map(|row| row.text.chars().enumerate().filter(|pair| !is_gap(pair.1)));
    let columns: BTreeSet<usize> = columns.map(|pair| pair.0).collect();
    let width = rows.iter().map(|row| row.text.chars().count()).max().unwrap_or(0);
    let parity = columns.first().map_or(0, |column| column % 2);
    let side = board.width().map(|side| side as usize);
    let is_spread = match side {
        Some(side) if width == side => false,
        Some(side) if width > side && width <= 2 * side => true,
        _ => columns.iter().any(|column| columns.contains(&(column + 2))),
    };
    if is_spread && columns.iter().all(|column| column % 2 == parity) {
        return Layout::Columns(parity, 2);
    }
    Layout::Columns(0, 1)
}
