//! Saves patterns so that a failure leaves the old file whole.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

pub use super::atomic::{
    check_writable, create_file, is_stream, link_target, replace_file, replace_file_within,
};
use crate::format::{self, Format, WriteError, write};
use crate::model::world::World;

/// Saves a world in `format`, gzipped if the name ends in `.gz`.
pub fn save(world: &World, path: &Path, format: Format) -> Result<(), WriteError> {
    replace_file(path, |out| write_as(world, path, format, out))
}

/// Refuses a format that may not hold a later generation of `world`: one with too few states for
/// its rule, or a grid that is too large for its board.
pub fn check_format(world: &World, format: Format) -> Result<(), WriteError> {
    format::check_states(world, format, (world.rule().states() - 1) as u8)?;
    // A writer checks its limits before its first byte, which this buffer has no room for.
    let no_room: &mut [u8] = &mut [];
    match write(&World { pattern: Default::default(), ..world.clone() }, format, no_room) {
        Err(WriteError::Io(_)) => Ok(()),
        outcome => outcome,
    }
}

/// Writes to `out` the bytes that [`save`] would put in the file at `path`.
pub fn write_as(
    world: &World,
    path: &Path,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        return write(world, format, out);
    }
    let mut packed = BufWriter::new(GzEncoder::new(out, Compression::default()));
    write(world, format, &mut packed)?;
    Ok(packed.into_inner().map_err(io::Error::from)?.try_finish()?)
}
