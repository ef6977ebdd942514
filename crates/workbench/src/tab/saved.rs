//! What a tab has in files, and so its name and whether it has unsaved work.

use std::path::{Path, PathBuf};

use lifescope_core::{Notes, World};

use crate::background::jobs::Saved;
use crate::names::file_name;
use crate::storage::autosave::record::TabDetails;
use crate::storage::autosave::work::Work;
use crate::storage::own_file::OwnFile;
use crate::storage::source::RulePlaces;

/// The worlds of a tab that exist outside it.
#[derive(Clone)]
pub(crate) struct SavedWorlds {
    opened: World,
    /// The file that it was opened from.
    pub(super) opened_path: Option<PathBuf>,
    /// The world that was last saved, and the tab's revision then.
    last_saved: Option<(World, u64)>,
    /// The file that Save writes to without asking, which was the last to be opened or saved.
    pub(super) own_file: Option<OwnFile>,
    /// The name of the file that was last opened or saved.
    pub(super) name: Option<String>,
    /// The folder of the file that was opened, which may hold rule files.
    folder: Option<PathBuf>,
}

impl SavedWorlds {
    /// Starts from a world that was opened, from a file or from elsewhere.
    pub(super) fn new(opened: World, file: Option<&Path>) -> Self {
        let folder = file.and_then(Path::parent).map(PathBuf::from);
        let opened_path = file.and_then(|path| std::path::absolute(path).ok());
        let name = file.map(file_name);
        Self { opened, opened_path, last_saved: None, own_file: None, name, folder }
    }

    /// Starts from an empty board, with the same folder for rule files.
    pub(super) fn cleared(&self) -> Self {
        Self { folder: self.folder.clone(), ..Self::new(World::default(), None) }
    }

    /// Starts from work that has been restored.
    pub(super) fn restored(work: &Work, details: &TabDetails) -> Self {
        let opened = work.edits.last().filter(|_| details.is_saved).cloned().unwrap_or_default();
        let name = details.name.as_ref().map(|name| file_name(name.as_ref()));
        Self { name, folder: details.folder.clone(), ..Self::new(opened, None) }
    }

    /// Returns its part of what is stored with some work. JSON cannot hold a path that is not
    /// Unicode.
    pub(super) fn details(&self, work: &Work) -> TabDetails {
        let folder = self.folder.as_ref().and_then(|it| std::path::absolute(it.join(".")).ok());
        TabDetails {
            name: self.name.clone(),
            folder: folder.filter(|it| it.to_str().is_some()),
            is_saved: work.edits.iter().all(|edit| self.has(edit)),
            ..Default::default()
        }
    }

    /// Records that a file holds the whole of a world, as it was at a revision.
    pub(super) fn record_save(&mut self, saved: Saved, revision: u64) {
        self.last_saved = Some((saved.world, revision));
        self.name = Some(saved.name);
        self.own_file = saved.own_file;
    }

    /// Forgets what the file at an absolute path held, now that it has been replaced.
    pub(super) fn forget_file(&mut self, path: &Path) {
        if self.opened_path.take_if(|opened| opened == path).is_some() {
            self.opened = World::default();
        }
        if self.own_file.take_if(|file| file.path == path).is_some() {
            self.last_saved = None;
        }
    }

    /// Returns the places to find rule files in: the opened pattern's own folder, and `others`.
    pub(super) fn rule_places(&self, others: &RulePlaces) -> RulePlaces {
        let folders = self.folder.iter().chain(&others.folders).cloned().collect();
        RulePlaces { folders, files: others.files.clone() }
    }

    /// Says whether some work has cells that no file holds, at any edit or in the world shown.
    pub(super) fn lacks(&self, work: &Work) -> bool {
        !work.edits.iter().chain([&work.shown]).all(|world| self.has(world))
    }

    /// Says whether a tab at some revision has been edited since it was opened or saved.
    pub(super) fn is_edited(&self, last_edit: &World, revision: u64) -> bool {
        self.last_saved.as_ref().is_none_or(|saved| saved.1 != revision) && !self.has(last_edit)
    }

    /// Says whether a world is in a file, or has no cells and no notes to lose.
    fn has(&self, world: &World) -> bool {
        (world.pattern().is_empty() && *world.notes() == Notes::default())
            || *world == self.opened
            || self.last_saved.as_ref().is_some_and(|it| it.0 == *world)
    }
}
