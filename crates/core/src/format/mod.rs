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
pub(crate) mod comments;
mod detect;
mod error;
mod image;
mod kind;
mod life;
mod macrocell;
mod mcell;
mod plaintext;
pub(crate) mod read;
pub(crate) mod rle;
mod rows;
pub(crate) mod several;
#[cfg(test)]
mod tests;
pub(crate) mod typed;
mod write;
#[cfg(feature = "zip")]
pub(crate) mod zip;

pub use detect::read;
pub use error::{ReadError, WriteError};
pub use kind::{Format, fullest, fullest_in_little_memory};
pub use read::load::Loaded;
pub use read::options::{Coordinates, ReadOptions};
#[doc(hidden)]
pub use read::script::script_words;
pub use read::unpack::decode;
#[doc(hidden)]
pub use rle::write::area_to_rle;
pub use rows::write_generation;
pub(crate) use write::check_states;
pub use write::{to_text, write};
