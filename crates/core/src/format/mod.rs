//! Reads and writes pattern files. A file's format comes from its content, never its name.
//!
//! ```
//! use lifescope_core::format::{self, Format, ReadOptions};
//!
//! let glider = format::read(b"bo$2bo$3o!", &ReadOptions::default())?.world;
//! assert!(format::to_text(&glider, Format::Rle)?.ends_with("bo$2bo$3o!\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod apgcode;
mod bordered;
mod canvas;
mod draft;
mod error;
mod kind;
mod notes;
mod options;
mod rle;
pub(crate) mod text;

use std::borrow::Cow;
use std::io::Write;

pub(crate) use draft::Draft;
pub use error::{ReadError, WriteError};
pub use kind::Format;
pub use options::{Coordinates, ReadOptions};
pub use text::printable;

use crate::world::World;

/// A pattern that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The cells, with their rule, board, generation and notes.
    pub world: World,
    /// What the user should be told about how it was read, a line each.
    pub notices: Vec<String>,
}

/// Reads a pattern in any format, compressed or not.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_text(&decode(bytes), options)?.finish(options)
}

/// Turns bytes into text, which copies nothing if they are UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Recognises a text's format, and reads it.
pub(crate) fn read_text(text: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    let header = text::lines(text).find(|line| rle::Header::parse(line.text).is_some());
    match header.or_else(|| rle::find_bare_data(text)) {
        Some(first) => rle::read(text, first, options),
        None if apgcode::recognises(text.trim()) => apgcode::read(text.trim()),
        None => Err(ReadError::new("there is no pattern here", "use RLE")),
    }
}

/// Writes a world. If the format would lose cells or states, nothing is written.
pub fn write(world: &World, format: Format, mut out: impl Write) -> Result<(), WriteError> {
    match format {
        Format::Rle => rle::write(world, &mut out),
        _ => Err(unsuitable(format!("{format} cannot be written"), Format::Rle)),
    }
}

/// Returns a world as the text of a file.
pub fn to_text(world: &World, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    write(world, format, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Refuses to write a format, and names one that would do.
fn unsuitable(cause: impl Into<String>, instead: Format) -> WriteError {
    WriteError::Unsuitable { cause: cause.into(), instead }
}

/// Reads run-length data that has no header, as the library holds it.
pub(crate) fn read_runs(data: &str) -> Result<Draft, ReadError> {
    let mut canvas = canvas::Canvas::new(data.len());
    rle::data::read(data, rle::data::Dialect::Rle, &mut canvas).map_err(|fault| fault.1)?;
    Ok(Draft::loose("a built-in pattern", canvas.finish()))
}
