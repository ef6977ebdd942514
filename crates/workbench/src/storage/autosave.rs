//! Autosaves to a folder, and finds the work that earlier windows left there.
//!
//! Each window writes `work-ID.json`, and holds a lock on `work-ID.lock` while it is open. So two
//! windows never share a file, and a file whose lock is free was left by a quit or a crash. Once
//! the user has restored it or dismissed the offer, it is renamed to `work-ID.seen`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lifescope_core::random;

use super::json;
use super::open_tabs::OpenTabs;
use super::unsaved::{Location, UnsavedWork};
use crate::problem::Problem;

/// The time between autosaves, while there are changes.
const INTERVAL: Duration = Duration::from_secs(3);
/// The most earlier windows whose work is kept.
const MOST_KEPT: usize = 20;

/// This window's autosave file, and when it is next written.
pub(crate) struct Autosave {
    path: PathBuf,
    _lock: File,
    /// What the file holds, or is about to.
    written: Option<OpenTabs>,
    /// When to compare the work with the file, if the work may have changed.
    due: Option<Duration>,
    has_failed: bool,
}

impl Autosave {
    /// Claims a new file in a folder, and removes the oldest work there.
    pub(super) fn start(folder: &Path) -> io::Result<Self> {
        let name = format!("work-{:08x}{:08x}.json", random::fresh_seed(), random::fresh_seed());
        let path = folder.join(name);
        let lock = File::create_new(path.with_extension("lock"))?;
        lock.lock()?;
        remove_stale_locks(folder);
        let autosave = Self { path, _lock: lock, written: None, due: None, has_failed: false };
        for old in autosave.earlier_work().into_iter().skip(MOST_KEPT) {
            if let Location::File(path) = old.location {
                let _ = fs::remove_file(path);
            }
        }
        Ok(autosave)
    }

    /// Returns the file.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Lists the work that closed windows left in the folder, the latest first.
    pub(super) fn earlier_work(&self) -> Vec<UnsavedWork> {
        let files = self.path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut found: Vec<_> = files.filter_map(|file| left_behind(file.path())).collect();
        found.sort_by_key(|unsaved| unsaved.age);
        found
    }

    /// Notes that the work may have changed, so that an autosave is soon due.
    pub(crate) fn schedule(&mut self, now: Duration) {
        self.due.get_or_insert(now + INTERVAL);
    }

    /// Returns the time until an autosave is due, if one is scheduled.
    pub(crate) fn time_left(&self, now: Duration) -> Option<Duration> {
        Some(self.due?.saturating_sub(now))
    }

    /// Clears the schedule, and says whether `work` needs writing. If so, the caller must write it.
    pub(crate) fn begin(&mut self, work: &Option<OpenTabs>) -> bool {
        self.due = None;
        let is_needed = self.has_failed || *work != self.written;
        self.written.clone_from(work);
        is_needed
    }

    /// Takes the result of a write. Returns the problem to show, once for a run of failures.
    pub(crate) fn finish(&mut self, problem: Option<Problem>) -> Option<Problem> {
        let was_shown = std::mem::replace(&mut self.has_failed, problem.is_some());
        Some(problem.filter(|_| !was_shown)?.prefixed("Your work could not be autosaved"))
    }
}

impl Drop for Autosave {
    /// Removes the lock file.
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// Writes the work to a file, or removes the file if there is no work.
pub(crate) fn write(work: Option<&OpenTabs>, path: &Path) -> Result<(), Problem> {
    match work {
        Some(work) => json::write(path, &work.to_stored()?)?,
        None if path.exists() => fs::remove_file(path)?,
        None => {}
    }
    Ok(())
}

/// Renames an autosave file so that it is no longer offered. It stays listed.
pub(super) fn mark_seen(path: &Path) {
    let _ = fs::rename(path, path.with_extension("seen"));
}

/// Describes a file, if it is the autosave of a window that has closed.
fn left_behind(path: PathBuf) -> Option<UnsavedWork> {
    let is_seen = path.extension()? == "seen";
    let is_work = path.file_name()?.to_str()?.starts_with("work-")
        && (is_seen || path.extension()? == "json");
    let age = path.metadata().and_then(|file| file.modified()).ok()?.elapsed().unwrap_or_default();
    (is_work && !is_in_use(&path)).then_some(UnsavedWork {
        location: Location::File(path),
        age,
        is_seen,
    })
}

/// Says whether the window that a file belongs to is still open.
fn is_in_use(path: &Path) -> bool {
    File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

/// Removes the lock files that crashes left. A new one stays, as its window may yet lock it.
fn remove_stale_locks(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, made) = (file.path(), file.metadata().and_then(|file| file.modified()));
        let is_old = made.is_ok_and(|made| made.elapsed().is_ok_and(|age| age > INTERVAL * 100));
        if is_old && path.extension().is_some_and(|ending| ending == "lock") && !is_in_use(&path) {
            let _ = fs::remove_file(path);
        }
    }
}
