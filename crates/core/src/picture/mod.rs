//! Patterns as pixels: a view of any part at any scale, its colours, and PNG, SVG and GIF files.
//!
//! ```
//! use lifescope_core::picture::{self, Kind, Style};
//! use lifescope_core::{Pattern, World};
//!
//! let blinker = World::default().with_pattern(Pattern::from_iter([(0, 0), (1, 0), (2, 0)]))?;
//! let picture = picture::draw(&blinker, Kind::Gif, &Style::default(), &mut || false)?;
//! assert_eq!((picture.frames, picture.loops), (2, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod layout;
mod style;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod view;

pub use style::{Kind, Style};
#[doc(hidden)]
pub use theme::{Color, Palette, blend};
pub use theme::{Theme, ThemeError};
#[doc(hidden)]
pub use view::View;

use crate::engine::EngineError;
use crate::model::message::{Explain, Message};
use crate::model::world::World;
use layout::Layout;

/// A finished picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// The contents of its file.
    pub bytes: Vec<u8>,
    /// Its width in pixels.
    pub width: usize,
    /// Its height in pixels.
    pub height: usize,
    /// The number of frames, which is 1 unless it is animated.
    pub frames: u32,
    /// Whether the first frame is what follows the last.
    pub loops: bool,
}

impl std::fmt::Display for Picture {
    /// Gives its size, and an animation's length.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×{} pixels", self.width, self.height)?;
        match (self.frames, self.loops) {
            (1, _) => Ok(()),
            (frames, true) => write!(f, ", a seamless loop of {frames} frames"),
            (frames, false) => write!(f, ", {frames} frames"),
        }
    }
}

/// Why a picture could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// It would be past one of the limits.
    #[error("{}", self.explain())]
    #[non_exhaustive]
    TooLarge {
        /// The limit, with its unit.
        limit: &'static str,
        /// What to ask for instead.
        remedy: &'static str,
    },
    /// The frames could not be computed, or the caller asked to stop.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The encoder refused it.
    #[error("{}", self.explain())]
    Encoding(String),
}

impl Explain for PictureError {
    /// Says why there is no picture, and what to ask for instead.
    fn explain(&self) -> Message {
        match self {
            Self::TooLarge { limit, remedy } => {
                Message::new(format!("the picture would have more than {limit}"), *remedy)
            }
            Self::Engine(error) => error.explain(),
            Self::Encoding(cause) => format!("the picture could not be encoded: {cause}").into(),
        }
    }
}

/// Draws a world. An animation asks `should_stop` often, and gives up if it says so.
pub fn draw(
    world: &World,
    kind: Kind,
    style: &Style,
    should_stop: &mut dyn FnMut() -> bool,
) -> Result<Picture, PictureError> {
    if kind == Kind::Gif {
        return animation::gif(world, style, should_stop);
    }
    let layout = Layout::new(world, world.pattern().bounds(), style)?;
    let bytes = match kind {
        Kind::Svg => svg::svg(world, &layout)?.into_bytes(),
        _ => png(world, &layout).map_err(|error| PictureError::Encoding(error.to_string()))?,
    };
    let [width, height] = layout.size();
    Ok(Picture { bytes, width, height, frames: 1, loops: false })
}

/// Refuses a picture that would be past a limit at any generation of `world`.
#[doc(hidden)]
pub fn check_size(world: &World, kind: Kind, style: &Style) -> Result<(), PictureError> {
    let smallest = Layout::new(world, Some(crate::model::pattern::Rect::new(0, 0, 1, 1)), style)?;
    match kind {
        Kind::Gif => animation::check_frames(style.frames.unwrap_or(1), smallest.size()),
        _ => Ok(()),
    }
}

/// Encodes a world as a PNG file.
fn png(world: &World, layout: &Layout) -> Result<Vec<u8>, png::EncodingError> {
    let ([width, height], mut bytes) = (layout.size(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(layout.colors.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&layout.pixels(world.pattern(), [0, 0]))?;
    writer.finish()?;
    Ok(bytes)
}
