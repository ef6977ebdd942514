//! What a picture shows, and how.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::theme::Theme;
use crate::model::board::Board;
use crate::model::pattern::Rect;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// One generation, in pixels.
    Png,
    /// One generation, in shapes.
    Svg,
    /// An animation. An oscillator, a spaceship, a gun or a puffer loops, and the view follows one
    /// that moves.
    Gif,
}

impl Kind {
    /// Returns the kind that a file's extension names, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let kinds = [Self::Png, Self::Svg, Self::Gif];
        kinds.into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension()))
    }

    /// Returns its extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }
}

/// What a picture shows, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Style {
    /// The colours.
    pub theme: Theme,
    /// Whether there are lines between cells that are large enough.
    pub grid: bool,
    /// A cell's side in pixels; by default, what fits `size`, up to 32.
    pub cell_size: Option<u32>,
    /// The longest side in pixels, unless `cell_size` is given. A larger pattern is zoomed out.
    pub size: u32,
    /// The cells shown; by default, the board, or the pattern on the infinite plane.
    pub region: Option<Rect>,
    /// Whether to show just the pattern, even on a bounded board.
    pub crop: bool,
    /// An animation's frames; by default, one period, or 100 if the pattern does not repeat.
    pub frames: Option<u32>,
    /// The generations from one frame to the next.
    pub step: u64,
    /// The frames in a second, up to 50.
    pub rate: u32,
}

impl Style {
    /// Returns the area to show, or `None` if that depends on where the pattern is.
    pub(super) fn fixed_area(&self, board: Board) -> Option<Rect> {
        self.region.clone().or_else(|| board.area().filter(|_| !self.crop))
    }
}

impl Default for Style {
    /// Returns the light theme with grid lines, up to 1,000 pixels a side, at ten frames a second.
    fn default() -> Self {
        Self {
            theme: Theme::Light,
            grid: true,
            cell_size: None,
            size: 1000,
            region: None,
            crop: false,
            frames: None,
            step: 1,
            rate: 10,
        }
    }
}
