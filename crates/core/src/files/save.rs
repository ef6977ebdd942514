//! Writes files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::format::{self, Format, WriteError};
use crate::model::world::World;

/// Saves a world in `format`, gzipped if the name ends in `.gz`.
pub fn save(world: &World, path: &Path, format: Format) -> Result<(), WriteError> {
    save_unless(world, path, format, &|| false)
}

/// As [`save`], but gives up and leaves the old file as soon as `is_stopped` says so.
#[doc(hidden)]
pub fn save_unless(
    world: &World,
    path: &Path,
    format: Format,
    is_stopped: &dyn Fn() -> bool,
) -> Result<(), WriteError> {
    replace_file(path, |out| write_as(world, path, format, &mut Stoppable { out, is_stopped }))
}

/// Writes to `out` the bytes that [`save`] would put in the file at `path`.
#[doc(hidden)]
pub fn write_as(
    world: &World,
    path: &Path,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        return format::write(world, format, out);
    }
    let mut packed = BufWriter::new(GzEncoder::new(out, Compression::default()));
    format::write(world, format, &mut packed)?;
    Ok(packed.into_inner().map_err(io::Error::from)?.try_finish()?)
}

/// A writer that fails once it is told to stop.
struct Stoppable<'a> {
    out: &'a mut dyn Write,
    is_stopped: &'a dyn Fn() -> bool,
}

impl Write for Stoppable<'_> {
    /// Passes the bytes on, unless it is stopped.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.is_stopped)() { Err(io::Error::other("stopped")) } else { self.out.write(bytes) }
    }

    /// Passes the flush on.
    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Replaces the file at `path` with what `write` writes, in one step once all of it is on disk.
///
/// A link is followed, and the old file's permissions are kept. A device or a pipe, such as
/// `/dev/stdout`, is written to directly.
#[doc(hidden)]
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    replace_file_unless(path, &|| false, write)
}

/// Does what [`replace_file`] does, but leaves the old file if `is_cancelled` at the last moment.
#[doc(hidden)]
pub fn replace_file_unless<E: From<io::Error>>(
    path: &Path,
    is_cancelled: &dyn Fn() -> bool,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let old = fs::metadata(path).ok();
    if is_stream(path) {
        return write_buffered(&File::options().append(true).open(path)?, write);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only").into());
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(".lifescope-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write_buffered(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    if is_cancelled() {
        return Err(io::Error::other("it was cancelled").into());
    }
    draft.persist(target).map_err(io::Error::from)?;
    Ok(())
}

/// Says whether `path` names a device, a pipe or an open descriptor, which cannot be replaced.
#[doc(hidden)]
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|old| !old.is_file())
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
}
