//! A beginner's Life program, on a plain array, which can be given any of the common mistakes.

use super::mistake::Mistake;
use super::wrong_rules::WrongRule;
use crate::model::board::{Board, Edges};
use crate::model::pattern::Pattern;
use crate::model::rule::{Parity, Rule};

/// A program with one way of handling the edges, and one way of stepping.
pub(super) struct Program {
    pub(super) edges: EdgeHandling,
    pub(super) stepping: Stepping,
}

/// What a program does at the edges of the board.
#[derive(Clone, Copy)]
pub(super) struct EdgeHandling {
    /// The mistake that this is, if it is one.
    pub(super) mistake: Option<Mistake>,
    /// The board as the program has it.
    board: Board,
    /// Whether the squares beyond the left, right, top and bottom edges count as dead, even if the
    /// board wraps there.
    dead_sides: [bool; 4],
}

/// How a program works out the next generation.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stepping {
    /// Correctly.
    Right,
    /// It changes each cell at once, going along the rows or down the columns.
    InPlace { by_columns: bool },
    /// It counts a live cell among its own neighbours.
    CountsItself,
    /// It skips the last fertile row, column or both. They die, or else stay as they were.
    SkipsLast { row: bool, column: bool, they_stay: bool },
    /// Its bounds check never counts the board's last row and column as neighbours.
    IgnoresLast,
    /// Its loop over the offsets stops before +1, so it sees only three neighbours.
    SkipsPositiveOffsets,
    /// It applies another rule.
    Rule(WrongRule),
}

impl EdgeHandling {
    /// Returns the right way to handle the edges of `board`.
    pub(super) fn right(board: Board) -> Self {
        Self { mistake: None, board, dead_sides: [false; 4] }
    }

    /// Returns the mistake of treating `board` as a plain grid with dead cells outside.
    pub(super) fn plane(board: Board) -> Self {
        let mistake = if board.wraps() { Mistake::NotWrapping } else { Mistake::FertileBorder };
        Self { mistake: Some(mistake), ..Self::right(board.without_border()) }
    }

    /// Lists the wrong ways to handle the edges of `board`, the simplest first.
    pub(super) fn wrong(board: Board) -> Vec<Self> {
        let wrapping = |mistake, mut board: Board, dead_sides| {
            board.edges = Edges::Torus { shift_x: 0, shift_y: 0 };
            Self { mistake: Some(mistake), board, dead_sides }
        };
        let all = [
            Self::plane(board),
            wrapping(Mistake::Wrapping, board, [false; 4]),
            wrapping(Mistake::Wrapping, board.fertile_part(), [false; 4]),
            wrapping(Mistake::WrappingAtTwoEdges, board, [false, true, false, true]),
            wrapping(Mistake::WrappingAtTwoEdges, board, [false, false, true, true]),
            wrapping(Mistake::WrappingAtTwoEdges, board, [true, true, false, false]),
        ];
        all.into_iter().filter(|it| it.board != board || it.dead_sides != [false; 4]).collect()
    }
}

impl Stepping {
    /// Lists the wrong ways to step that keep the rule.
    pub(super) fn wrong() -> impl Iterator<Item = Self> {
        let skips =
            [(true, true), (true, false), (false, true)].into_iter().flat_map(|(row, column)| {
                [false, true].map(|they_stay| Self::SkipsLast { row, column, they_stay })
            });
        let in_place = [false, true].map(|by_columns| Self::InPlace { by_columns });
        let others = [Self::IgnoresLast, Self::SkipsPositiveOffsets];
        in_place.into_iter().chain([Self::CountsItself]).chain(skips).chain(others)
    }

    /// Returns the mistake that this is, if it is one.
    pub(super) fn mistake(self) -> Option<Mistake> {
        Some(match self {
            Self::Right => return None,
            Self::InPlace { .. } => Mistake::InPlace,
            Self::CountsItself => Mistake::CountsItself,
            Self::SkipsLast { .. } | Self::IgnoresLast | Self::SkipsPositiveOffsets => {
                Mistake::ShortLoop
            }
            Self::Rule(_) => Mistake::WrongRule,
        })
    }

    /// Says which form of its mistake this is, if that has several.
    pub(super) fn detail(self) -> Option<String> {
        let text = match self {
            Self::SkipsLast { row: true, column: true, .. } => {
                "the last row and column are skipped"
            }
            Self::SkipsLast { row: true, .. } => "the last row is skipped",
            Self::SkipsLast { .. } => "the last column is skipped",
            Self::IgnoresLast => "the last row and column are never counted as neighbours",
            Self::SkipsPositiveOffsets => "neighbours below and to the right are never counted",
            Self::Rule(rule) => return Some(rule.to_string()),
            _ => return None,
        };
        Some(text.into())
    }
}

impl Program {
    /// Returns the program's array for a pattern, row by row.
    pub(super) fn grid_of(&self, pattern: &Pattern) -> Vec<u8> {
        let [width, height] = self.size();
        let mut grid = vec![0; (width * height) as usize];
        for cell in self.edges.board.clip(pattern).cells().into_iter().flatten() {
            grid[self.index(cell.x, cell.y)] = 1;
        }
        grid
    }

    /// Returns the live cells of an array.
    pub(super) fn pattern_of(&self, grid: &[u8]) -> Pattern {
        let (board, [width, _]) = (self.edges.board, self.size());
        let live = (0..).zip(grid).filter(|cell| *cell.1 == 1);
        live.map(|(index, _)| (board.left() + index % width, board.top() + index / width)).collect()
    }

    /// Returns what the program makes of an array in one step.
    pub(super) fn step(&self, old: &[u8], rule: &Rule, is_odd: bool) -> Vec<u8> {
        let (board, [width, height]) = (self.edges.board, self.size());
        let mut new = old.to_vec();
        for count in 0..width * height {
            let (x, y) = match self.stepping {
                Stepping::InPlace { by_columns: true } => (count / height, count % height),
                _ => (count % width, count / width),
            };
            let (x, y) = (x + board.left(), y + board.top());
            if board.is_fertile(x, y) {
                let is_in_place = matches!(self.stepping, Stepping::InPlace { .. });
                let seen = if is_in_place { &new } else { old };
                new[self.index(x, y)] = self.next_state(seen, x, y, rule, is_odd);
            }
        }
        let squares = (0..).map(|at| (board.left() + at % width, board.top() + at / width));
        new.iter()
            .zip(squares)
            .map(|(state, (x, y))| state & u8::from(board.is_fertile(x, y)))
            .collect()
    }

    /// Returns the next state of the fertile square (x, y).
    fn next_state(&self, grid: &[u8], x: i64, y: i64, rule: &Rule, is_odd: bool) -> u8 {
        let at = |dx: i32, dy: i32| {
            let (x, y) = (x + i64::from(dx), y + i64::from(dy));
            let is_unseen = match self.stepping {
                _ if (dx, dy) == (0, 0) => false,
                Stepping::SkipsPositiveOffsets => dx > 0 || dy > 0,
                Stepping::IgnoresLast => self.is_last_row_or_column(x, y),
                _ => false,
            };
            if is_unseen { 0 } else { self.state_at(grid, x, y) }
        };
        let parity = Parity::new(is_odd, x, y);
        match self.stepping {
            Stepping::SkipsLast { row, column, they_stay }
                if self.is_last_fertile(x, y, row, column) =>
            {
                at(0, 0) & u8::from(they_stay)
            }
            Stepping::CountsItself if at(0, 0) == 1 => with_one_more_neighbour(rule, parity, at),
            Stepping::Rule(wrong) => wrong.next_state(at),
            _ => rule.next_state(parity, at),
        }
    }

    /// Returns the state that the program sees at (x, y), which may be beyond an edge.
    fn state_at(&self, grid: &[u8], x: i64, y: i64) -> u8 {
        let (board, [width, height]) = (self.edges.board, self.size());
        let (column, row) = (x - board.left(), y - board.top());
        let beyond = [column < 0, column >= width, row < 0, row >= height];
        if (0..4).any(|side| beyond[side] && self.edges.dead_sides[side]) {
            return 0;
        }
        board.source(x, y).map_or(0, |(x, y)| grid[self.index(x, y)])
    }

    /// Says whether (x, y) is in the board's last row or last column.
    fn is_last_row_or_column(&self, x: i64, y: i64) -> bool {
        let (board, [width, height]) = (self.edges.board, self.size());
        x == board.left() + width - 1 || y == board.top() + height - 1
    }

    /// Says whether a fertile square is in the last fertile `row` or `column`, whichever is asked.
    fn is_last_fertile(&self, x: i64, y: i64, row: bool, column: bool) -> bool {
        let board = self.edges.board;
        row && !board.is_fertile(x, y + 1) || column && !board.is_fertile(x + 1, y)
    }

    /// Returns the array's width and height.
    fn size(&self) -> [i64; 2] {
        let board = self.edges.board;
        [board.width(), board.height()].map(|side| i64::from(side.unwrap_or(0)))
    }

    /// Returns the place in the array of a square on the board.
    fn index(&self, x: i64, y: i64) -> usize {
        let board = self.edges.board;
        ((y - board.top()) * self.size()[0] + x - board.left()) as usize
    }
}

/// Returns a cell's next state if it had one more live neighbour, or 0 if all of them are alive.
fn with_one_more_neighbour(rule: &Rule, parity: Parity, at: impl Fn(i32, i32) -> u8) -> u8 {
    let extra = rule.neighbours().into_iter().find(|&(dx, dy)| at(dx, dy) == 0);
    extra.map_or(0, |extra| {
        rule.next_state(parity, |dx, dy| at(dx, dy) | u8::from((dx, dy) == extra))
    })
}
