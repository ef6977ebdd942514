//! Keeps unsaved work, and offers it to a later session.
//!
//! Each session writes `work-ID.json`, and holds a lock on `work-ID.lock` for as long as it lives.
//! So sessions never share a file, and one whose lock is free was left by a quit or a crash. Once
//! its offer has been answered, it becomes `work-ID.seen`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use lifescope_core::random;

use super::Unread;
use super::work::Work;
use crate::Workbench;
use crate::notice::Offer;
use crate::task::Task;

/// The time between autosaves, while there are changes.
const INTERVAL: Duration = Duration::from_secs(3);
/// The most sessions whose work is kept.
const MOST_KEPT: usize = 20;

/// Work that an earlier session left unsaved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsaved {
    path: PathBuf,
    written: SystemTime,
}

impl Unsaved {
    /// Says how long ago it was left, such as `3 hours ago`.
    pub fn age(&self) -> String {
        let seconds = self.written.elapsed().unwrap_or_default().as_secs();
        let mut units = [(86_400, "day"), (3600, "hour"), (60, "minute")].into_iter();
        match units.find(|unit| seconds >= unit.0).map(|(length, name)| (seconds / length, name)) {
            None => "a moment ago".into(),
            Some((1, unit)) => format!("1 {unit} ago"),
            Some((count, unit)) => format!("{count} {unit}s ago"),
        }
    }

    /// Reads it, or sets it aside if it is damaged.
    fn read(&self) -> Result<Work, String> {
        Work::read(&self.path).map_err(|unread| match unread {
            Unread::Damaged => super::set_aside(&self.path, "unsaved work"),
            Unread::OutOfReach => {
                "That unsaved work is gone, or a later Lifescope wrote it.".into()
            }
        })
    }

    /// Notes that it need not be offered again. It stays listed.
    pub(crate) fn mark_seen(&self) {
        let _ = fs::rename(&self.path, self.path.with_extension("seen"));
    }
}

/// This session's autosave.
pub(crate) struct Autosave {
    path: PathBuf,
    _lock: File,
    /// What the file holds, or will once `writing` ends.
    kept: Option<Work>,
    /// The workbench's revision when that was last compared with its work.
    revision: u64,
    due: Option<Duration>,
    writing: Option<Task<Result<(), String>>>,
    has_failed: bool,
}

impl Drop for Autosave {
    /// Takes away the lock's file.
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl Workbench {
    /// Lists the work that sessions now ended left unsaved, the latest first.
    pub fn unsaved_work(&self) -> Vec<Unsaved> {
        let folder = self.autosave.as_ref().and_then(|autosave| autosave.path.parent());
        let files = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut found: Vec<_> = files.filter_map(|file| left_behind(file.path())).collect();
        found.sort_by_key(|unsaved| std::cmp::Reverse(unsaved.written));
        found
    }

    /// Claims a file in `folder`, and offers the latest work left there unless it has been seen.
    pub(super) fn start_autosaving(&mut self, folder: &Path) {
        let path = folder.join(format!(
            "work-{:08x}{:08x}.json",
            random::fresh_seed(),
            random::fresh_seed()
        ));
        let claim = || {
            File::create_new(path.with_extension("lock"))
                .and_then(|file| file.lock().map(|()| file))
        };
        let _lock = match claim() {
            Ok(lock) => lock,
            Err(error) => return self.complain(format!("Work can't be autosaved: {error}.")),
        };
        self.autosave = Some(Autosave {
            path,
            _lock,
            kept: None,
            revision: self.revision,
            due: None,
            writing: None,
            has_failed: false,
        });
        remove_stale_locks(folder);
        let left = self.unsaved_work();
        for old in left.iter().skip(MOST_KEPT) {
            let _ = fs::remove_file(&old.path);
        }
        if let Some(latest) = left
            .into_iter()
            .next()
            .filter(|latest| latest.path.extension().is_some_and(|ending| ending == "json"))
        {
            let check = move |_: &dyn Fn() -> bool| latest.read().map(|_| latest);
            self.start_job("Looking for unsaved work", check, |bench, latest| {
                if bench.notice.is_none() {
                    bench.tell(
                        format!("There is unsaved work from {}.", latest.age()),
                        Some(Offer::Restore(latest)),
                    );
                }
            });
        }
    }

    /// Brings back unsaved work, as one step of undo.
    pub(crate) fn restore_unsaved(&mut self, unsaved: Unsaved) {
        let read = move |_: &dyn Fn() -> bool| unsaved.read().inspect(|_| unsaved.mark_seen());
        self.start_job("Restoring", read, Self::resume);
    }

    /// Starts an autosave that is due. Returns when to call again.
    pub(super) fn tick_autosave(&mut self, now: Duration) -> Option<Duration> {
        let autosave = self.autosave.as_mut()?;
        if let Some(outcome) = autosave.writing.as_ref().and_then(Task::poll) {
            autosave.writing = None;
            let problem = outcome.unwrap_or_else(|fault| Err(fault.into())).err();
            let was_told = std::mem::replace(&mut autosave.has_failed, problem.is_some());
            if let Some(problem) = problem.filter(|_| !was_told) {
                self.complain(format!("Your work could not be autosaved: {problem}"));
            }
        }
        let autosave =
            self.autosave.as_mut().filter(|autosave| autosave.revision != self.revision)?;
        let due = *autosave.due.get_or_insert(now + INTERVAL);
        if due > now || autosave.writing.is_some() {
            return Some(if due > now { due - now } else { INTERVAL });
        }
        let work = self.work();
        let autosave = self.autosave.as_mut()?;
        (autosave.revision, autosave.due) = (self.revision, None);
        if work == autosave.kept && !autosave.has_failed {
            return None;
        }
        autosave.kept.clone_from(&work);
        let path = autosave.path.clone();
        autosave.writing = Some(self.runner.start(move |_| keep(work.as_ref(), &path)));
        Some(self.runner.patience())
    }

    /// Autosaves, and waits until that is done.
    pub(super) fn autosave_now(&mut self) {
        let work = self.work();
        let Some(autosave) = &mut self.autosave else { return };
        let was_pending = autosave.writing.take().map(|writing| writing.wait()).is_some();
        if (was_pending || autosave.has_failed || work != autosave.kept)
            && let Err(problem) = keep(work.as_ref(), &autosave.path)
        {
            self.complain(format!("Your work could not be autosaved: {problem}"));
        }
    }

    /// Returns what would be lost if the session ended now.
    pub(super) fn work(&self) -> Option<Work> {
        let shown = self.world();
        let edited = self.timeline().last_edit(shown.generation());
        let is_safe =
            *shown == self.saved || (shown.pattern().is_empty() && edited.pattern().is_empty());
        (!is_safe).then(|| Work { edited: edited.clone(), shown: shown.clone() })
    }
}

/// Writes the work, or takes the file away if there is none.
fn keep(work: Option<&Work>, path: &Path) -> Result<(), String> {
    match work {
        Some(work) => work.write(path).map_err(|error| error.to_string()),
        None if path.exists() => fs::remove_file(path).map_err(|error| error.to_string()),
        None => Ok(()),
    }
}

/// Describes a file, if it is the autosave of a session that has ended.
fn left_behind(path: PathBuf) -> Option<Unsaved> {
    let is_work = path.file_name()?.to_str()?.starts_with("work-")
        && ["json", "seen"].contains(&path.extension()?.to_str()?);
    let written = path.metadata().and_then(|file| file.modified()).ok()?;
    (is_work && !is_in_use(&path)).then_some(Unsaved { path, written })
}

/// Says whether the session that a file belongs to is still alive.
fn is_in_use(path: &Path) -> bool {
    File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

/// Removes the locks that crashes left. A new one may be about to be taken, and so stays.
fn remove_stale_locks(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, made) = (file.path(), file.metadata().and_then(|file| file.modified()));
        let is_old = made.is_ok_and(|made| made.elapsed().is_ok_and(|age| age > INTERVAL * 100));
        if is_old && path.extension().is_some_and(|ending| ending == "lock") && !is_in_use(&path) {
            let _ = fs::remove_file(path);
        }
    }
}
