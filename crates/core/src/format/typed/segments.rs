//! Cuts a text into segments: its lines, or the innermost lists or strings on them.

use std::borrow::Cow;

use super::marks::{has_any, has_gap, is_alive, is_gap};
use crate::format::read::rule_line::rule_in;
use crate::text::lines;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// Follows an emoji such as ⬜ to ask for colour, and takes no room of its own.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// What may be one row: a line, or one list or string on a line, without brackets or quotes.
#[derive(Clone)]
pub(crate) struct Segment<'a> {
    /// The line that it starts on.
    pub(crate) line: usize,
    pub(crate) text: Cow<'a, str>,
    /// Whether it had a `|` at each end, which has been taken off.
    pub(crate) had_bars: bool,
}

impl<'a> Segment<'a> {
    /// Makes a segment, taking off a `|` at each end.
    pub(crate) fn new(line: usize, text: impl Into<Cow<'a, str>>) -> Self {
        let mut text = text.into();
        if !text.is_ascii() {
            text = text.chars().filter(|&c| c != EMOJI_SELECTOR).map(in_ascii_frame).collect();
        }
        match text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
            Some(inside) => Self { line, text: inside.to_string().into(), had_bars: true },
            None => Self { line, text, had_bars: false },
        }
    }
}

/// Returns the `|`, `-` or `+` that a box-drawing character stands for. Others stay as they are.
fn in_ascii_frame(c: char) -> char {
    match c {
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' => '-',
        '\u{2500}'..='\u{2570}' => '+',
        _ => c,
    }
}

/// Cuts a text into segments. `alive` is the user's mark for a live cell, which is left intact.
pub(crate) fn split<'a>(text: &'a str, alive: Option<&str>) -> Vec<Segment<'a>> {
    let lines = lines(text).filter(|line| !line.text.starts_with("```"));
    let is_punctuation = |c| OPENERS.contains(&c) || CLOSERS.contains(&c) || QUOTES.contains(&c);
    if alive.is_some_and(|mark| mark.contains(is_punctuation)) {
        return lines.map(|line| Segment::new(line.number, line.text)).collect();
    }
    // A string such as "-+-" is a row if the user named a one-character mark.
    let is_any_mark = alive.is_some_and(|mark| mark.chars().count() == 1);
    let has_digit_marks = alive.is_none_or(|mark| matches!(mark, "0" | "1"));
    let mut segments = Vec::new();
    let mut depth = 0_usize;
    let mut open = None;
    for line in lines {
        let first = *open.get_or_insert(line);
        let count = |brackets: &[char]| line.text.matches(brackets).count();
        if has_any(line.text, b"[]{}") {
            depth = (depth + count(&OPENERS[..2])).saturating_sub(count(&CLOSERS[..2]));
        }
        // A list within a list may continue on the next line.
        if depth >= 2 && line.onward.trim_end().len() > line.text.len() {
            continue;
        }
        let whole = &first.onward[..first.onward.len() - line.onward.len() + line.text.len()];
        let texts = lists(whole).unwrap_or_else(|| vec![whole.into()]);
        for text in texts.into_iter().flat_map(|text| unquoted(text, is_any_mark)) {
            let text = if has_digit_marks { with_digits(text) } else { text };
            segments.push(Segment::new(first.number, text));
        }
        open = None;
    }
    segments
}

/// Returns the contents of a line's innermost brackets, or `None` if anything but gaps and a
/// variable's name is outside them. A line such as `[X][ ][X]` is one row, not three.
fn lists(line: &str) -> Option<Vec<Cow<'_, str>>> {
    let is_bracket = |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c);
    (has_any(line, b"[]{}()") && rule_in(line).is_none()).then_some(())?;
    let line = line.split(", dtype").next()?;
    let name_end = line.find(['=', ':']).or(line.find("(["));
    let list_start = |at: usize| Some(at + line[at..].find(OPENERS)?);
    let line = &line[name_end.and_then(list_start).unwrap_or(0)..];
    let mut lists = Vec::new();
    let mut is_open = false;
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
/// With `is_any_mark`, every character counts as a mark.
fn unquoted(text: Cow<'_, str>, is_any_mark: bool) -> Vec<Cow<'_, str>> {
    let parts = || text.split(QUOTES);
    if !has_any(&text, b"\"'")
        || !parts()
            .step_by(2)
            .all(|between| between.chars().all(|c| is_gap(c) || is_alive(c).is_some()))
    {
        return vec![text];
    }
    let strings = || parts().skip(1).step_by(2);
    let is_row = |string: &str| {
        string.chars().nth(1).is_some()
            && (is_any_mark || string.chars().all(|c| is_gap(c) || is_alive(c).is_some()))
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
    if !has_any(&text, b".eE") || !has_gap(&text) || fields.nth(1).is_none() {
        return text;
    }
    let rewritten = text.split_inclusive(is_gap).map(|part| {
        let field = part.trim_end_matches(is_gap);
        digits(field).map(|digits: String| digits + &part[field.len()..])
    });
    rewritten.collect::<Option<String>>().map_or(text, Cow::from)
}
