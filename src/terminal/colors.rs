//! Converts the theme's colours to those of a terminal.

use lifescope_core::picture::Color as Rgb;
use ratatui::style::Color;

/// The colours that the terminal view may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colors {
    /// Only the terminal's own foreground and background, as `NO_COLOR` asks.
    Off,
    /// The usual palette of 256.
    Indexed,
}

impl Colors {
    /// Returns the nearest colour that may be used.
    pub(super) fn nearest(self, [red, green, blue]: Rgb) -> Color {
        let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
        // The palette has a 6×6×6 cube from index 16, whose last is white, and 24 greys from 232.
        match most - least {
            _ if self == Self::Off => Color::Reset,
            ..30 if most > 246 => Color::Indexed(231),
            ..30 => Color::Indexed(232 + (green.saturating_sub(3) / 10).min(23)),
            _ => Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue)),
        }
    }
}
