//! The records that an autosave is made of, and their text.
//!
//! Version 4 is written. Its first line is a JSON heading, which is all that a listing reads. A
//! tab's record has its work on a second line. Versions 1 to 3, each one JSON value for a whole
//! window, are still read.

use std::path::PathBuf;

use lifescope_core::World;
use serde::{Deserialize, Serialize};

use super::work::{StoredWork, Version1, Work};
use crate::names::format_count;
use crate::problem::Problem;
use crate::storage::json::{self, LoadError};

/// The version that is written.
const VERSION: u32 = 4;

/// Something that is stored under a key of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Record {
    Tab(Box<TabWork>),
    Window(WindowLayout),
}

/// All that is stored of a tab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TabWork {
    pub(crate) work: Work,
    pub(crate) details: TabDetails,
}

/// Which records were open in a window.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WindowLayout {
    /// The keys of its tabs, in order.
    pub(super) tabs: Vec<String>,
    /// The key of the one shown.
    pub(super) shown: String,
    /// The keys whose latest changes could not be stored.
    pub(super) outdated: Vec<String>,
}

/// What a list says of a tab's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Summary {
    pub(super) name: String,
    pub(super) size: String,
    /// Whether it has edits that no file holds. If not, it was at most run.
    pub(super) is_edited: bool,
}

/// What a listing knows of a record.
#[derive(Clone, Debug)]
pub(super) enum Heading {
    Tab(Summary),
    Window(WindowLayout),
    /// A record from before version 4, which has all the tabs of a window.
    WholeWindow(Summary),
}

/// The tabs that a record holds, of which there is at least one.
#[derive(Debug)]
pub(crate) struct StoredTabs {
    pub(crate) tabs: Vec<TabWork>,
    /// The index of the one that was shown.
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
    /// Whether files hold all its edits.
    pub(crate) is_saved: bool,
    /// The view, unless that shows the whole board or pattern.
    pub(crate) view: Option<StoredView>,
    /// The x and y that coordinates count from, if the user has set them.
    pub(crate) origin: Option<[String; 2]>,
    /// Whether the view follows the pattern.
    pub(crate) is_following: bool,
    /// The level of its speed, if that was stored.
    pub(crate) speed: Option<usize>,
}

/// Where a camera looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredView {
    /// The x and y of the cell in the middle.
    pub(crate) middle: [String; 2],
    pub(crate) cell_size: u32,
    pub(crate) shrink: u32,
}

/// The first line of version 4, which has either a tab or a window.
#[derive(Serialize, Deserialize)]
struct FirstLine {
    version: u32,
    tab: Option<Summary>,
    window: Option<WindowLayout>,
}

/// The JSON of version 3.
#[derive(Deserialize)]
struct Version3 {
    tabs: Vec<JsonTab>,
    shown_tab: usize,
}

/// One tab, as JSON.
#[derive(Serialize, Deserialize)]
struct JsonTab {
    work: StoredWork,
    details: TabDetails,
}

impl Record {
    /// Returns the text to store.
    pub(crate) fn encode(&self) -> Result<String, Problem> {
        let version = VERSION;
        let tab = None;
        let window = None;
        match self {
            Self::Window(it) => json::line(&FirstLine { version, tab, window: Some(it.clone()) }),
            Self::Tab(it) => {
                let first = FirstLine { version, tab: Some(it.summary()), window };
                let second = JsonTab { work: it.work.to_stored()?, details: it.details.clone() };
                Ok(json::line(&first)? + &json::line(&second)?)
            }
        }
    }
}

impl TabWork {
    /// Says whether files hold every edit and the generation shown, so that nothing can be lost.
    pub(super) fn is_in_files(&self) -> bool {
        self.details.is_saved && self.work.edits.contains(&self.work.shown)
    }

    /// Describes it. The size is that of the world shown, or of the last edit if that has died out.
    pub(super) fn summary(&self) -> Summary {
        let Work { edits, shown, credit, .. } = &self.work;
        let name = self.details.name.clone().or(shown.notes().name.clone()).or(credit.origin());
        let size = edits.iter().chain([shown]).rev().find_map(size_of_world);
        Summary {
            name: name.as_deref().unwrap_or("Untitled").chars().take(100).collect(),
            size: size.unwrap_or_else(|| "no cells".into()),
            is_edited: !self.details.is_saved,
        }
    }
}

impl Heading {
    /// Reads the first line of a record of version 4, or the whole of an earlier one.
    pub(super) fn parse(text: &str) -> Result<Self, LoadError> {
        match split_version_4(text)? {
            Some((FirstLine { tab: Some(summary), .. }, _)) => Ok(Self::Tab(summary)),
            Some((FirstLine { window, .. }, _)) => {
                window.map(Self::Window).ok_or(LoadError::Damaged)
            }
            None => {
                let StoredTabs { tabs, shown } = StoredTabs::parse(text)?;
                let mut summary = tabs[shown].summary();
                if tabs.len() > 1 {
                    summary.name += &format!(" and {} more", tabs.len() - 1);
                }
                Ok(Self::WholeWindow(summary))
            }
        }
    }
}

impl StoredTabs {
    /// Reads a record of any version that has work in it.
    pub(super) fn parse(text: &str) -> Result<Self, LoadError> {
        let (tabs, shown) = match split_version_4(text)? {
            Some((_, rest)) => (vec![json::parse(rest.as_bytes())?], 0),
            None => parse_whole_window(text.as_bytes())?,
        };
        let load = |JsonTab { work, details }| Some(TabWork { work: work.into_work()?, details });
        let tabs: Option<Vec<_>> = tabs.into_iter().map(load).collect();
        Ok(Self { tabs: tabs.filter(|tabs| shown < tabs.len()).ok_or(LoadError::Damaged)?, shown })
    }
}

/// Returns the first line of a record and the rest of its text, or `None` if it is not of version 4
/// or later.
fn split_version_4(text: &str) -> Result<Option<(FirstLine, &str)>, LoadError> {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match json::version(first.as_bytes(), VERSION) {
        Ok(VERSION) => Ok(Some((json::parse(first.as_bytes())?, rest))),
        Ok(_) | Err(LoadError::Damaged) => Ok(None),
        Err(later) => Err(later),
    }
}

/// Reads versions 1 to 3. Returns the tabs, and the index of the one shown.
fn parse_whole_window(bytes: &[u8]) -> Result<(Vec<JsonTab>, usize), LoadError> {
    let work = match json::version(bytes, VERSION)? {
        3 => {
            let Version3 { mut tabs, shown_tab } = json::parse(bytes)?;
            // There it was also true if a file held only a later generation.
            tabs.iter_mut().for_each(|tab| tab.details.is_saved = false);
            return Ok((tabs, shown_tab));
        }
        2 => json::parse(bytes)?,
        _ => json::parse::<Version1>(bytes)?.upgraded().ok_or(LoadError::Damaged)?,
    };
    Ok((vec![JsonTab { work, details: TabDetails::default() }], 0))
}

/// Gives a world's population and its box, such as `5 cells in 3 × 3`, if it has cells.
fn size_of_world(world: &World) -> Option<String> {
    let area = world.pattern().bounds()?;
    let [width, height] = [area.width, area.height].map(|side| format_count(side.magnitude()));
    Some(match format_count(&world.pattern().population()).as_str() {
        "1" => "1 cell".into(),
        count => format!("{count} cells in {width} × {height}"),
    })
}
