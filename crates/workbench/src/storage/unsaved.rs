//! Work that an earlier window or visit left unsaved, which the user can restore.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::json::{self, LoadError};
use super::open_tabs::OpenTabs;
use crate::problem::Problem;

/// Where unsaved work is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Location {
    /// In an autosave file.
    File(PathBuf),
    /// In a browser's storage, where this text is under this key.
    Browser { key: String, text: Arc<str> },
}

/// Work that an earlier window or visit left unsaved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsavedWork {
    pub(super) location: Location,
    pub(super) age: Duration,
    /// Whether the user has restored it or dismissed the offer, so that it is not offered again.
    pub(super) is_seen: bool,
}

impl UnsavedWork {
    /// Describes an autosave that a web page found in the browser's storage.
    pub fn in_browser(key: String, text: &str, age: Duration, is_seen: bool) -> Self {
        Self { location: Location::Browser { key, text: text.into() }, age, is_seen }
    }

    /// Says how long ago it was left, such as `3 hours ago`.
    pub fn age(&self) -> String {
        let seconds = self.age.as_secs();
        let mut units = [(86_400, "day"), (3600, "hour"), (60, "minute")].into_iter();
        match units.find(|unit| seconds >= unit.0).map(|(length, name)| (seconds / length, name)) {
            None => "a moment ago".into(),
            Some((1, unit)) => format!("1 {unit} ago"),
            Some((count, unit)) => format!("{count} {unit}s ago"),
        }
    }

    /// Reads the work. A damaged file is set aside.
    pub(crate) fn read(&self) -> Result<OpenTabs, Problem> {
        let work = match &self.location {
            Location::File(path) => json::read(path).and_then(|bytes| OpenTabs::parse(&bytes)),
            Location::Browser { text, .. } => OpenTabs::parse(text.as_bytes()),
        };
        work.map_err(|error| match (error, &self.location) {
            (LoadError::Damaged, Location::File(path)) => json::set_aside(path, "unsaved work"),
            (LoadError::Damaged, Location::Browser { .. }) => {
                Problem::new(format!("The unsaved work from {} is damaged.", self.age()))
            }
            (LoadError::Unavailable, _) => {
                Problem::new("That unsaved work is gone, or a later Lifescope wrote it.")
            }
        })
    }
}
