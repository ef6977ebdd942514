//! Saves patterns, and exports pictures and populations. A failure leaves the old file whole.

use std::io::{self, Write};
use std::path::PathBuf;

use lifescope_core::format::Format;
use lifescope_core::picture::{self, Style};
use lifescope_core::{Limits, Settings, World, save};

use super::browser::Download;
use crate::names::file_name;
use crate::problem::Problem;

/// A file to write.
pub(crate) struct SaveTarget {
    pub(crate) path: PathBuf,
    /// Whether it is handed to a browser, and not written to disk.
    pub(crate) is_download: bool,
}

/// What goes into a file.
pub(crate) enum Contents {
    Pattern(World, Format),
    Picture(World, picture::Kind, Box<Style>, Settings),
    Csv(String),
}

impl Contents {
    /// Returns what the engine may use in making it.
    pub(crate) fn settings(&self) -> Settings {
        if let Self::Picture(.., settings) = self { *settings } else { Settings::default() }
    }
}

/// A file that has been written.
pub(crate) struct Written {
    /// What to tell the user.
    pub(crate) message: String,
    /// The world and the file's name, if the file holds all of it.
    pub(crate) whole_world: Option<(World, String)>,
    /// The path, if it is a pattern file on disk.
    pub(crate) pattern_file: Option<PathBuf>,
    pub(crate) download: Option<Download>,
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
    /// Writes the file, unless that is cancelled first.
    pub(crate) fn write(self, contents: Contents, limits: &Limits) -> Result<Written, Problem> {
        let name = file_name(&self.path);
        let exported = |details: String, bytes: &[u8]| {
            let download = self.write_with(limits, |file| file.write_all(bytes))?;
            let message = format!("Exported {name}{details}.");
            Ok(Written { message, whole_world: None, pattern_file: None, download })
        };
        match contents {
            Contents::Pattern(world, format) => {
                let write = |file: &mut dyn Write| save::write_as(&world, &self.path, format, file);
                let download = self.write_with(limits, write)?;
                let mut message = format!("Saved {name}.");
                if !format.keeps_everything() && format.omission(&world).is_some() {
                    message += " That format holds no rule, board or generation, but RLE does.";
                }
                let whole_world = format.keeps_everything().then_some((world, name));
                let pattern_file = (!self.is_download).then_some(self.path);
                Ok(Written { message, whole_world, pattern_file, download })
            }
            Contents::Picture(world, kind, style, _) => {
                let picture = picture::draw(&world, kind, &style, limits)?;
                exported(format!(": {picture}"), &picture.bytes)
            }
            Contents::Csv(text) => exported(String::new(), text.as_bytes()),
        }
    }

    /// Sends what `write` writes to the disk, or returns it as a download.
    fn write_with<E: From<io::Error> + Into<Problem>>(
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
