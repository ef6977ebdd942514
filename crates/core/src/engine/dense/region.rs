//! The part of a board that the dense engine holds, and what lies across its sides.

use num_bigint::BigInt;

use crate::model::board::{Board, Edges};
use crate::model::pattern::Rect;
use crate::model::rule::{Parity, Rule};

/// The longest side of a region.
const LONGEST_SIDE: usize = 1 << 30;

/// A rectangle of a board, with room around the cells. Its own coordinates start at its top-left.
#[derive(Clone, Debug)]
pub(super) struct Region {
    /// Where it is on the board.
    pub(super) area: Rect,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) joins: Joins,
    /// Whether the board goes on past its left, top, right and bottom sides.
    is_open: [bool; 4],
    /// How many cells the pattern can grow in a generation.
    range: u32,
}

/// Returns the least room that a new region leaves at an open side.
fn margin(range: u32) -> u32 {
    16.max(4 * range)
}

/// What lies across a region's sides.
#[derive(Clone, Copy, Debug)]
pub(super) enum Joins {
    /// Along each axis, either the opposite side or dead cells.
    Straight { wraps_x: bool, wraps_y: bool },
    /// The edges of this board, which are twisted or shifted. The region is the whole board.
    Twisted(Board),
}

/// A region's place along one axis.
struct Span {
    start: BigInt,
    end: BigInt,
    is_open: [bool; 2],
}

impl Span {
    /// Covers `length` cells from `start` and a margin, within a board's side if it has one.
    fn new(
        start: &BigInt,
        length: &BigInt,
        margin: u32,
        side: Option<u32>,
        whole: WholeSide,
    ) -> Self {
        let margin = length / 16_u8 + margin;
        let (start, end) = (start - &margin, start + length + margin);
        let Some(side) = side else { return Self { start, end, is_open: [true; 2] } };
        let first = -BigInt::from(side / 2);
        let last = &first + side;
        let is_open = [start > first, end < last];
        if whole == WholeSide::Always || (whole == WholeSide::NearAnEdge && is_open != [true; 2]) {
            return Self { start: first, end: last, is_open: [false; 2] };
        }
        Self { start: start.max(first), end: end.min(last), is_open }
    }

    /// Returns the number of cells, unless that is too many.
    fn length(&self) -> Option<usize> {
        usize::try_from(&self.end - &self.start).ok().filter(|&length| length <= LONGEST_SIDE)
    }
}

/// When a region must span the whole of a board's side.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WholeSide {
    Never,
    NearAnEdge,
    Always,
}

impl Region {
    /// Chooses a region for cells within `bounds`, unless it would be impossibly large.
    pub(super) fn around(bounds: &Rect, rule: &Rule, board: Board) -> Option<Self> {
        let range = rule.range();
        let margin = margin(rule.range());
        let spans = |whole| {
            let x = Span::new(&bounds.x, &bounds.width, margin, board.width(), whole);
            (x, Span::new(&bounds.y, &bounds.height, margin, board.height(), whole))
        };
        let (mut x, mut y) = spans(match board.wraps() {
            _ if rule.fills_empty_space() => WholeSide::Always,
            true => WholeSide::NearAnEdge,
            false => WholeSide::Never,
        });
        let [wraps_x, wraps_y] = [&x, &y].map(|span| board.wraps() && span.is_open == [false; 2]);
        let mut joins = Joins::Straight { wraps_x, wraps_y };
        if (wraps_x || wraps_y) && board.edges != (Edges::Torus { shift_x: 0, shift_y: 0 }) {
            (x, y) = spans(WholeSide::Always);
            joins = Joins::Twisted(board);
        }
        let (width, height) = (x.length()?, y.length()?);
        let is_open = [x.is_open[0], y.is_open[0], x.is_open[1], y.is_open[1]];
        let area = Rect::new(x.start, y.start, width, height);
        Some(Self { area, width, height, joins, is_open, range })
    }

    /// Returns the parity of its top-left cell, in an even generation.
    pub(super) fn corner(&self) -> Parity {
        Parity { generation: false, column: self.area.x.bit(0), row: self.area.y.bit(0) }
    }

    /// Says whether any side is joined to another.
    pub(super) fn has_joins(&self) -> bool {
        !matches!(self.joins, Joins::Straight { wraps_x: false, wraps_y: false })
    }

    /// Returns the cell that a neighbour at (x, y) stands for, or `None` if it is dead.
    pub(super) fn source(&self, x: i64, y: i64) -> Option<(usize, usize)> {
        match self.joins {
            Joins::Straight { wraps_x, wraps_y } => {
                let along = |at: i64, side: usize, wraps: bool| {
                    let wrapped = at.rem_euclid(side as i64);
                    (wraps || wrapped == at).then_some(wrapped as usize)
                };
                Some((along(x, self.width, wraps_x)?, along(y, self.height, wraps_y)?))
            }
            Joins::Twisted(board) => {
                let (x, y) = board.source(x + board.left(), y + board.top())?;
                Some(((x - board.left()) as usize, (y - board.top()) as usize))
            }
        }
    }

    /// Returns for how many generations the cells that it was made for are sure to stay inside it.
    pub(super) fn first_safe_generations(&self) -> u64 {
        if self.is_open == [false; 4] { u64::MAX } else { (margin(self.range) / self.range).into() }
    }

    /// Returns for how many generations cells within `occupied` are sure to stay inside it, or 0 if
    /// it is time for a larger region.
    pub(super) fn safe_generations(&self, occupied: &Extent) -> u64 {
        let Extent { left, top, right, bottom } = *occupied;
        let gaps =
            [left, top, self.width.saturating_sub(right), self.height.saturating_sub(bottom)]
                .into_iter();
        match gaps.zip(self.is_open).filter(|side| side.1).map(|side| side.0).min() {
            Some(_) if *occupied == Extent::EMPTY => u64::MAX,
            Some(gap) if gap < margin(self.range) as usize / 2 => 0,
            Some(gap) => gap as u64 / u64::from(self.range),
            None => u64::MAX,
        }
    }
}

/// A bounding box in a region's coordinates; `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub(super) left: usize,
    pub(super) top: usize,
    pub(super) right: usize,
    pub(super) bottom: usize,
}

impl Extent {
    /// The box of no cells.
    pub(super) const EMPTY: Self = Self { left: usize::MAX, top: usize::MAX, right: 0, bottom: 0 };

    /// Returns a rectangle of the same size at the origin.
    pub(super) fn size(&self) -> Rect {
        Rect::new(0, 0, self.right.saturating_sub(self.left), self.bottom.saturating_sub(self.top))
    }

    /// Grows to take in the column `x`.
    pub(super) fn add_column(&mut self, x: usize) {
        (self.left, self.right) = (self.left.min(x), self.right.max(x + 1));
    }

    /// Grows to take in the row `y`.
    pub(super) fn add_row(&mut self, y: usize) {
        (self.top, self.bottom) = (self.top.min(y), self.bottom.max(y + 1));
    }
}
