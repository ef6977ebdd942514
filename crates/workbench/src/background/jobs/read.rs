//! Reads a pattern to open, to paste or to preview.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use lifescope_core::collection::Collection;
use lifescope_core::library::Query;
use lifescope_core::picture::Theme;
use lifescope_core::{Rect, World};
use serde::{Deserialize, Serialize};

use crate::background::job::{Job, JobContext, Role};
use crate::names::capitalised;
use crate::problem::{Problem, word_remark};
use crate::script::Origins;
use crate::script::labels::with_labels_placed;
use crate::storage::folder::{FolderEntry, FolderSearch};
use crate::storage::own_file::OwnFile;
use crate::storage::source::{RulePlaces, Source};
use crate::view::preview::Preview;

/// Reads a pattern to open.
#[derive(Serialize, Deserialize)]
pub(crate) struct Open {
    pub(crate) source: Source,
    pub(crate) rules: RulePlaces,
}

/// A pattern that has been read.
#[derive(Serialize, Deserialize)]
pub(crate) struct Opened {
    pub(crate) world: World,
    pub(crate) notices: Vec<String>,
    /// The rectangle that its text gives it, with any dead margin.
    pub(crate) area: Rect,
    pub(crate) file: Option<PathBuf>,
    /// That file, if Save can replace it and lose nothing.
    pub(crate) own_file: Option<OwnFile>,
    /// The name of the file, even if it has no path.
    pub(crate) name: Option<String>,
    /// The words of its LifeViewer script.
    pub(crate) script: Vec<String>,
    /// Where that script's positions count from.
    pub(crate) origins: Origins,
}

impl Job for Open {
    type Output = Opened;
    const ROLE: Role = Role::Opening;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Opening".into())
    }

    /// Says whether it is a file that was given to a browser, which may be large.
    fn is_worth_sending(&self) -> bool {
        matches!(self.source, Source::Upload(..))
    }

    /// Reads the pattern.
    fn run(self, _: &JobContext<'_>) -> Result<Opened, Problem> {
        let loaded = self.source.load_with(self.rules)?;
        let notices = loaded.messages.iter().map(word_remark).collect();
        let name = self.source.file_name();
        let file = if let Source::File(path) = self.source { Some(path) } else { None };
        let own_file = file.as_deref().and_then(|path| OwnFile::opened(path, &loaded));
        let world = with_labels_placed(&loaded);
        let bounds = world.pattern().bounds().unwrap_or_default();
        let has_frame = loaded.frame.width > 0.into() && loaded.frame.height > 0.into();
        let area = if has_frame { loaded.frame.union(&bounds) } else { bounds };
        let origins = Origins::new(&loaded, [0; 2]);
        Ok(Opened { world, notices, area, file, own_file, name, script: loaded.script, origins })
    }
}

/// Reads a pattern to paste.
pub(crate) struct Paste(pub(crate) Open);

impl Job for Paste {
    type Output = Opened;
    const ROLE: Role = Role::Pasting;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Reading".into())
    }

    /// Reads the pattern.
    fn run(self, context: &JobContext<'_>) -> Result<Opened, Problem> {
        self.0.run(context)
    }
}

/// Draws a small picture of a pattern, `side` pixels square.
pub(crate) struct DrawPreview {
    pub(crate) source: Source,
    pub(crate) rule_folders: Vec<PathBuf>,
    pub(crate) side: u16,
    pub(crate) theme: Theme,
}

impl Job for DrawPreview {
    type Output = Preview;
    const ROLE: Role = Role::Previewing;

    /// Reads the pattern, and draws it.
    fn run(self, _: &JobContext<'_>) -> Result<Preview, Problem> {
        Ok(Preview::new(&self.source, &self.rule_folders, self.side, self.theme))
    }
}

/// Searches a folder for some words and facts, and runs a few more of its patterns if that is needed.
pub(crate) struct SearchFolder {
    pub(crate) subject: (PathBuf, String),
    /// What earlier searches have learnt.
    pub(crate) collection: Arc<Mutex<Collection>>,
}

impl Job for SearchFolder {
    /// What it found, and whether there are patterns still to run.
    type Output = (FolderSearch, bool);
    const ROLE: Role = Role::Independent;

    /// Returns what has been found so far.
    fn run(self, context: &JobContext<'_>) -> Result<Self::Output, Problem> {
        /// The most patterns that are run before the list is shown again.
        const MOST_RUNS: usize = 100;
        let (folder, words) = &self.subject;
        let mut collection = self.collection.lock().unwrap_or_else(PoisonError::into_inner);
        let found = Query::parse(words).map_err(Problem::from).and_then(|query| {
            let found = collection.search(folder, &query, MOST_RUNS, context.limits);
            found.map_err(|error| Problem::new(format!("This folder cannot be read: {error}")))
        });
        let remark = match &found {
            Ok(found) if found.waiting == 0 => found.remark(),
            Ok(found) => Some(format!("Running the patterns: {} to go…", found.waiting)),
            Err(problem) => Some(capitalised(&problem.to_string())),
        };
        let found = found.unwrap_or_default();
        let files = found.files.into_iter().map(|(path, _)| FolderEntry::new(path)).collect();
        Ok((FolderSearch { subject: self.subject, files, remark }, found.waiting > 0))
    }
}
