//! Lets an engine for the infinite plane run on a board with edges.
//!
//! While the cells are far from every edge, the board makes no difference. Near an edge,
//! generations are run one at a time. First the cells on each edge are copied to just outside the
//! edge that it is joined to, and afterwards everything outside the board is removed.

use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern, Rect};

/// Returns the fewest empty cells between `bounds` and an edge of the board, if it has one.
pub(super) fn clearance(board: Board, bounds: &Rect) -> Option<u32> {
    let span = board.span(bounds);
    let across = board.width().map(|_| (&bounds.x - &span.x).min(span.right() - bounds.right()));
    let down = board.height().map(|_| (&bounds.y - &span.y).min(span.bottom() - bounds.bottom()));
    across.into_iter().chain(down).min().map(|gap| gap.try_into().unwrap_or(0))
}

/// Returns `pattern` with copies of its edge cells just outside the joined edges. Returns `None` if
/// it lies too far along a tube for 64-bit coordinates.
pub(super) fn with_wrapped_copies(board: Board, pattern: &Pattern) -> Option<Pattern> {
    let Some(bounds) = pattern.bounds().filter(|_| board.wraps()) else {
        return Some(pattern.clone());
    };
    let mut inside = board.span(&bounds);
    if board.width().is_some() {
        (inside.x, inside.width) = (inside.x + 1, (inside.width - 2_u8).max(0.into()));
    }
    if board.height().is_some() {
        (inside.y, inside.height) = (inside.y + 1, (inside.height - 2_u8).max(0.into()));
    }
    let outside_neighbours = move |(x, y): (i64, i64)| {
        let around = (0..9).map(move |index| (x + index % 3 - 1, y + index / 3 - 1));
        around.filter(move |&(x, y)| !board.is_fertile(x, y))
    };
    // Joins go both ways, so the copies of a cell lie beside the squares that it sees across an
    // edge.
    let copies = pattern.erased(&inside).cells()?.flat_map(|cell| {
        let seen =
            outside_neighbours((cell.x, cell.y)).filter_map(move |(x, y)| board.source(x, y));
        let places = seen.flat_map(outside_neighbours);
        let places = places.filter(move |&(x, y)| board.source(x, y) == Some((cell.x, cell.y)));
        places.map(move |(x, y)| Cell { x, y, ..cell })
    });
    Some(pattern.overlaid(&copies.collect()))
}
