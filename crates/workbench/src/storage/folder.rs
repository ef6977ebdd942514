//! Lists the pattern files in a folder that the user chose.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

use lifescope_core::format::Format;

use crate::names::file_name;

/// The most names looked at in one listing or search.
const MOST_NAMES: usize = 20_000;
/// The extensions of patterns that are read but not written.
const ALSO_READ: [&str; 7] = ["zip", "mcl", "l", "sss", "png", "pbm", "pgm"];

/// A pattern file or a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FolderEntry {
    /// Its name, without any control characters.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// Whether it is a folder.
    pub is_folder: bool,
}

/// Lists a folder's subfolders and then its patterns, sorted by name. If `words` is not empty, it
/// lists only the names that contain them, and searches the subfolders too.
pub fn list_folder(folder: &Path, words: &str) -> io::Result<Vec<FolderEntry>> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = letters(words);
    let mut found = Vec::new();
    let mut seen = 0;
    folder.read_dir()?;
    let mut pending = VecDeque::from([folder.to_path_buf()]);
    while let Some(folder) = pending.pop_front() {
        for entry in folder.read_dir().into_iter().flatten().flatten().take(MOST_NAMES - seen) {
            seen += 1;
            let path = entry.path();
            let name = file_name(&entry.path());
            let is_folder = path.is_dir();
            if name.starts_with('.') || !(is_folder || is_pattern(&path)) {
                continue;
            }
            if !wanted.is_empty() && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push_back(path.clone());
            }
            if letters(&name).contains(&wanted) {
                found.push(FolderEntry { name, path, is_folder });
            }
        }
    }
    found.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(found)
}

/// Says whether a path is a plain file with a pattern's extension.
fn is_pattern(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_also_read = ALSO_READ.iter().any(|known| extension.eq_ignore_ascii_case(known));
    (is_also_read || Format::from_path(path).is_some()) && path.is_file()
}

/// Reads a path as it is typed, in which `~/` stands for the user's home.
pub fn typed_path(text: &str) -> PathBuf {
    let in_home = text.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}
