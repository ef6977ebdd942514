//! Reads and writes Lifescope's own JSON files, each of which has a version number.
//!
//! A damaged file is renamed, never deleted. A file from a later release is left as it is.

use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

/// Why one of Lifescope's own files was not read.
#[derive(Debug)]
pub(super) enum LoadError {
    /// It cannot be opened, or a later release wrote it.
    Unavailable,
    /// Its contents are not valid.
    Damaged,
}

/// Returns the bytes of a file.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    std::fs::read(path).map_err(|_| LoadError::Unavailable)
}

/// Returns the version of a file's contents, unless it is above `latest`.
pub(super) fn version(bytes: &[u8], latest: u32) -> Result<u32, LoadError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = parse(bytes)?;
    if version > latest { Err(LoadError::Unavailable) } else { Ok(version) }
}

/// Parses a file's contents.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, LoadError> {
    serde_json::from_slice(bytes).map_err(|_| LoadError::Damaged)
}

/// Returns a value as one line of JSON, with its line break.
pub(super) fn line(value: &impl Serialize) -> Result<String, Problem> {
    Ok(serde_json::to_string(value).map_err(io::Error::from)? + "\n")
}

/// Replaces a file, all at once.
pub(super) fn write(path: &Path, contents: &impl Serialize) -> io::Result<()> {
    lifescope_core::save::replace_file(path, |file| {
        Ok(serde_json::to_writer_pretty(file, contents)?)
    })
}

/// Renames a damaged file to a name that is free, and returns the message that says so.
pub(super) fn set_aside(path: &Path, what: &str) -> Problem {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    Problem::new(match std::fs::rename(path, &aside) {
        Ok(()) => {
            format!("The file of {what} was damaged. It is set aside as {}.", aside.display())
        }
        Err(error) => format!("The file of {what}, {}, is damaged: {error}.", path.display()),
    })
}
