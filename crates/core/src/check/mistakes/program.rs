//! A beginner's Life program, on a plain array, which can be given any of the common mistakes.

use super::kind::Mistake;
use super::wrong_rules::{self, Counts, WrongRule};
use crate::model::board::{Board, Edges};
use crate::model::pattern::Pattern;
use crate::model::rule::{Parity, Rule};

/// The offset of each neighbour, and where it is in words.
const NEIGHBOURS: [(i32, i32, &str); 8] = [
    (-1, -1, "above left"),
    (0, -1, "above"),
    (1, -1, "above right"),
    (-1, 0, "on the left"),
    (1, 0, "on the right"),
    (-1, 1, "below left"),
    (0, 1, "below"),
    (1, 1, "below right"),
];

/// A program with one way of handling the edges, and one way of stepping.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::check) struct Program {
    pub(super) edges: EdgeHandling,
    pub(super) stepping: Stepping,
}

/// What a program does at the edges of the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum EdgeHandling {
    /// What the board calls for.
    Right,
    /// Every square is fertile, and those outside are dead.
    Plane,
    /// Opposite edges are joined.
    Torus,
    /// Opposite edges of the part inside the infertile border are joined.
    InnerTorus,
    /// The edges are joined, except that it is dead beyond those of the left, right, top and bottom
    /// for which this is true.
    PartialTorus([bool; 4]),
}

/// How a program works out the next generation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    /// It leaves some squares of the new array as they are.
    NotCopying(Unwritten, NewArray),
    /// It counts one of [`NEIGHBOURS`] twice, or misses one, or both.
    Miscounts { counts: Counts, twice: Option<usize>, missed: Option<usize> },
    /// It applies another rule.
    Rule(WrongRule),
}

/// The squares that a program forgets to write.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Unwritten {
    Survivors,
    /// Survivors, and squares that stay dead.
    Unchanged,
    /// Those with two neighbours, which never change under Life.
    WithTwoNeighbours,
}

/// What the new array holds before a step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum NewArray {
    /// Nothing, since it is made for each step.
    Fresh,
    /// What the last step put in it.
    Kept,
    /// The generation before, since the two arrays change places.
    Swapped,
}

/// A program as it runs.
pub(super) struct Process {
    stepping: Stepping,
    rule: Rule,
    /// The board as the program has it.
    board: Board,
    width: usize,
    height: usize,
    /// How many squares a cell looks beyond itself.
    reach: usize,
    /// For each square of the board and of a margin of `reach`, the index that is read for it.
    sources: Vec<u32>,
    /// The cells row by row, and then one that is always dead.
    current: Vec<u8>,
    /// The second array.
    spare: Vec<u8>,
    is_odd: bool,
}

impl EdgeHandling {
    /// Lists the wrong ways to handle the edges of `board`, the simplest first.
    pub(super) fn wrong(board: Board) -> Vec<Self> {
        let inner = board.is_bordered().then_some(Self::InnerTorus);
        let whole = [Self::Plane, Self::Torus].into_iter().chain(inner);
        let partial =
            [[false, true, false, true], [false, false, true, true], [true, true, false, false]];
        whole.filter(|it| it.board(board) != board).chain(partial.map(Self::PartialTorus)).collect()
    }

    /// Returns the mistake that this is on `board`, if it is one.
    pub(super) fn mistake(self, board: Board) -> Option<Mistake> {
        Some(match self {
            Self::Right => return None,
            Self::Plane if board.wraps() => Mistake::NotWrapping,
            Self::Plane => Mistake::FertileBorder,
            Self::Torus | Self::InnerTorus => Mistake::Wrapping,
            Self::PartialTorus(_) => Mistake::WrappingAtTwoEdges,
        })
    }

    /// Returns the board that a program has in place of the `real` one.
    fn board(self, real: Board) -> Board {
        let mut board = match self {
            Self::Right => return real,
            Self::Plane => return real.without_border(),
            Self::InnerTorus => real.fertile_part(),
            Self::Torus | Self::PartialTorus(_) => real,
        };
        board.edges = Edges::Torus { shift_x: 0, shift_y: 0 };
        board
    }
}

impl Stepping {
    /// Lists the wrong ways to step under a rule, the simplest first. The wrong rules among them
    /// differ from it in up to `changes` counts.
    pub(super) fn wrong(rule: &Rule, changes: u32) -> Vec<Self> {
        use {NewArray::*, Unwritten::*};
        let mut all = Vec::from([false, true].map(|by_columns| Self::InPlace { by_columns }));
        all.push(Self::CountsItself);
        for (row, column) in [(true, true), (true, false), (false, true)] {
            all.extend([false, true].map(|they_stay| Self::SkipsLast { row, column, they_stay }));
        }
        all.extend([Self::IgnoresLast, Self::SkipsPositiveOffsets]);
        all.extend([Fresh, Kept, Swapped].map(|array| Self::NotCopying(Survivors, array)));
        all.push(Self::NotCopying(Unchanged, Swapped));
        if *rule == Rule::life() {
            all.extend([Kept, Swapped].map(|array| Self::NotCopying(WithTwoNeighbours, array)));
        }
        all.extend(wrong_rules::near(rule, changes).into_iter().map(Self::Rule));
        if let Some(counts) = wrong_rules::counts(rule) {
            let choices = || [None].into_iter().chain((0..NEIGHBOURS.len()).map(Some));
            let pairs = choices().flat_map(|twice| choices().map(move |missed| (twice, missed)));
            let mut pairs: Vec<_> = pairs.filter(|(twice, missed)| twice != missed).collect();
            pairs.sort_by_key(|(twice, missed)| twice.and(*missed).is_some());
            all.extend(pairs.into_iter().map(|(twice, missed)| Self::Miscounts {
                counts,
                twice,
                missed,
            }));
        }
        all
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
            Self::NotCopying(..) => Mistake::SurvivorsNotCopied,
            Self::Miscounts { twice: Some(_), .. } => Mistake::NeighbourCountedTwice,
            Self::Miscounts { .. } => Mistake::NeighbourMissed,
            Self::Rule(_) => Mistake::WrongRule,
        })
    }

    /// Says which form of its mistake this is, if that has several.
    pub(super) fn detail(self) -> Option<String> {
        let place = |index: usize| NEIGHBOURS[index].2;
        let text = match self {
            Self::SkipsLast { row: true, column: true, .. } => {
                "the last row and column are skipped"
            }
            Self::SkipsLast { row: true, .. } => "the last row is skipped",
            Self::SkipsLast { .. } => "the last column is skipped",
            Self::IgnoresLast => "the last row and column are never counted as neighbours",
            Self::SkipsPositiveOffsets => "neighbours below and to the right are never counted",
            Self::NotCopying(_, NewArray::Kept) => "so they are lost in the first step",
            Self::NotCopying(_, NewArray::Swapped) => "so an older generation shows through",
            Self::Miscounts { twice: Some(twice), missed: Some(missed), .. } => {
                &format!("the one {}, in place of the one {}", place(twice), place(missed))
            }
            Self::Miscounts { twice, missed, .. } => {
                &format!("the one {}", place(twice.or(missed)?))
            }
            Self::Rule(rule) => &rule.to_string(),
            _ => return None,
        };
        Some(text.into())
    }
}

impl Process {
    /// Starts a program on some cells. The `real` board must have a size.
    pub(super) fn new(
        program: Program,
        cells: &Pattern,
        rule: &Rule,
        real: Board,
        is_odd: bool,
    ) -> Self {
        let board = program.edges.board(real);
        let [width, height] = [board.width(), board.height()].map(|it| i64::from(it.unwrap_or(0)));
        let reach = i64::from(rule.range());
        let index = |(x, y): (i64, i64)| (y - board.top()) * width + x - board.left();
        let source = |column: i64, row: i64| {
            let beyond = [column < 0, column >= width, row < 0, row >= height];
            let is_dead = match program.edges {
                EdgeHandling::PartialTorus(dead) => (0..4).any(|side| beyond[side] && dead[side]),
                _ => false,
            };
            let square = board.source(column + board.left(), row + board.top());
            square.filter(|_| !is_dead).map_or(width * height, index) as u32
        };
        let rows = -reach..height + reach;
        let sources = rows.flat_map(|row| (-reach..width + reach).map(move |it| source(it, row)));
        let spare = vec![0; (width * height) as usize + 1];
        let mut current = spare.clone();
        for cell in board.clip(cells).cells().into_iter().flatten() {
            current[index((cell.x, cell.y)) as usize] = 1;
        }
        Self {
            stepping: program.stepping,
            rule: rule.clone(),
            board,
            width: width as usize,
            height: height as usize,
            reach: reach as usize,
            sources: sources.collect(),
            current,
            spare,
            is_odd,
        }
    }

    /// Lists the x and y of the live cells.
    pub(super) fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let live = self.current.iter().enumerate().filter(|cell| *cell.1 == 1);
        live.map(|(index, _)| self.position(index % self.width, index / self.width))
    }

    /// Takes one step.
    pub(super) fn step(&mut self) {
        let is_in_place = matches!(self.stepping, Stepping::InPlace { .. });
        let mut new = match self.stepping {
            Stepping::InPlace { .. } => self.current.clone(),
            Stepping::NotCopying(_, NewArray::Kept | NewArray::Swapped) => self.spare.clone(),
            _ => vec![0; self.current.len()],
        };
        let ring = usize::from(self.board.is_bordered());
        let (columns, rows) = (ring..self.width - ring, ring..self.height - ring);
        for count in 0..columns.len() * rows.len() {
            let (column, row) = match self.stepping {
                Stepping::InPlace { by_columns: true } => (count / rows.len(), count % rows.len()),
                _ => (count % columns.len(), count / columns.len()),
            };
            let (column, row) = (column + ring, row + ring);
            let seen = if is_in_place { &new } else { &self.current };
            if let Some(state) = self.next_state(seen, column, row) {
                new[row * self.width + column] = state;
            }
        }
        for (row, cells) in new.chunks_exact_mut(self.width).enumerate().filter(|_| ring == 1) {
            cells[0] = 0;
            cells[self.width - 1] = 0;
            if !rows.contains(&row) {
                cells.fill(0);
            }
        }
        self.spare = std::mem::replace(&mut self.current, new);
        if matches!(self.stepping, Stepping::NotCopying(_, NewArray::Kept)) {
            self.spare.clone_from(&self.current);
        }
        self.is_odd = !self.is_odd;
    }

    /// Returns what the program writes to a fertile square, if it writes anything.
    fn next_state(&self, grid: &[u8], column: usize, row: usize) -> Option<u8> {
        let stride = self.width + 2 * self.reach;
        let middle = (row + self.reach) * stride + column + self.reach;
        let at = |dx: i32, dy: i32| {
            let offset = dy as isize * stride as isize + dx as isize;
            grid[self.sources[middle.wrapping_add_signed(offset)] as usize]
        };
        let count = || NEIGHBOURS.iter().map(|&(dx, dy, _)| at(dx, dy)).sum::<u8>();
        let own = at(0, 0);
        let by_count = |counts: Counts, count: u8| (counts[usize::from(own)] >> count & 1) as u8;
        let (x, y) = self.position(column, row);
        let parity = Parity::new(self.is_odd, x, y);
        let without = |is_unseen: &dyn Fn(i32, i32) -> bool| {
            let is_seen = |dx, dy| (dx, dy) == (0, 0) || !is_unseen(dx, dy);
            self.rule.next_state(parity, |dx, dy| at(dx, dy) & u8::from(is_seen(dx, dy)))
        };
        Some(match self.stepping {
            Stepping::Rule(wrong) => by_count(wrong.counts(), count()),
            Stepping::Miscounts { counts, twice, missed } => {
                let state = |index: usize| at(NEIGHBOURS[index].0, NEIGHBOURS[index].1);
                by_count(counts, count() + twice.map_or(0, state) - missed.map_or(0, state))
            }
            Stepping::SkipsLast { row, column, they_stay }
                if row && !self.board.is_fertile(x, y + 1)
                    || column && !self.board.is_fertile(x + 1, y) =>
            {
                own & u8::from(they_stay)
            }
            Stepping::IgnoresLast => without(&|dx, dy| {
                column as i32 + dx == self.width as i32 - 1
                    || row as i32 + dy == self.height as i32 - 1
            }),
            Stepping::SkipsPositiveOffsets => without(&|dx, dy| dx > 0 || dy > 0),
            Stepping::CountsItself if own == 1 => with_one_more_neighbour(&self.rule, parity, at),
            Stepping::NotCopying(unwritten, _) => {
                let state = self.rule.next_state(parity, at);
                let is_unwritten = match unwritten {
                    Unwritten::Survivors => own == 1 && state == 1,
                    Unwritten::Unchanged => own == state,
                    Unwritten::WithTwoNeighbours => count() == 2,
                };
                (!is_unwritten).then_some(state)?
            }
            _ => self.rule.next_state(parity, at),
        })
    }

    /// Returns the x and y of a square of the array.
    fn position(&self, column: usize, row: usize) -> (i64, i64) {
        (self.board.left() + column as i64, self.board.top() + row as i64)
    }
}

/// Returns a cell's next state if it had one more live neighbour, or 0 if all of them are alive.
fn with_one_more_neighbour(rule: &Rule, parity: Parity, at: impl Fn(i32, i32) -> u8) -> u8 {
    let extra = rule.neighbours().into_iter().find(|&(dx, dy)| at(dx, dy) == 0);
    extra.map_or(0, |extra| {
        rule.next_state(parity, |dx, dy| at(dx, dy) | u8::from((dx, dy) == extra))
    })
}
