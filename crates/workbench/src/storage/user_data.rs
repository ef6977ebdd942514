//! The preferences and unsaved work that outlast the program, in a folder or in a browser.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autosave::folder::Folder;
use super::autosave::writer::Autosave;
use super::browser::BrowserStorage;
use super::json::{self, LoadError};
use super::preferences::Preferences;
use crate::problem::Problem;

/// Returns the user's folder for Lifescope's own files, if the system has one.
pub fn user_data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Lifescope")?.data_local_dir().into())
}

/// The preferences, and the places where they and unsaved work are stored. By default there are
/// no such places.
#[derive(Default)]
pub(crate) struct UserData {
    pub(crate) preferences: Preferences,
    /// The preferences as they were when they were last read or stored.
    stored_preferences: Preferences,
    preferences_file: Option<PathBuf>,
    pub(crate) autosave: Option<Autosave>,
    /// The store of autosaves, unless that is the browser's.
    pub(crate) folder: Option<Arc<Folder>>,
    pub(crate) browser: Option<BrowserStorage>,
}

impl UserData {
    /// Reads the preferences in a folder, and starts autosaving there.
    pub(crate) fn use_folder(&mut self, path: &Path) -> Result<(), Problem> {
        // If it cannot be made, the first write says so.
        _ = std::fs::create_dir_all(path);
        let folder = self.folder.insert(Folder::new(path).into());
        self.autosave = Some(Autosave::new(folder.window.clone()));
        self.read_preferences(path.join("preferences.json"))
    }

    /// Uses a browser's storage, from which the page has read the text of the preferences.
    pub(crate) fn use_browser(&mut self, preferences: &str, window: String) {
        self.set_preferences(Preferences::parse(preferences.as_bytes()).unwrap_or_default());
        self.autosave = Some(Autosave::new(window));
        self.browser = Some(BrowserStorage::default());
    }

    /// Writes to the preferences file any settings that have changed.
    pub(crate) fn write_preferences(&mut self) -> Result<(), Problem> {
        let has_changed = self.preferences != self.stored_preferences;
        let Some(path) = self.preferences_file.as_ref().filter(|_| has_changed).cloned() else {
            return Ok(());
        };
        let merged = self.merge_preferences(&json::read(&path).unwrap_or_default());
        merged
            .map_or(Ok(()), |merged| json::write(&path, &merged))
            .map_err(|error| Problem::new(format!("The preferences could not be saved: {error}.")))
    }

    /// Returns the `stored` preferences with this window's changes, if it has made any since the
    /// last call.
    pub(crate) fn merge_preferences(&mut self, stored: &[u8]) -> Option<serde_json::Value> {
        let earlier = std::mem::replace(&mut self.stored_preferences, self.preferences.clone());
        self.preferences.merged_into(stored, &earlier)
    }

    /// Reads the preferences from a file, to which changes are then written.
    fn read_preferences(&mut self, path: PathBuf) -> Result<(), Problem> {
        self.preferences_file = Some(path.clone());
        match json::read(&path).and_then(|bytes| Preferences::parse(&bytes)) {
            Ok(preferences) => self.set_preferences(preferences),
            Err(LoadError::Damaged) => return Err(json::set_aside(&path, "preferences")),
            Err(LoadError::Unavailable) if path.exists() => self.preferences_file = None,
            Err(LoadError::Unavailable) => {}
        }
        Ok(())
    }

    /// Uses preferences that have just been read.
    fn set_preferences(&mut self, preferences: Preferences) {
        self.stored_preferences = preferences.clone();
        self.preferences = preferences;
    }
}
