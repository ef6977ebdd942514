//! The store of autosaves on disk.
//!
//! A record is the file `KEY.jsonl`, or `KEY.json` before version 4. It is renamed to `KEY.seen`
//! once its offer has been answered. A window that has written holds a lock on `WINDOW.lock`, so
//! the records of a window whose lock is free were left by a quit or a crash.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use lifescope_core::{random, save};

use super::record::{Heading, StoredTabs};
use super::store::{ListedRecord, Outcome, StoreReply, StoreRequest, unreadable};
use crate::problem::Problem;
use crate::storage::json::{self, LoadError};

/// The extensions that a record can have. The first is the one that is written.
const EXTENSIONS: [&str; 3] = ["jsonl", "json", "seen"];
/// The age at which a free lock file is removed. A newer one may be about to be locked.
const STALE_LOCK_AGE: Duration = Duration::from_secs(300);

/// A folder of records, as one window uses it.
pub(crate) struct Folder {
    path: PathBuf,
    /// The window's name.
    pub(crate) window: String,
    lock: Mutex<Option<File>>,
}

impl Folder {
    /// Chooses a new window's name. The folder need not be there yet.
    pub(crate) fn new(path: &Path) -> Self {
        let window = format!("work-{:08x}{:08x}", random::fresh_seed(), random::fresh_seed());
        Self { path: path.into(), window, lock: Mutex::default() }
    }

    /// Does a request, and returns its reply if it has one.
    pub(crate) fn serve(&self, request: StoreRequest) -> Option<StoreReply> {
        match request {
            StoreRequest::Write { key, serial, text } => {
                let failure = self.write(&key, &text).err();
                let words = failure.map(|error| format!("{}: {error}", self.path.display()));
                return Some(StoreReply::written(serial, words));
            }
            StoreRequest::List => return Some(self.list()),
            StoreRequest::Read(keys) => {
                let read = keys.into_iter().map(|key| (key.clone(), self.read(&key)));
                return Some(StoreReply(Outcome::Read(read.collect())));
            }
            // If either fails, the record is just listed or offered again.
            StoreRequest::Remove(key) => _ = fs::remove_file(self.find(&key)?),
            StoreRequest::MarkSeen(key) => {
                _ = fs::rename(self.find(&key)?, self.file(&key, "seen"))
            }
        }
        None
    }

    /// Returns the path of a file in the folder.
    fn file(&self, stem: &str, extension: &str) -> PathBuf {
        self.path.join(format!("{stem}.{extension}"))
    }

    /// Returns the file of a record, if there is one.
    fn find(&self, key: &str) -> Option<PathBuf> {
        EXTENSIONS.iter().map(|extension| self.file(key, extension)).find(|path| path.exists())
    }

    /// Writes a record. It first makes the folder and takes the window's lock, if need be.
    fn write(&self, key: &str, text: &str) -> io::Result<()> {
        let mut lock = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let lock_path = self.file(&self.window, "lock");
        if !lock_path.exists() {
            fs::create_dir_all(&self.path)?;
            // On a file system with no locks, the work is still worth writing.
            _ = lock.insert(File::create(lock_path)?).lock();
        }
        save::replace_file(&self.file(key, EXTENSIONS[0]), |file| file.write_all(text.as_bytes()))
    }

    /// Reads a record. A damaged one is set aside.
    fn read(&self, key: &str) -> Result<StoredTabs, Problem> {
        let path = self.find(key).ok_or_else(|| unreadable(LoadError::Unavailable))?;
        let bytes = fs::read(&path)?;
        StoredTabs::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| match error {
            LoadError::Damaged => json::set_aside(&path, "unsaved work"),
            LoadError::Unavailable => unreadable(error),
        })
    }

    /// Lists the records. It sets damaged ones aside, and removes the locks that crashes left.
    fn list(&self) -> StoreReply {
        let mut records = Vec::new();
        let mut damage = None;
        for file in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let path = file.path();
            let name = file.file_name().to_string_lossy().into_owned();
            let Some((key, extension)) = name.rsplit_once('.') else { continue };
            if !key.starts_with("work-") || self.is_in_other_window(key) {
                continue;
            }
            let written = file.metadata().and_then(|file| file.modified());
            let age = written.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
            if extension == "lock" && key != self.window && age > STALE_LOCK_AGE {
                _ = fs::remove_file(&path);
            } else if EXTENSIONS.contains(&extension) {
                let key = key.into();
                let is_seen = extension == "seen";
                match read_heading(&path, extension == EXTENSIONS[0]) {
                    Ok(heading) => records.push(ListedRecord { key, heading, age, is_seen }),
                    Err(LoadError::Damaged) => {
                        damage = Some(json::set_aside(&path, "unsaved work"))
                    }
                    Err(LoadError::Unavailable) => {}
                }
            }
        }
        StoreReply(Outcome::Listed(records, damage))
    }

    /// Says whether a key belongs to another window that is still open.
    fn is_in_other_window(&self, key: &str) -> bool {
        let window = key.split('.').next().unwrap_or(key);
        let is_held =
            |lock: File| matches!(lock.try_lock_shared(), Err(fs::TryLockError::WouldBlock));
        window != self.window && File::open(self.file(window, "lock")).is_ok_and(is_held)
    }
}

impl Drop for Folder {
    /// Removes the lock file.
    fn drop(&mut self) {
        _ = fs::remove_file(self.file(&self.window, "lock"));
    }
}

/// Reads the heading of a record, from its first line or else from all of it.
fn read_heading(path: &Path, is_one_line: bool) -> Result<Heading, LoadError> {
    let mut head = Vec::new();
    if is_one_line {
        let read = File::open(path).and_then(|it| BufReader::new(it).read_until(b'\n', &mut head));
        read.map_err(|_| LoadError::Unavailable)?;
    } else {
        head = json::read(path)?;
    }
    Heading::parse(&String::from_utf8_lossy(&head))
}
