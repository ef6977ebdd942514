//! What a tab has in files, and so whether it has unsaved work.

use std::path::{Path, PathBuf};

use lifescope_core::World;

use crate::storage::work::Work;

/// The worlds of a tab that exist outside it.
pub(crate) struct SavedWorlds {
    opened: World,
    last_saved: Option<World>,
    /// The folder of the file that was opened, which may hold rule files.
    folder: Option<PathBuf>,
}

impl SavedWorlds {
    /// Starts from a world that was opened, from a file or from elsewhere.
    pub(super) fn new(opened: World, file: Option<&Path>) -> Self {
        Self { opened, last_saved: None, folder: file.and_then(Path::parent).map(PathBuf::from) }
    }

    /// Records that a file holds the whole of a world.
    pub(super) fn record_save(&mut self, world: World) {
        self.last_saved = Some(world);
    }

    /// Lists the folders to find rule files in: the opened pattern's own, and then `others`.
    pub(super) fn rule_folders(&self, others: &[PathBuf]) -> Vec<PathBuf> {
        self.folder.iter().chain(others).cloned().collect()
    }

    /// Says whether some work has cells that no file holds, at any edit or in the world shown.
    pub(super) fn lacks(&self, work: &Work) -> bool {
        work.edits.iter().chain([&work.shown]).any(|world| {
            let is_saved = *world == self.opened || Some(world) == self.last_saved.as_ref();
            !is_saved && !world.pattern().is_empty()
        })
    }
}
