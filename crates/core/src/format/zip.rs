//! Takes a pattern and its rule files from a zip, in memory. No entry's name is used as a path.

use std::borrow::Cow;
use std::io::Cursor;

use zip::ZipArchive;

use super::error::ReadError;
use super::read::unpack::{damaged, decode, gunzipped_within, unpack};
use crate::model::limits;
use crate::model::message::Remedy;

/// The extensions of pattern files.
const PATTERN_ENDINGS: [&str; 8] =
    [".rle", ".mc", ".cells", ".lif", ".life", ".mcl", ".sss", ".gz"];
/// The extensions of texts and images, which count as patterns only if the zip has no others.
const OTHER_ENDINGS: [&str; 6] = [".txt", ".csv", ".tsv", ".png", ".pbm", ".pgm"];
/// The extensions of the files that make up rules.
const RULE_ENDINGS: [&str; 4] = [".rule", ".table", ".tree", ".colors"];

/// The pattern file that was taken from a zip.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
    /// The file names and the texts of all the rule files in the zip.
    pub(super) rule_files: Vec<(String, String)>,
}

/// All that was taken from a zip.
pub(crate) struct Contents {
    /// The name of each pattern file, with its bytes or why they cannot be had.
    pub(crate) patterns: Vec<(String, Result<Vec<u8>, ReadError>)>,
    /// The file names and the texts of the rule files.
    pub(crate) rule_files: Vec<(String, String)>,
}

/// A zip that is being unpacked.
struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    names: Vec<String>,
    /// The bytes that may still be unpacked.
    allowance: u64,
}

impl<'a> Archive<'a> {
    /// Reads the list of entries.
    fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let names = zip.file_names().map(|name| name.map(Cow::into_owned).map_err(damaged));
        let names = names.collect::<Result<Vec<String>, _>>()?;
        Ok(Self { zip, names, allowance: limits::unpacked_bytes(bytes.len()) })
    }

    /// Unpacks an entry.
    fn bytes_of(&mut self, index: usize) -> Result<Vec<u8>, ReadError> {
        let packed = unpack(self.zip.by_index(index).map_err(damaged)?, &mut self.allowance)?;
        Ok(gunzipped_within(&packed, &mut self.allowance)?.into_owned())
    }

    /// Returns the file names and the texts of the rule files.
    fn rule_files(&mut self) -> Result<Vec<(String, String)>, ReadError> {
        let mut files = Vec::new();
        for index in ending_in(&self.names, &RULE_ENDINGS) {
            let text = decode(&self.bytes_of(index)?).into_owned();
            files.push((base_name(&self.names[index]).into(), text));
        }
        Ok(files)
    }
}

/// Extracts the entry named `wanted`, or the zip's only pattern, and the zip's rule files.
pub(super) fn extract(bytes: &[u8], wanted: Option<&str>) -> Result<Entry, ReadError> {
    let mut archive = Archive::open(bytes)?;
    let chosen = choose(&archive.names, wanted)?;
    let rule_files = archive.rule_files()?;
    Ok(Entry { bytes: archive.bytes_of(chosen)?, name: archive.names[chosen].clone(), rule_files })
}

/// Extracts every pattern and rule file, if the bytes are a zip that has a pattern.
pub(crate) fn extract_all(bytes: &[u8]) -> Option<Contents> {
    let mut archive = bytes.starts_with(b"PK").then(|| Archive::open(bytes))?.ok()?;
    let indices = Some(pattern_entries(&archive.names)).filter(|all| !all.is_empty())?;
    let rule_files = archive.rule_files().ok()?;
    let entry = |index: usize| (archive.names[index].clone(), archive.bytes_of(index));
    Some(Contents { patterns: indices.into_iter().map(entry).collect(), rule_files })
}

/// Lists the entries that are patterns.
fn pattern_entries(names: &[String]) -> Vec<usize> {
    let patterns = ending_in(names, &PATTERN_ENDINGS);
    if patterns.is_empty() { ending_in(names, &OTHER_ENDINGS) } else { patterns }
}

/// Returns the index of the entry to read.
fn choose(names: &[String], wanted: Option<&str>) -> Result<usize, ReadError> {
    let mut patterns = pattern_entries(names);
    let listed: Vec<&str> = patterns.iter().take(50).map(|&index| names[index].as_str()).collect();
    let list = listed.join(", ") + if patterns.len() > listed.len() { ", ..." } else { "" };
    let Some(wanted) = wanted else {
        return match patterns[..] {
            [only] => Ok(only),
            [] => Err(ReadError::new("this zip holds no pattern file", Remedy::NameZipEntry)),
            _ => Err(ReadError::new(
                format!("this zip holds {} patterns: {list}", patterns.len()),
                Remedy::ChooseZipEntry,
            )),
        };
    };
    let exact = names.iter().position(|name| name == wanted);
    patterns.retain(|&index| base_name(&names[index]).eq_ignore_ascii_case(wanted));
    let cause = format!("{wanted:?} does not name one entry of this zip");
    let by_base_name = (patterns.len() == 1).then(|| patterns[0]);
    exact.or(by_base_name).ok_or_else(|| ReadError::new(cause, format!("choose among: {list}")))
}

/// Lists the entries, other than hidden ones, whose names have one of the endings.
fn ending_in(names: &[String], endings: &[&str]) -> Vec<usize> {
    let matches = |name: &str| {
        let name = base_name(name).to_ascii_lowercase();
        !name.starts_with('.') && endings.iter().any(|ending| name.ends_with(ending))
    };
    (0..names.len()).filter(|&index| matches(&names[index])).collect()
}

/// Returns an entry's name without its folders.
fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}
