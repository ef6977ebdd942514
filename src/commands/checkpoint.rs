//! The checkpoint file of a `run` or a `search`: who may write it, and how often.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use lifescope_core::{quoted_path, save};
use lifescope_text::process::messages;

/// The time between checkpoints at the start of a job.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);
/// The time between checkpoints of a long job, unless they are slow to write.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// A checkpoint file that no other process may use until this is dropped.
pub struct CheckpointFile {
    pub path: PathBuf,
    _lock: Option<Lock>,
    started: Instant,
    due: Instant,
}

impl CheckpointFile {
    /// Takes the file at `path`, or refuses if another process has it.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let lock = match Lock::take(path) {
            Ok(lock) => Some(lock),
            Err(TryLockError::WouldBlock) => bail!(
                "{} is in use as the checkpoint of a job that is still running\n\
                 help: wait for that job to end, or name another file",
                quoted_path(path)
            ),
            // Some network file systems have no locks, and a long job is better run without one.
            Err(TryLockError::Error(error)) => {
                messages::note(format!(
                    "{} cannot be locked, so give it to no other job: {error}",
                    quoted_path(path)
                ));
                None
            }
        };
        Ok(Self { path: path.into(), _lock: lock, started: Instant::now(), due: Instant::now() })
    }

    /// Says whether there is an earlier checkpoint. A script may make an empty file to reserve its
    /// name.
    pub fn exists(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|file| file.len() > 0)
    }

    /// Says whether it is time for the next checkpoint.
    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Replaces the file with what `write` writes, and sets the time of the next checkpoint.
    ///
    /// The wait is a tenth of the time run so far, from 1 to 60 seconds. It is longer if writing
    /// would otherwise take more than a twentieth of the time.
    pub fn write<E>(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> anyhow::Result<()>
    where
        E: From<io::Error> + std::error::Error + Send + Sync + 'static,
    {
        let before = Instant::now();
        let outcome = save::replace_file(&self.path, write);
        let wait = (self.started.elapsed() / 10).clamp(SHORTEST_WAIT, LONGEST_WAIT);
        self.due = Instant::now() + wait.max(before.elapsed() * 20);
        outcome.with_context(|| messages::cannot_write(&self.path))
    }
}

/// A lock on the empty file `.NAME.lock` beside a checkpoint. The checkpoint itself cannot hold the
/// lock, as each write replaces it. The system releases the lock however the process ends.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Locks the checkpoint at `checkpoint`.
    fn take(checkpoint: &Path) -> Result<Self, TryLockError> {
        let target = save::link_target(checkpoint).map_err(TryLockError::Error)?;
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let path = target.with_file_name(format!(".{name}.lock"));
        loop {
            // Windows cannot lock a file that is open only for appending.
            let file = File::options().write(true).create(true).truncate(false).open(&path);
            let file = file.map_err(TryLockError::Error)?;
            file.try_lock()?;
            // The last owner may have removed the file between its being opened and locked here.
            if path.exists() {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    /// Removes the file, and then releases the lock.
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
