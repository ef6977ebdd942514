//! The two places that autosaves go to, with writes that can be made to fail.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use lifescope_workbench::{Action, ListedRecord, StoreReply, StoreRequest, UnsavedWork};
use tempfile::TempDir;

use crate::User;

/// A folder, or a model of the store that a web page's script keeps.
pub enum Store {
    Folder(TempDir),
    Page(PageStore),
}

/// The records of a web page.
#[derive(Default)]
pub struct PageStore {
    /// The text under each key, the time that it was written, and whether it has been seen.
    records: BTreeMap<String, (String, u64, bool)>,
    /// A clock that counts writes and visits.
    time: u64,
    /// The length from which a text cannot be written, if there is one.
    too_long: Option<usize>,
}

impl Store {
    /// Returns an empty store of each kind.
    pub fn both() -> [Self; 2] {
        [Self::Folder(tempfile::tempdir().unwrap()), Self::Page(PageStore::default())]
    }

    /// Adds a file that an earlier window left.
    pub fn add(&mut self, name: &str, text: &str) {
        match self {
            Self::Folder(root) => {
                fs::create_dir_all(root.path().join("data")).unwrap();
                fs::write(root.path().join("data").join(name), text).unwrap();
            }
            Self::Page(page) => {
                let key = name.rsplit_once('.').unwrap().0;
                page.records.insert(key.into(), (text.into(), page.time, false));
            }
        }
    }

    /// Makes writes of at least some length fail, or with `None` lets all succeed. In a folder, any
    /// length makes all fail.
    pub fn fail_from(&mut self, length: Option<usize>) {
        match self {
            Self::Page(page) => page.too_long = length,
            Self::Folder(root) => {
                let [data, away] = ["data", "away"].map(|name| root.path().join(name));
                if length.is_some() && data.is_dir() {
                    fs::rename(&data, &away).unwrap();
                    fs::write(&data, "").unwrap();
                } else if length.is_none() && data.is_file() {
                    fs::remove_file(&data).unwrap();
                    fs::rename(&away, &data).unwrap();
                }
            }
        }
    }

    /// Opens a window on the empty grid.
    pub fn open(&mut self) -> User {
        let mut user = User::drawing(&[]);
        match self {
            Self::Folder(root) => user.workbench.use_folder(&root.path().join("data")),
            Self::Page(page) => {
                page.time += 1;
                user.workbench.use_browser("", format!("page-{}", page.time));
            }
        }
        self.wait(&mut user, 0);
        user
    }

    /// Lets some seconds pass, and lets the store do all that it is asked.
    pub fn wait(&mut self, user: &mut User, seconds: u64) {
        for _ in 0..4 {
            user.now += Duration::from_secs(seconds) / 4;
            for _ in 0..5 {
                user.workbench.tick(user.now);
                self.serve(user);
            }
        }
    }

    /// Does an action, and lets the store do all that it is then asked.
    pub fn perform(&mut self, user: &mut User, action: Action) {
        user.perform(action);
        self.wait(user, 0);
    }

    /// Lists the work that can be restored.
    pub fn list(&mut self, user: &mut User) -> Vec<UnsavedWork> {
        self.perform(user, Action::ListUnsavedWork);
        user.workbench.unsaved_work().unwrap()
    }

    /// Autosaves as a front end does when the user leaves, and says whether it would then ask.
    pub fn prepare_to_leave(&mut self, user: &mut User) -> bool {
        user.workbench.autosave_now();
        self.serve(user);
        user.workbench.autosave_failure().is_some()
    }

    /// Closes a window, and opens the next.
    pub fn reopen(&mut self, mut user: User) -> User {
        self.prepare_to_leave(&mut user);
        drop(user);
        self.open()
    }

    /// Does the requests that a window has left for its page.
    fn serve(&mut self, user: &mut User) {
        let Self::Page(page) = self else { return };
        for request in std::mem::take(&mut user.workbench.browser_storage().unwrap().requests) {
            if let Some(reply) = page.serve(request) {
                user.workbench.receive_from_store(reply);
            }
        }
    }
}

impl PageStore {
    /// Does a request, and returns its reply if it has one.
    fn serve(&mut self, request: StoreRequest) -> Option<StoreReply> {
        match request {
            StoreRequest::Write { key, serial, text } => {
                let is_full = self.too_long.is_some_and(|length| text.len() >= length);
                self.time += 1;
                if !is_full {
                    self.records.insert(key, (text, self.time, false));
                }
                return Some(StoreReply::written(serial, is_full.then(|| "it is full".into())));
            }
            StoreRequest::List => {
                let records = self.records.iter().filter_map(|(key, (text, written, is_seen))| {
                    let head = if key.contains('.') { text.lines().next()? } else { text };
                    let age = Duration::from_millis(self.time - written);
                    ListedRecord::new(key.clone(), head, age, *is_seen)
                });
                return Some(StoreReply::listed(records.collect()));
            }
            StoreRequest::Read(keys) => {
                let text = |key: &String| self.records.get(key).map(|record| record.0.clone());
                return Some(StoreReply::read(keys.iter().map(|key| (key.clone(), text(key)))));
            }
            StoreRequest::Remove(key) => _ = self.records.remove(&key),
            StoreRequest::MarkSeen(key) => self.records.get_mut(&key)?.2 = true,
        }
        None
    }
}
