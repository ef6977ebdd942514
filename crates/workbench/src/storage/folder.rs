//! Lists the pattern files in a folder that the user chose.

use std::io;
use std::path::{Path, PathBuf};

use lifescope_core::collection::is_pattern_file;

use crate::names::file_name;

/// The most names looked at in one listing.
const MOST_NAMES: usize = 20_000;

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

/// What a search of a folder has found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FolderSearch {
    /// The folder, and the words and facts that are searched for.
    pub subject: (PathBuf, String),
    /// The files that match, the best first.
    pub files: Vec<FolderEntry>,
    /// That the search is not over, or why it cannot be made.
    pub remark: Option<String>,
}

impl FolderEntry {
    /// Describes what is at a path.
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { name: file_name(&path), is_folder: path.is_dir(), path }
    }
}

/// Lists a folder's subfolders and then its patterns, sorted by name.
pub fn list_folder(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    list_folder_with(folder, is_pattern_file)
}

/// Does the same, with the files that are wanted in place of the patterns.
pub fn list_folder_with(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
) -> io::Result<Vec<FolderEntry>> {
    let all = folder.read_dir()?.flatten().take(MOST_NAMES).map(|it| FolderEntry::new(it.path()));
    let is_listed = |entry: &FolderEntry| {
        !entry.name.starts_with('.') && (entry.is_folder || is_wanted(&entry.path))
    };
    let mut found: Vec<_> = all.filter(is_listed).collect();
    found.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(found)
}

/// Reads a path as it is typed, in which `~/` stands for the user's home.
pub fn typed_path(text: &str) -> PathBuf {
    let in_home = text.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}
