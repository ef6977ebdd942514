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
pub(crate) mod archive;
mod bordered;
mod bundled;
mod canvas;
mod draft;
mod error;
mod kind;
mod life;
mod macrocell;
mod mcell;
mod notes;
mod number;
mod options;
mod plaintext;
mod recognise;
mod rle;
mod rows;
pub(crate) mod rule_lookup;
#[cfg(test)]
mod tests;
pub(crate) mod typed;

use std::borrow::Cow;
use std::io::Write;

pub(crate) use bordered::MARK;
pub(crate) use draft::{Draft, split_suffix};
pub use error::{ReadError, WriteError};
pub use kind::Format;
pub use options::{Coordinates, ReadOptions};
pub use rows::write_generation;

pub use crate::files::write::{to_text, write};
use crate::model::limits;
use crate::model::message::Message;
use crate::model::world::World;

/// A pattern that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The cells, with their rule, board, generation and notes.
    pub world: World,
    /// What the user should be told about how it was read, a line each.
    pub notices: Vec<String>,
    /// The same notices, each with its remedy as data.
    pub messages: Vec<Message>,
    /// The same cells on the classic board, if the file is a typed 25×25 grid and no option named
    /// a board.
    #[doc(hidden)]
    pub on_classic_board: Option<World>,
}

/// Reads a pattern in any format, compressed or not.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    if archive::is_zip(bytes) {
        return archive::read_zip(bytes, options);
    }
    recognise::read(&decode(&archive::gunzipped(bytes)?), options)?.finish(options)
}

/// Turns bytes into text, which copies nothing if they are UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Writes a world. An apgcode is written as `find_apgcode` gives it, since finding one takes an
/// engine. If the format would lose cells or states, nothing is written.
pub(crate) fn write_with(
    world: &World,
    format: Format,
    find_apgcode: impl FnOnce(&World) -> Option<String>,
    mut out: impl Write,
) -> Result<(), WriteError> {
    check_states(world, format, world.pattern().highest_state())?;
    match format {
        Format::Rle => rle::write(world, &mut out),
        Format::Cells => plaintext::write(world, &mut out),
        Format::Life106 => life::write(world, &mut out),
        Format::Macrocell => macrocell::write(world, &mut out),
        Format::Grid => rows::write_grid(world, &mut out),
        Format::Apgcode => {
            let cause = format!(
                "only a still life, an oscillator or a spaceship has an apgcode, and this pattern is not \
                 one of up to {} cells and period {}",
                limits::APGCODE_SIZE,
                limits::APGCODE_PERIOD
            );
            let code = find_apgcode(world).ok_or_else(|| unsuitable(cause, fullest(world)))?;
            Ok(writeln!(out, "{code}")?)
        }
    }
}

/// Refuses a format that cannot hold a world whose highest state is `highest`.
pub(crate) fn check_states(world: &World, format: Format, highest: u8) -> Result<(), WriteError> {
    let writes_live_cells = format == Format::Apgcode && world.rule().without_history().is_some();
    if highest > 1 && !format.keeps_everything() && !writes_live_cells {
        let user = match world.pattern().highest_state() {
            2.. => "this pattern".into(),
            _ => world.rule().to_string(),
        };
        let cause = format!("{format} has only two states, and {user} uses more");
        return Err(unsuitable(cause, fullest(world)));
    }
    Ok(())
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

/// Returns the handier of the two formats that keep everything.
#[doc(hidden)]
pub fn fullest(world: &World) -> Format {
    let size = world.pattern().bounds().map(|bounds| bounds.width.max(bounds.height));
    let is_small = world.pattern().population() <= 10_000_000_u32.into();
    let fits = size.unwrap_or_default() <= limits::COORDINATE.into();
    if is_small && fits { Format::Rle } else { Format::Macrocell }
}
