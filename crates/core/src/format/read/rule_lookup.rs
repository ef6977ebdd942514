//! Finds the rule that a rule string or a name stands for, looking for `NAME.rule` where needed.

use std::cell::Cell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::unpack::decode;
use crate::format::error::ReadError;
use crate::model::limits;
use crate::model::rule::Rule;

/// Reads a rule string or a rule's name. A name is looked for first among `bundled`, the names and
/// texts of the rule files that came with a pattern, and then in each of `folders`.
pub(crate) fn find_rule(
    name: &str,
    bundled: &[(String, String)],
    folders: &[PathBuf],
) -> Result<Rule, ReadError> {
    let name = name.trim();
    let name = name.strip_suffix(".rule").unwrap_or(name);
    let failure = Cell::new(None);
    let find_file = |name: &str| {
        let bundled = bundled.iter().find(|file| file.0.replace('/', "_") == name);
        bundled.map(|file| file.1.clone()).or_else(|| {
            let mut paths = folders.iter().map(|folder| folder.join(format!("{name}.rule")));
            let path = paths.find(|path| path.is_file())?;
            read_rule_file(&path).map_err(|error| failure.set(Some(error))).ok()
        })
    };
    let rule = Rule::resolve(name, &find_file).map_err(ReadError::caused_by);
    failure.take().map_or(rule, Err)
}

/// Reads the text of a rule file, up to the limit on its size.
fn read_rule_file(path: &Path) -> Result<String, ReadError> {
    let (mut bytes, most) = (Vec::new(), limits::RULE_FILE_BYTES);
    File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)).map_err(
        |error| ReadError::new(format!("cannot read {path:?}: {error}"), "check its permissions"),
    )?;
    if bytes.len() as u64 > most {
        let cause = format!("{path:?} is past the limit of {} MiB for a rule file", most >> 20);
        return Err(ReadError::new(cause, "shorten it, or write the rule as a @TABLE"));
    }
    Ok(decode(&bytes).into_owned())
}
