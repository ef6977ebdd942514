//! What is remembered about scripts: the recent ones, and the user's copy of Golly.

use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The file's name, in the user's folder for Lifescope.
const FILE: &str = "scripts.json";
/// The version of that file.
const VERSION: u32 = 1;
/// The most recent scripts that are listed.
const MOST_RECENT: usize = 10;

/// What is remembered about scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    /// The scripts last run in the window, the latest first.
    pub recent: Vec<PathBuf>,
    /// The copy of Golly that the user has named.
    pub golly: Option<PathBuf>,
}

/// The part of the file that every release can read.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Reads some of the file in a folder.
fn read_part<T: DeserializeOwned>(folder: &Path) -> Option<T> {
    serde_json::from_slice(&std::fs::read(folder.join(FILE)).ok()?).ok()
}

impl Preferences {
    /// Reads those in a folder. If there are none, or they are damaged, it returns the defaults.
    pub fn read(folder: &Path) -> Self {
        read_part(folder).unwrap_or_default()
    }

    /// Changes those in a folder, unless a later release wrote them.
    pub fn update(folder: &Path, change: impl FnOnce(&mut Self)) -> io::Result<()> {
        let before = Self::read(folder);
        let mut after = Self { version: VERSION, ..before.clone() };
        change(&mut after);
        let is_later = read_part(folder).is_some_and(|Versioned { version }| version > VERSION);
        if is_later || after == before {
            return Ok(());
        }
        std::fs::create_dir_all(folder)?;
        lifescope_core::save::replace_file(&folder.join(FILE), |file| {
            Ok(serde_json::to_writer_pretty(file, &after)?)
        })
    }

    /// Puts a script first among the recent ones, unless JSON cannot hold its path.
    pub fn add_recent(&mut self, script: &Path) {
        let Some(path) = std::path::absolute(script).ok().filter(|it| it.to_str().is_some()) else {
            return;
        };
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}
