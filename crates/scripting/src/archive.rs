//! Tells scripts from other files, and finds those in a zip.
//!
//! A script in a zip is named as if the zip were a folder: `tools.zip/grow.lua`.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use lifescope_core::limits;
use tempfile::TempDir;
use zip::ZipArchive;

/// A language that scripts are written in.
#[derive(Clone, Copy)]
pub(crate) enum Language {
    Lua,
    Python,
}

impl Language {
    /// Returns the language that a file's extension names.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "lua" => Some(Self::Lua),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

/// Says whether a file has the name of a script.
pub fn is_script(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// Lists the scripts in a file, if it is a zip. Nothing is unpacked.
pub fn scripts_in(zip: &Path) -> Vec<PathBuf> {
    let Ok(mut archive) = open(zip) else { return Vec::new() };
    let names = (0..archive.len()).filter_map(|it| archive.by_index_raw(it).ok()?.enclosed_name());
    let is_hidden = |name: &Path| name.iter().any(|it| it.as_encoded_bytes().starts_with(b"."));
    names.filter(|name| is_script(name) && !is_hidden(name)).map(|name| zip.join(name)).collect()
}

/// If a script is in a zip, unpacks all of that into a temporary folder. Returns the folder, and
/// the script's path there.
pub(crate) fn unpack_around(script: &Path) -> io::Result<Option<(TempDir, PathBuf)>> {
    let Some(zip) = script.ancestors().skip(1).find(|it| it.is_file()) else { return Ok(None) };
    let mut archive = open(zip)?;
    let folder = tempfile::tempdir()?;
    let mut allowance = limits::UNPACKED_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let Some(name) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        let length = io::copy(&mut entry.take(allowance + 1), &mut File::create(path)?)?;
        allowance = allowance.checked_sub(length).ok_or_else(|| {
            let most = limits::UNPACKED_BYTES >> 20;
            io::Error::other(format!("its zip holds more than {most} MiB, so unpack that yourself"))
        })?;
    }
    let unpacked = folder.path().join(script.strip_prefix(zip).unwrap_or(script));
    Ok(Some((folder, unpacked)))
}

/// Reads the list of a zip's entries.
fn open(zip: &Path) -> io::Result<ZipArchive<BufReader<File>>> {
    // Opening anything else, such as a pipe, could wait for ever or use up its bytes.
    if !zip.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let mut file = BufReader::new(File::open(zip)?);
    let mut signature = [0; 2];
    file.read_exact(&mut signature)?;
    if signature != *b"PK" {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(ZipArchive::new(file)?)
}
