//! Works out a file's format from its content, and hands it to that format's reader.

use super::error::ReadError;
use super::read::load::{Loaded, load};
use super::read::options::ReadOptions;
use super::read::parsed::ParsedFile;
use super::read::{memory, script, unpack};
use super::{apgcode, image, life, macrocell, mcell, plaintext, rle, typed};
use crate::model::message::Remedy;
use crate::model::rule::RuleError;
use crate::text::{Line, lines, strip_word};

/// The bytes that it takes to keep a short line as a comment.
const BYTES_PER_COMMENT: usize = 96;

/// Reads a pattern in any format, compressed or not.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return read_zip(bytes, options);
    }
    load(parse(&unpack::gunzipped(bytes)?, options)?, options)
}

/// Says that this build cannot open a zip.
#[cfg(not(feature = "zip"))]
fn read_zip(_: &[u8], _: &ReadOptions) -> Result<Loaded, ReadError> {
    Err(ReadError::new("this build cannot open a zip", "unpack it, and open the pattern inside"))
}

/// Reads a pattern from a zip, with the zip's rule files.
#[cfg(feature = "zip")]
fn read_zip(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    let mut entry = super::zip::extract(bytes, options.entry.as_deref())?;
    let loaded = parse(&entry.bytes, &ReadOptions { entry: None, ..options.clone() }).and_then(
        |mut file| {
            file.beside.append(&mut entry.rule_files);
            load(file, options)
        },
    );
    loaded.map_err(|error| error.within(&entry.name))
}

/// Parses an image, or a text in any format.
fn parse(bytes: &[u8], options: &ReadOptions) -> Result<ParsedFile, ReadError> {
    if image::recognises(bytes) {
        return image::read(bytes);
    }
    if str::from_utf8(bytes).is_err() {
        // A faulty byte is replaced by three.
        memory::require(bytes.len(), 4)?;
    }
    let text = &*unpack::decode(bytes);
    if image::recognises(text.trim_start().as_bytes()) {
        return image::read(text.trim_start().as_bytes());
    }
    memory::require_for_lines(text, BYTES_PER_COMMENT)?;
    let mut with_header = lines(text).filter_map(|line| parse_from_header(text, line, options));
    let mut file = with_header.next().unwrap_or_else(|| parse_without_header(text, options))?;
    let around_data = [&text[..file.plain_data.start], &text[file.plain_data.end..]];
    file.script =
        around_data.into_iter().flat_map(script::script_words).map(String::from).collect();
    file.notices.extend(script::notice(&file.script));
    file.notices.extend(script::length_notice(&file.script));
    Ok(file)
}

/// Parses the text if `line` is some format's header. A title or a forum post may come before it.
fn parse_from_header(
    text: &str,
    line: Line,
    options: &ReadOptions,
) -> Option<Result<ParsedFile, ReadError>> {
    let start = line.text.trim_start();
    let starts_with = |word| strip_word(start, word).is_some();
    let later_lines = || lines(text).skip(line.number);
    if starts_with("[M2]") {
        Some(macrocell::read::read(later_lines()))
    } else if starts_with("#Life 1.05") || starts_with("#Life 1.06") {
        Some(life::read(later_lines(), text.len()))
    } else if starts_with("#MCell") {
        Some(mcell::read(text))
    } else if starts_with("3D version=") {
        Some(Err(ReadError::caused_by(RuleError::Unsupported { name: "3D" })))
    } else if ["@RULE", "n_states:", "num_states="].into_iter().any(starts_with) {
        let cause = "this is a rule file, which holds no cells";
        Some(Err(ReadError::new(cause, Remedy::OpenPatternWithRule)))
    } else {
        rle::header::Header::parse(line.text).map(|_| rle::read::read(text, line, options))
    }
}

/// Parses a text that has no header.
fn parse_without_header(text: &str, options: &ReadOptions) -> Result<ParsedFile, ReadError> {
    if text.contains('\0') {
        let remedy = "save it as plain text in UTF-8, a spreadsheet as CSV, or an image as PNG";
        return Err(ReadError::new("this is not a text file", remedy));
    }
    let alive = options.live_mark();
    let mut codes = lines(text).filter_map(|line| Some((line, apgcode::find(line.text.trim())?)));
    if alive.is_some_and(|mark| mark.contains(['$', '!'])) {
        // A grid of these marks would pass for run-length data.
        typed::read::read(text, options)
    } else if alive.is_none() && plaintext::recognises(text) {
        plaintext::read(text)
    } else if let Some(first) = rle::read::find_bare_data(text) {
        match rle::inline::find(text).filter(|found| found.runs_into(first)) {
            Some(found) => rle::inline::read(text, &found),
            None => rle::read::read(text, first, options),
        }
    } else if lines(text).any(|line| life::block_position(line.text).is_some()) {
        life::read(lines(text), text.len())
    } else if let Some((line, (code, rule))) =
        codes.next().filter(|(line, _)| line.onward.trim() == line.text.trim())
    {
        let mut file = apgcode::read(code).map_err(|error| error.on_line(line.number))?;
        rule.iter().for_each(|rule| file.set_rule(rule, line.number));
        lines(text).any(|line| file.read_rule_line(line.text, line.number));
        Ok(file)
    } else {
        typed::read::read(text, options).or_else(|error| match rle::inline::find(text) {
            Some(found) => rle::inline::read(text, &found),
            None => Err(error),
        })
    }
}
