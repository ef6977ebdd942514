//! The classic mistakes, and what a program that makes each one would print.

use std::fmt;

use crate::model::board::{Board, Edges};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;

/// A mistake that many first programs make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// The boards are right, but each has its neighbour's number.
    OffByOne,
    /// The boards are right, but mirrored in the diagonal.
    Swapped,
    /// Cells are born in the infertile ring.
    FertileBorder,
    /// Opposite edges are joined.
    Wrapping,
    /// Edges that should be joined are not.
    NotWrapping,
    /// Each cell is changed before its neighbours have been worked out.
    InPlace,
    /// A live cell is counted among its own neighbours.
    CountsItself,
}

impl Mistake {
    /// Returns a short name that never changes, such as `updating-in-place`.
    pub fn id(self) -> &'static str {
        self.texts()[0]
    }

    /// Says how to mend it.
    pub fn advice(self) -> &'static str {
        self.texts()[2]
    }

    /// Returns the short name, the name in words and the advice.
    fn texts(self) -> [&'static str; 3] {
        match self {
            Self::OffByOne => {
                ["off-by-one", "numbering off by one", "Call the starting board generation 0."]
            }
            Self::Swapped => [
                "rows-and-columns-swapped",
                "rows and columns swapped",
                "Use the same order of indices when reading, stepping and printing.",
            ],
            Self::FertileBorder => {
                ["fertile-border", "a fertile border", "Keep the outermost ring of squares dead."]
            }
            Self::Wrapping => [
                "wrapping-at-the-edges",
                "wrapping at the edges",
                "Count a square beyond the edge as dead; an index of -1 may be wrapping round.",
            ],
            Self::NotWrapping => [
                "not-wrapping",
                "not wrapping at the edges",
                "On this board, a square beyond one edge is on another.",
            ],
            Self::InPlace => [
                "updating-in-place",
                "updating in place",
                "Write each generation into a second array, and count neighbours in the old one.",
            ],
            Self::CountsItself => [
                "counting-the-cell-itself",
                "counting the cell itself",
                "Leave the middle square out when counting neighbours.",
            ],
        }
    }
}

impl fmt::Display for Mistake {
    /// Names the mistake in words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.texts()[1])
    }
}

/// A textbook program with one mistake in how it steps.
#[derive(Clone)]
pub(super) struct Program {
    pub(super) mistake: Mistake,
    /// The board as this program has it.
    board: Board,
    /// Whether it goes down each column, which matters only when updating in place.
    by_columns: bool,
}

impl Program {
    /// Lists the mistaken programs for a board that is limited both ways.
    pub(super) fn all(board: Board) -> Vec<Self> {
        let joined = |mut board: Board, edges| {
            board.edges = edges;
            board
        };
        let (torus, plane) = (Edges::Torus { shift_x: 0, shift_y: 0 }, joined(board, Edges::Dead));
        let programs = [
            (
                if board.wraps() { Mistake::NotWrapping } else { Mistake::FertileBorder },
                plane,
                false,
            ),
            (Mistake::Wrapping, joined(board, torus), false),
            (Mistake::Wrapping, joined(board.fertile_part(), torus), false),
            (Mistake::InPlace, board, false),
            (Mistake::InPlace, board, true),
            (Mistake::CountsItself, board, false),
        ];
        programs.map(|(mistake, board, by_columns)| Self { mistake, board, by_columns }).into()
    }

    /// Returns what this program makes of `cells` in one step.
    pub(super) fn step(&self, cells: &Pattern, rule: &Rule, is_odd: bool) -> Pattern {
        let board = self.board;
        let [width, height] =
            [board.width(), board.height()].map(|side| i64::from(side.unwrap_or(0)));
        let index = |(x, y): (i64, i64)| ((y - board.top()) * width + x - board.left()) as usize;
        let mut old = vec![0; (width * height) as usize];
        board
            .clip(cells)
            .cells()
            .into_iter()
            .flatten()
            .for_each(|cell| old[index((cell.x, cell.y))] = 1);
        let mut live = Vec::new();
        for count in 0..width * height {
            let (x, y) = if self.by_columns {
                (count / height, count % height)
            } else {
                (count % width, count / width)
            };
            let (x, y) = (x + board.left(), y + board.top());
            let at = |dx: i32, dy: i32| {
                board
                    .source(x + i64::from(dx), y + i64::from(dy))
                    .map_or(0, |square| old[index(square)])
            };
            let state = match self.mistake {
                _ if !board.is_fertile(x, y) => 0,
                Mistake::CountsItself if at(0, 0) == 1 => with_one_more(rule, is_odd, at),
                _ => rule.next_state(is_odd, at),
            };
            if self.mistake == Mistake::InPlace && board.is_fertile(x, y) {
                old[index((x, y))] = state;
            }
            live.extend((state == 1).then_some((x, y)));
        }
        live.into_iter().collect()
    }
}

/// Returns a cell's next state if it had one more live neighbour, or 0 if it has no room for one.
fn with_one_more(rule: &Rule, is_odd: bool, at: impl Fn(i32, i32) -> u8) -> u8 {
    let extra = rule.neighbours().into_iter().find(|&(dx, dy)| at(dx, dy) == 0);
    extra.map_or(0, |extra| {
        rule.next_state(is_odd, |dx, dy| at(dx, dy) | u8::from((dx, dy) == extra))
    })
}
