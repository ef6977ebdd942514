//! [`Board`]: its size, what lies across its edges, and how it is written.

use std::fmt;

use num_bigint::BigInt;

use crate::model::pattern::{Pattern, Rect};

/// The grid that a pattern lives on.
///
/// A side of `n` squares runs from `-(n / 2)` to `n - 1 - n / 2`, as in Golly. Parse one from
/// `infinite`, `100x100`, `classic`, `torus:30x20`, `T30+5,20` and the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The number of columns, or 0 for no limit.
    pub(super) width: u32,
    /// The number of rows, or 0 for no limit.
    pub(super) height: u32,
    pub(crate) edges: Edges,
}

/// What lies across the edges of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edges {
    /// Dead cells.
    Dead,
    /// Dead cells. Also, no cell is born or survives in the board's own outermost ring.
    Infertile,
    /// The opposite edge. Crossing the bottom adds `shift_x`, and crossing the right `shift_y`.
    Torus { shift_x: i32, shift_y: i32 },
    /// The opposite edge. Crossing the top or bottom mirrors x if `mirrors_x`; otherwise crossing
    /// the left or right mirrors y. With `shifted`, the mirrored coordinate is 1 is_shifted.
    Klein { mirrors_x: bool, shifted: bool },
    /// The opposite edge, mirrored both ways.
    Cross,
    /// The top is joined to the left, and the bottom to the right.
    Sphere,
}

impl Board {
    /// The plane with no edges.
    pub const INFINITE: Self = Self::dead_outside(0, 0);
    /// The text board: 25×25, with an infertile border.
    pub const CLASSIC: Self = Self { width: 25, height: 25, edges: Edges::Infertile };
    /// The window's first board: 100×100, with dead cells outside.
    pub const GRID: Self = Self::dead_outside(100, 100);

    /// Makes a board with dead cells outside; a side of 0 has no limit.
    pub(crate) const fn dead_outside(width: u32, height: u32) -> Self {
        Self { width, height, edges: Edges::Dead }
    }

    /// Makes a torus with no shift.
    pub(crate) const fn torus([width, height]: [u32; 2]) -> Self {
        Self { width, height, edges: Edges::Torus { shift_x: 0, shift_y: 0 } }
    }

    /// Returns its width and height, if it is a torus with no shift, and is limited both ways.
    pub(crate) fn torus_size(&self) -> Option<[u32; 2]> {
        Some([self.width()?, self.height()?]).filter(|&size| *self == Self::torus(size))
    }

    /// Returns the number of columns, if that is limited.
    pub fn width(&self) -> Option<u32> {
        Some(self.width).filter(|&side| side > 0)
    }

    /// Returns the number of rows, if that is limited.
    pub fn height(&self) -> Option<u32> {
        Some(self.height).filter(|&side| side > 0)
    }

    /// Returns the first column, or 0 if there is no limit.
    pub fn left(&self) -> i64 {
        -i64::from(self.width / 2)
    }

    /// Returns the first row, or 0 if there is no limit.
    pub fn top(&self) -> i64 {
        -i64::from(self.height / 2)
    }

    /// Returns the board's squares, if it is limited both ways.
    pub fn area(&self) -> Option<Rect> {
        Some(Rect::new(self.left(), self.top(), self.width()?, self.height()?))
    }

    /// Says whether the outermost ring is infertile.
    pub fn is_bordered(&self) -> bool {
        self.edges == Edges::Infertile
    }

    /// Says whether cells that leave by one edge come back by another.
    pub fn wraps(&self) -> bool {
        !matches!(self.edges, Edges::Dead | Edges::Infertile)
    }

    /// Says whether every cell of `pattern` is on the board.
    pub fn holds(&self, pattern: &Pattern) -> bool {
        *self == Self::INFINITE
            || pattern.bounds().is_none_or(|bounds| self.span(&bounds).contains(&bounds))
    }

    /// Returns the cells of `pattern` that are on the board.
    pub fn clip(&self, pattern: &Pattern) -> Pattern {
        pattern.cropped(&self.span(&pattern.extent()))
    }

    /// Returns the board's rectangle. Along an axis that has no limit, it takes `area`'s range.
    pub(crate) fn span(&self, area: &Rect) -> Rect {
        let mut span = area.clone();
        if let Some(width) = self.width() {
            (span.x, span.width) = (self.left().into(), width.into());
        }
        if let Some(height) = self.height() {
            (span.y, span.height) = (self.top().into(), height.into());
        }
        span
    }

    /// Returns the board without its infertile ring, if it has one.
    pub(crate) fn fertile_part(&self) -> Self {
        if self.is_bordered() { Self::dead_outside(self.width - 2, self.height - 2) } else { *self }
    }

    /// Returns a board of the same size, with dead cells outside.
    pub(crate) fn without_border(&self) -> Self {
        Self::dead_outside(self.width, self.height)
    }

    /// Says whether a cell can be alive at (x, y) after generation 0.
    pub fn is_fertile(&self, x: i64, y: i64) -> bool {
        self.fertile_part().has_square(x, y)
    }

    /// Says whether (x, y) is on the board.
    fn has_square(&self, x: i64, y: i64) -> bool {
        let within = |at: i64, first: i64, side: u32| {
            side == 0 || (first..first + i64::from(side)).contains(&at)
        };
        within(x, self.left(), self.width) && within(y, self.top(), self.height)
    }

    /// Returns the square that a neighbour at (x, y) is, following any joined edge. Returns `None`
    /// beyond a dead edge.
    pub fn source(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        if self.has_square(x, y) {
            return Some((x, y));
        }
        let (x, y) = self.across(x - self.left(), y - self.top())?;
        let wrap = |at: i64, side: u32| at.checked_rem_euclid(side.into()).unwrap_or(at);
        Some((wrap(x, self.width) + self.left(), wrap(y, self.height) + self.top()))
    }

    /// Maps a position outside the board across the joined edges. Both positions count from the
    /// top-left square, and the result must still be taken modulo the board's size.
    fn across(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let crossings_x = x.checked_div_euclid(width).unwrap_or(0);
        let crossings_y = y.checked_div_euclid(height).unwrap_or(0);
        let mirror = |at: i64, crossings: i64, is_shifted: bool| {
            if crossings % 2 == 0 { at } else { -1 - i64::from(is_shifted) - at }
        };
        let nearest = || (x.clamp(0, width - 1), y.clamp(0, height - 1));
        Some(match self.edges {
            Edges::Dead | Edges::Infertile => return None,
            Edges::Torus { shift_x, shift_y } => {
                (x + crossings_y * i64::from(shift_x), y + crossings_x * i64::from(shift_y))
            }
            Edges::Klein { mirrors_x: true, shifted } => (mirror(x, crossings_y, shifted), y),
            Edges::Klein { mirrors_x: false, shifted } => (x, mirror(y, crossings_x, shifted)),
            Edges::Cross | Edges::Sphere if crossings_x != 0 && crossings_y != 0 => nearest(),
            Edges::Cross => (mirror(x, crossings_y, false), mirror(y, crossings_x, false)),
            Edges::Sphere => (nearest().1, nearest().0),
        })
    }

    /// Returns the translation that turns `first` into `second`, if there is one. It may move only
    /// along an axis that has no limit.
    pub(crate) fn shift(&self, first: &Pattern, second: &Pattern) -> Option<[i64; 2]> {
        let count = |pattern: &Pattern| pattern.root.as_ref().map(|root| root.population);
        if count(first) != count(second) {
            return None;
        }
        let [from, to] = [first, second].map(|it| self.span(&it.bounds().unwrap_or_default()));
        let [dx, dy] = [to.x - from.x, to.y - from.y].map(|by: BigInt| i64::try_from(by).ok());
        let is_same_size = (from.width, from.height) == (to.width, to.height);
        (is_same_size && first.translated(dx?, dy?) == *second).then_some([dx?, dy?])
    }

    /// Returns Golly's rule suffix, such as `:T30,20`, which is empty for the infinite plane.
    ///
    /// Golly has no infertile border, so a bordered board gives the plane inside its ring.
    pub fn suffix(&self) -> String {
        let Self { width, height, edges } = self.fertile_part();
        let signed = |shift: i32| if shift == 0 { String::new() } else { format!("{shift:+}") };
        match edges {
            _ if *self == Self::INFINITE => String::new(),
            Edges::Dead | Edges::Infertile => format!(":P{width},{height}"),
            Edges::Torus { shift_x, shift_y } => {
                format!(":T{width}{},{height}{}", signed(shift_x), signed(shift_y))
            }
            Edges::Klein { mirrors_x: true, shifted } => {
                format!(":K{width}*{},{height}", signed(shifted.into()))
            }
            Edges::Klein { mirrors_x: false, shifted } => {
                format!(":K{width},{height}*{}", signed(shifted.into()))
            }
            Edges::Cross => format!(":C{width},{height}"),
            Edges::Sphere => format!(":S{width}"),
        }
    }
}

impl fmt::Display for Board {
    /// Writes the board as in `torus:30x20`, or in Golly's notation if that form cannot describe
    /// it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, edges } = *self;
        match edges {
            _ if *self == Self::INFINITE => f.write_str("infinite"),
            _ if width == 0 || height == 0 => f.write_str(&self.suffix()[1..]),
            Edges::Dead => write!(f, "{width}x{height}"),
            Edges::Infertile => write!(f, "bordered:{width}x{height}"),
            Edges::Torus { shift_x: 0, shift_y: 0 } => write!(f, "torus:{width}x{height}"),
            Edges::Klein { mirrors_x: false, shifted: false } => {
                write!(f, "klein:{width}x{height}")
            }
            Edges::Cross => write!(f, "cross:{width}x{height}"),
            Edges::Sphere => write!(f, "sphere:{width}"),
            Edges::Torus { .. } | Edges::Klein { .. } => f.write_str(&self.suffix()[1..]),
        }
    }
}

impl Default for Board {
    /// Returns the infinite plane.
    fn default() -> Self {
        Self::INFINITE
    }
}
