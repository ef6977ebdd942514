//! Keeps a bordered board in comments, since Golly has no such board.
//!
//! The file's rule names the plane inside the ring, and its data holds the cells there. Then
//! `lifescope/1 board bordered:25x25` restores the board, and each
//! `lifescope/1 ring GENERATION X,Y,STATE ...` gives cells of the ring. Golly keeps comments when
//! it saves, so they count only while the file's plane and generation are the ones that they speak
//! of.

use num_bigint::BigUint;

use crate::model::board::Board;
use crate::model::pattern::{Cell, Pattern};
use crate::model::world::World;

/// Opens each comment that Lifescope writes for itself, and gives their version.
pub(crate) const MARK: &str = "lifescope/1 ";

/// What the comments of a file say about its border.
#[derive(Default)]
pub(super) struct Border {
    board: Option<Board>,
    generation: String,
    ring: Vec<Cell>,
}

impl Border {
    /// Takes in a comment, and says whether it was about the border.
    pub(super) fn read(&mut self, comment: &str) -> bool {
        let mut words = comment.strip_prefix(MARK).unwrap_or_default().split_whitespace();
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
    pub(super) fn board(&self, plane: Option<Board>) -> Option<Board> {
        self.board.filter(|board| Some(board.fertile_part()) == plane)
    }

    /// Returns the cells of the ring, if they belong to this generation.
    pub(super) fn ring(&self, generation: &BigUint) -> Pattern {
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

/// Returns the cells that go in a file's data, and the comments that hold the rest.
pub(super) fn split(world: &World) -> (Pattern, Vec<String>) {
    let (pattern, board) = (world.pattern(), world.board());
    if !board.is_bordered() {
        return (pattern.clone(), Vec::new());
    }
    let inside = board.fertile_part().clip(pattern);
    let ring = pattern.without(&inside).cells().into_iter().flatten();
    let ring: Vec<String> = ring.map(|Cell { x, y, state }| format!("{x},{y},{state}")).collect();
    let lines =
        ring.chunks(100).map(|cells| format!("ring {} {}", world.generation(), cells.join(" ")));
    let lines = [format!("board {board}")].into_iter().chain(lines);
    (inside, lines.map(|line| format!("{MARK}{line}")).collect())
}
