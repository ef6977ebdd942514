//! Names and writes the files that are saved or exported. A failure leaves the old file whole.

use std::io::{self, Write};
use std::path::PathBuf;

use lifescope_core::format::Format;
use lifescope_core::{Limits, World, save};
use serde::{Deserialize, Serialize};

use super::browser::Download;
use crate::names::file_name;
use crate::problem::Problem;

/// A file to write.
#[derive(Serialize, Deserialize)]
pub(crate) struct SaveTarget {
    pub(crate) path: PathBuf,
    /// Whether it is handed to a browser, and not written to disk.
    pub(crate) is_download: bool,
}

/// Returns the format that a path's extension names. A path with no extension gets `.rle`, unless
/// that would replace a file which the user was not asked about.
pub(crate) fn choose_format(path: &mut PathBuf) -> Result<Format, Problem> {
    if path.extension().is_none() && !path.with_extension("rle").exists() {
        path.set_extension("rle");
    }
    Format::from_path(path).ok_or_else(|| {
        let endings = Format::ALL.map(Format::extension).join(", .");
        Problem::new(format!("End the file's name in one of .{endings}."))
    })
}

/// Returns a name to save a world under, without an extension.
pub(crate) fn suggested_name(world: &World) -> String {
    let name = world.notes().name.as_deref().unwrap_or_default().to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.take(6).collect::<Vec<_>>().join("-");
    if name.is_empty() { "pattern".into() } else { name }
}

impl SaveTarget {
    /// Sends what `write` writes to the disk, or returns it as a download.
    pub(crate) fn write_with<E: From<io::Error> + Into<Problem>>(
        &self,
        limits: &Limits,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<Option<Download>, Problem> {
        let name = file_name(&self.path);
        let outcome = if self.is_download {
            let mut bytes = Vec::new();
            write(&mut bytes).map(|()| Some(Download { name: name.clone(), bytes }))
        } else {
            save::replace_file_within(&self.path, limits, write).map(|()| None)
        };
        outcome.map_err(|error| error.into().prefixed(&format!("Could not write {name}")))
    }
}
