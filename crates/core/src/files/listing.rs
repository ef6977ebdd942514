//! Lists every pattern that a user names at once: a folder, a zip, or a file of several.
//!
//! ```
//! use lifescope_core::listing;
//!
//! let options = Default::default();
//! let listed = listing::in_bytes("ships", b"xq4_153\nxq4_6frc\n".to_vec(), &options);
//! assert_eq!(listed[1].label(), "ships:2");
//! assert_eq!(listed[1].load(&options)?.world.pattern().population(), 12_u8.into());
//! # Ok::<(), lifescope_core::format::ReadError>(())
//! ```

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::collection::is_pattern_file;
use super::source;
use crate::format::read::unpack;
use crate::format::several::{self, Piece};
use crate::format::{self, Loaded, ReadError, ReadOptions};

/// One pattern, which has not been read yet.
pub struct Listed {
    /// The file or the name that it comes from.
    origin: String,
    content: Result<Content, ReadError>,
    /// The folder of its file, where its rule file may be.
    folder: Option<PathBuf>,
    /// The names and the texts of the rule files in its zip.
    rule_files: Arc<[(String, String)]>,
}

/// What there is of a pattern.
enum Content {
    /// Something for [`source::load`] that is not a file, such as a built-in name.
    Name(PathBuf),
    /// A whole file.
    File(Vec<u8>),
    /// A part of a file, and its place among those on its line, from 1.
    Piece(Piece, usize),
}

impl Listed {
    /// Makes one that has no rule files beside it.
    fn new(origin: &str, content: Result<Content, ReadError>) -> Self {
        Self { origin: origin.into(), content, folder: None, rule_files: Arc::default() }
    }

    /// Says where it is: `a.rle`, `a.zip/b.rle`, or `log.txt:12` for a line of a file of several.
    /// A second pattern on that line is `log.txt:12:2`.
    pub fn label(&self) -> String {
        match &self.content {
            Ok(Content::Piece(piece, 1)) => format!("{}:{}", self.origin, piece.line),
            Ok(Content::Piece(piece, place)) => format!("{}:{}:{place}", self.origin, piece.line),
            _ => self.origin.clone(),
        }
    }

    /// Reads it.
    pub fn load(&self, options: &ReadOptions) -> Result<Loaded, ReadError> {
        let mut options = options.clone();
        options.rule_folders.splice(0..0, self.folder.clone());
        options.rule_files.splice(0..0, self.rule_files.iter().cloned());
        let loaded = match &self.content {
            Ok(Content::Name(name)) => return source::load(name, &options),
            Ok(Content::File(bytes)) => format::read(bytes, &options),
            Ok(Content::Piece(piece, _)) => {
                format::read(piece.text.as_bytes(), &options).map_err(|error| {
                    let line = error.line.zip(piece.first_line).map(|(own, first)| first + own - 1);
                    error.on_line(line.unwrap_or(piece.line))
                })
            }
            Err(error) => Err(error.clone()),
        };
        loaded.map_err(|error| error.within(&self.origin))
    }
}

/// The files in a folder and those below it, apart from hidden ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FolderFiles {
    /// Those with a pattern's extension, in the order of their paths. A folder that cannot be read
    /// is among them, so that [`in_argument`] gives its error.
    pub patterns: Vec<PathBuf>,
    /// The number of others.
    pub others: usize,
}

/// Lists the files in a folder. It follows no link to a folder.
pub fn in_folder(folder: &Path) -> FolderFiles {
    let mut files = FolderFiles::default();
    let mut pending = vec![folder.to_path_buf()];
    while let Some(folder) = pending.pop() {
        let Ok(entries) = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>) else {
            files.patterns.push(folder);
            continue;
        };
        for entry in entries.iter().filter(|it| !it.file_name().to_string_lossy().starts_with('.'))
        {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(entry.path());
            } else if is_pattern_file(&entry.path()) {
                files.patterns.push(entry.path());
            } else {
                files.others += 1;
            }
        }
    }
    files.patterns.sort();
    files
}

/// Lists the patterns in a file, or the one that [`source::load`] gives for any other argument.
/// There is always at least one, which may fail to load.
pub fn in_argument(argument: &Path, options: &ReadOptions) -> Vec<Listed> {
    let origin = argument.to_string_lossy();
    if !argument.exists() {
        return vec![Listed::new(&origin, Ok(Content::Name(argument.into())))];
    }
    let mut listed = match source::read_file(argument) {
        Ok(bytes) => in_bytes(&origin, bytes, options),
        Err(error) => vec![Listed::new(&origin, Err(error))],
    };
    listed.iter_mut().for_each(|it| it.folder = argument.parent().map(Path::to_path_buf));
    listed
}

/// Lists the patterns in a file's bytes. There is always at least one, which may fail to load.
pub fn in_bytes(origin: &str, bytes: Vec<u8>, options: &ReadOptions) -> Vec<Listed> {
    if options.entry.is_some() || options.alive.is_some() {
        return vec![Listed::new(origin, Ok(Content::File(bytes)))];
    }
    #[cfg(feature = "zip")]
    if let Some(zip) = format::zip::extract_all(&bytes) {
        let rule_files: Arc<[_]> = zip.rule_files.into();
        let in_entry = |(name, bytes): (String, Result<Vec<u8>, ReadError>)| {
            let origin = format!("{origin}/{name}");
            match bytes {
                Ok(bytes) => in_plain_file(&origin, bytes),
                Err(error) => vec![Listed::new(&origin, Err(error))],
            }
        };
        let listed = zip.patterns.into_iter().flat_map(in_entry);
        return listed.map(|it| Listed { rule_files: rule_files.clone(), ..it }).collect();
    }
    in_plain_file(origin, bytes)
}

/// Lists the patterns in a file that is not a zip.
fn in_plain_file(origin: &str, bytes: Vec<u8>) -> Vec<Listed> {
    let pieces = unpack::gunzipped(&bytes).ok().and_then(|plain| {
        let text = format::decode(&plain);
        several::pieces(Some(&*text).filter(|text| !text.contains('\0'))?)
    });
    let Some(pieces) = pieces else { return vec![Listed::new(origin, Ok(Content::File(bytes)))] };
    let mut listed = Vec::new();
    let mut previous = (0, 0);
    for piece in pieces {
        let place = if piece.line == previous.0 { previous.1 + 1 } else { 1 };
        previous = (piece.line, place);
        listed.push(Listed::new(origin, Ok(Content::Piece(piece, place))));
    }
    listed
}
