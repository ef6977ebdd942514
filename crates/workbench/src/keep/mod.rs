//! What outlasts a session: preferences, and unsaved work.
//!
//! Both are JSON files with a version. A damaged one is renamed, never deleted, and one from a
//! later release is left as it is.

mod autosave;
mod preferences;
mod work;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Workbench;
pub(crate) use autosave::Autosave;
pub use autosave::Unsaved;
pub(crate) use preferences::Preferences;
pub(crate) use work::Work;

/// The version of both formats.
const VERSION: u32 = 1;

/// Returns the user's folder for Lifescope's own files, if the system has one.
pub fn usual_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Lifescope")?.data_local_dir().into())
}

/// Why one of our files was not read.
enum Unread {
    /// It cannot be opened, or a later release wrote it.
    OutOfReach,
    /// It is not what it should be.
    Damaged,
}

/// Reads one of our files.
fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Unread> {
    parse(&std::fs::read(path).map_err(|_| Unread::OutOfReach)?)
}

/// Reads the contents of one of our files.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unread> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = serde_json::from_slice(bytes).map_err(|_| Unread::Damaged)?;
    if version > VERSION {
        return Err(Unread::OutOfReach);
    }
    serde_json::from_slice(bytes).map_err(|_| Unread::Damaged)
}

/// Replaces one of our files.
fn write(path: &Path, contents: &impl serde::Serialize) -> std::io::Result<()> {
    lifescope_core::save::replace_file(path, |file| {
        Ok(serde_json::to_writer_pretty(file, contents)?)
    })
}

/// Gives a damaged file a name that no other has, and returns the notice that says so.
fn set_aside(path: &Path, what: &str) -> String {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    match std::fs::rename(path, &aside) {
        Ok(()) => {
            format!("The file of {what} was damaged. It is set aside as {}.", aside.display())
        }
        Err(error) => format!("The file of {what}, {}, is damaged: {error}.", path.display()),
    }
}

impl Workbench {
    /// Keeps preferences and unsaved work in a folder from now on, and takes up what is there.
    pub fn keep_in(&mut self, folder: &Path) {
        if let Err(error) = std::fs::create_dir_all(folder) {
            return self
                .complain(format!("Work can't be autosaved in {}: {error}.", folder.display()));
        }
        self.read_preferences(folder.join("preferences.json"));
        self.start_autosaving(folder);
    }

    /// Writes what has changed and is due. Returns when to call again.
    pub(crate) fn tick_keeping(&mut self, now: Duration) -> Option<Duration> {
        self.write_preferences();
        self.tick_autosave(now)
    }

    /// Finishes saving, and keeps what is unsaved. Call it before the program ends.
    pub fn close(&mut self) {
        self.pause();
        self.finish_saving();
        self.write_preferences();
        self.autosave_now();
    }
}
