//! Writes a file in one step: under a temporary name first, which is renamed once it is all on
//! disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};

use tempfile::NamedTempFile;

use crate::engine::Limits;

/// The most symbolic links that are followed in a row, as on Linux.
const MOST_LINKS: usize = 40;
/// Windows' `ERROR_INVALID_FUNCTION`.
#[cfg(not(unix))]
const WINDOWS_INVALID_FUNCTION: i32 = 1;
/// Windows' `ERROR_NOT_SUPPORTED`.
#[cfg(not(unix))]
const WINDOWS_NOT_SUPPORTED: i32 = 50;

/// Replaces the file at `path` with what `write` writes.
///
/// A link is followed, and the old file's permissions are kept. A device or a pipe, such as
/// `/dev/stdout`, is written to directly.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    replace_file_within(path, &Limits::default(), write)
}

/// Does what [`replace_file`] does, but gives up and leaves the old file if `limits` stop it.
pub fn replace_file_within<E: From<io::Error>>(
    path: &Path,
    limits: &Limits,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    if is_stream(path) {
        return write_buffered(&File::options().append(true).open(path)?, limits, write);
    }
    let target = link_target(path)?;
    let mut temporary = temporary_for(&target)?;
    write_buffered(temporary.as_file(), limits, write)?;
    sync(temporary.as_file())?;
    check(limits)?;
    // On Windows this replaces even a file that is being read, which `persist` does not.
    fs::rename(temporary.path(), &target)?;
    temporary.disable_cleanup(true);
    sync_folder_of(&target);
    Ok(())
}

/// Writes a new file under the first of `names` that is free, and returns that name. The names must
/// be in one folder. No file is ever replaced.
pub fn create_file<E: From<io::Error>>(
    names: impl IntoIterator<Item = PathBuf>,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<PathBuf, E> {
    let all_taken = || io::Error::from(ErrorKind::AlreadyExists);
    let mut names = names.into_iter().peekable();
    let first = path::absolute(names.peek().ok_or_else(all_taken)?)?;
    let mut temporary = temporary_beside(&first)?;
    write_buffered(temporary.as_file(), &Limits::default(), write)?;
    sync(temporary.as_file())?;
    for name in names {
        match temporary.persist_noclobber(&name) {
            Ok(_) => {
                sync_folder_of(&first);
                return Ok(name);
            }
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => temporary = taken.file,
            Err(failure) => return Err(failure.error.into()),
        }
    }
    Err(all_taken().into())
}

/// Returns the error that [`replace_file`] is sure to meet at `path`, if there is one. It changes
/// no file.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if is_windows_device(path) {
        return Ok(());
    }
    if is_stream(path) {
        // Opening a pipe would wait for its reader, and closing it would end the reader's input.
        return fs::metadata(path).map(drop);
    }
    temporary_for(&link_target(path)?).map(drop)
}

/// Says whether `path` names a device, a pipe or an open descriptor, which cannot be replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name))
        || is_windows_device(path)
        || fs::metadata(path).is_ok_and(|old| !old.is_file())
}

/// Says whether `path` names a device or a pipe of Windows, such as `NUL`. Those have no metadata.
fn is_windows_device(path: &Path) -> bool {
    let Ok(path) = path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    // A drive can be named as a device too.
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
}

/// Follows symbolic links from `path`, and returns the absolute path of the file at their end,
/// which need not exist.
pub fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut target = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target.pop();
        target.push(next);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Makes the temporary file that will replace `target`, with the same permissions. It fails if
/// `target` is protected, or is no name for a file.
fn temporary_for(target: &Path) -> io::Result<NamedTempFile> {
    if target.to_string_lossy().ends_with(path::is_separator) {
        return Err(io::Error::new(ErrorKind::IsADirectory, "that is the name of a folder"));
    }
    let permissions = match fs::metadata(target) {
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let temporary = temporary_beside(target)?;
    if let Some(permissions) = permissions {
        if permissions.readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A rename ignores who may write to the old file, so that is tested by opening it.
        File::options().append(true).open(target)?;
        temporary.as_file().set_permissions(permissions)?;
    }
    Ok(temporary)
}

/// Makes an empty temporary file in the same folder as an absolute path.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    tempfile::Builder::new().prefix(".lifescope-").make_in(folder, |name| File::create_new(name))
}

/// Asks the system to put a file on disk. Some file systems cannot, such as a network share on a Mac,
/// and the file is whole all the same. Any other failure means that its bytes may be lost.
fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Says whether an error means that a file system does not offer a call.
fn is_unsupported(error: &io::Error) -> bool {
    // A Mac also says so in two ways that Rust has no kind for, and Windows in two others.
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::ENOTTY];
    #[cfg(not(unix))]
    let codes = [WINDOWS_INVALID_FUNCTION, WINDOWS_NOT_SUPPORTED];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Asks the system to put a file's folder on disk, so that the rename survives a power cut. Windows
/// and some file systems cannot, and the file is in place all the same, so a failure is only
/// logged.
fn sync_folder_of(path: &Path) {
    if let Err(error) = File::open(path.parent().unwrap_or(path)).and_then(|it| it.sync_all()) {
        log::debug!("the folder of {path:?} was not synced: {error}");
    }
}

/// Runs `write` through a buffer, and reports a failure to flush it.
fn write_buffered<E: From<io::Error>>(
    file: &File,
    limits: &Limits,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut buffered = BufWriter::new(Stoppable { file, limits });
    write(&mut buffered)?;
    Ok(buffered.flush()?)
}

/// Returns an error if the writing should stop.
fn check(limits: &Limits) -> io::Result<()> {
    if limits.should_stop() { Err(io::Error::other("it was cancelled")) } else { Ok(()) }
}

/// A file that takes no more bytes once its limits stop it.
struct Stoppable<'a> {
    file: &'a File,
    limits: &'a Limits<'a>,
}

impl Write for Stoppable<'_> {
    /// Passes the bytes on, unless it is stopped.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check(self.limits)?;
        self.file.write(bytes)
    }

    /// Passes the flush on.
    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A write that fails half way, or is cancelled, leaves the old file, and nothing else.
    #[test]
    fn a_failed_write_keeps_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        replace_file(&path, |file| file.write_all(b"old")).unwrap();
        let failure = replace_file(&path, |file| {
            file.write_all(&[b'n'; 100_000])?;
            Err(io::Error::from(io::ErrorKind::StorageFull))
        });
        assert!(failure.is_err());
        let cancelled = Limits::default().stop_when(|| true);
        assert!(replace_file_within(&path, &cancelled, |file| file.write_all(b"new")).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    /// A file that cannot be synced at all is no failure, unlike a full or failing disk.
    #[cfg(target_os = "linux")]
    #[test]
    fn only_an_unsupported_sync_is_forgiven() {
        let device = File::options().write(true).open("/dev/null").unwrap();
        assert!(device.sync_all().is_err() && sync(&device).is_ok());
        let is_forgiven = |code| is_unsupported(&io::Error::from_raw_os_error(code));
        assert!([libc::ENOTSUP, libc::ENOSYS, libc::ENOTTY].into_iter().all(is_forgiven));
        assert!(![libc::EIO, libc::ENOSPC, libc::EDQUOT].into_iter().any(is_forgiven));
    }

    /// Saving through a link changes the file that it points to, and keeps its permissions.
    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let link = folder.path().join("link");
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        replace_file(&link, |file| file.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }

    /// Saving through links to a file that is not there yet makes that file, and keeps the links.
    #[cfg(unix)]
    #[test]
    fn a_dangling_link_is_written_through() {
        use std::os::unix::fs::symlink;
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("results")).unwrap();
        symlink("results/latest", path("link")).unwrap();
        symlink("file", path("results/latest")).unwrap();
        replace_file(&path("link"), |file| file.write_all(b"new")).unwrap();
        assert!(path("link").is_symlink() && path("results/latest").is_symlink());
        assert_eq!(fs::read(path("results/file")).unwrap(), b"new");
        symlink("circle", path("circle")).unwrap();
        assert!(check_writable(&path("circle")).is_err());
    }
}
