//! The colours and overlays that the user has chosen.

use lifescope_core::picture::Theme;

/// The colours and overlays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// The colours.
    pub theme: Theme,
    /// Whether there are lines between cells that are large enough.
    pub grid: bool,
    /// Whether large cells are drawn as their rule's icons, if it has any.
    pub icons: bool,
    /// Whether live cells change colour as they age.
    pub ages: bool,
    /// Whether dead cells fade slowly.
    pub trails: bool,
    /// Whether cells show their neighbour counts, and what they will do next.
    pub why: bool,
}

impl Default for Appearance {
    /// Returns the dark theme with grid lines.
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            grid: true,
            icons: true,
            ages: false,
            trails: false,
            why: false,
        }
    }
}
