//! A board's live cells as a sorted list, which is quick to compare.

use crate::model::board::Board;
use crate::model::pattern::Pattern;

/// A row and a column, counted from the board's top-left square.
pub(super) type Square = [i64; 2];

/// Live squares in reading order. Along an axis that has no edges, the first is at 0.
pub(super) type Cells = Vec<Square>;

/// Lists the live cells of a pattern.
pub(super) fn of_pattern(pattern: &Pattern, board: Board) -> Cells {
    let cells = pattern.cells().into_iter().flatten();
    arranged(cells.map(|cell| [cell.y - board.top(), cell.x - board.left()]).collect(), board)
}

/// Sorts squares, and moves them to 0 along each axis on which the board has no edges.
pub(super) fn arranged(mut squares: Vec<Square>, board: Board) -> Cells {
    for (axis, side) in [board.height(), board.width()].into_iter().enumerate() {
        if let (None, Some(first)) = (side, squares.iter().map(|square| square[axis]).min()) {
            squares.iter_mut().for_each(|square| square[axis] -= first);
        }
    }
    squares.sort_unstable();
    squares
}

/// Lists the squares that are alive in just one of two lists.
pub(super) fn differing(first: &[Square], second: &[Square]) -> Cells {
    let only_in = |own: &[Square], other: &[Square]| -> Cells {
        own.iter().copied().filter(|square| other.binary_search(square).is_err()).collect()
    };
    let mut squares = only_in(first, second);
    squares.extend(only_in(second, first));
    squares.sort_unstable();
    squares
}
