//! Unpacks gzip and zip in memory, up to a limit. No entry's name is ever used as a path.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{Cursor, Read};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::{Loaded, ReadError, ReadOptions, decode, recognise};
use crate::model::limits;
use crate::model::message::Remedy;

/// The endings of the names of pattern files.
const PATTERN_ENDINGS: [&str; 7] = [".rle", ".mc", ".cells", ".lif", ".life", ".mcl", ".gz"];
/// The endings of the names of files that may be typed patterns, or else notes.
const TEXT_ENDINGS: [&str; 3] = [".txt", ".csv", ".tsv"];

/// Says whether the bytes are a zip archive.
pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Returns the bytes, unpacked if they are gzipped.
pub(crate) fn gunzipped(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    gunzipped_within(bytes, &mut limits::unpacked_bytes(bytes.len()))
}

/// As [`gunzipped`], taking what it unpacks from an allowance.
fn gunzipped_within<'a>(bytes: &'a [u8], allowance: &mut u64) -> Result<Cow<'a, [u8]>, ReadError> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    Ok(unpack(MultiGzDecoder::new(bytes), allowance)?.into())
}

/// Reads a compressed stream to its end, taking its length from an allowance.
fn unpack(stream: impl Read, allowance: &mut u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    stream.take(*allowance + 1).read_to_end(&mut bytes).map_err(damaged)?;
    let cause = format!("it unpacks to more than {} MiB, the limit for its size", *allowance >> 20);
    let too_large =
        ReadError::new(cause, "if you trust it, unpack it yourself and open the result");
    *allowance = allowance.checked_sub(bytes.len() as u64).ok_or(too_large)?;
    Ok(bytes)
}

/// Describes a failure to unpack.
fn damaged(error: impl Display) -> ReadError {
    ReadError::new(format!("it cannot be unpacked: {error}"), "fetch or compress it again")
}

/// Reads the one pattern in a zip, or the one that the user names, with the zip's rule files.
pub(super) fn read_zip(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = zip.file_names().map(|name| name.map(Cow::into_owned).map_err(damaged));
    let names = names.collect::<Result<Vec<String>, _>>()?;
    let mut allowance = limits::unpacked_bytes(bytes.len());
    let mut extract = |index: usize| {
        let packed = unpack(zip.by_index(index).map_err(damaged)?, &mut allowance)?;
        Ok::<_, ReadError>(decode(&gunzipped_within(&packed, &mut allowance)?).into_owned())
    };
    let chosen = choose(&names, options.entry.as_deref())?;
    let mut rule_files = Vec::new();
    for index in ending_in(&names, &[".rule"]) {
        let name = base_name(&names[index]);
        rule_files.push((name[..name.len() - ".rule".len()].to_string(), extract(index)?));
    }
    let loaded = recognise::read(&extract(chosen)?, options).and_then(|mut draft| {
        draft.rule_files.append(&mut rule_files);
        draft.finish(options)
    });
    loaded.map_err(|error| error.within(&names[chosen]))
}

/// Picks the entry to read.
fn choose(names: &[String], wanted: Option<&str>) -> Result<usize, ReadError> {
    let mut patterns = ending_in(names, &PATTERN_ENDINGS);
    if patterns.is_empty() {
        patterns = ending_in(names, &TEXT_ENDINGS);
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
