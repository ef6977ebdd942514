//! Groups an answer's rows into boards, and puts each on the real board.

use crate::format::ReadError;
use crate::format::typed::lines::{Content, GridText};
use crate::format::typed::live_mark::counted;
use crate::model::board::Board;
use crate::model::message::Remedy;
use crate::model::pattern::Pattern;

/// The number of a line, and its cells. A blank line has no cells.
pub(super) type Row<'a> = (usize, &'a [bool]);

/// Undoes the ways of printing that only the board's size gives away: two characters for each
/// square, and frames or dividing lines drawn with a cell's own mark.
pub(super) fn tidy(grids: &mut GridText, board: Board) {
    let (Some(width), Some(height)) = (board.width(), board.height()) else { return };
    let (width, height, dead_is_space) = (width as usize, height as usize, grids.dead_is_space);
    let is_uniform = |row: &[bool]| row.iter().all(|&cell| cell == row[0]);
    let is_full = |row: &[bool]| !row.contains(&false);

    let is_doubled =
        |row: &[bool]| row.chunks(2).all(|pair| pair[0] == *pair.last().unwrap_or(&false));
    if rows(grids).any(|row| row.len() > width + 2 && !is_full(row)) && rows(grids).all(is_doubled)
    {
        change_rows(grids, |row| Some(row.iter().step_by(2).copied().collect()));
    }

    let has_ends = |row: &[bool]| row.len() == width + 2 && row[0] && row[width + 1];
    if rows(grids).all(has_ends) {
        change_rows(grids, |row| (!is_full(row)).then(|| row[1..=width].to_vec()));
    }

    let widths = counted(rows(grids).filter(|row| !is_uniform(row)).map(<[bool]>::len));
    let common_width = widths.keys().next().copied().filter(|_| widths.len() == 1);
    let is_divider = |row: &[bool]| match common_width {
        _ if dead_is_space => is_full(row) && row.len() > width,
        Some(common) if common.abs_diff(width) <= 2 => is_uniform(row) && row.len() != common,
        _ => false,
    };
    // Only the number of rows shows whether a full row as wide as the board is a divider.
    let is_spare = |row: &[bool]| is_full(row) && row.len() == width;
    let fills_boards = |count: usize| count > 0 && count.is_multiple_of(height);
    let count = rows(grids).filter(|row| !is_divider(row)).count();
    let has_spares = !dead_is_space
        && !fills_boards(count)
        && fills_boards(count.saturating_sub(rows(grids).filter(|row| is_spare(row)).count()));
    change_rows(grids, |row| {
        (!(is_divider(row) || has_spares && is_spare(row))).then(|| row.to_vec())
    });
}

/// Lists the cells of each row.
fn rows<'a>(grids: &'a GridText) -> impl Iterator<Item = &'a [bool]> {
    grids.lines.iter().filter_map(|line| line.1.cells())
}

/// Replaces each row by what `change` returns for it, or by an empty line of text for `None`.
fn change_rows(grids: &mut GridText, change: impl Fn(&[bool]) -> Option<Vec<bool>>) {
    for (_, content) in &mut grids.lines {
        if let Content::Row(row) = content {
            *content = change(row).map_or(Content::Text("".into()), Content::Row);
        }
    }
}

/// Splits the lines between two headings into boards.
pub(super) fn split<'a>(lines: &[Row<'a>], board: Board, dead_is_space: bool) -> Vec<Vec<Row<'a>>> {
    let height = board.height().unwrap_or(0) as usize;
    let filled: Vec<Row> = lines.iter().copied().filter(|row| !row.1.is_empty()).collect();
    let has_dead_rows = filled.iter().any(|row| !row.1.contains(&true));
    if height > 0 && dead_is_space && !has_dead_rows {
        // Dead rows are blank lines, so only the height tells where a board ends.
        let count = (lines.len() + 1).div_ceil(height + 1).min(lines.len().div_ceil(height));
        let stride = if lines.len() == count * height { height } else { height + 1 };
        let is_board =
            |rows: &&[Row]| rows.len() >= height || rows.iter().any(|row| !row.1.is_empty());
        return lines.chunks(stride).filter(is_board).map(<[Row]>::to_vec).collect();
    }
    let groups: Vec<&[Row]> =
        lines.split(|row| row.1.is_empty()).filter(|it| !it.is_empty()).collect();
    let has_margins = groups.iter().all(|rows| rows.len().abs_diff(height) == 2);
    if height > 0 && filled.len().is_multiple_of(height) && !has_margins {
        return filled.chunks(height).map(<[Row]>::to_vec).collect();
    }
    // Boards of the right width with nothing between them, of which the last is cut off.
    let is_run_together = |rows: &[Row]| {
        height > 0 && rows.len() > height + 2 && board.width() == Some(rows[0].1.len() as u32)
    };
    let boards = |rows: &[Row<'a>]| {
        let size = if is_run_together(rows) { height } else { rows.len() };
        rows.chunks(size).map(<[Row]>::to_vec).collect::<Vec<_>>()
    };
    groups.into_iter().flat_map(boards).collect()
}

/// Puts rows on the board. They may leave out its outermost ring, or add one around it.
pub(super) fn place(rows: &[Row], board: Board, dead_is_space: bool) -> Result<Pattern, ReadError> {
    let width = rows.iter().map(|row| row.1.len()).max().unwrap_or(0) as i64;
    let height = rows.len() as i64;
    let sides = [(width, board.width()), (height, board.height())];
    let excess = sides.map(|(length, side)| side.map_or(0, |side| length - i64::from(side)));
    // Rows that are all equally short have lost columns, and not just their last dead cells.
    let is_ragged = rows.iter().any(|row| row.1.len() != rows[0].1.len());
    let margin = match excess {
        [-2, -2] if board.is_bordered() && !dead_is_space => 1,
        [2, 2] => -1,
        [0, 0] => 0,
        [..0, 0] if is_ragged => 0,
        _ if dead_is_space => 0,
        _ => {
            let is_one_short = matches!(excess, [-1 | 0, -1 | 0]);
            let guess = if is_one_short { ": a loop may stop one short" } else { "" };
            let cause = format!("this grid is {width}x{height}, but the board is {board}{guess}");
            let remedy = Remedy::PrintWholeBoard(format!("{width}x{height}"));
            return Err(ReadError::new(cause, remedy).on_line(rows[0].0));
        }
    };
    let (left, top) = (board.left() + margin, board.top() + margin);
    let live_cells = |(y, row): (i64, &Row)| {
        (left..).zip(row.1).filter(|cell| *cell.1).map(|(x, _)| (x, y)).collect::<Vec<_>>()
    };
    Ok((top..).zip(rows).flat_map(live_cells).collect())
}
