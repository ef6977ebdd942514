//! Aims the camera at a world: fitting the pattern, and following it as it moves.

use lifescope_core::World;

use super::camera::Camera;
use crate::area::{Pixel, whole_area, with_margin};

/// A camera, and whether it follows the pattern.
pub(crate) struct Framing {
    pub(crate) camera: Camera,
    pub(crate) is_following: bool,
}

impl Framing {
    /// Starts by showing a whole world.
    pub(crate) fn new(world: &World) -> Self {
        Self { camera: Camera::showing(world), is_following: false }
    }

    /// Moves the view, which then no longer follows the pattern.
    pub(crate) fn pan(&mut self, by: Pixel) {
        self.is_following = false;
        self.camera.pan(by);
    }

    /// Fits the pattern in the view. If it is already fitted, fits the whole board.
    pub(crate) fn fit_pattern_or_board(&mut self, world: &World) {
        let before = self.camera.clone();
        self.fit_pattern(world);
        if self.camera == before {
            self.camera.fit(whole_area(world));
        }
    }

    /// Zooms in on the pattern until a cell is at least `size` pixels wide.
    pub(crate) fn enlarge_cells_to(&mut self, size: u32, world: &World) {
        if self.camera.cell_size() < size {
            self.fit_pattern(world);
        }
        while self.camera.cell_size() < size {
            self.camera.zoom(1, None);
        }
    }

    /// Starts or stops following the pattern.
    pub(crate) fn toggle_following(&mut self, world: &World) {
        self.is_following = !self.is_following;
        self.follow(world);
    }

    /// Brings the pattern into the middle of the view, if it is being followed.
    pub(crate) fn follow(&mut self, world: &World) {
        if let Some(bounds) = self.is_following.then(|| world.pattern().bounds()).flatten() {
            self.camera.follow(with_margin(bounds));
        }
    }

    /// Shows the whole of `after` if undo or redo has changed the board, or has brought back cells
    /// that are out of view.
    pub(crate) fn show_restored(&mut self, before: &World, after: &World) {
        let is_hidden = || after.pattern().bounds().is_some_and(|area| !self.camera.shows(&area));
        if before.board() != after.board() || (before.pattern().is_empty() && is_hidden()) {
            self.camera.show(after);
        }
    }

    /// Fits the pattern in the view.
    fn fit_pattern(&mut self, world: &World) {
        self.camera.fit(world.pattern().bounds().map_or_else(|| whole_area(world), with_margin));
    }
}
