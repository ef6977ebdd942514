//! Saves a bordered board in comments, since Golly has no such board.
//!
//! The file itself describes the plane inside the ring, which Golly can open. Two kinds of comment
//! add the rest:
//!
//! ```text
//! #C lifescope/1 board bordered:25x25
//! #C lifescope/1 ring GENERATION X,Y,STATE X,Y,STATE ...
//! ```
//!
//! Golly keeps comments when it saves, even after the pattern has changed. So the first is ignored
//! if the file's board no longer matches it, and the second if the file's generation does not.

use num_bigint::BigUint;

use super::notes::OWN_PREFIX;
use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern};
use crate::model::world::World;

/// What the comments of a file say about its border.
#[derive(Default)]
pub(in crate::format) struct Border {
    board: Option<Board>,
    generation: String,
    ring: Vec<Cell>,
}

impl Border {
    /// Reads one of Lifescope's comments, without its prefix. Returns false if it is of another
    /// kind.
    pub(in crate::format) fn read(&mut self, comment: &str) -> bool {
        let mut words = comment.split_whitespace();
        match (words.next(), words.next()) {
            (Some("board"), Some(board)) => self.board = board.parse().ok(),
            (Some("ring"), Some(generation)) => {
                self.generation = generation.into();
                self.ring.extend(words.filter_map(parse_cell));
            }
            _ => return false,
        }
        true
    }

    /// Returns the bordered board, if `plane` is still the part inside its ring.
    pub(in crate::format) fn board(&self, plane: Option<Board>) -> Option<Board> {
        self.board.filter(|board| Some(board.fertile_part()) == plane)
    }

    /// Returns the cells of the ring, if they belong to this generation.
    pub(in crate::format) fn ring(&self, generation: &BigUint) -> Pattern {
        let is_current = self.generation == generation.to_string();
        self.ring.iter().copied().filter(|_| is_current).collect()
    }
}

/// Reads `X,Y,STATE`.
fn parse_cell(word: &str) -> Option<Cell> {
    let mut parts = word.split(',');
    let [x, y] = [parts.next()?, parts.next()?].map(|part| part.parse::<i32>().ok());
    Some(Cell { x: x?.into(), y: y?.into(), state: parts.next()?.parse().ok()? })
}

/// Splits a world into the cells inside its ring, and comments that hold the board and the ring.
pub(in crate::format) fn split(world: &World) -> (Pattern, Vec<String>) {
    let pattern = world.pattern();
    let board = world.board();
    if !board.is_bordered() {
        return (pattern.clone(), Vec::new());
    }
    let inside = board.fertile_part().clip(pattern);
    let ring = pattern.without(&inside).cells().into_iter().flatten();
    let ring: Vec<String> = ring.map(|Cell { x, y, state }| format!("{x},{y},{state}")).collect();
    let lines =
        ring.chunks(100).map(|cells| format!("ring {} {}", world.generation(), cells.join(" ")));
    let lines = [format!("board {board}")].into_iter().chain(lines);
    (inside, lines.map(|line| format!("{OWN_PREFIX}{line}")).collect())
}
