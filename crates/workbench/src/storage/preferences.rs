//! The preferences: the appearance, the recent files, the folder last browsed, the user's names
//! and the lessons that they have finished.
//!
//! Several windows or pages share one stored copy. Each stores only the settings that it has
//! changed, so that it does not undo a change that another has made.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::json::{self, LoadError};
use crate::view::appearance::Appearance;

/// The version of the stored preferences.
const VERSION: u32 = 1;
/// The most recent files that are listed.
const MOST_RECENT: usize = 10;
/// The most names and authors that are remembered as the user's own.
const MOST_OWN_NAMES: usize = 200;

/// The user's preferences.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Preferences {
    pub(crate) appearance: Appearance,
    /// The files last opened or saved, the latest first.
    pub(crate) recent_files: Vec<PathBuf>,
    /// The folder of patterns last browsed.
    pub(crate) pattern_folder: Option<PathBuf>,
    /// The names and the authors that the user has typed and saved, the latest first.
    pub(crate) own_names: Vec<String>,
    /// The ids of the lessons that have been finished.
    pub(crate) finished_lessons: BTreeSet<String>,
}

/// The preferences as JSON.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    version: u32,
    theme: String,
    grid: bool,
    icons: bool,
    ages: bool,
    trails: bool,
    recent_files: Vec<PathBuf>,
    pattern_folder: Option<PathBuf>,
    own_names: Vec<String>,
    finished_lessons: BTreeSet<String>,
}

impl Default for Stored {
    /// Returns a new user's preferences.
    fn default() -> Self {
        Preferences::default().to_stored()
    }
}

impl Preferences {
    /// Reads stored preferences.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, LoadError> {
        json::version(bytes, VERSION)?;
        let Stored {
            theme,
            grid,
            icons,
            ages,
            trails,
            recent_files,
            pattern_folder,
            own_names,
            finished_lessons,
            ..
        } = json::parse(bytes)?;
        let theme = theme.parse().unwrap_or_default();
        let appearance = Appearance { theme, grid, icons, ages, trails, why: false };
        Ok(Self { appearance, recent_files, pattern_folder, own_names, finished_lessons })
    }

    /// Puts a file first among the recent ones.
    pub(crate) fn add_recent_file(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.recent_files.retain(|other| *other != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MOST_RECENT);
    }

    /// Puts some names first among the user's own.
    pub(crate) fn add_own_names(&mut self, names: Vec<String>) {
        self.own_names.retain(|other| !names.contains(other));
        self.own_names.splice(..0, names);
        self.own_names.truncate(MOST_OWN_NAMES);
    }

    /// Returns the `stored` JSON, updated with the settings that differ between `earlier` and
    /// these. Returns `None` if none differs, or if a later release wrote the JSON.
    pub(super) fn merged_into(&self, stored: &[u8], earlier: &Self) -> Option<Value> {
        let mut merged = match Self::parse(stored) {
            Ok(stored) => stored.to_fields(),
            Err(LoadError::Damaged) => earlier.to_fields(),
            Err(LoadError::Unavailable) => return None,
        };
        let mut changed = self.to_fields();
        let earlier = earlier.to_fields();
        changed.retain(|name, value| earlier.get(name) != Some(value));
        (!changed.is_empty()).then(|| {
            merged.extend(changed);
            Value::Object(merged)
        })
    }

    /// Returns each setting under its name in the JSON.
    fn to_fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self.to_stored()) {
            Ok(Value::Object(fields)) => fields,
            _ => Map::new(),
        }
    }

    /// Returns what is stored. Paths that are not Unicode are left out, as JSON cannot hold them.
    fn to_stored(&self) -> Stored {
        let is_text = |path: &&PathBuf| path.to_str().is_some();
        let Appearance { theme, grid, icons, ages, trails, .. } = self.appearance;
        Stored {
            version: VERSION,
            theme: theme.to_string(),
            grid,
            icons,
            ages,
            trails,
            recent_files: self.recent_files.iter().filter(is_text).cloned().collect(),
            pattern_folder: self.pattern_folder.as_ref().filter(is_text).cloned(),
            own_names: self.own_names.clone(),
            finished_lessons: self.finished_lessons.clone(),
        }
    }
}
