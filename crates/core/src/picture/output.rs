//! The result of drawing: a picture, or why there is none.

use crate::engine::EngineError;
use crate::model::message::{Explain, Message};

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
    /// Whether the animation loops seamlessly, because the pattern repeats.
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
    /// Numbers or counts were asked for on hexagons or triangles.
    #[error("{}", self.explain())]
    NotSquares,
}

impl Explain for PictureError {
    /// Says why there is no picture, and what to ask for instead.
    fn explain(&self) -> Message {
        match self {
            Self::TooLarge { limit, remedy } => {
                Message::new(format!("the picture would have more than {limit}"), *remedy)
            }
            Self::Engine(error) => error.explain(),
            Self::NotSquares => {
                Message::new("numbers and counts are drawn only on square cells", "leave them out")
            }
            Self::Encoding(cause) => format!("the picture could not be encoded: {cause}").into(),
        }
    }
}
