//! How much room the window has, which decides how the bars and panels are laid out.

use eframe::egui::{Context, Vec2};

use crate::style::FINGER;

/// The room in the window.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    /// The size of its contents, in points.
    size: Vec2,
    /// Whether its buttons are large enough for fingers.
    is_touch: bool,
}

impl Screen {
    /// Measures the window.
    pub(crate) fn of(context: &Context) -> Self {
        let is_touch = context.global_style().spacing.interact_size.y >= FINGER;
        Self { size: context.content_rect().size(), is_touch }
    }

    /// Says whether it is as narrow as an upright phone, so that things must go under one another.
    pub(crate) fn is_narrow(self) -> bool {
        self.size.x < 660.0
    }

    /// Says whether it is as short as a phone on its side, so that the bars must share rows.
    pub(crate) fn is_short(self) -> bool {
        self.size.y < 480.0 && !self.is_narrow()
    }

    /// Says whether the menu bar has room for the tools. If not, they get a row of their own.
    pub(crate) fn has_tools_beside_menus(self) -> bool {
        self.size.x > if self.is_touch { 690.0 } else { 560.0 }
    }

    /// Says whether the menu bar has room for the panels' switches.
    pub(crate) fn has_switches(self) -> bool {
        self.size.x > if self.is_touch { 1120.0 } else { 900.0 }
    }

    /// Says whether the bottom line has room for details beside the hint.
    pub(crate) fn has_details(self) -> bool {
        self.size.x > 880.0
    }

    /// Says whether the timeline and the speed fit between the buttons and the counters.
    pub(crate) fn is_wide(self) -> bool {
        self.size.x > 1060.0
    }

    /// Returns the width of a dialog's contents: as `wanted`, or what fits.
    pub(crate) fn dialog_width(self, wanted: f32) -> f32 {
        wanted.min(self.size.x - 56.0)
    }
}
