//! What a check is asked, and what it finds.

use std::fmt;

use super::difference::Difference;
use super::mistakes::diagnose::Evidence;
use super::mistakes::kind::Mistake;
use super::mistakes::suspect::Suspect;
use crate::engine::Settings;
use crate::model::board::Board;
use crate::model::message::Message;

/// How answers are read, and what they must show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The generation that an answer must reach, counted from the starting board. A last board
    /// that has no number may be taken for it.
    pub generations: Option<u64>,
    /// The number that the answers must give the starting board. By default it may be 0, 1, or the
    /// starting pattern's own generation.
    pub first_generation: Option<u64>,
    /// What stands for a live cell in answers where that is a usual mark for a dead one.
    pub alive: Option<String>,
    /// What the engine may use.
    pub settings: Settings,
}

/// What a check found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The generation that each board of the answer was taken for, counted from the starting board.
    pub generations: Vec<u64>,
    /// Where the answer first goes wrong, or `None` if every board is right.
    pub difference: Option<Difference>,
    /// The common mistake that explains every board, if one does.
    pub mistake: Option<Mistake>,
    /// Which form the mistake takes, such as `birth on 2 (B23/S23)`, if it has several.
    pub mistake_detail: Option<String>,
    /// A second mistake, at the board's edges, if it takes both to explain every board.
    pub edge_mistake: Option<Mistake>,
    /// Why the answer is unfinished: its program crashed, or it stops too early.
    pub unfinished: Option<String>,
    /// The number that the answer's headings were taken to give the starting board.
    pub first_number: u64,
    /// A note on how the answer numbers its boards, or on which part of it was read.
    pub hint: Option<Message>,
    /// Whether a program with a fertile border would have printed the same right answer.
    pub border_is_untested: bool,
    /// The boards that a mistake must explain.
    pub(super) evidence: Evidence,
}

/// A verdict in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Every board is right, and none is missing from the end.
    Right,
    /// Every board is right, but the answer is unfinished.
    Incomplete,
    /// Some board is wrong.
    Wrong,
}

impl Verdict {
    /// Names the mistakes of a program on `board`, or none if there is no such program.
    pub(super) fn blame(&mut self, suspect: Option<Suspect>, board: Board) {
        [self.mistake, self.edge_mistake] = suspect.map_or([None; 2], |it| it.mistakes(board));
        self.mistake_detail = suspect.and_then(Suspect::detail);
    }

    /// Returns the verdict in one word.
    pub fn grade(&self) -> Grade {
        match (&self.difference, &self.unfinished) {
            (Some(_), _) => Grade::Wrong,
            (None, Some(_)) => Grade::Incomplete,
            (None, None) => Grade::Right,
        }
    }
}

impl fmt::Display for Grade {
    /// Writes `right`, `incomplete` or `wrong`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Right => "right",
            Self::Incomplete => "incomplete",
            Self::Wrong => "wrong",
        })
    }
}
