//! Finds the mistake that explains a wrong answer, by running programs that make each one.

use std::collections::BTreeMap;

use super::answer::read::PrintedBoard;
use super::mistake::Mistake;
use super::program::{EdgeHandling, Program, Stepping};
use super::verdict::Verdict;
use super::wrong_rules;
use crate::model::board::Board;
use crate::model::pattern::{Pattern, Transform};
use crate::model::world::World;

/// The most squares that all the mistaken programs may step, for one numbering of one answer.
const BUDGET: u64 = 100_000_000;
/// The most squares that one of them may step. It keeps the search away from very long runs.
const MOST_FOR_ONE: u64 = 20_000_000;
/// A step counts as at least this many squares, however small the board.
const LEAST_STEP: u64 = 1024;

/// An answer's boards under one numbering, beside the right ones.
pub(super) struct Comparison<'a> {
    pub(super) start: &'a World,
    pub(super) boards: &'a [PrintedBoard],
    /// The generation of each board.
    pub(super) generations: &'a Vec<u64>,
    /// The right world for each of those generations, and for the ones next to them.
    pub(super) right: &'a BTreeMap<u64, World>,
}

impl Comparison<'_> {
    /// Returns a verdict that names the mistake, if one explains every board. `is_goal` says that
    /// the only board was taken for the generation that the user asked for.
    pub(super) fn diagnose(&self, is_goal: bool) -> Verdict {
        let verdict = Verdict { generations: self.generations.clone(), ..Verdict::default() };
        let is_numbered = is_goal || self.boards.iter().any(|board| board.number.is_some());
        // Transposing moves a board that is not square, so this moves it back.
        let skew = self.start.board().left() - self.start.board().top();
        let swapped = |number| {
            Some(self.right(number)?.transformed(Transform::Transpose).translated(skew, -skew))
        };
        let mistake = if is_numbered && (self.is_shifted(-1) || self.is_shifted(1)) {
            Mistake::OffByOne
        } else if self.matches(swapped) {
            Mistake::Swapped
        } else if self.matches(|_| self.right(0)) {
            Mistake::NeverChanging
        } else if let Some(program) = self.find_program() {
            let (stepping, edges) = (program.stepping.mistake(), program.edges.mistake);
            return Verdict {
                mistake: stepping.or(edges),
                mistake_detail: program.stepping.detail(),
                edge_mistake: stepping.and(edges),
                ..verdict
            };
        } else if self.boards.len() > 2 && self.matches(|number| self.right(number.min(1))) {
            let mistake_detail = Some("after its first step".into());
            return Verdict { mistake: Some(Mistake::NeverChanging), mistake_detail, ..verdict };
        } else {
            return verdict;
        };
        Verdict { mistake: Some(mistake), ..verdict }
    }

    /// Says whether the headings count from one higher than expected: every board is the one
    /// before its number, or the board numbered 1 is the start.
    pub(super) fn numbers_start_one_higher(&self) -> bool {
        let (first, start) = (&self.boards[0], self.start.pattern());
        let is_start = self.generations[0] == 1
            && self.right(1).as_ref() != Some(start)
            && aligned(&first.cells, start, self.start.board()) == *start;
        first.number.is_some() && (is_start || self.is_shifted(-1))
    }

    /// Says whether a program with a fertile border prints these boards too.
    pub(super) fn hides_fertile_border(&self) -> bool {
        let Some(board) = self.bounded_board().filter(Board::is_bordered) else { return false };
        let program = Program { edges: EdgeHandling::plane(board), stepping: Stepping::Right };
        self.is_printed_by(&program, &mut { BUDGET })
    }

    /// Returns the right cells for a generation, if they have been computed.
    fn right(&self, number: u64) -> Option<Pattern> {
        Some(self.right.get(&number)?.pattern().clone())
    }

    /// Says whether every board is the right one for its generation plus `shift`.
    fn is_shifted(&self, shift: i64) -> bool {
        self.matches(|number| self.right(number.checked_add_signed(shift)?))
    }

    /// Says whether every board is what `expected` gives for its generation. It is asked for the
    /// generations in increasing order.
    fn matches(&self, mut expected: impl FnMut(u64) -> Option<Pattern>) -> bool {
        let mut pairs: Vec<_> = self.generations.iter().zip(self.boards).collect();
        pairs.sort_by_key(|pair| pair.0);
        pairs.into_iter().all(|(&number, board)| {
            expected(number).is_some_and(|it| aligned(&board.cells, &it, self.start.board()) == it)
        })
    }

    /// Finds a program that prints every board. It tries each mistake alone, and then each mistake
    /// in stepping together with each at the edges.
    fn find_program(&self) -> Option<Program> {
        let board = self.bounded_board()?;
        let (right_edges, wrong_edges) = (EdgeHandling::right(board), EdgeHandling::wrong(board));
        // One wrong square is too little evidence for a wrong rule.
        let rules = |changes| match self.wrong_squares() {
            ..=1 => Vec::new(),
            _ => wrong_rules::near(self.start.rule(), changes),
        };
        let steppings =
            |changes| Stepping::wrong().chain(rules(changes).into_iter().map(Stepping::Rule));
        let edges_alone = wrong_edges.iter().map(|&edges| (edges, Stepping::Right));
        let stepping_alone = steppings(2).map(|stepping| (right_edges, stepping));
        let both = steppings(1).flat_map(|it| wrong_edges.iter().map(move |&edges| (edges, it)));
        let programs = edges_alone.chain(stepping_alone).chain(both);
        let mut budget = BUDGET;
        programs
            .map(|(edges, stepping)| Program { edges, stepping })
            .find(|program| self.is_printed_by(program, &mut budget))
    }

    /// Counts the wrong squares of all the boards.
    fn wrong_squares(&self) -> u64 {
        let count = |(board, number): (&PrintedBoard, &u64)| {
            let right = self.right[number].pattern();
            let printed = aligned(&board.cells, right, self.start.board());
            let wrong = printed.without(right).population() + right.without(&printed).population();
            u64::try_from(wrong).unwrap_or(u64::MAX)
        };
        self.boards.iter().zip(self.generations).map(count).fold(0, u64::saturating_add)
    }

    /// Returns the board for the mistaken programs, or `None` if running one would take too long.
    /// Where the real board has no edge, this one has an edge that the pattern cannot reach.
    fn bounded_board(&self) -> Option<Board> {
        let (board, steps) = (self.start.board(), *self.generations.iter().max()?);
        let [x, y, width, height] = self.start.pattern().bounds()?.to_i64()?;
        let side = |own: Option<u32>, at: i64, length: i64| {
            let furthest = at.unsigned_abs().max((at + length).unsigned_abs()) + steps + 16;
            own.or(u32::try_from(2 * furthest).ok())
        };
        let (width, height) = (side(board.width(), x, width)?, side(board.height(), y, height)?);
        let squares = (u64::from(width) * u64::from(height)).max(LEAST_STEP);
        let mut bounded = Board::dead_outside(width, height);
        bounded.edges = board.edges;
        (squares.checked_mul(steps.max(1))? <= MOST_FOR_ONE).then_some(bounded)
    }

    /// Says whether a program prints every board. It gives up when `budget` runs out.
    fn is_printed_by(&self, program: &Program, budget: &mut u64) -> bool {
        if *budget == 0 {
            return false;
        }
        let (mut grid, mut reached) = (program.grid_of(self.start.pattern()), 0);
        self.matches(|number| {
            while reached < number {
                *budget = budget.saturating_sub((grid.len() as u64).max(LEAST_STEP));
                let is_odd = self.start.generation().bit(0) != (reached % 2 == 1);
                grid = (*budget > 0).then(|| program.step(&grid, self.start.rule(), is_odd))?;
                reached += 1;
            }
            Some(program.pattern_of(&grid))
        })
    }
}

/// Moves printed cells onto `other`, along each axis on which the board has no edges.
pub(super) fn aligned(printed: &Pattern, other: &Pattern, board: Board) -> Pattern {
    let [own, other] =
        [printed, other].map(|cells| board.span(&cells.bounds().unwrap_or_default()));
    printed.translated(other.x - own.x, other.y - own.y)
}
