//! Writes a world in any format. It joins `format` to `analysis`, which an apgcode needs.

use std::io::Write;

use crate::analysis::apgcode;
use crate::format::{self, Format, WriteError};
use crate::model::world::World;

/// Writes a world. If the format would lose cells or states, nothing is written.
pub fn write(world: &World, format: Format, out: impl Write) -> Result<(), WriteError> {
    format::write_with(world, format, apgcode::of_world, out)
}

/// Returns a world as the text of a file.
pub fn to_text(world: &World, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    write(world, format, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
