//! Panning, fitting and following.

use crate::areas::{whole_of, with_margin};
use crate::{Pixel, Workbench};

impl Workbench {
    /// Moves the view, which then no longer follows the pattern.
    pub(crate) fn pan(&mut self, by: Pixel) {
        self.is_following = false;
        self.camera.pan(by);
    }

    /// Shows the whole pattern, or the whole board if the pattern is already shown so.
    pub(crate) fn fit(&mut self) {
        let before = self.camera.clone();
        self.fit_pattern();
        if self.camera == before {
            self.camera.fit(whole_of(self.world()));
        }
    }

    /// Shows the whole pattern.
    pub(crate) fn fit_pattern(&mut self) {
        let bounds = self.world().pattern().bounds();
        self.camera.fit(bounds.map_or_else(|| whole_of(self.world()), with_margin));
    }

    /// Starts or stops following the pattern.
    pub(crate) fn toggle_following(&mut self) {
        self.is_following = !self.is_following;
        self.follow();
    }

    /// Brings the pattern into the middle of the view, if it is being followed.
    pub(crate) fn follow(&mut self) {
        if let Some(bounds) = self.is_following.then(|| self.world().pattern().bounds()).flatten() {
            self.camera.follow(with_margin(bounds));
        }
    }

    /// Says whether every cell is in view.
    pub(crate) fn is_all_in_view(&self) -> bool {
        self.world().pattern().bounds().is_none_or(|bounds| self.camera.shows(&bounds))
    }
}
