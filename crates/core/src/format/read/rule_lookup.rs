//! Finds the rule that a rule string or a name stands for, looking for its file where needed.
//!
//! That is `NAME.rule`, or else Golly's older `NAME.table` or `NAME.tree`. Those hold just one
//! section of a rule file, and have their colours in `NAME.colors`.

use std::cell::Cell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::memory;
use super::unpack::decode;
use crate::format::error::ReadError;
use crate::model::limits;
use crate::model::message::Explain;
use crate::model::rule::{Rule, RuleError};
use crate::text::lines;
use crate::text::quoted_path;

/// The extensions of the files that give a rule's transitions, in order of preference.
const EXTENSIONS: [&str; 3] = [".rule", ".table", ".tree"];
/// The number of lines that are put above an older file to make it a rule file.
const ADDED_LINES: usize = 2;

/// Somewhere that rule files may be.
enum Place<'a> {
    /// The file names and the texts of those that came with a pattern.
    Bundle(&'a [(String, &'a str)]),
    Folder(&'a Path),
}

/// Reads a rule string or a rule's name. A name is looked for first among `bundled`, the file names
/// and texts of the rule files that came with a pattern, and then in each of `folders`.
pub(crate) fn find_rule(
    name: &str,
    bundled: &[(String, &str)],
    folders: &[PathBuf],
) -> Result<Rule, ReadError> {
    let name = name.trim();
    let name = EXTENSIONS.iter().find_map(|it| name.strip_suffix(it)).unwrap_or(name);
    let mut places = vec![Place::Bundle(bundled)];
    places.extend(folders.iter().map(|folder| Place::Folder(folder)));
    let failure = Cell::new(None);
    let first_extension = Cell::new(None);
    let find_file = |name: &str| {
        let found = places.iter().find_map(|place| place.rule_file(name).transpose())?;
        let (text, extension) = found.map_err(|error| failure.set(Some(error))).ok()?;
        first_extension.set(first_extension.get().or(Some(extension)));
        Some(text)
    };
    let rule = Rule::resolve(name, &find_file).map_err(|error| match first_extension.get() {
        Some(extension @ (".table" | ".tree")) => in_older_file(error, extension),
        _ => ReadError::caused_by(error),
    });
    failure.take().map_or(rule, Err)
}

impl Place<'_> {
    /// Returns a rule's file as the text of a `.rule` file, with the extension that it has.
    fn rule_file(&self, name: &str) -> Result<Option<(String, &'static str)>, ReadError> {
        for extension in EXTENSIONS {
            let Some(text) = self.text_of(&format!("{name}{extension}"))? else { continue };
            if extension == ".rule" {
                return Ok(Some((text, extension)));
            }
            let title = extension[1..].to_uppercase();
            let colors = self.colors(name)?;
            return Ok(Some((format!("@RULE {name}\n@{title}\n{text}\n{colors}"), extension)));
        }
        Ok(None)
    }

    /// Returns `NAME.colors` as a section of a rule file. `Family.colors` serves for
    /// `Family-Member`.
    fn colors(&self, name: &str) -> Result<String, ReadError> {
        let family = name.rsplit_once('-').map(|parts| parts.0);
        for name in [name].into_iter().chain(family) {
            if let Some(text) = self.text_of(&format!("{name}.colors"))? {
                let settings = lines(&text).filter(|line| !line.text.starts_with('#'));
                let values = settings.filter_map(|line| line.text.split('=').nth(1));
                return Ok(values.fold("@COLORS\n".into(), |section, it| section + it + "\n"));
            }
        }
        Ok(String::new())
    }

    /// Returns the text of a file, if it is here. In a bundle, the case of its name may differ.
    fn text_of(&self, name: &str) -> Result<Option<String>, ReadError> {
        match self {
            Self::Bundle(files) => {
                let is_named =
                    |it: &&(String, _)| it.0.replace('/', "_").eq_ignore_ascii_case(name);
                let found = files.iter().filter(is_named).min_by_key(|it| it.0 != name);
                found.map(|it| check_length(name, it.1.len()).map(|()| it.1.into())).transpose()
            }
            Self::Folder(folder) => {
                let path = folder.join(name);
                path.is_file().then(|| read_rule_file(&path)).transpose()
            }
        }
    }
}

/// Describes a fault in a `.table` or `.tree` file by that file's own name and line.
fn in_older_file(error: RuleError, extension: &str) -> ReadError {
    match (&error, error.explain().remedy) {
        (RuleError::File { name, line, cause, .. }, Some(remedy)) => {
            let line = line.saturating_sub(ADDED_LINES).max(1);
            ReadError::new(format!("{name}{extension}:{line}: {cause}"), remedy)
        }
        _ => ReadError::caused_by(error),
    }
}

/// Reads the text of a rule file, up to the limit on its size.
fn read_rule_file(path: &Path) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    let most = limits::RULE_FILE_BYTES;
    File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)).map_err(
        |error| {
            ReadError::new(
                format!("cannot read {}: {error}", quoted_path(path)),
                "check its permissions",
            )
        },
    )?;
    check_length(&path.to_string_lossy(), bytes.len())?;
    Ok(decode(&bytes).into_owned())
}

/// Refuses a rule file that is past the limit on its size.
fn check_length(name: &str, length: usize) -> Result<(), ReadError> {
    let most = limits::RULE_FILE_BYTES;
    if length as u64 > most {
        let cause = format!("{name:?} is past the limit of {} MiB for a rule file", most >> 20);
        return Err(ReadError::new(cause, "shorten it, or write the rule as a @TABLE"));
    }
    // Each word of a line, and each line, is listed while the file is read.
    memory::require(length, 32)
}
