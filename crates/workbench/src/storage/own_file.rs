//! The file that Save may replace without asking.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lifescope_core::format::{Format, Loaded};
use serde::{Deserialize, Serialize};

/// A file in RLE or Macrocell that holds one pattern and nothing else, as it was when that pattern
/// was opened or saved.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnFile {
    /// Its absolute path.
    pub(crate) path: PathBuf,
    modified: SystemTime,
    length: u64,
}

impl OwnFile {
    /// Describes a file that has been opened, if it was read whole, in the format that its extension
    /// names.
    pub(crate) fn opened(path: &Path, loaded: &Loaded) -> Option<Self> {
        Self::at(path)
            .filter(|_| loaded.whole_format.is_some_and(|it| Some(it) == Format::from_path(path)))
    }

    /// Describes a file as it is now, unless it is missing or read-only.
    pub(crate) fn at(path: &Path) -> Option<Self> {
        let metadata = std::fs::metadata(path).ok()?;
        let file = Self {
            path: std::path::absolute(path).ok()?,
            modified: metadata.modified().ok()?,
            length: metadata.len(),
        };
        (metadata.is_file() && !metadata.permissions().readonly()).then_some(file)
    }

    /// Returns its path, unless something else has since changed or removed it.
    pub(crate) fn path_if_unchanged(&self) -> Option<&Path> {
        (Self::at(&self.path).as_ref() == Some(self)).then_some(&self.path)
    }
}
