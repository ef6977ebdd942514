//! Positions and rectangles, which the view and the edits both work with.

use lifescope_core::{BigInt, Board, Pattern, Rect, Tiling, World};

/// A position in the view, or a distance across it, as x and y in physical pixels.
pub type Pixel = [i32; 2];
/// A cell's x and y.
pub type Square = [BigInt; 2];

/// Returns a world's board if that is bounded, and otherwise its pattern with room around it.
pub(crate) fn whole_area(world: &World) -> Rect {
    let around = || {
        let bounds = world.pattern().bounds()?;
        let (x, y) = (&bounds.x + &bounds.width / 2, &bounds.y + &bounds.height / 2);
        Some(with_margin(bounds).union(&Rect::new(x - 30, y - 30, 60, 60)))
    };
    world.board().area().or_else(around).unwrap_or_else(|| Rect::new(-50, -50, 100, 100))
}

/// Returns an area with a little room on each side.
pub(crate) fn with_margin(area: Rect) -> Rect {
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
pub(crate) fn is_on_board(board: Board, [x, y]: &Square) -> bool {
    board.holds(&Pattern::new().with_cell(x.clone(), y.clone(), 1))
}
