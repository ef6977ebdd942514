//! Splits text into lines, and makes it safe to quote in a message.

use std::path::{self, Path};

/// One line of a text, without its ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// Its number, counted from 1.
    pub(crate) number: usize,
    /// Its characters.
    pub(crate) text: &'a str,
    /// This line and everything after it.
    pub(crate) onward: &'a str,
}

/// Splits a text at each LF, CRLF or lone CR.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).map_while(move |number| {
        let onward = Some(text).filter(|text| !text.is_empty())?;
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let ending = if text[end..].starts_with("\r\n") { 2 } else { 1 };
        text = text.get(end + ending..).unwrap_or_default();
        Some(Line { number, text: &onward[..end], onward })
    })
}

/// Returns the number of the line on which `rest`, a suffix of `text`, starts.
pub(crate) fn line_of(text: &str, rest: &str) -> usize {
    lines(text).take_while(|line| line.onward.len() >= rest.len()).count().max(1)
}

/// Removes `prefix` from the start of `text`, whatever its case.
pub(crate) fn strip_word<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Makes text safe to show or to write on one line, by turning control characters into spaces.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// Quotes the start of some text for a message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.trim().chars().take(40).collect();
    format!("{:?}", if start.len() < text.trim().len() { start + "..." } else { start })
}

/// Quotes a path for a message, as it would be typed: accents, and the backslashes between Windows'
/// folders, are not escaped.
pub fn quoted_path(path: impl AsRef<Path>) -> String {
    let mut quoted = String::from('"');
    for c in path.as_ref().to_string_lossy().chars() {
        match c.is_control() || (matches!(c, '"' | '\\') && !path::is_separator(c)) {
            true => quoted.extend(c.escape_default()),
            false => quoted.push(c),
        }
    }
    quoted + "\""
}
