//! The mistaken programs that are tried on an answer, and the boards that each of them prints.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kind::Mistake;
use super::program::{EdgeHandling, Process, Program, Stepping};
use crate::check::cells::{self, Cells};
use crate::check::expected::Expected;
use crate::engine::Settings;
use crate::model::board::Board;
use crate::model::world::World;

/// The most squares that one program may step. It keeps the search away from very long runs.
const MOST_SQUARES: u64 = 20_000_000;
/// A step counts as at least this many squares, however small the board.
const LEAST_STEP: u64 = 1024;
/// On a board with more squares than this, only the latest program is kept.
const LARGEST_KEPT: u64 = 20_000;

/// A mistaken program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Suspect {
    /// Each board is the generation after its number; but the first is right if `shows_start`.
    Ahead { shows_start: bool },
    /// Each board is the generation before its number.
    Behind,
    /// The same, and it prints the start as both generation 0 and generation 1.
    IdleFirstStep,
    /// Its boards are mirrored in the diagonal.
    Swapped,
    /// Its board stops changing after so many steps.
    Frozen { after: u64 },
    /// It steps wrongly, or handles the edges wrongly, or both.
    Program(Program),
}

impl Suspect {
    /// The program that lets the border breed.
    pub(in crate::check) const FERTILE_BORDER: Self =
        Self::Program(Program { edges: EdgeHandling::Plane, stepping: Stepping::Right });

    /// Lists the programs that make one mistake on a world, the likeliest first.
    pub(in crate::check) fn singles(start: &World) -> Vec<Self> {
        let mut all = vec![Self::Behind, Self::Ahead { shows_start: false }];
        all.extend([Self::Ahead { shows_start: true }, Self::Swapped]);
        all.extend([Self::Frozen { after: 0 }, Self::IdleFirstStep]);
        let program = |edges, stepping| Self::Program(Program { edges, stepping });
        all.extend(wrong_edges(start).into_iter().map(|edges| program(edges, Stepping::Right)));
        let steppings = Stepping::wrong(start.rule(), 2).into_iter();
        all.extend(steppings.map(|stepping| program(EdgeHandling::Right, stepping)));
        all.push(Self::Frozen { after: 1 });
        all
    }

    /// Lists those, and then the programs that make one mistake in stepping and one at the edges.
    fn all(start: &World) -> Vec<Self> {
        let mut all = Self::singles(start);
        for stepping in Stepping::wrong(start.rule(), 1) {
            let edges = wrong_edges(start).into_iter();
            all.extend(edges.map(|edges| Self::Program(Program { edges, stepping })));
        }
        all
    }

    /// Returns its mistake on a board, and its second mistake if it has two.
    pub(in crate::check) fn mistakes(self, board: Board) -> [Option<Mistake>; 2] {
        let only = match self {
            Self::Ahead { .. } | Self::Behind => Mistake::OffByOne,
            Self::IdleFirstStep => Mistake::IdleFirstStep,
            Self::Swapped => Mistake::Swapped,
            Self::Frozen { .. } => Mistake::NeverChanging,
            Self::Program(Program { edges, stepping }) => {
                let (stepping, edges) = (stepping.mistake(), edges.mistake(board));
                return [stepping.or(edges), stepping.and(edges)];
            }
        };
        [Some(only), None]
    }

    /// Says which form its first mistake takes, if that has several.
    pub(in crate::check) fn detail(self) -> Option<String> {
        match self {
            Self::Program(program) => program.stepping.detail(),
            Self::Frozen { after: 1 } => Some("after its first step".into()),
            _ => None,
        }
    }

    /// Says whether it is one of so many alike that one of them would explain any lone wrong
    /// square.
    pub(super) fn is_one_of_many(self) -> bool {
        let Self::Program(Program { edges, stepping }) = self else { return false };
        match stepping {
            Stepping::Right => false,
            Stepping::Rule(_) | Stepping::Miscounts { .. } | Stepping::NotCopying(..) => true,
            _ => edges != EdgeHandling::Right,
        }
    }
}

/// Lists the wrong ways to handle the edges of a world's board. The plane has none.
fn wrong_edges(start: &World) -> Vec<EdgeHandling> {
    if start.board() == Board::INFINITE { Vec::new() } else { EdgeHandling::wrong(start.board()) }
}

/// What the right program and the mistaken ones print from a starting board. Each board is worked
/// out once, however many answers are compared with it.
pub(in crate::check) struct Predictions {
    pub(in crate::check) right: Expected,
    suspects: Option<Arc<[Suspect]>>,
    runs: FxHashMap<(Program, Board), Run>,
}

/// A program that has been started.
struct Run {
    process: Process,
    steps: u64,
    /// The boards that have been asked for, by their generation.
    boards: BTreeMap<u64, Arc<Cells>>,
}

impl Predictions {
    /// Starts with nothing worked out.
    pub(in crate::check) fn new(start: &World, settings: Settings) -> Self {
        Self { right: Expected::new(start, settings), suspects: None, runs: FxHashMap::default() }
    }

    /// Lists every mistaken program, the likeliest first.
    pub(in crate::check) fn suspects(&mut self) -> Arc<[Suspect]> {
        self.suspects.get_or_insert_with(|| Suspect::all(&self.right.start).into()).clone()
    }

    /// Returns what a program prints as a generation, or `None` if that would take too long.
    /// `is_first` says whether it is the first board that is printed.
    pub(in crate::check) fn board(
        &mut self,
        suspect: Suspect,
        generation: u64,
        is_first: bool,
    ) -> Option<Arc<Cells>> {
        let shown = match suspect {
            Suspect::Ahead { shows_start: true } if is_first && generation == 0 => 0,
            Suspect::Ahead { .. } => generation + 1,
            Suspect::Behind | Suspect::IdleFirstStep => generation.saturating_sub(1),
            Suspect::Frozen { after } => generation.min(after),
            Suspect::Swapped => {
                let right = self.right.cells(generation).ok()?;
                let swapped = right.iter().map(|&[row, column]| [column, row]).collect();
                return Some(Arc::new(cells::arranged(swapped, self.right.start.board())));
            }
            Suspect::Program(_) if generation == 0 => 0,
            Suspect::Program(program) => return self.run(program, generation),
        };
        self.right.cells(shown).ok()
    }

    /// Estimates the work, in squares, that it takes a program to reach a generation.
    pub(in crate::check) fn work(&self, generation: u64) -> u64 {
        let squares = self.bounded_board(generation).map_or(u64::MAX, area).max(LEAST_STEP);
        let range = u64::from(self.right.start.rule().range());
        squares.saturating_mul(generation).saturating_mul(range * range)
    }

    /// Runs a program up to a generation, unless that would take too long.
    fn run(&mut self, program: Program, generation: u64) -> Option<Arc<Cells>> {
        let board = self.bounded_board(generation)?;
        let key = (program, board);
        if let Some(known) = self.runs.get(&key).and_then(|run| run.boards.get(&generation)) {
            return Some(known.clone());
        }
        (self.work(generation) <= MOST_SQUARES).then_some(())?;
        if area(board) > LARGEST_KEPT {
            self.runs.retain(|other, _| *other == key);
        }
        let start = &self.right.start;
        let is_odd = start.generation().bit(0);
        let begin = || Process::new(program, start.pattern(), start.rule(), board, is_odd);
        let new = || Run { process: begin(), steps: 0, boards: BTreeMap::new() };
        let run = self.runs.entry(key).or_insert_with(new);
        if run.steps > generation {
            run.process = begin();
            run.steps = 0;
        }
        (run.steps..generation).for_each(|_| run.process.step());
        run.steps = generation;
        let real = start.board();
        let squares = run.process.cells().map(|(x, y)| [y - real.top(), x - real.left()]);
        let cells = Arc::new(cells::arranged(squares.collect(), real));
        run.boards.insert(generation, cells.clone());
        Some(cells)
    }

    /// Returns the board for the mistaken programs. Where the real board has no edge, this one has
    /// an edge that the pattern cannot reach by `generation`.
    fn bounded_board(&self, generation: u64) -> Option<Board> {
        let (start, board) = (&self.right.start, self.right.start.board());
        if board.width().and(board.height()).is_some() {
            return Some(board);
        }
        let [x, y, width, height] = start.pattern().bounds()?.to_i64()?;
        let reach = generation.max(16).next_power_of_two() * u64::from(start.rule().range()) + 2;
        let side = |own: Option<u32>, at: i64, length: i64| {
            let furthest = at.unsigned_abs().max((at + length).unsigned_abs()) + reach;
            own.or(u32::try_from(furthest.saturating_mul(2)).ok())
        };
        let (width, height) = (side(board.width(), x, width)?, side(board.height(), y, height)?);
        let mut bounded = Board::dead_outside(width, height);
        bounded.edges = board.edges;
        Some(bounded)
    }
}

/// Counts the squares of a board that has a size.
fn area(board: Board) -> u64 {
    u64::from(board.width().unwrap_or(0)) * u64::from(board.height().unwrap_or(0))
}
