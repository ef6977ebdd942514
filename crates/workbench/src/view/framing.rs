//! Aims the camera at a world: fitting the pattern, and following it as it moves.

use std::time::Duration;

use lifescope_core::{BigInt, Rect, World};

use super::camera::Camera;
use super::leaving::LeavingWatch;
use crate::area::{Pixel, Square, middle_of, whole_area, with_margin};
use crate::script::{Origins, Script};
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
    leaving: LeavingWatch,
    /// The camera before the "Why?" view zoomed in, and the square that this put in the middle.
    before_why: Option<(Camera, Square)>,
    /// The number of the document that was last cleared, and the camera and Follow that it had.
    before_reset: Option<(u64, Camera, bool)>,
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
            leaving: LeavingWatch::default(),
            before_why: None,
            before_reset: None,
        }
    }

    /// Shows the whole of a world that has replaced another.
    pub(crate) fn show(&mut self, world: &World) {
        self.before_why = None;
        self.camera.show(world);
    }

    /// Takes a script's first camera, unless that would show none of the pattern.
    pub(crate) fn obey_script(&mut self, script: &Script, origins: &Origins, world: &World) {
        let first = &script.waypoints[0];
        if first.camera != [None; 3] && !first.autofit {
            self.camera.look(origins.viewpoint(first.camera, self.camera.viewpoint()));
            if world.pattern().bounds().is_some_and(|it| self.camera.outline_of(&it).is_none()) {
                self.camera.show(world);
            }
        }
        self.is_following |= first.autofit || script.track.is_some();
    }

    /// Shows the whole of a new board.
    pub(crate) fn show_board(&mut self, area: Rect) {
        self.before_why = None;
        self.camera.fit(area);
    }

    /// Forgets what was known about the cells before an edit.
    pub(crate) fn note_edit(&mut self) {
        self.highlight = None;
        self.leaving = LeavingWatch::default();
    }

    /// Notes that a run starts, so that earlier moves of the view no longer hold it still.
    pub(crate) fn note_run(&mut self) {
        self.leaving.is_view_moved = false;
    }

    /// Remembers the view of a document that is about to be cleared.
    pub(crate) fn note_reset(&mut self, document: u64) {
        self.before_reset = Some((document, self.camera.clone(), self.is_following));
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
        self.leaving.is_view_moved = true;
        self.camera.pan(by);
    }

    /// Zooms in by some steps, or out if negative, at the mouse.
    pub(crate) fn zoom(&mut self, steps: i32) {
        self.leaving.is_view_moved = true;
        self.camera.zoom(steps, self.mouse);
    }

    /// Fits the pattern in the view. If it is already fitted, fits the whole board.
    pub(crate) fn fit_pattern_or_board(&mut self, world: &World) {
        let before = self.camera.clone();
        self.fit_pattern(world);
        if self.camera == before {
            self.camera.fit(whole_area(world));
        }
    }

    /// Shows live cells that are at least `size` pixels wide.
    pub(crate) fn enlarge_cells_to(&mut self, size: u32, world: &World) {
        self.camera.enlarge_cells_to(size, world);
    }

    /// Does the same for the "Why?" view, and remembers the camera if that changes it.
    pub(crate) fn zoom_for_counts(&mut self, size: u32, world: &World) {
        let before = self.camera.clone();
        self.enlarge_cells_to(size, world);
        let middle = self.camera.square_at(self.camera.middle());
        self.before_why = (before != self.camera).then_some((before, middle));
    }

    /// Goes back to the zoom from before the "Why?" view, and to its place too unless the view has
    /// moved since.
    pub(crate) fn zoom_back(&mut self) {
        let Some((before, first_middle)) = self.before_why.take() else { return };
        let middle = self.camera.square_at(self.camera.middle());
        if self.camera.is_fitted() || middle == first_middle {
            self.return_to(before);
        } else {
            self.camera.look_at(&middle, before.cell_size(), before.shrink());
        }
    }

    /// Puts a paste or a selection in the middle of the view, if a move `from` one rectangle `to`
    /// another has taken it over the view's edge.
    pub(crate) fn keep_in_view(&mut self, from: &Rect, to: &Rect) {
        let has_crossed_edge = self.camera.shows(from) && !self.camera.shows(to);
        if from != to && (has_crossed_edge || self.camera.outline_of(to).is_none()) {
            self.show_square(&middle_of(to), 1);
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

    /// Adds the view, the origin and Follow to what is stored of a tab.
    pub(crate) fn store(&self, details: &mut TabDetails) {
        let camera = &self.camera;
        let text = |square: &Square| square.each_ref().map(BigInt::to_string);
        let middle = text(&camera.square_at(camera.middle()));
        let view = StoredView { middle, cell_size: camera.cell_size(), shrink: camera.shrink() };
        details.view = Some(view).filter(|_| !camera.is_fitted());
        details.is_following = self.is_following;
        details.origin = Some(text(&self.origin)).filter(|_| self.origin != Square::default());
    }

    /// Brings back the view, the origin and Follow that were stored.
    pub(crate) fn restore(&mut self, details: &TabDetails) {
        let square = |[x, y]: &[String; 2]| Some([x.parse().ok()?, y.parse().ok()?]);
        self.is_following = details.is_following;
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
        self.leaving.is_declined = !self.is_following;
        self.follow(world);
    }

    /// Starts following the pattern if a run from `before` to `shown` is taking it out of view.
    pub(crate) fn follow_if_leaving(&mut self, before: &World, shown: &World, now: Duration) {
        if !self.is_following && self.leaving.should_follow([before, shown], &self.camera, now) {
            self.toggle_following(shown);
        }
    }

    /// Brings the pattern into the middle of the view, if it is being followed.
    pub(crate) fn follow(&mut self, world: &World) {
        if let Some(bounds) = self.is_following.then(|| world.pattern().bounds()).flatten() {
            self.camera.follow(with_margin(bounds));
        }
    }

    /// Shows the whole of `after` if undo or redo has changed the board, or has brought back cells
    /// that are out of view. A `document` that was cleared gets its own view back, if that showed
    /// any of it.
    pub(crate) fn show_restored(&mut self, before: &World, after: &World, document: u64) {
        let bounds = after.pattern().bounds().unwrap_or_default();
        if let Some((_, camera, was_following)) = self.before_reset.take_if(|it| it.0 == document)
            && camera.outline_of(&bounds).is_some()
        {
            self.is_following = was_following;
            return self.return_to(camera);
        }
        let is_hidden = || after.pattern().bounds().is_some_and(|area| !self.camera.shows(&area));
        if before.board() != after.board() || (before.pattern().is_empty() && is_hidden()) {
            self.show(after);
        }
    }

    /// Takes an earlier camera, with the present size of the view and shape of the cells.
    fn return_to(&mut self, mut camera: Camera) {
        camera.set_tiling(self.camera.tiling());
        camera.resize(self.camera.size());
        self.camera = camera;
    }

    /// Fits the pattern in the view.
    pub(crate) fn fit_pattern(&mut self, world: &World) {
        self.camera.fit_pattern(world);
    }
}
