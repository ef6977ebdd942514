//! Saves a pattern, and exports a picture or the populations.

use std::io::Write;
use std::path::PathBuf;

use lifescope_core::format::Format;
use lifescope_core::picture::{self, Style};
use lifescope_core::{World, save};
use serde::{Deserialize, Serialize};

use crate::background::job::{Job, JobContext, Role};
use crate::names::file_name;
use crate::problem::Problem;
use crate::script::labels::with_labels_from_box;
use crate::storage::browser::Download;
use crate::storage::own_file::OwnFile;
use crate::storage::save::SaveTarget;

/// A file that has been written.
#[derive(Serialize, Deserialize)]
pub(crate) struct Written {
    /// What to tell the user.
    pub(crate) message: String,
    /// The world that was saved, if the file holds all of it.
    pub(crate) saved: Option<Saved>,
    /// The path, if it is a pattern file on disk.
    pub(crate) pattern_file: Option<PathBuf>,
    pub(crate) download: Option<Download>,
}

/// A world that a file now holds.
#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) world: World,
    /// The number of the document that it belongs to.
    pub(crate) document: u64,
    /// The name of the file.
    pub(crate) name: String,
    /// The file, if it is on disk.
    pub(crate) own_file: Option<OwnFile>,
}

/// Saves a world.
pub(crate) struct Save {
    pub(crate) world: World,
    /// The number of the document that it belongs to.
    pub(crate) document: u64,
    pub(crate) format: Format,
    pub(crate) target: SaveTarget,
}

impl Job for Save {
    type Output = Written;
    const ROLE: Role = Role::Saving;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some(format!("Saving {}", file_name(&self.target.path)))
    }

    /// Writes the file, unless that is cancelled first.
    fn run(self, context: &JobContext<'_>) -> Result<Written, Problem> {
        let Self { world, document, format, target } = self;
        let in_file = match format {
            // Macrocell has no box, and keeps each cell's own x and y.
            Format::Macrocell => world.clone(),
            _ => with_labels_from_box(world.clone()),
        };
        let write = |file: &mut dyn Write| save::write_as(&in_file, &target.path, format, file);
        let download = target.write_with(context.limits, write)?;
        let name = file_name(&target.path);
        let mut message = format!("Saved {name}.");
        if !format.keeps_everything() && format.omission(&world).is_some() {
            message += " That format holds no rule, board or generation, but RLE does.";
        }
        let pattern_file = (!target.is_download).then_some(target.path);
        let own_file = pattern_file.as_deref().and_then(OwnFile::at);
        let saved = format.keeps_everything().then_some(Saved { world, document, name, own_file });
        Ok(Written { message, saved, pattern_file, download })
    }
}

/// Exports a picture or the populations.
#[derive(Serialize, Deserialize)]
pub(crate) struct Export {
    pub(crate) contents: Contents,
    pub(crate) target: SaveTarget,
}

/// What goes into an exported file.
#[derive(Serialize, Deserialize)]
pub(crate) enum Contents {
    Picture(Box<World>, picture::Kind, Box<Style>),
    Csv(String),
}

impl Job for Export {
    type Output = Written;
    const ROLE: Role = Role::Exporting;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some(format!("Exporting {}", file_name(&self.target.path)))
    }

    /// Says whether it is a picture that needs no disk.
    fn is_worth_sending(&self) -> bool {
        self.target.is_download && matches!(self.contents, Contents::Picture(..))
    }

    /// Writes the file, unless that is cancelled first.
    fn run(self, context: &JobContext<'_>) -> Result<Written, Problem> {
        let name = file_name(&self.target.path);
        let (message, bytes) = match self.contents {
            Contents::Picture(world, kind, style) => {
                let picture = picture::draw(&world, kind, &style, context.limits)?;
                (format!("Exported {name}: {picture}."), picture.bytes)
            }
            Contents::Csv(text) => (format!("Exported {name}."), text.into_bytes()),
        };
        let download = self.target.write_with(context.limits, |file| file.write_all(&bytes))?;
        Ok(Written { message, saved: None, pattern_file: None, download })
    }
}
