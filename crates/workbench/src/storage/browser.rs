//! What a web page has in place of files. The page's script does the storing and the downloading.

use super::open_tabs::OpenTabs;
use super::unsaved::UnsavedWork;
use super::work::Work;
use crate::problem::Problem;

/// The most bytes in one pattern that is autosaved. Writing it takes the drawing thread's time.
const LARGEST_PATTERN: usize = 1 << 20;

/// A saved or exported file, for the page to hand to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Download {
    /// The file's name.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What the workbench and the page's script pass to each other.
#[derive(Default)]
pub struct BrowserStorage {
    /// The work of earlier visits, the latest first. The page keeps this list up to date.
    pub earlier_work: Vec<UnsavedWork>,
    /// The keys of work that should no longer be offered. The page takes them, and stores that.
    pub seen_keys: Vec<String>,
    /// The files that have been made. The page takes them.
    pub downloads: Vec<Download>,
}

/// Returns the work of every tab as text to store.
pub(crate) fn autosave_text(mut open: OpenTabs) -> Result<String, Problem> {
    open.tabs.iter_mut().try_for_each(|(work, _)| make_small(work))?;
    Ok(serde_json::to_string(&open.to_stored()?).map_err(std::io::Error::from)?)
}

/// Refuses work that is too large. If only the world shown is, its last edit is shown instead.
fn make_small(work: &mut Work) -> Result<(), Problem> {
    let is_large = |world: &lifescope_core::World| world.pattern().memory() > LARGEST_PATTERN;
    if work.edits.iter().any(is_large) {
        return Err(Problem::new("it is too large for the browser's storage"));
    }
    let last_edit = work.edits.iter().rfind(|edit| edit.generation() <= work.shown.generation());
    if let Some(edit) = last_edit.filter(|_| is_large(&work.shown)) {
        work.shown = edit.clone();
    }
    Ok(())
}
