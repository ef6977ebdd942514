//! How much room the window has, which decides how the bars and panels are laid out.

use eframe::egui::{Context, Vec2};

/// The size of the window's contents, in points.
#[derive(Clone, Copy)]
pub(crate) struct Screen(Vec2);

impl Screen {
    /// Measures the window.
    pub(crate) fn of(context: &Context) -> Self {
        Self(context.content_rect().size())
    }

    /// Says whether it is as narrow as an upright phone, so that things must go under one another.
    pub(crate) fn is_narrow(self) -> bool {
        self.0.x < 660.0
    }

    /// Says whether it is as short as a phone on its side, so that the bars must share rows.
    pub(crate) fn is_short(self) -> bool {
        self.0.y < 480.0 && !self.is_narrow()
    }

    /// Says whether the menu bar has room for the panels' switches.
    pub(crate) fn has_switches(self) -> bool {
        self.0.x > 760.0
    }

    /// Says whether the bottom line has room for details beside the hint.
    pub(crate) fn has_details(self) -> bool {
        self.0.x > 880.0
    }

    /// Says whether the timeline and the speed fit between the buttons and the counters.
    pub(crate) fn is_wide(self) -> bool {
        self.0.x > 1060.0
    }

    /// Returns the width of a dialog's contents: as `wanted`, or what fits.
    pub(crate) fn dialog_width(self, wanted: f32) -> f32 {
        wanted.min(self.0.x - 56.0)
    }
}
