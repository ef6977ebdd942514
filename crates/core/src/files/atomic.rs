//! Writes a file in one step: under a temporary name first, which is renamed once it is all on
//! disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

/// The most symbolic links that are followed in a row, as on Linux.
const MOST_LINKS: usize = 40;

/// Replaces the file at `path` with what `write` writes.
///
/// A link is followed, and the old file's permissions are kept. A device or a pipe, such as
/// `/dev/stdout`, is written to directly.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    replace_file_unless(path, &|| false, write)
}

/// Does what [`replace_file`] does, but leaves the old file if `is_cancelled` at the last moment.
pub fn replace_file_unless<E: From<io::Error>>(
    path: &Path,
    is_cancelled: &dyn Fn() -> bool,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    if is_stream(path) {
        return write_buffered(&File::options().append(true).open(path)?, write);
    }
    let target = link_target(path)?;
    let temporary = temporary_for(&target)?;
    write_buffered(temporary.as_file(), write)?;
    temporary.as_file().sync_all()?;
    if is_cancelled() {
        return Err(io::Error::other("it was cancelled").into());
    }
    temporary.persist(&target).map_err(io::Error::from)?;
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
    write_buffered(temporary.as_file(), write)?;
    temporary.as_file().sync_all()?;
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
    if is_stream(path) {
        // Opening a pipe would wait for its reader, and closing it would end the reader's input.
        return fs::metadata(path).map(drop);
    }
    temporary_for(&link_target(path)?).map(drop)
}

/// Says whether `path` names a device, a pipe or an open descriptor, which cannot be replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|old| !old.is_file())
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
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut buffered = BufWriter::new(file);
    write(&mut buffered)?;
    Ok(buffered.flush()?)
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
        assert!(replace_file_unless(&path, &|| true, |file| file.write_all(b"new")).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    /// Saving through a link changes the file that it points to, and keeps its permissions.
    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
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
