//! Patterns as pixels: a view of any part at any scale, its colours, and PNG, SVG and GIF files.
//!
//! ```
//! use lifescope_core::picture::{self, Kind, Style};
//! use lifescope_core::{Limits, Pattern, World};
//!
//! let blinker = World::default().with_pattern(Pattern::from_iter([(0, 0), (1, 0), (2, 0)]))?;
//! let picture = picture::draw(&blinker, Kind::Gif, &Style::default(), &Limits::default())?;
//! assert_eq!((picture.frames, picture.loops), (2, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod draw;
mod encode;
mod geometry;
mod handout;
mod layout;
mod outlines;
mod output;
mod sheet;
mod style;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod view;

pub use draw::{check_size, draw};
pub use geometry::{CellShape, GridLine};
pub use handout::Handout;
pub use output::{Picture, PictureError};
pub use style::{Kind, Style};
pub use theme::{Color, Palette, Theme, ThemeError, blend};
pub use view::View;
