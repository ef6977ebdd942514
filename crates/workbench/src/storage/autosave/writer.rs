//! Decides which of a window's records to write, and which to remove.
//!
//! A record that has changed waits, is encoded as text, and is written. It stays in memory until the
//! store says that it has it, and a write that fails is tried again.

use std::collections::BTreeMap;
use std::time::Duration;

use super::listing::{LeftWindow, Listing, UnsavedWork};
use super::record::{Record, StoredTabs, TabWork, WindowLayout};
use super::store::{ListedRecord, StoreRequest};
use crate::problem::Problem;

/// Tells a document from all the others of its window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct DocumentId {
    pub(crate) tab: u32,
    pub(crate) number: u64,
}

/// A document, with its work unless it has none worth storing.
pub(crate) type DocumentWork = (DocumentId, Option<TabWork>);

/// How far the latest version of a record has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Waiting,
    Encoding,
    Writing,
    Stored,
    Failed,
}

/// One of this window's records.
#[derive(Default)]
struct Entry {
    /// The latest version, until it is both stored and no longer open.
    record: Option<Record>,
    /// The number of that version. No two versions of any records share one.
    serial: u32,
    stage: Stage,
    /// Whether a version has been stored that makes the records which it replaces needless.
    was_stored: bool,
    /// Why the last write that ended failed, if it did.
    failure: Option<Problem>,
}

/// A window's records, and what it knows of the others in its store.
#[derive(Default)]
pub(crate) struct Autosave {
    /// The window's name, which starts each of its keys.
    window: String,
    entries: BTreeMap<String, Entry>,
    last_serial: u32,
    /// The keys of the documents in its tabs, in order.
    open: Vec<String>,
    /// The key of the one shown.
    shown: String,
    /// The records that have been restored, and the drafts of a script that has ended, each with
    /// the keys that its tabs now have. It is removed once those are stored.
    restored: BTreeMap<String, Vec<String>>,
    /// The work in each layer of a running script, if that differs from its tab's.
    drafts: Vec<Option<TabWork>>,
    /// The index of the script's current layer.
    shown_draft: usize,
    listing: Option<Listing>,
    /// The requests that have yet to be sent to the store.
    pub(crate) requests: Vec<StoreRequest>,
}

impl DocumentId {
    /// Returns the id for the layer of a running script that has an index. No tab has it.
    fn of_draft(index: usize) -> Self {
        Self { tab: u32::MAX, number: index as u64 }
    }
}

impl Entry {
    /// Returns the tab's work that it holds in memory.
    fn work(&self) -> Option<&TabWork> {
        match &self.record {
            Some(Record::Tab(work)) => Some(work),
            _ => None,
        }
    }

    /// Returns why it could not be stored, if that puts work at risk.
    fn risk(&self) -> Option<&Problem> {
        self.failure.as_ref().filter(|_| self.work().is_some_and(|work| !work.is_in_files()))
    }
}

impl Autosave {
    /// Starts for a window with a name that no other has, and asks what the store holds.
    pub(crate) fn new(window: String) -> Self {
        Self { window, requests: vec![StoreRequest::List], ..Self::default() }
    }

    /// Takes the last state of a document that has left its tab.
    pub(crate) fn put_away(&mut self, (id, work): DocumentWork) {
        let key = self.key(id);
        self.open.retain(|open| *open != key);
        // If it was restored before, it has since come back by Undo or Reopen, and may have changed.
        self.restored.remove(&key);
        self.set(key, work.map(|work| Record::Tab(work.into())));
    }

    /// Takes the present state of the tabs, and tries again whatever has failed. A tab that is being
    /// stored is left to finish, unless this `is_urgent`.
    pub(crate) fn update(
        &mut self,
        mut tabs: Vec<DocumentWork>,
        shown: DocumentId,
        is_urgent: bool,
    ) {
        tabs.extend((0..).map(DocumentId::of_draft).zip(self.drafts.iter().cloned()));
        self.open = tabs.iter().map(|tab| self.key(tab.0)).collect();
        self.shown = self.key(match self.drafts.get(self.shown_draft) {
            Some(Some(_)) => DocumentId::of_draft(self.shown_draft),
            _ => shown,
        });
        self.restored.retain(|key, _| !self.open.contains(key));
        for (id, work) in tabs {
            let key = self.key(id);
            let busy = [Stage::Encoding, Stage::Writing];
            if is_urgent || self.entries.get(&key).is_none_or(|it| !busy.contains(&it.stage)) {
                self.set(key, work.map(|work| Record::Tab(work.into())));
            }
        }
        for entry in self.entries.values_mut().filter(|entry| entry.stage == Stage::Failed) {
            entry.stage = Stage::Waiting;
        }
        self.tidy();
    }

    /// Takes the work in each layer of a running script, to store beside the tabs. The caller must
    /// then call [`Self::update`].
    pub(crate) fn set_drafts(&mut self, mut drafts: Vec<Option<TabWork>>, shown: usize) {
        // The record of a layer that has gone must be told to hold nothing.
        drafts.resize(drafts.len().max(self.drafts.len()), None);
        self.drafts = drafts;
        self.shown_draft = shown;
    }

    /// Takes the state of the tabs once they have a script's changes. Its drafts are removed when
    /// that state has been stored.
    pub(crate) fn replace_drafts(&mut self, tabs: Vec<DocumentWork>, shown: DocumentId) {
        let count = std::mem::take(&mut self.drafts).len();
        if count == 0 {
            return;
        }
        self.update(tabs, shown, true);
        for (_, entry) in self.entries.iter_mut().filter(|(key, _)| self.open.contains(key)) {
            entry.was_stored = entry.stage == Stage::Stored;
        }
        for index in 0..count {
            self.restored.insert(self.key(DocumentId::of_draft(index)), self.open.clone());
        }
        self.tidy();
    }

    /// Returns the records that are waiting, with their serial numbers. The caller must encode each
    /// and pass the result to [`Self::receive_text`].
    pub(crate) fn take_waiting(&mut self) -> Vec<(u32, Record)> {
        let waiting = self.entries.values_mut().filter(|entry| entry.stage == Stage::Waiting);
        let take = |entry: &mut Entry| {
            entry.stage = Stage::Encoding;
            Some((entry.serial, entry.record.clone()?))
        };
        waiting.filter_map(take).collect()
    }

    /// Encodes on this thread every record that has yet to be sent to the store.
    pub(crate) fn encode_now(&mut self) {
        let mut texts = Vec::new();
        for entry in self.entries.values_mut() {
            if let (Stage::Waiting | Stage::Encoding, Some(record)) = (entry.stage, &entry.record) {
                texts.push((entry.serial, record.encode()));
                entry.stage = Stage::Encoding;
            }
        }
        for (serial, text) in texts {
            match text {
                Ok(text) => self.receive_text(serial, text),
                Err(problem) => self.finish_write(serial, Some(problem)),
            }
        }
    }

    /// Asks the store to write a record that has been encoded, unless it has changed since.
    pub(crate) fn receive_text(&mut self, serial: u32, text: String) {
        let is_awaited = |entry: &Entry| (entry.serial, entry.stage) == (serial, Stage::Encoding);
        if let Some((key, entry)) = self.entries.iter_mut().find(|(_, entry)| is_awaited(entry)) {
            entry.stage = Stage::Writing;
            self.requests.push(StoreRequest::Write { key: key.clone(), serial, text });
        }
    }

    /// Takes the result of writing one version of a record.
    pub(crate) fn finish_write(&mut self, serial: u32, failure: Option<Problem>) {
        let Some(entry) = self.entries.values_mut().find(|it| it.serial == serial) else { return };
        entry.stage = if failure.is_none() { Stage::Stored } else { Stage::Failed };
        entry.was_stored |= failure.is_none();
        entry.failure = failure;
        self.tidy();
    }

    /// Returns why a document could not be stored, until it has been.
    pub(crate) fn failure_of(&self, id: DocumentId) -> Option<&Problem> {
        self.entries.get(&self.key(id))?.risk()
    }

    /// Returns why some work could not be stored, in a tab or not, until all of it has been.
    pub(crate) fn failure(&self) -> Option<&Problem> {
        self.entries.values().find_map(Entry::risk)
    }

    /// Takes the store's list, and removes what is expendable in it.
    pub(crate) fn receive_listing(&mut self, mut records: Vec<ListedRecord>) {
        // A record is written again if something else has removed it.
        for (key, entry) in &mut self.entries {
            let is_stored = entry.stage == Stage::Stored && entry.record.is_some();
            if is_stored && records.iter().all(|record| record.key != *key) {
                entry.stage = Stage::Waiting;
            }
        }
        records.retain(|it| !self.open.contains(&it.key) && it.key != self.layout_key());
        let expendable = self.listing.insert(Listing::new(records)).expendable();
        expendable.into_iter().for_each(|key| self.remove(key));
    }

    /// Lists the work that is in no tab, the latest first, once the store has said what it holds.
    pub(crate) fn unsaved_work(&self) -> Option<Vec<UnsavedWork>> {
        let mut in_memory: Vec<_> = self.entries.iter().collect();
        in_memory.sort_by_key(|(_, entry)| std::cmp::Reverse(entry.serial));
        let in_memory = in_memory.into_iter().filter_map(|(key, entry)| {
            let warning = entry.risk().map(|_| "not autosaved");
            Some(UnsavedWork::new(key, &entry.work()?.summary(), Duration::ZERO, warning))
        });
        let stored = self.listing.as_ref()?.work().filter(|it| self.held_work(&it.key).is_none());
        let is_in_tab = |key| self.open.contains(key) || self.restored.contains_key(key);
        let all: Vec<_> = in_memory.chain(stored).collect();
        Some(all.iter().filter(|work| !is_in_tab(&work.key)).cloned().collect())
    }

    /// Returns the window to offer if there is one, once the store has said what it holds.
    pub(crate) fn offer(&self) -> Option<Option<LeftWindow>> {
        self.listing.as_ref().map(Listing::offer)
    }

    /// Notes that a window need not be offered again. Its tabs stay listed.
    pub(crate) fn mark_seen(&mut self, window: &LeftWindow) {
        self.requests.push(StoreRequest::MarkSeen(window.key.clone()));
    }

    /// Returns the work under a key, if the store may not have its latest version.
    pub(crate) fn held_tabs(&self, key: &str) -> Option<StoredTabs> {
        Some(StoredTabs { tabs: vec![self.held_work(key)?.clone()], shown: 0 })
    }

    /// Says whether a record was the tab shown when its window closed.
    pub(crate) fn was_shown(&self, key: &str) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.was_shown(key))
    }

    /// Says whether changes to a record, or a tab beside it, were lost when its window closed.
    pub(crate) fn is_incomplete(&self, key: &String) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.is_incomplete(key))
    }

    /// Notes that a record has become some documents. The caller must then call [`Self::update`].
    pub(crate) fn note_restored(&mut self, key: String, documents: &[DocumentId]) {
        self.restored.insert(key, documents.iter().map(|&id| self.key(id)).collect());
    }

    /// Removes a record, from memory and from the store.
    pub(crate) fn remove(&mut self, key: String) {
        self.entries.remove(&key);
        self.listing.iter_mut().for_each(|listing| listing.remove(&key));
        self.requests.push(StoreRequest::Remove(key));
    }

    /// Returns the key of a document's record.
    fn key(&self, DocumentId { tab, number }: DocumentId) -> String {
        format!("{}.{tab}-{number}", self.window)
    }

    /// Returns the key of the record of the window's layout.
    fn layout_key(&self) -> String {
        format!("{}.tabs", self.window)
    }

    /// Returns the work under a key, if it is in memory.
    fn held_work(&self, key: &str) -> Option<&TabWork> {
        self.entries.get(key)?.work()
    }

    /// Sets what a key should hold, or that it should hold nothing.
    fn set(&mut self, key: String, record: Option<Record>) {
        if record.is_some() {
            let entry = self.entries.entry(key).or_default();
            if entry.record != record {
                self.last_serial += 1;
                entry.record = record;
                entry.serial = self.last_serial;
                entry.stage = Stage::Waiting;
            }
        } else if self.entries.contains_key(&key) {
            self.remove(key);
        }
    }

    /// Removes the restored records that are no longer needed, frees the memory of work that is
    /// stored and in no tab, and brings the layout up to date.
    fn tidy(&mut self) {
        let is_safe = |key: &String| self.entries.get(key).is_none_or(|entry| entry.was_stored);
        let replaced = self.restored.extract_if(.., |_, keys| keys.iter().all(is_safe));
        replaced.collect::<Vec<_>>().into_iter().for_each(|(key, _)| self.remove(key));

        for (key, entry) in &mut self.entries {
            let is_done = entry.stage == Stage::Stored && !self.open.contains(key);
            if let Some(work) = entry.work().filter(|_| is_done) {
                self.listing.iter_mut().for_each(|listing| listing.add(key, work.summary()));
                entry.record = None;
            }
        }

        let tabs = self.open.iter().filter(|&key| self.entries.contains_key(key));
        let outdated = self.entries.iter().filter(|(_, entry)| entry.risk().is_some());
        let layout = WindowLayout {
            tabs: tabs.cloned().collect(),
            shown: self.shown.clone(),
            outdated: outdated.map(|(key, _)| key.clone()).collect(),
        };
        let is_needed = !(layout.tabs.is_empty() && layout.outdated.is_empty());
        self.set(self.layout_key(), is_needed.then_some(Record::Window(layout)));
    }
}
