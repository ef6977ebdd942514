//! The preferences and unsaved work that outlast the program, in a folder or in a browser.

use std::path::{Path, PathBuf};

use super::autosave::{self, Autosave};
use super::browser::BrowserStorage;
use super::json::{self, LoadError};
use super::preferences::Preferences;
use super::unsaved::{Location, UnsavedWork};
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
    pub(crate) browser: Option<BrowserStorage>,
}

impl UserData {
    /// Reads the preferences in a folder, and starts autosaving there. If one of the two fails,
    /// the other still works.
    pub(crate) fn use_folder(&mut self, folder: &Path) -> Result<(), Problem> {
        let cannot_autosave = |error| {
            Problem::new(format!("Work can't be autosaved in {}: {error}.", folder.display()))
        };
        std::fs::create_dir_all(folder).map_err(cannot_autosave)?;
        let preferences_outcome = self.read_preferences(folder.join("preferences.json"));
        self.autosave = Some(Autosave::start(folder).map_err(cannot_autosave)?);
        preferences_outcome
    }

    /// Uses a browser's storage, from which the page has read the text of the preferences.
    pub(crate) fn use_browser(&mut self, preferences: &str) {
        self.set_preferences(Preferences::parse(preferences.as_bytes()).unwrap_or_default());
        self.browser = Some(BrowserStorage::default());
    }

    /// Lists the work that earlier windows or visits left unsaved, the latest first.
    pub(crate) fn earlier_work(&self) -> Vec<UnsavedWork> {
        let in_files = self.autosave.iter().flat_map(Autosave::earlier_work);
        let in_browser = self.browser.iter().flat_map(|browser| browser.earlier_work.clone());
        in_files.chain(in_browser).collect()
    }

    /// Returns the latest unsaved work, unless the user has already restored or dismissed it.
    pub(crate) fn work_to_offer(&self) -> Option<UnsavedWork> {
        self.earlier_work().into_iter().next().filter(|latest| !latest.is_seen)
    }

    /// Records that some work need not be offered again.
    pub(crate) fn mark_seen(&mut self, unsaved: &UnsavedWork) {
        match (&unsaved.location, &mut self.browser) {
            (Location::File(path), _) => autosave::mark_seen(path),
            (Location::Browser { key, .. }, Some(browser)) => browser.seen_keys.push(key.clone()),
            (Location::Browser { .. }, None) => {}
        }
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
