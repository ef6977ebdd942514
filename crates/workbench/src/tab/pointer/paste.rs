//! A paste that has yet to be placed.

use lifescope_core::Pattern;

use crate::area::Square;
use crate::view::camera::Camera;

/// Some cells that float over the pattern.
pub(super) struct Paste {
    /// The cells, relative to the square that they are held by.
    pub(super) cells: Pattern,
    /// The square that holds it once it has been nudged. Until then, it follows the pointer.
    pub(super) pinned_at: Option<Square>,
    /// How far it has been nudged.
    pub(super) moved: Option<Square>,
}

impl Paste {
    /// Returns where its own (0, 0) lands, when the pointer is at a square.
    pub(super) fn offset(&self, pointed: Square, camera: &Camera) -> Square {
        let [x, y] = self.pinned_at.clone().unwrap_or(pointed);
        let [left, top] = camera.tiling().origin;
        let [dx, dy] = camera.tiling().snapped([x - left, y - top]);
        [dx + left, dy + top]
    }
}
