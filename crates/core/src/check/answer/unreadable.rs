//! Says why no layout makes an answer show a board that it should.

use super::views::Views;
use crate::check::cells::{self, Cells};
use crate::format::typed::marks::{has_word, is_alive, is_column_numbers, symbols};
use crate::format::{self, ReadError, ReadOptions};
use crate::model::board::Board;
use crate::model::message::Remedy;
use crate::model::world::World;

/// What to do about boards that do not follow from the start.
const START_REMEDY: &str = "print the starting board first, exactly as it was given";

/// Describes the answer's first grid, beside the `start` and its `cells`.
pub(in crate::check) fn explain(views: &Views, start: &World, cells: &Cells) -> ReadError {
    let board = start.board();
    let Some((line, grid)) = first_grid(views) else {
        let cause = match &views.crash {
            Some(crash) => format!("there is no whole board, and {crash}"),
            None if views.plain.iter().all(|line| line.1.trim().is_empty()) => "it is empty".into(),
            None => "there is no grid here that shows the starting board or what follows it".into(),
        };
        return ReadError::new(cause, "print each generation as rows of X and dots");
    };
    let width = grid.iter().map(|row| symbols(row).count()).max().unwrap_or(0) as u32;
    let height = grid.len() as u32;
    let is_spaced_out = grid.iter().any(|row| symbols(row).count() as u32 != width);
    let has_other_size = board.width().is_some_and(|side| side != width)
        || board.height().is_some_and(|side| !height.is_multiple_of(side));
    let error = match read_grid(&grid, board) {
        _ if has_other_size && !is_spaced_out && grid.iter().all(|row| is_plain(row)) => {
            other_size(width, height, board, views.crash.as_deref())
        }
        Some(printed) => other_cells(&printed, cells, board),
        None => {
            ReadError::new("no board here is the starting board or follows from it", START_REMEDY)
        }
    };
    error.on_line(line)
}

/// Returns the first three or more lines in a row that are marks with no words, with the number of
/// the first.
fn first_grid(views: &Views) -> Option<(usize, Vec<&str>)> {
    let is_row = |text: &str| {
        !has_word(text) && !is_column_numbers(text) && symbols(text).any(|c| is_alive(c).is_some())
    };
    let blocks = views.plain.chunk_by(|a, b| is_row(&a.1) && is_row(&b.1));
    let block = blocks.into_iter().find(|block| block.len() >= 3)?;
    Some((block[0].0, block.iter().map(|line| &*line.1).collect()))
}

/// Says whether a row has only the usual marks, so that each of them is a square.
fn is_plain(row: &str) -> bool {
    symbols(row).all(|mark| is_alive(mark).is_some())
        && symbols(row).any(|it| is_alive(it) == Some(false))
        || symbols(row).all(|mark| is_alive(mark) == Some(true))
}

/// Reads the first board of some lines as a typed grid, if it has the board's size.
fn read_grid(lines: &[&str], board: Board) -> Option<Cells> {
    let read = |lines: &[&str]| {
        let options = ReadOptions { board: Some(board), ..ReadOptions::default() };
        let file = format::typed::read::read(&lines.join("\n"), &options).ok()?;
        let sides = [board.width(), board.height()].map(|side| side.map(i64::from));
        let size = file.grid_size?;
        let squares = file.pattern.cells()?.map(|cell| [cell.y, cell.x]).collect();
        (0..2)
            .all(|axis| sides[axis].is_none_or(|side| side == size[axis]))
            .then(|| cells::arranged(squares, board))
    };
    read(lines).or_else(|| read(lines.get(..board.height()? as usize)?))
}

/// Describes a grid that does not have the board's size.
fn other_size(width: u32, height: u32, board: Board, crash: Option<&str>) -> ReadError {
    let mut cause = format!("this grid is {width}x{height}, but the board is {board}");
    let sides = [(width, board.width()), (height, board.height())];
    let lacking = sides.map(|(own, side)| side.map_or(0, |side| i64::from(side) - i64::from(own)));
    if let Some(crash) = crash {
        cause += &format!(", and {crash}");
    } else if matches!(lacking, [0 | 1, 0 | 1]) {
        cause += ": a loop may stop one short";
    } else if [board.height(), board.width()] == [Some(width), Some(height)] {
        cause += ": rows and columns may be swapped";
    }
    ReadError::new(cause, Remedy::PrintWholeBoard(format!("{width}x{height}")))
}

/// Describes how the first board differs from the start.
fn other_cells(printed: &Cells, start: &Cells, board: Board) -> ReadError {
    let wrong = cells::differing(printed, start);
    let shape = |cells: &Cells| cells::arranged(cells.clone(), Board::INFINITE);
    let area =
        board.width().zip(board.height()).map(|(width, height)| width as usize * height as usize);
    let how = match (&wrong[..], printed.first().zip(start.first())) {
        ([], _) => {
            let cause = "the starting board is here, but not in one layout with the other boards";
            return ReadError::new(cause, "print every board in the same way");
        }
        _ if Some(wrong.len()) == area => {
            let cause = "the marks for live and dead cells have changed places";
            return ReadError::new(cause, "print X for a live cell, and a dot for a dead one");
        }
        _ if printed.is_empty() => "it has no live cells".into(),
        (_, Some((own, right))) if shape(printed) == shape(start) => {
            let ([row, column], [right_row, right_column]) = (own, right);
            format!(
                "it has the same shape, but at row {row}, column {column} in place of row \
                 {right_row}, column {right_column}"
            )
        }
        ([[row, column]], _) => format!("it differs at row {row}, column {column}"),
        ([[row, column], ..], _) => {
            format!("it differs in {} squares, from row {row}, column {column}", wrong.len())
        }
    };
    let cause = format!(
        "no board here follows from the starting board, and the first is not the same: {how}"
    );
    ReadError::new(cause, START_REMEDY)
}
