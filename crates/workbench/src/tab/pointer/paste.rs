//! A paste that has yet to be placed, and how it lands on a board.

use lifescope_core::{BigInt, Board, Pattern, Rect, World};

use crate::action::PasteMode;
use crate::area::{Cutout, Square, overlap};
use crate::view::camera::Camera;

/// Some cells that float over the pattern.
pub(super) struct Paste {
    /// The cells and their rectangle, relative to the square that they are held by.
    pub(super) cutout: Cutout,
    /// The square that holds it once it has been nudged. Until then, it follows the pointer.
    pub(super) pinned_at: Option<Square>,
    /// How far it has been nudged.
    pub(super) moved: Option<Square>,
    /// Where its own (0, 0) was when a step was last asked for.
    pub(super) stepped_at: Square,
    /// The cells that Fit found to be in its way, which placing it clears.
    pub(super) cleared: Pattern,
}

impl Paste {
    /// Holds some cells by the square (0, 0).
    pub(super) fn new(cutout: Cutout) -> Self {
        Self {
            cutout,
            pinned_at: None,
            moved: None,
            stepped_at: Square::default(),
            cleared: Pattern::new(),
        }
    }

    /// Returns a world's cells with it placed on them, when the pointer is at a square.
    pub(super) fn placed(
        &self,
        pointed: Square,
        camera: &Camera,
        mode: PasteMode,
        world: &World,
    ) -> Pattern {
        let place = |onto: Pattern, piece: Cutout| {
            mode.combine_within(&piece.area, &onto, &piece.cells, world.rule())
        };
        let cutout = self.cutout.translated(&self.offset(pointed, camera));
        // After a step or an Undo, other cells may be where those that were in its way stood.
        let cells = world.pattern();
        let is_in_the_way = self.cleared.without(cells).is_empty();
        let onto = if is_in_the_way { cells.without(&self.cleared) } else { cells.clone() };
        pieces(cutout, world.board()).into_iter().fold(onto, place)
    }

    /// Returns where its own (0, 0) lands, when the pointer is at a square.
    pub(super) fn offset(&self, pointed: Square, camera: &Camera) -> Square {
        let [x, y] = self.pinned_at.clone().unwrap_or(pointed);
        let [left, top] = camera.tiling().origin;
        let [dx, dy] = camera.tiling().snapped([x - left, y - top]);
        [dx + left, dy + top]
    }
}

/// Cuts a paste at the edges of a torus, and moves each piece onto it. On any other board, or if
/// the paste is larger than the torus, it stays whole.
pub(super) fn pieces(paste: Cutout, board: Board) -> Vec<Cutout> {
    let fits = |length: &BigInt, side: Option<u32>| side.is_none_or(|it| *length <= it.into());
    let is_torus = board.suffix().starts_with(":T");
    let wraps = is_torus
        && fits(&paste.area.width, board.width())
        && fits(&paste.area.height, board.height());
    let mut pieces = Vec::new();
    let mut pending = vec![paste];
    while let Some(rest) = pending.pop() {
        let Some(rest) = wraps.then(|| with_corner_on(board, &rest)).flatten() else {
            pieces.push(rest);
            continue;
        };
        let Rect { x, y, width, height } = &rest.area;
        let room = |start: &BigInt, first: i64, side: u32| first + i64::from(side) - start;
        let wide = board.width().map_or(width.clone(), |side| room(x, board.left(), side));
        let tall = board.height().map_or(height.clone(), |side| room(y, board.top(), side));
        let on_board = Rect::new(x.clone(), y.clone(), wide.clone(), tall);
        let below = Rect::new(x.clone(), on_board.bottom(), wide, height.clone());
        let right = Rect::new(on_board.right(), y.clone(), width.clone(), height.clone());
        let part = |area: &Rect| {
            Some(Cutout { cells: rest.cells.cropped(area), area: overlap(area, &rest.area)? })
        };
        pieces.extend(part(&on_board));
        pending.extend(part(&below).into_iter().chain(part(&right)));
    }
    pieces
}

/// Moves some cells across the joined edges of a torus, until their top-left corner is on it.
fn with_corner_on(board: Board, cutout: &Cutout) -> Option<Cutout> {
    let [x, y, ..] = cutout.area.to_i64()?;
    let (left, top) = board.source(x, y)?;
    Some(cutout.translated(&[(left - x).into(), (top - y).into()]))
}
