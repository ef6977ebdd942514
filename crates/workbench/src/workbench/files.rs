//! Saves, exports, copies and previews patterns, and remembers the files that were used.

use std::path::{Path, PathBuf};

use super::definition::Workbench;
use crate::background::{TabId, TabQueue, jobs};
use crate::export;
use crate::problem::Problem;
use crate::storage::browser::BrowserStorage;
use crate::storage::folder::FolderSearch;
use crate::storage::save::{self, SaveTarget};
use crate::storage::share;
use crate::storage::source::Source;
use crate::view::preview::Preview;

impl Workbench {
    /// Returns the file that Save writes to without asking: the one that the tab's pattern was
    /// opened from or saved to, if nothing in it would be lost. With `None`, ask for a file.
    pub fn file_to_save(&self) -> Option<PathBuf> {
        self.tab().own_file()?.path_if_unchanged().map(PathBuf::from)
    }

    /// Starts saving the world, in the format that the path's extension names.
    pub(super) fn save(&mut self, mut path: PathBuf) -> Result<(), Problem> {
        let format = save::choose_format(&mut path)?;
        self.user_data.preferences.add_own_names(self.tabs.shown().own_names());
        let world = self.tab().world().clone();
        let document = self.tab().document_id().number;
        let job = jobs::Save { world, document, format, target: self.target(path) };
        self.queue().send(job);
        Ok(())
    }

    /// Starts exporting a picture of the selection or of everything, or the populations as CSV.
    pub(super) fn export(&mut self, path: PathBuf) -> Result<(), Problem> {
        let contents = export::contents(self.tab(), &path, self.appearance())?;
        let job = jobs::Export { contents, target: self.target(path) };
        let settings = self.settings;
        self.queue().send_with(job, settings);
        Ok(())
    }

    /// Returns the file at a path, which in a browser becomes a download.
    fn target(&self, path: PathBuf) -> SaveTarget {
        SaveTarget { path, is_download: self.user_data.browser.is_some() }
    }

    /// Returns the selection, or else everything, as RLE. If it cannot, a notice says why.
    pub fn copy(&mut self) -> Option<String> {
        let text = share::clipboard_text(self.tab().editor().selected_cells(), self.tab().world());
        text.map_err(|problem| self.notify(problem.into())).ok()
    }

    /// Returns the world as text that is short enough for a link. If it cannot, a notice says why.
    pub fn link_text(&mut self) -> Option<String> {
        let text = share::link_text(self.tab().world(), Default::default());
        text.map_err(|problem| self.notify(problem.into())).ok()
    }

    /// Returns a name to save or export under, without an extension.
    pub fn suggested_name(&self) -> String {
        save::suggested_name(self.tab().world())
    }

    /// Returns a picture of a pattern, `side` pixels square, or `None` until its file has been
    /// read.
    ///
    /// Files are read one at a time, so ask for one until it comes before asking for the next.
    pub fn preview(&mut self, source: &Source, side: u16) -> Option<Preview> {
        let rule_folders = self.shared.rules.folders.clone();
        let theme = self.appearance().theme;
        if !matches!(source, Source::File(_)) {
            return Some(Preview::new(source, &rule_folders, side, theme));
        }
        if self.preview.as_ref().is_none_or(|(asked_for, _)| asked_for != source) {
            self.preview = Some((source.clone(), None));
            self.change_count += 1;
            self.queue().send(jobs::DrawPreview {
                source: source.clone(),
                rule_folders,
                side,
                theme,
            });
        }
        self.preview.take_if(|(_, preview)| preview.is_some())?.1
    }

    /// Starts to search a folder and those below it, by words and facts.
    pub(super) fn search_folder(&mut self, subject: (PathBuf, String)) {
        let job = jobs::SearchFolder { subject, collection: self.collection.clone() };
        self.shared.queue.for_tab(TabId::NONE, 0).send_with(job, self.settings);
    }

    /// Returns what the latest search of a folder has found so far.
    pub fn folder_search(&self) -> &FolderSearch {
        &self.folder_search
    }

    /// Lists the files last opened or saved, the latest first.
    pub fn recent_files(&self) -> &[PathBuf] {
        &self.user_data.preferences.recent_files
    }

    /// Returns the folder of patterns last browsed.
    pub fn pattern_folder(&self) -> Option<&Path> {
        self.user_data.preferences.pattern_folder.as_deref()
    }

    /// Sets the folder of patterns being browsed.
    pub fn set_pattern_folder(&mut self, folder: PathBuf) {
        self.user_data.preferences.pattern_folder = Some(folder);
    }

    /// Returns what is exchanged with a web page, after [`Self::use_browser`].
    pub fn browser_storage(&mut self) -> Option<&mut BrowserStorage> {
        self.user_data.browser.as_mut()
    }

    /// Says whether the user has finished the lesson with an id.
    pub fn has_finished_lesson(&self, id: &str) -> bool {
        self.user_data.preferences.finished_lessons.contains(id)
    }

    /// Says whether the user has finished any lesson.
    pub fn has_finished_any_lesson(&self) -> bool {
        !self.user_data.preferences.finished_lessons.is_empty()
    }

    /// Remembers that the user has finished the lesson with an id.
    pub fn finish_lesson(&mut self, id: &str) {
        self.change_count += 1;
        self.user_data.preferences.finished_lessons.insert(id.into());
        self.user_data.write_preferences().unwrap_or_else(|problem| self.notify(problem.into()));
    }

    /// Returns the preferences that a web page has `stored`, with the changes that the user has
    /// made here since the last call. Returns `None` if there are no changes.
    pub fn updated_preferences_text(&mut self, stored: &str) -> Option<String> {
        Some(self.user_data.merge_preferences(stored.as_bytes())?.to_string())
    }

    /// Returns the queue of background work, for the tab shown.
    fn queue(&mut self) -> TabQueue<'_> {
        self.tabs.shown().queue(&mut self.shared)
    }
}
