//! RLE: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, and run-length data.

pub(super) mod data;
mod short_runs;
mod write;

use num_bigint::BigInt;

pub(super) use write::write;

use super::canvas::Canvas;
use super::draft::{Anchor, split_suffix};
use super::number::big_number;
use super::{Draft, ReadError, ReadOptions};
use crate::model::rule::{Rule, declared_name};
use crate::text::{Line, line_of, lines, strip_word};
use data::Dialect;

/// What a header line says.
#[derive(Default)]
pub(super) struct Header<'a> {
    size: [i64; 2],
    rule: &'a str,
    /// Data that was pasted on the same line.
    data: &'a str,
}

impl<'a> Header<'a> {
    /// Reads a line if it is a header, even behind a forum's marks for code and quotation.
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let line = unquoted(line);
        let (width, rest) = leading_number(value_of("x", line)?)?;
        let (height, rest) = leading_number(value_of("y", rest)?)?;
        let is_data = |text: &str| text.contains('$') || text.trim_end().ends_with('!');
        let mut keys = rest.match_indices(['r', 'R']).map(|(at, _)| &rest[at..]);
        let (rule, rest) =
            keys.find_map(|key| value_of("rule", key)).map_or(("", rest), split_rule);
        let data = if is_data(rest) { rest.trim_start_matches(',') } else { "" };
        Some(Self { size: [width, height], rule, data })
    }
}

/// Removes what forums and mail put before a line of code.
fn unquoted(line: &str) -> &str {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '>' | '`'));
    ["[code]", "code: select all"].iter().find_map(|mark| strip_word(line, mark)).unwrap_or(line)
}

/// Returns what follows `key =`, if the text starts with that after any separators.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    Some(strip_word(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// Splits off a number, which counts as 0 if it is negative or enormous.
fn leading_number(text: &str) -> Option<(i64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let digits = Some(&text[..text.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    Some((digits.parse().unwrap_or(0).max(0), rest))
}

/// Splits the rule from what follows it. It ends at a space, unless it is one like `Day & Night`.
fn split_rule(text: &str) -> (&str, &str) {
    let end = text.find(char::is_whitespace).unwrap_or(text.len());
    let whole = text.trim_end().trim_end_matches([',', ';']);
    let is_rule =
        |text| split_suffix(Some(text)).0.is_some_and(|rule| rule.parse::<Rule>().is_ok());
    if end < whole.len() && !whole.contains(['$', '!', '=']) && is_rule(whole) {
        return (whole, "");
    }
    (text[..end].trim_end_matches([',', ';']), &text[end..])
}

/// Finds the first line of run-length data that has no header.
///
/// Such data has a `$`, or else is all that the text holds and ends in `!`.
pub(super) fn find_bare_data(text: &str) -> Option<Line<'_>> {
    let is_symbol = |c: char| matches!(c, '0'..='9' | 'b' | 'o'..='y' | 'A'..='X' | '.' | '$');
    let (mut start, mut has_prose) = (None, false);
    for line in lines(text).filter(|line| !line.text.trim_start().starts_with('#')) {
        let (data, end) = line.text.split_at(line.text.find('!').unwrap_or(line.text.len()));
        if !data.chars().all(|c| is_symbol(c) || c.is_whitespace()) {
            (start, has_prose) = (None, true);
        } else if !data.trim().is_empty() {
            let start = *start.get_or_insert(line);
            let is_plain = || !has_prose && end.trim() == "!" && !data.trim().contains(' ');
            if data.contains('$') || is_plain() {
                return Some(start);
            }
        }
        if !end.is_empty() {
            (start, has_prose) = (None, true);
        }
    }
    None
}

/// Reads RLE whose header, or else its first data, is on the line `first`.
pub(super) fn read(text: &str, first: Line, options: &ReadOptions) -> Result<Draft, ReadError> {
    let mut draft = Draft { format: "RLE", ..Draft::default() };
    let (mut position, mut is_in_prose) = (None, false);
    for line in lines(text).take(first.number - 1) {
        match unquoted(line.text).strip_prefix('#') {
            Some(tagged) => read_preamble(tagged, line.number, &mut draft, &mut position)
                .map_err(|error| error.on_line(line.number))?,
            None => is_in_prose |= !line.text.trim().is_empty(),
        }
    }
    let header = Header::parse(first.text);
    let body = header.as_ref().map_or(0, |header| first.text.len() - header.data.len());
    let (header, body) = (header.unwrap_or_default(), &first.onward[body..]);
    if !header.rule.is_empty() {
        draft.set_rule(header.rule, first.number);
    }
    let lowered = is_in_capitals(body, options.rule.as_ref().or(draft.rule.as_ref()))
        .then(|| body.to_ascii_lowercase());
    let mut canvas = Canvas::new(text.len());
    let end = data::read(lowered.as_deref().unwrap_or(body), Dialect::Rle, &mut canvas)
        .map_err(|(at, error)| error.on_line(line_of(text, &body[at..])))?;
    let rows = canvas.size()[1];
    match end {
        Some(end) => read_trailer(&body[end..], is_in_prose, &mut draft),
        None if rows < header.size[1] => draft.notices.push(
            format!(
                "the data has no final '!', and only {rows} of its {} rows: it may be cut short",
                header.size[1]
            )
            .into(),
        ),
        None => {}
    }
    (draft.pattern, draft.anchor) = match position {
        Some((x, y)) => (canvas.finish().translated(x, y), Anchor::Fixed),
        None => (canvas.finish(), Anchor::Declared(header.size)),
    };
    Ok(draft)
}

/// Says whether the data is two-state RLE typed in capitals, with `B` and `O` for `b` and `o`.
fn is_in_capitals(body: &str, rule: Option<&String>) -> bool {
    let data = || body.bytes().take_while(|&byte| byte != b'!');
    let has_two_states = |rule: &str| rule.parse::<Rule>().is_ok_and(|rule| rule.states() == 2);
    data().all(|byte| !byte.is_ascii_alphabetic() || matches!(byte, b'B' | b'O'))
        && data().any(|byte| byte == b'O')
        && split_suffix(rule.map(String::as_str)).0.is_none_or(has_two_states)
}

/// Takes in a `#` line from before the header, given without its `#`.
fn read_preamble(
    line: &str,
    number: usize,
    draft: &mut Draft,
    position: &mut Option<(BigInt, BigInt)>,
) -> Result<(), ReadError> {
    if let Some(fields) = strip_word(line, "CXRLE") {
        let fields = fields.split_whitespace().collect::<Vec<_>>().join(" ");
        let fields = fields.replace(" =", "=").replace("= ", "=").replace(", ", ",");
        for field in fields.split(' ') {
            if let Some(pair) = strip_word(field, "Pos=") {
                let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
                *position = Some((big_number(x, "position")?, big_number(y, "position")?));
            } else if let Some(generation) = strip_word(field, "Gen=") {
                draft.generation = big_number(&generation.replace(',', ""), "generation")?;
            }
        }
    } else if let Some(rule) = line.strip_prefix("r ") {
        draft.set_rule(rule, number);
    } else if !is_old_position(line) {
        draft.read_tagged(line);
    }
    Ok(())
}

/// Says whether a line is an older program's `#P x y` or `#R x y`, which Golly ignores.
fn is_old_position(line: &str) -> bool {
    let numbers = line.strip_prefix(['P', 'R']);
    numbers.is_some_and(|text| text.split_whitespace().all(|word| word.parse::<i64>().is_ok()))
}

/// Takes in what follows the `!`: comments, unless the pattern is in prose, and perhaps a rule
/// file.
fn read_trailer(text: &str, is_in_prose: bool, draft: &mut Draft) {
    for line in lines(text).filter(|line| !line.text.trim().is_empty()) {
        if let Some(name) = declared_name(line.text) {
            draft.rule_files.push((name.into(), line.onward.into()));
            return;
        }
        if Header::parse(line.text).is_some() {
            draft.notices.push("there is more than one pattern here; this is the first".into());
            return;
        }
        match line.text.trim_start().strip_prefix('#') {
            _ if is_in_prose => {}
            Some(tagged) => draft.read_tagged(tagged),
            None => draft.add_comment(line.text),
        }
    }
}
