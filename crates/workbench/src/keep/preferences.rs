//! The look, the recent files and the folder last browsed.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Unread, VERSION};
use crate::Workbench;
use crate::outlet::Outlet;

/// The most recent files listed.
const MOST_RECENT: usize = 10;

/// The contents of the preferences file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    version: u32,
    theme: String,
    grid: bool,
    ages: bool,
    trails: bool,
    recent_files: Vec<PathBuf>,
    pattern_folder: Option<PathBuf>,
}

impl Default for Stored {
    /// Returns a new user's preferences.
    fn default() -> Self {
        Preferences::default().stored(crate::Look::default())
    }
}

/// The preferences other than the look, and where all are kept.
#[derive(Default)]
pub(crate) struct Preferences {
    recent_files: Vec<PathBuf>,
    pattern_folder: Option<PathBuf>,
    /// The file, and what it holds.
    file: Option<(PathBuf, Stored)>,
}

impl Preferences {
    /// Returns what the file should hold. JSON has no place for a path that is not Unicode.
    fn stored(&self, look: crate::Look) -> Stored {
        let is_text = |path: &&PathBuf| path.to_str().is_some();
        Stored {
            version: VERSION,
            theme: look.theme.to_string(),
            grid: look.grid,
            ages: look.ages,
            trails: look.trails,
            recent_files: self.recent_files.iter().filter(is_text).cloned().collect(),
            pattern_folder: self.pattern_folder.as_ref().filter(is_text).cloned(),
        }
    }
}

impl Workbench {
    /// Lists the files last opened or saved, the latest first.
    pub fn recent_files(&self) -> &[PathBuf] {
        &self.preferences.recent_files
    }

    /// Returns the folder of patterns last browsed.
    pub fn pattern_folder(&self) -> Option<&Path> {
        self.preferences.pattern_folder.as_deref()
    }

    /// Notes the folder of patterns being browsed.
    pub fn set_pattern_folder(&mut self, folder: PathBuf) {
        self.preferences.pattern_folder = Some(folder);
    }

    /// Puts a file at the head of the recent ones.
    pub(crate) fn note_recent(&mut self, path: &Path) {
        if !matches!(self.outlet, Outlet::Disk) {
            return;
        }
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let recent = &mut self.preferences.recent_files;
        recent.retain(|other| *other != path);
        recent.insert(0, path);
        recent.truncate(MOST_RECENT);
    }

    /// Takes up the preferences in a file, where they are then kept.
    pub(super) fn read_preferences(&mut self, path: PathBuf) {
        match super::read::<Stored>(&path) {
            Ok(stored) => self.prefer(stored),
            Err(Unread::Damaged) => self.complain(super::set_aside(&path, "preferences")),
            Err(Unread::OutOfReach) if path.exists() => return,
            Err(Unread::OutOfReach) => {}
        }
        self.preferences.file = Some((path, self.preferences.stored(self.look)));
    }

    /// Takes up stored preferences.
    fn prefer(
        &mut self,
        Stored { theme, grid, ages, trails, recent_files, pattern_folder, .. }: Stored,
    ) {
        let theme = theme.parse().unwrap_or_default();
        self.look = crate::Look { theme, grid, ages, trails, ..self.look };
        self.preferences = Preferences { recent_files, pattern_folder, file: None };
    }

    /// Returns the preferences as text, for a front end that has no folder to keep them in.
    pub fn preferences_text(&self) -> String {
        serde_json::to_string(&self.preferences.stored(self.look)).unwrap_or_default()
    }

    /// Takes up what [`Self::preferences_text`] gave, if it can be read.
    pub fn set_preferences_text(&mut self, text: &str) {
        if let Ok(stored) = super::parse(text.as_bytes()) {
            self.prefer(stored);
        }
    }

    /// Writes the preferences, if they have changed.
    pub(super) fn write_preferences(&mut self) {
        let wanted = self.preferences.stored(self.look);
        if let Some((path, stored)) = self.preferences.file.as_mut().filter(|file| file.1 != wanted)
        {
            *stored = wanted;
            if let Err(error) = super::write(path, stored) {
                self.complain(format!("The preferences could not be saved: {error}."));
            }
        }
    }
}
