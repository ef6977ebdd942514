//! A SAT problem about which squares of a parent are alive.

use std::cell::Cell;
use std::collections::BTreeMap;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use lifescope_core::{FindProgress, Limits, Progress};

use super::clauses::RuleClauses;

/// A column and a row.
pub(super) type Square = (i64, i64);

/// How the solver ended.
#[derive(PartialEq)]
pub(super) enum Outcome {
    /// With these squares alive.
    Solved(Vec<Square>),
    Impossible,
    Stopped,
}

/// The guesses from one report of progress to the next.
const GUESSES_PER_REPORT: u64 = 512;

/// Passes the solver's questions of whether to stop on to the search's limits.
struct Watcher<'a> {
    limits: &'a Limits<'a>,
    guesses: Cell<u64>,
    found: usize,
}

impl Callbacks for Watcher<'_> {
    /// Says whether to stop. The solver asks before each guess.
    fn stop(&self) -> bool {
        let guesses = self.guesses.replace(self.guesses.get() + 1);
        if guesses.is_multiple_of(GUESSES_PER_REPORT) {
            let progress = FindProgress { guesses, found: self.found, partial: None };
            self.limits.report(Progress::Finding(progress));
        }
        self.limits.should_stop()
    }
}

/// The problem. Any square with no variable is dead.
pub(super) struct Problem<'a> {
    solver: Solver<Watcher<'a>>,
    /// For each square that may be alive, the literal that says that it is.
    alive: BTreeMap<Square, Lit>,
}

impl<'a> Problem<'a> {
    /// Starts with a variable for each of some squares.
    pub(super) fn new(squares: impl Iterator<Item = Square>, limits: &'a Limits<'a>) -> Self {
        let watcher = Watcher { limits, guesses: Cell::new(0), found: 0 };
        let mut solver = Solver::new(SolverOpts::default(), watcher);
        let alive =
            squares.map(|square| (square, Lit::new(solver.new_var_default(), true))).collect();
        Self { solver, alive }
    }

    /// Adds a clause.
    fn add(&mut self, literals: &[Lit]) {
        self.solver.add_clause_reuse(&mut literals.to_vec());
    }

    /// Requires a square to be alive or dead in the next generation. `source` gives the square that
    /// a neighbour stands for.
    pub(super) fn require(
        &mut self,
        (x, y): Square,
        is_alive: bool,
        clauses: &RuleClauses,
        source: impl Fn(Square) -> Option<Square>,
    ) {
        let block: [Option<Lit>; 9] = std::array::from_fn(|n| {
            self.alive.get(&source((x + n as i64 % 3 - 1, y + n as i64 / 3 - 1))?).copied()
        });
        for clause in &clauses.0[usize::from(is_alive)] {
            let cells = || {
                clause
                    .iter()
                    .map(|&((dx, dy), is_alive)| (block[(4 + dx + 3 * dy) as usize], is_alive))
            };
            if !cells().any(|cell| cell == (None, false)) {
                let mut literals = cells()
                    .filter_map(|(alive, is_alive)| Some(if is_alive { alive? } else { !alive? }))
                    .collect();
                self.solver.add_clause_reuse(&mut literals);
            }
        }
    }

    /// Requires that the first square is alive only if the second is.
    pub(super) fn imply(&mut self, first: Square, second: Square) {
        let literals = self
            .alive
            .get(&first)
            .map(|&it| !it)
            .into_iter()
            .chain(self.alive.get(&second).copied());
        self.add(&literals.collect::<Vec<_>>());
    }

    /// Allows at most so many live squares, by counting them one after another.
    pub(super) fn limit_cells(&mut self, most: usize) {
        // Item `n` is true if more than `n` of the squares so far are alive.
        let mut counts: Vec<Lit> = Vec::new();
        for alive in
            self.alive.values().copied().filter(|_| most < self.alive.len()).collect::<Vec<_>>()
        {
            let next: Vec<Lit> = (0..=counts.len().min(most))
                .map(|_| Lit::new(self.solver.new_var_default(), true))
                .collect();
            self.add(&[!alive, next[0]]);
            for (index, &count) in counts.iter().enumerate() {
                self.add(&[!count, next[index]]);
                next.get(index + 1).into_iter().for_each(|&more| self.add(&[!count, !alive, more]));
            }
            next.get(most).into_iter().for_each(|&too_many| self.add(&[!too_many]));
            counts = next;
        }
    }

    /// Finds a solution that it has not found before. `found` is the count for reports of progress.
    pub(super) fn solve(&mut self, found: usize) -> Outcome {
        self.solver.cb_mut().found = found;
        match self.solver.solve_limited(&[]) {
            answer if answer == lbool::FALSE => Outcome::Impossible,
            answer if answer == lbool::TRUE => {
                let holds = |literal: Lit| self.solver.value_lit(literal) == lbool::TRUE;
                let cells = self
                    .alive
                    .iter()
                    .filter(|(_, alive)| holds(**alive))
                    .map(|(&square, _)| square)
                    .collect();
                let differs: Vec<Lit> = self
                    .alive
                    .values()
                    .map(|&alive| if holds(alive) { !alive } else { alive })
                    .collect();
                self.add(&differs);
                Outcome::Solved(cells)
            }
            _ => Outcome::Stopped,
        }
    }
}
