//! Moves the camera for the script and for the reader.
//!
//! The script has a target. Until the reader moves or zooms the view, the camera is on that target.
//! Afterwards it moves as far as the target does, so a tracked ship stays where the reader put it.

use lifescope_core::{Rect, World};
use lifescope_workbench::script::Viewpoint;
use lifescope_workbench::{Camera, Pixel, with_margin};

/// The largest cells that fitting gives, in the page's pixels.
const LARGEST_FITTED_CELL: f64 = 24.0;
/// The smallest cells whose neighbour counts are easy to read, in the page's pixels.
const LEGIBLE_CELL: f64 = 22.0;
/// A pattern that is kept in view is zoomed in on once it could be so many times larger.
const REFIT_FACTOR: f64 = 2.0;

/// A camera, and who has moved it. Its zooms are in the page's pixels.
pub(crate) struct Aim {
    pub(crate) camera: Camera,
    /// The screen's pixels for each of the page's.
    pub(crate) density: f64,
    /// The pixel that the pointer is on.
    pub(crate) pointer: Option<Pixel>,
    /// The viewpoint that last fitted the pattern.
    pub(crate) fitted: Viewpoint,
    /// The script's latest target.
    pub(crate) target: Viewpoint,
    /// Whether the reader has zoomed or moved the view.
    pub(crate) is_changed: bool,
    /// Whether they have moved it.
    pub(crate) is_panned: bool,
    /// The zoom from before "Why?", and whether the reader had changed the view by then.
    before_why: Option<(f64, bool)>,
}

impl Aim {
    /// Starts with a camera for a world.
    pub(crate) fn new(world: &World) -> Self {
        let camera = Camera::showing(world);
        Self {
            fitted: camera.viewpoint(),
            target: camera.viewpoint(),
            camera,
            density: 1.0,
            pointer: None,
            is_changed: false,
            is_panned: false,
            before_why: None,
        }
    }

    /// Returns where the camera looks.
    pub(crate) fn viewpoint(&self) -> Viewpoint {
        self.in_page_pixels(self.camera.viewpoint())
    }

    /// Converts a camera's viewpoint.
    fn in_page_pixels(&self, viewpoint: Viewpoint) -> Viewpoint {
        Viewpoint { zoom: viewpoint.zoom / self.density, ..viewpoint }
    }

    /// Puts the camera somewhere.
    pub(crate) fn look(&mut self, viewpoint: Viewpoint) {
        self.camera.look(Viewpoint { zoom: viewpoint.zoom * self.density, ..viewpoint });
    }

    /// Returns a camera that shows an area, with cells that are not too large.
    pub(crate) fn fitting(&self, area: Rect) -> Camera {
        let mut camera = self.camera.clone();
        camera.fit(area);
        camera.set_zoom(camera.zoom_level().min(LARGEST_FITTED_CELL * self.density));
        camera
    }

    /// Shows an area, and gives the camera back to the script.
    pub(crate) fn start_on(&mut self, area: Rect) {
        self.camera = self.fitting(area);
        self.fitted = self.viewpoint();
        self.target = self.fitted;
        self.give_back();
    }

    /// Forgets what the reader has done to the view.
    pub(crate) fn give_back(&mut self) {
        if self.is_changed && self.viewpoint() != self.target {
            self.look(self.target);
        }
        self.is_changed = false;
        self.is_panned = false;
    }

    /// Fits some cells. It keeps its zoom if that still suits them, and `is_steady`.
    pub(crate) fn refit(&mut self, bounds: Rect, is_steady: bool) {
        let held = self.fitted.zoom;
        self.fitted = self.in_page_pixels(self.fitting(with_margin(bounds)).viewpoint());
        if is_steady && (held..held * REFIT_FACTOR).contains(&self.fitted.zoom) {
            self.fitted.zoom = held;
        }
    }

    /// Takes the script's next target.
    pub(crate) fn follow(&mut self, target: Viewpoint) {
        if self.is_changed {
            self.camera.move_between(self.target.middle, target.middle);
        } else if target != self.target {
            self.look(target);
        }
        self.target = target;
    }

    /// Moves the cells by some pixels, for the reader.
    pub(crate) fn pan(&mut self, by: Pixel) {
        self.camera.pan(by);
        self.is_panned |= by != [0, 0];
        self.is_changed |= self.is_panned;
    }

    /// Zooms in by some steps, or out, at the pointer.
    pub(crate) fn zoom(&mut self, steps: i32) {
        self.camera.zoom(steps, self.pointer);
        self.is_changed |= steps != 0;
    }

    /// Zooms in on a world's live cells until their counts can be read.
    pub(crate) fn zoom_for_counts(&mut self, world: &World) {
        let before = self.camera.clone();
        let size = LEGIBLE_CELL * self.density;
        self.camera.enlarge_cells_to(size as u32, world);
        if self.camera != before {
            self.camera.set_zoom(before.zoom_level().max(size));
            self.before_why = Some((before.zoom_level(), self.is_changed));
            self.is_changed = true;
        }
    }

    /// Undoes that zoom.
    pub(crate) fn zoom_back(&mut self) {
        match self.before_why.take() {
            Some((_, false)) if !self.is_panned => self.give_back(),
            Some((zoom, _)) => self.camera.set_zoom(zoom),
            None => {}
        }
    }
}
