//! The unsaved work that can be restored, and the part of it that a new window offers.

use std::time::Duration;

use lifescope_core::printable;

use super::record::{Heading, Summary, WindowLayout};
use super::store::ListedRecord;

/// The most records kept of patterns that were run or left open, and never edited.
const MOST_UNEDITED: usize = 20;

/// A line of the list of work that can be restored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnsavedWork {
    pub(crate) key: String,
    /// The name of its file or its pattern.
    pub name: String,
    /// Its population and its box.
    pub size: String,
    /// How long ago it was last changed, such as `3 hours ago`.
    pub age: String,
    /// What the user should know before relying on it, if anything.
    pub warning: Option<&'static str>,
}

/// The tabs that a window had open when it closed.
#[derive(Clone, Debug)]
pub(crate) struct LeftWindow {
    /// The record that notes whether the user has answered the offer.
    pub(super) key: String,
    /// The records of its tabs, in order.
    pub(crate) tabs: Vec<String>,
    pub(crate) age: Duration,
    is_seen: bool,
}

/// The records of a store, the latest first.
#[derive(Default)]
pub(super) struct Listing(Vec<ListedRecord>);

impl UnsavedWork {
    /// Gives its size, its age and any warning, on one line.
    pub fn about(&self) -> String {
        let parts = [Some(self.size.as_str()), Some(&self.age), self.warning];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// Describes the work under a key.
    pub(super) fn new(
        key: &str,
        summary: &Summary,
        age: Duration,
        warning: Option<&'static str>,
    ) -> Self {
        let name = printable(&summary.name);
        let size = printable(&summary.size);
        Self { key: key.into(), name, size, age: age_name(age), warning }
    }
}

impl Listing {
    /// Puts some records in order.
    pub(super) fn new(mut records: Vec<ListedRecord>) -> Self {
        records.sort_by_key(|record| record.age);
        Self(records)
    }

    /// Adds a tab's record that has just been written.
    pub(super) fn add(&mut self, key: &str, summary: Summary) {
        self.remove(key);
        let key = key.into();
        let heading = Heading::Tab(summary);
        self.0.insert(0, ListedRecord { key, heading, age: Duration::ZERO, is_seen: false });
    }

    /// Forgets a record.
    pub(super) fn remove(&mut self, key: &str) {
        self.0.retain(|record| record.key != key);
    }

    /// Returns the record with a key.
    pub(super) fn get(&self, key: &str) -> Option<&ListedRecord> {
        self.0.iter().find(|record| record.key == key)
    }

    /// Lists the work in the records.
    pub(super) fn work(&self) -> impl Iterator<Item = UnsavedWork> {
        let outdated = self.outdated();
        self.0.iter().filter_map(move |ListedRecord { key, heading, age, .. }| {
            let (Heading::Tab(summary) | Heading::WholeWindow(summary)) = heading else {
                return None;
            };
            let warning = outdated.contains(&key).then_some("lacks its last changes");
            Some(UnsavedWork::new(key, summary, *age, warning))
        })
    }

    /// Says whether a window lost changes as it closed: to the record with a key, or to a tab
    /// beside that which was never stored.
    pub(super) fn is_incomplete(&self, key: &String) -> bool {
        let has_lost_tab = |layout: &WindowLayout| {
            let is_missing =
                |other: &String| layout.tabs.contains(other) && self.get(other).is_none();
            layout.tabs.contains(key) && layout.outdated.iter().any(is_missing)
        };
        self.outdated().contains(&key) || self.layouts().any(has_lost_tab)
    }

    /// Says whether a record was the tab shown in its window.
    pub(super) fn was_shown(&self, key: &str) -> bool {
        self.layouts().any(|layout| layout.shown == key)
    }

    /// Returns the window that was last left, unless the user has already answered its offer.
    pub(super) fn offer(&self) -> Option<LeftWindow> {
        let windows = self.0.iter().filter_map(|record| self.left_window(record));
        windows.min_by_key(|window| window.age).filter(|window| !window.is_seen)
    }

    /// Lists the keys of records that hold nothing that a user made: the layouts of windows whose
    /// tabs are all gone, and the oldest patterns that were never edited.
    pub(super) fn expendable(&self) -> Vec<String> {
        let offered = self.offer().map(|window| window.tabs).unwrap_or_default();
        let unedited = self.0.iter().filter(|ListedRecord { key, heading, .. }| {
            matches!(heading, Heading::Tab(it) if !it.is_edited) && !offered.contains(key)
        });
        let empty_windows = self.0.iter().filter(|record| {
            let Heading::Window(layout) = &record.heading else { return false };
            layout.tabs.iter().chain(&layout.outdated).all(|key| self.get(key).is_none())
        });
        unedited.skip(MOST_UNEDITED).chain(empty_windows).map(|it| it.key.clone()).collect()
    }

    /// Lists the keys of records that a window failed to write, and has not written since.
    fn outdated(&self) -> Vec<&String> {
        let mut keys = Vec::new();
        for record in &self.0 {
            if let Heading::Window(layout) = &record.heading {
                let is_older = |key: &&String| self.get(key).is_some_and(|it| it.age >= record.age);
                keys.extend(layout.outdated.iter().filter(is_older));
            }
        }
        keys
    }

    /// Lists the layouts of windows.
    fn layouts(&self) -> impl Iterator<Item = &WindowLayout> {
        self.0.iter().filter_map(|record| match &record.heading {
            Heading::Window(layout) => Some(layout),
            _ => None,
        })
    }

    /// Returns the window that a record stands for, if it stands for one that still has tabs.
    fn left_window(&self, record: &ListedRecord) -> Option<LeftWindow> {
        let tabs: Vec<_> = match &record.heading {
            Heading::Tab(_) => return None,
            Heading::WholeWindow(_) => vec![record],
            Heading::Window(layout) => layout.tabs.iter().filter_map(|key| self.get(key)).collect(),
        };
        Some(LeftWindow {
            key: record.key.clone(),
            age: tabs.iter().map(|tab| tab.age).min()?.min(record.age),
            tabs: tabs.iter().map(|tab| tab.key.clone()).collect(),
            is_seen: record.is_seen,
        })
    }
}

/// Says how long ago something was, such as `3 hours ago`.
pub(crate) fn age_name(age: Duration) -> String {
    let seconds = age.as_secs();
    let mut units = [(86_400, "day"), (3600, "hour"), (60, "minute")].into_iter();
    match units.find(|unit| seconds >= unit.0).map(|(length, name)| (seconds / length, name)) {
        None => "a moment ago".into(),
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
    }
}
