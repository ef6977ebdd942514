//! Compares the cells that a pupil expects with those of the next generation.

use lifescope_core::{Pattern, World};

use crate::area::Square;
use crate::view::why;

/// How a square stands in a prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The pupil expects a live cell there, and has not checked yet.
    Expected,
    /// The pupil expected one, and there is one.
    Right,
    /// The pupil expected one, and there is none.
    Wrong,
    /// There is one, which the pupil did not expect.
    Missed,
}

/// Lists the squares that are `expected` or `alive`, in reading order, with how each stands.
pub(super) fn compare(expected: &Pattern, alive: &Pattern) -> Vec<(Square, Mark)> {
    let mark = |[x, y]: &Square| {
        let [is_expected, is_alive] = [expected, alive].map(|it| it.get(x.clone(), y.clone()) > 0);
        match (is_expected, is_alive) {
            (true, true) => Mark::Right,
            (true, false) => Mark::Wrong,
            (false, _) => Mark::Missed,
        }
    };
    squares(&expected.overlaid(alive)).map(|square| (square.clone(), mark(&square))).collect()
}

/// Lists the squares of a pattern's cells, in reading order.
pub(super) fn squares(pattern: &Pattern) -> impl Iterator<Item = Square> + use<> {
    pattern.cells().into_iter().flatten().map(|cell| [cell.x.into(), cell.y.into()])
}

/// Says which of the `misses` a square is, if it is one, and why it does what it does.
pub(super) fn explain(start: &World, square: &Square, misses: &[Square]) -> String {
    let reason = why::explain(start, square);
    match misses.iter().position(|miss| miss == square) {
        Some(_) if misses.len() == 1 => format!("One square to fix. {reason}"),
        Some(index) => format!("Square {} of {} to fix. {reason}", index + 1, misses.len()),
        None => format!("You had this one right. {reason}"),
    }
}
