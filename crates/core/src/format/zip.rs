//! Takes a pattern and its rule files from a zip, in memory. No entry's name is used as a path.

use std::borrow::Cow;
use std::io::Cursor;

use zip::ZipArchive;

use super::error::ReadError;
use super::read::unpack::{damaged, decode, gunzipped_within, unpack};
use crate::model::limits;
use crate::model::message::Remedy;

/// The extensions of pattern files.
const PATTERN_ENDINGS: [&str; 7] = [".rle", ".mc", ".cells", ".lif", ".life", ".mcl", ".gz"];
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

/// Extracts the entry named `wanted`, or the zip's only pattern, and the zip's rule files.
pub(super) fn extract(bytes: &[u8], wanted: Option<&str>) -> Result<Entry, ReadError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = zip.file_names().map(|name| name.map(Cow::into_owned).map_err(damaged));
    let names = names.collect::<Result<Vec<String>, _>>()?;
    let mut allowance = limits::unpacked_bytes(bytes.len());
    let mut bytes_of = |index: usize| {
        let packed = unpack(zip.by_index(index).map_err(damaged)?, &mut allowance)?;
        Ok::<_, ReadError>(gunzipped_within(&packed, &mut allowance)?.into_owned())
    };
    let chosen = choose(&names, wanted)?;
    let mut rule_files = Vec::new();
    for index in ending_in(&names, &RULE_ENDINGS) {
        rule_files.push((base_name(&names[index]).into(), decode(&bytes_of(index)?).into_owned()));
    }
    Ok(Entry { name: names[chosen].clone(), bytes: bytes_of(chosen)?, rule_files })
}

/// Returns the index of the entry to read.
fn choose(names: &[String], wanted: Option<&str>) -> Result<usize, ReadError> {
    let mut patterns = ending_in(names, &PATTERN_ENDINGS);
    if patterns.is_empty() {
        patterns = ending_in(names, &OTHER_ENDINGS);
    }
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
