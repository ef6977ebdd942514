//! Positions and rectangles, which the view and the edits both work with.

use lifescope_core::{BigInt, Board, Pattern, Rect, Tiling, World};

/// A position in the view, or a distance across it, as x and y in physical pixels.
pub type Pixel = [i32; 2];
/// A cell's x and y.
pub type Square = [BigInt; 2];

/// Some cells and their rectangle, which may have a dead margin.
#[derive(Clone, Debug)]
pub(crate) struct Cutout {
    pub(crate) cells: Pattern,
    pub(crate) area: Rect,
}

impl Cutout {
    /// Returns it moved by some columns and rows.
    pub(crate) fn translated(&self, by: &Square) -> Self {
        let cells = self.cells.translated(by[0].clone(), by[1].clone());
        Self { cells, area: shifted(&self.area, by) }
    }
}

/// Returns a rectangle moved by some columns and rows.
pub(crate) fn shifted(area: &Rect, [dx, dy]: &Square) -> Rect {
    Rect { x: &area.x + dx, y: &area.y + dy, ..area.clone() }
}

/// Returns the square in the middle of a rectangle.
pub(crate) fn middle_of(area: &Rect) -> Square {
    [&area.x + &area.width / 2, &area.y + &area.height / 2]
}

/// Returns the columns and rows from a pattern to a moved copy of it.
pub(crate) fn distance_between(pattern: &Pattern, copy: &Pattern) -> Square {
    let [from, to] = [pattern, copy].map(|it| it.bounds().unwrap_or_default());
    [to.x - from.x, to.y - from.y]
}

/// Returns a world's board if that is bounded, and otherwise its pattern with room around it.
pub(crate) fn whole_area(world: &World) -> Rect {
    let around = || {
        let bounds = world.pattern().bounds()?;
        let [x, y] = middle_of(&bounds);
        Some(with_margin(bounds).union(&Rect::new(x - 30, y - 30, 60, 60)))
    };
    world.board().area().or_else(around).unwrap_or_else(|| Rect::new(-50, -50, 100, 100))
}

/// Returns an area with a little room on each side.
pub fn with_margin(area: Rect) -> Rect {
    let margin = (&area.width).max(&area.height) / 32_u8 + 3_u8;
    area.expanded(margin)
}

/// Returns a pattern moved so that its middle is at (0, 0), or as near as keeps its parity.
pub(crate) fn centred(pattern: &Pattern, tiling: Tiling) -> Pattern {
    let bounds = pattern.bounds().unwrap_or_default();
    tiling.placed(pattern, [-(bounds.width / 2_u8), -(bounds.height / 2_u8)])
}

/// Returns cells that lie on a tiling as they would lie if that started at (0, 0). Cells that are
/// copied or pasted are held in this way, so that they suit any board and generation.
pub(crate) fn from_origin(pattern: &Pattern, tiling: Tiling) -> Pattern {
    pattern.translated(-tiling.origin[0], -tiling.origin[1])
}

/// Returns the rectangle with these two cells at opposite corners.
pub(crate) fn spanning(a: &Square, b: &Square) -> Rect {
    let single = |[x, y]: &Square| Rect::new(x.clone(), y.clone(), 1, 1);
    single(a).union(&single(b))
}

/// Returns the part that two rectangles share, if there is any.
pub(crate) fn overlap(a: &Rect, b: &Rect) -> Option<Rect> {
    let (x, y) = ((&a.x).max(&b.x), (&a.y).max(&b.y));
    let (right, bottom) = (a.right().min(b.right()), a.bottom().min(b.bottom()));
    (*x < right && *y < bottom).then(|| Rect::new(x.clone(), y.clone(), right - x, bottom - y))
}

/// Says whether a square is part of a board.
pub fn is_on_board(board: Board, [x, y]: &Square) -> bool {
    board.holds(&Pattern::new().with_cell(x.clone(), y.clone(), 1))
}
