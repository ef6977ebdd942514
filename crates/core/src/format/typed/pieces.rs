//! Cuts a text into would-be rows: its lines, or the innermost lists or strings on them.

use std::borrow::Cow;

use super::marks::{is_alive, is_gap};
use crate::text::lines;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// A line, or one list or string on a line, without its brackets, quotes or frame.
pub(super) struct Piece<'a> {
    /// The line that it starts on.
    pub(super) line: usize,
    pub(super) text: Cow<'a, str>,
}

/// Cuts a text into pieces.
pub(super) fn cut(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let (mut depth, mut open) = (0_usize, None);
    for line in lines(text).filter(|line| !line.text.starts_with("```")) {
        let first = *open.get_or_insert(line);
        let count = |brackets: &[char]| line.text.matches(brackets).count();
        if line.text.bytes().any(|byte| b"[]{}".contains(&byte)) {
            depth = (depth + count(&OPENERS[..2])).saturating_sub(count(&CLOSERS[..2]));
        }
        // A list within a list may run on over several lines.
        if depth < 2 || line.onward.trim_end().len() <= line.text.len() {
            let whole = &first.onward[..first.onward.len() - line.onward.len() + line.text.len()];
            let texts = lists(whole).unwrap_or_else(|| vec![whole.into()]);
            let texts = texts.into_iter().flat_map(unquoted).map(unframed).map(with_digits);
            pieces.extend(texts.map(|text| Piece { line: first.number, text }));
            open = None;
        }
    }
    pieces
}

/// Returns the contents of a line's innermost brackets, if it has brackets and little else.
fn lists(line: &str) -> Option<Vec<Cow<'_, str>>> {
    let is_bracket = |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c);
    line.find(is_bracket)?;
    let line = line.split(", dtype").next()?;
    let name_end = line.find(['=', ':']).or(line.find("(["));
    let list_start = |at: usize| Some(at + line[at..].find(OPENERS)?);
    let line = &line[name_end.and_then(list_start).unwrap_or(0)..];
    let (mut lists, mut is_open) = (Vec::new(), false);
    for part in line.split_inclusive(is_bracket) {
        let inside = part.strip_suffix(is_bracket).unwrap_or(part);
        let has_strings = inside.trim_start().starts_with(QUOTES);
        if is_open && part.ends_with(CLOSERS) || has_strings {
            lists.push(inside);
        } else if !inside.chars().all(is_gap) {
            return None;
        }
        is_open = part.ends_with(OPENERS);
    }
    if lists.len() > 1 && lists.iter().all(|list| list.chars().count() == 1) {
        return Some(vec![lists.join(",").into()]);
    }
    let is_plain = |list: &&str| !list.contains(['\n', '\r']);
    let flat = |list: &str| list.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(
        lists
            .into_iter()
            .map(|list| if is_plain(&list) { list.into() } else { flat(list).into() })
            .collect(),
    )
}

/// Takes off quotes. Strings of several marks are rows, and shorter ones are fields of one row.
fn unquoted(text: Cow<'_, str>) -> Vec<Cow<'_, str>> {
    let parts = || text.split(QUOTES);
    if !text.contains(QUOTES)
        || !parts()
            .step_by(2)
            .all(|between| between.chars().all(|c| is_gap(c) || is_alive(c).is_some()))
    {
        return vec![text];
    }
    let strings = || parts().skip(1).step_by(2);
    let is_row = |string: &str| {
        string.len() > 1 && string.chars().all(|c| is_gap(c) || is_alive(c).is_some())
    };
    let is_numbers =
        strings().count() == 2 && strings().all(|string| string.parse::<i32>().is_ok());
    if strings().all(is_row)
        && !is_numbers
        && parts().step_by(2).all(|between| between.chars().all(is_gap))
    {
        strings().map(|string| string.to_string().into()).collect()
    } else if text.contains([',', ';', '\t']) {
        vec![text.replace(QUOTES, "").into()]
    } else if parts().step_by(2).all(|between| between.trim().is_empty()) {
        vec![strings().collect::<Vec<_>>().join(",").into()]
    } else {
        vec![text]
    }
}

/// Takes off a bar at each end.
fn unframed(text: Cow<'_, str>) -> Cow<'_, str> {
    match text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
        Some(inside) => inside.to_string().into(),
        None => text,
    }
}

/// Rewrites fields such as `True`, `1.0` and `1e+00` as plain digits, if every field is of that
/// kind.
fn with_digits(text: Cow<'_, str>) -> Cow<'_, str> {
    let digits = |field: &str| match field.to_ascii_lowercase().as_str() {
        "true" => Some("1".into()),
        "false" => Some("0".into()),
        digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => Some(digits.into()),
        real => {
            let is_number = real.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
            let is_whole = |value: &f64| is_number && value.fract() == 0.0 && value.abs() < 1e15;
            real.parse().ok().filter(is_whole).map(|value| value.to_string())
        }
    };
    let mut fields = text.split(is_gap).filter(|field| !field.is_empty());
    if !text.contains(['.', 'e', 'E']) || fields.nth(1).is_none() {
        return text;
    }
    let rewritten = text.split_inclusive(is_gap).map(|part| {
        let field = part.trim_end_matches(is_gap);
        digits(field).map(|digits: String| digits + &part[field.len()..])
    });
    rewritten.collect::<Option<String>>().map_or(text, Cow::from)
}
