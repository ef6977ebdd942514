//! The contents of an autosave: the work and the view of every tab.
//!
//! Version 3 is written. Versions 1 and 2, which held the work of one tab, are still read.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::json::{self, LoadError};
use super::work::{StoredWork, Version1, Work};
use crate::problem::Problem;

/// The version that is written.
const VERSION: u32 = 3;

/// The tabs of a window.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenTabs {
    /// There is at least one.
    pub(crate) tabs: Vec<(Work, TabDetails)>,
    /// The index of the one shown.
    pub(crate) shown: usize,
}

/// What is stored of a tab besides its cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TabDetails {
    /// The name of its file.
    pub(crate) name: Option<String>,
    /// The folder of that file, which may hold rule files.
    pub(crate) folder: Option<PathBuf>,
    /// Whether a file holds its last edit.
    pub(crate) is_saved: bool,
    /// The view, unless that shows the whole board or pattern.
    pub(crate) view: Option<StoredView>,
    /// The x and y that coordinates count from, if the user has set them.
    pub(crate) origin: Option<[String; 2]>,
}

/// Where a camera looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredView {
    /// The x and y of the cell in the middle.
    pub(crate) middle: [String; 2],
    pub(crate) cell_size: u32,
    pub(crate) shrink: u32,
}

/// The JSON of version 3.
#[derive(Serialize, Deserialize)]
pub(super) struct Version3 {
    version: u32,
    tabs: Vec<StoredTab>,
    shown_tab: usize,
}

/// One tab, as JSON.
#[derive(Serialize, Deserialize)]
struct StoredTab {
    work: StoredWork,
    details: TabDetails,
}

impl OpenTabs {
    /// Returns the JSON to store.
    pub(super) fn to_stored(&self) -> Result<Version3, Problem> {
        let store = |(work, details): &(Work, TabDetails)| {
            Ok(StoredTab { work: work.to_stored()?, details: details.clone() })
        };
        let tabs = self.tabs.iter().map(store).collect::<Result<_, Problem>>()?;
        Ok(Version3 { version: VERSION, tabs, shown_tab: self.shown })
    }

    /// Reads stored JSON of any version.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, LoadError> {
        let alone = |work| (vec![StoredTab { work, details: TabDetails::default() }], 0);
        let (tabs, shown) = match json::version(bytes, VERSION)? {
            VERSION => {
                json::parse(bytes).map(|stored: Version3| (stored.tabs, stored.shown_tab))?
            }
            2 => alone(json::parse(bytes)?),
            _ => alone(json::parse::<Version1>(bytes)?.upgraded().ok_or(LoadError::Damaged)?),
        };
        let tabs = tabs.into_iter().map(|tab| Some((tab.work.into_work()?, tab.details)));
        let tabs = tabs.collect::<Option<Vec<_>>>().filter(|tabs| shown < tabs.len());
        Ok(Self { tabs: tabs.ok_or(LoadError::Damaged)?, shown })
    }
}
