//! A layer's view, as Golly describes one: a middle cell and a magnification.

use lifescope_core::Rect;
use lifescope_workbench::{Camera, Square};

/// The largest magnification, at which a cell is 32 pixels wide.
const LARGEST_MAGNIFICATION: i64 = 5;

/// What a layer shows.
#[derive(Clone)]
pub(crate) struct View {
    pub(crate) camera: Camera,
    /// The cell in the middle. The camera knows that only to the nearest pixel.
    middle: Square,
    /// Whether the script has moved it since it was last drawn.
    pub(crate) is_moved: bool,
}

impl View {
    /// Describes what a camera shows.
    pub(crate) fn of(camera: Camera) -> Self {
        Self { middle: camera.square_at(camera.middle()), camera, is_moved: false }
    }

    /// Returns the cell in the middle.
    pub(crate) fn middle(&self) -> &Square {
        &self.middle
    }

    /// Returns `n` such that a cell is about 2^`n` pixels wide.
    pub(crate) fn magnification(&self) -> i64 {
        let doublings = i64::from(self.camera.cell_size().ilog2());
        doublings.min(LARGEST_MAGNIFICATION) - i64::from(self.camera.shrink())
    }

    /// Puts a cell in the middle.
    pub(crate) fn set_middle(&mut self, middle: Square) {
        self.camera.look_at(&middle, self.camera.cell_size(), self.camera.shrink());
        self.middle = middle;
        self.is_moved = true;
    }

    /// Sets the magnification.
    pub(crate) fn set_magnification(&mut self, magnification: i64) {
        let cell_size = 1 << magnification.clamp(0, LARGEST_MAGNIFICATION);
        let shrink = magnification.clamp(-i64::from(u32::MAX), 0).unsigned_abs() as u32;
        self.camera.look_at(&self.middle, cell_size, shrink);
        self.is_moved = true;
    }

    /// Shows all of an area, or with none the origin, at the largest magnification that will do.
    pub(crate) fn fit(&mut self, area: Option<Rect>) {
        let area = area.unwrap_or_else(|| Rect::new(0, 0, 1, 1));
        self.middle = [&area.x + &area.width / 2, &area.y + &area.height / 2];
        self.camera.fit(area);
        self.set_magnification(self.magnification());
    }

    /// Moves the camera in some other way.
    pub(crate) fn move_camera(&mut self, change: impl FnOnce(&mut Camera)) {
        change(&mut self.camera);
        *self = Self { is_moved: true, ..Self::of(self.camera.clone()) };
    }
}
