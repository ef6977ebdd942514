//! Aims the camera at a world: fitting the pattern, and following it as it moves.

use lifescope_core::{BigInt, Pattern, Rect, World};

use super::camera::Camera;
use crate::area::{Pixel, Square, whole_area, with_margin};
use crate::storage::autosave::record::{StoredView, TabDetails};

/// A camera, and whether it follows the pattern.
pub(crate) struct Framing {
    pub(crate) camera: Camera,
    pub(crate) is_following: bool,
    /// The square that the coordinates shown count from.
    pub(crate) origin: Square,
    /// An object that was searched for, until the cells change.
    pub(crate) highlight: Option<Rect>,
    /// Where the mouse is. It stays there while the camera moves the cells under it.
    pub(crate) mouse: Option<Pixel>,
}

impl Framing {
    /// Starts by showing a whole world.
    pub(crate) fn new(world: &World) -> Self {
        Self {
            camera: Camera::showing(world),
            is_following: false,
            origin: Default::default(),
            highlight: None,
            mouse: None,
        }
    }

    /// Returns the square under the mouse, if that is in the view.
    pub(crate) fn square_under_mouse(&self) -> Option<Square> {
        Some(self.camera.square_at(self.mouse?))
    }

    /// Forgets the mouse, unless it is on the square that the pointer has been put on.
    pub(crate) fn keep_mouse_on(&mut self, square: Option<&Square>) {
        if self.square_under_mouse().as_ref() != square {
            self.mouse = None;
        }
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

    /// Shows live cells that are at least `size` pixels wide: the whole pattern if that fits, and
    /// otherwise those nearest to the middle of the view. An empty board is only zoomed.
    pub(crate) fn enlarge_cells_to(&mut self, size: u32, world: &World) {
        let middle = self.camera.square_at(self.camera.middle());
        let live = world.live_cells();
        let nearest = nearest_cell(live.pattern(), &middle);
        let is_in_view = |[x, y]: &Square| self.camera.shows(&Rect::new(x - 1, y - 1, 3, 3));
        if self.camera.cell_size() >= size && nearest.as_ref().is_none_or(is_in_view) {
            return;
        }
        self.fit_pattern(&live);
        if self.camera.cell_size() < size {
            self.camera.look_at(&nearest.unwrap_or(middle), size, 0);
        }
    }

    /// Puts a square in the middle of the view, and zooms in if cells are less than `size` pixels
    /// wide.
    pub(crate) fn show_square(&mut self, square: &Square, size: u32) {
        let cell_size = self.camera.cell_size().max(size);
        let shrink = self.camera.shrink();
        self.is_following = false;
        self.camera.look_at(square, cell_size, shrink);
    }

    /// Adds the view and the origin to what is stored of a tab.
    pub(crate) fn store(&self, details: &mut TabDetails) {
        let camera = &self.camera;
        let text = |square: &Square| square.each_ref().map(BigInt::to_string);
        let middle = text(&camera.square_at(camera.middle()));
        let view = StoredView { middle, cell_size: camera.cell_size(), shrink: camera.shrink() };
        details.view = Some(view).filter(|_| !camera.is_fitted());
        details.origin = Some(text(&self.origin)).filter(|_| self.origin != Square::default());
    }

    /// Brings back a view and an origin that were stored.
    pub(crate) fn restore(&mut self, details: &TabDetails) {
        let square = |[x, y]: &[String; 2]| Some([x.parse().ok()?, y.parse().ok()?]);
        self.origin = details.origin.as_ref().and_then(square).unwrap_or_default();
        if let Some(view) = &details.view
            && let Some(middle) = square(&view.middle)
        {
            self.camera.look_at(&middle, view.cell_size, view.shrink);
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
    pub(crate) fn fit_pattern(&mut self, world: &World) {
        self.camera.fit(world.pattern().bounds().map_or_else(|| whole_area(world), with_margin));
    }
}

/// Returns one of a pattern's cells that is nearest to a square, or nearly so.
fn nearest_cell(pattern: &Pattern, [x, y]: &Square) -> Option<Square> {
    let around = |power: u32| {
        let reach = BigInt::from(1) << power;
        pattern.cropped(&Rect::new(x - &reach, y - &reach, &reach * 2, &reach * 2))
    };
    pattern.bounds()?;
    let near = (0..).map(around).find(|cells| !cells.is_empty())?;
    // The leftmost of the top row can be found however far apart the cells are.
    let Rect { x, y, width, .. } = near.bounds()?;
    let top_row = near.cropped(&Rect::new(x, y, width, 1)).bounds()?;
    Some([top_row.x, top_row.y])
}
