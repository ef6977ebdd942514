//! Decides what a player shows: its script's camera, a tracked ship, or the whole pattern.

use lifescope_core::{Lattice, Rect, World};
use lifescope_workbench::script::{PointOfInterest, Viewpoint};
use lifescope_workbench::{Pixel, with_margin};
use num_traits::ToPrimitive;

use crate::player::Player;

impl Player {
    /// Follows a spaceship that moves so many cells in a generation, unless the script has a camera
    /// of its own or the whole board is shown.
    pub fn follow_ship(&mut self, [right, down]: [f64; 2]) {
        let has_camera =
            self.script.waypoints.iter().any(|it| it.camera[..2] != [None; 2] || it.autofit);
        if !has_camera && self.point().is_none() && self.whole_board().is_none() {
            let is_staggered = self.world().rule().lattice() == Lattice::Hexagonal;
            self.ship_track = Some([right - if is_staggered { down / 2.0 } else { 0.0 }, down]);
            self.aim_camera();
        }
    }

    /// Returns a point's viewpoint, before any track is added. What it leaves out stays as it is.
    pub(crate) fn viewpoint_of(&self, point: &PointOfInterest) -> Viewpoint {
        let Viewpoint { middle: [x, y], zoom } = self.viewpoint();
        let [right, down] = self.distance_tracked();
        let Some(label) = point.label.map(|index| &self.script.labels[index]) else {
            let present = Viewpoint { middle: [x - right, y - down], zoom };
            return self.origins.viewpoint(point.settings.camera, present);
        };
        let [x, y] = self.on_board(label.at);
        let stagger =
            if self.world().rule().lattice() == Lattice::Hexagonal { y / 2.0 } else { 0.0 };
        Viewpoint { middle: [x - stagger, y], zoom: label.style.zoom }
    }

    /// Converts the position of a label or a figure to a column and a row of the board.
    pub(crate) fn on_board(&self, at: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| at[axis] + self.origins.labels[axis].to_f64().unwrap_or(0.0))
    }

    /// Sets the view's size in the screen's pixels, and how many of those make one of the page's.
    pub fn resize(&mut self, size: Pixel, density: f64) {
        let viewpoint = self.viewpoint();
        self.aim.density = density;
        self.aim.camera.resize(size);
        if self.aim.is_changed {
            self.aim.look(viewpoint);
        } else {
            self.aim.start_on(self.area_to_fit(&self.run.first.world));
            self.aim_camera();
        }
    }

    /// Gives the camera back to the script or, if that has it, shows the whole pattern.
    pub fn fit(&mut self) {
        let fitting = self.aim.fitting(self.area_to_fit(self.world()));
        let has_camera =
            self.script.waypoints.iter().any(|it| it.camera != [None; 3] || it.autofit);
        let is_tracking = self.script.track.or(self.ship_track).is_some();
        if self.aim.is_changed && (has_camera || is_tracking || self.age() == 0) {
            self.aim.give_back();
            self.resize(self.aim.camera.size(), self.aim.density);
        } else {
            self.aim.is_changed |= fitting != self.aim.camera;
            self.aim.camera = fitting;
        }
    }

    /// Returns the board's rectangle, if all of it is to be shown.
    fn whole_board(&self) -> Option<Rect> {
        self.world().board().area().filter(|_| self.shows_board)
    }

    /// Returns the rectangle that shows the whole of a world.
    fn area_to_fit(&self, world: &World) -> Rect {
        let area = self.whole_board().or_else(|| world.pattern().bounds().map(with_margin));
        area.or(world.board().area()).unwrap_or(Rect::new(-20, -20, 40, 40))
    }

    /// Returns how far the camera has tracked by now.
    fn distance_tracked(&self) -> [f64; 2] {
        self.script.track.or(self.ship_track).unwrap_or_default().map(|by| by * self.age() as f64)
    }

    /// Returns the share of its first zoom that still shows a tracked area which grows.
    fn tracked_zoom_share(&self) -> f64 {
        if self.script.track_growth == [0.0; 2] {
            return 1.0;
        }
        let Rect { width, height, .. } = self.area_to_fit(&self.run.first.world);
        let first = [width, height].map(|side| side.to_f64().unwrap_or(f64::MAX));
        let zoom_at = |age: f64| {
            let side = |axis: usize| first[axis] + self.script.track_growth[axis] * age;
            let [wide, tall] =
                [0, 1].map(|axis| f64::from(self.aim.camera.size()[axis]) / side(axis));
            wide.min(tall)
        };
        zoom_at(self.age() as f64) / zoom_at(0.0)
    }

    /// Gives the camera the script's target for this moment.
    pub(crate) fn aim_camera(&mut self) {
        let autofit =
            self.tour.leg().autofit && self.point().is_none() && self.whole_board().is_none();
        if autofit {
            return self.keep_in_view();
        }
        let place = |camera| self.origins.viewpoint(camera, self.aim.fitted);
        let start = self.point_viewpoint.unwrap_or_else(|| self.tour.viewpoint(place));
        let distance = self.distance_tracked();
        let middle = [0, 1].map(|axis| start.middle[axis] + distance[axis]);
        self.aim.follow(Viewpoint { middle, zoom: start.zoom * self.tracked_zoom_share() });
    }

    /// Aims at the whole pattern, unless the reader has moved the view to look at something else.
    fn keep_in_view(&mut self) {
        let Some(mut area) = self.world().pattern().bounds().filter(|_| !self.aim.is_panned) else {
            return;
        };
        let is_under_way = self.age() > 0;
        if let Some(earlier) = self.fitted_area.take().filter(|_| is_under_way) {
            area = area.union(&earlier);
        }
        self.fitted_area = self.script.fits_history.then(|| area.clone());
        self.aim.refit(area, is_under_way);
        self.aim.follow(self.aim.fitted);
    }

    /// Moves the cells by some pixels, for the reader.
    pub fn pan(&mut self, by: Pixel) {
        self.aim.pan(by);
    }

    /// Zooms in by some steps, or out, at the pointer.
    pub fn zoom(&mut self, steps: i32) {
        self.aim.zoom(steps);
    }

    /// Moves the pointer to a pixel, or takes it away.
    pub fn point_at(&mut self, pixel: Option<Pixel>) {
        self.aim.pointer = pixel;
    }

    /// Says whether the page is dark, which decides the colours unless the script does.
    pub fn set_dark(&mut self, is_dark: bool) {
        self.is_dark = is_dark;
    }

    /// Turns "Why?" on or off. Turning it on zooms in until the counts can be read.
    pub fn set_why(&mut self, why: bool) {
        match (std::mem::replace(&mut self.shows_why, why), why) {
            (false, true) => self.aim.zoom_for_counts(&self.run.shown.world),
            (true, false) => self.aim.zoom_back(),
            _ => {}
        }
    }
}
