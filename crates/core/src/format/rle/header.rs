//! Parses an RLE header, such as `x = 3, y = 3, rule = B3/S23`, as people write and paste it.

use crate::format::read::rule_line::is_built_in;
use crate::text::strip_word;

/// How many words after the size are tried as the start of pasted data.
const MOST_WORDS: usize = 16;

/// What a header line says.
#[derive(Default)]
pub(in crate::format) struct Header<'a> {
    /// The width and height.
    pub(super) size: [i64; 2],
    /// The rule with all its words, or nothing.
    pub(super) rule: &'a str,
    /// Text after the size that is neither a rule, a `key = value` field nor data.
    pub(super) ignored: &'a str,
    /// Run-length data that was pasted on the same line.
    pub(super) data: &'a str,
}

impl<'a> Header<'a> {
    /// Parses a line if it is a header, even one inside a forum's code block or quotation.
    pub(in crate::format) fn parse(line: &'a str) -> Option<Self> {
        let (leading_rule, line) = split_leading_rule(unquoted(line))?;
        let (width, rest) = leading_number(value_of("x", line)?)?;
        let (height, rest) = leading_number(value_of("y", rest)?)?;
        let size = [width, height];
        let fields_end = rest.find(['!', '#']).unwrap_or(rest.len());
        let mut keys = rest[..fields_end].match_indices(['r', 'R']);
        if let Some(value) = keys.find_map(|(at, _)| after_rule_key(&rest[at..])) {
            let (rule, data) = split_data(value, 1);
            return Some(Self { size, rule: without_extras(rule), ignored: "", data });
        }
        let (text, data) = split_data(rest.trim_start_matches(is_separator), 0);
        let value = without_extras(text.rsplit('=').next().unwrap_or(text));
        let is_rule = is_built_in(value) || value.contains('/') && !text.contains('=');
        Some(match (is_rule, text.contains('=')) {
            (true, _) => Self { size, rule: value, ignored: "", data },
            (false, true) => Self { size, rule: leading_rule, ignored: "", data },
            (false, false) => Self { size, rule: leading_rule, ignored: value, data },
        })
    }
}

/// Removes what forums and email put before a line of code.
pub(super) fn unquoted(line: &str) -> &str {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '>' | '`'));
    ["[code]", "code: select all"].iter().find_map(|mark| strip_word(line, mark)).unwrap_or(line)
}

/// Says whether a character can be part of run-length data, other than its final `!`.
pub(super) fn is_data_symbol(c: char) -> bool {
    matches!(c, '0'..='9' | 'b' | 'o'..='y' | 'A'..='X' | '.' | '$') || c.is_whitespace()
}

/// Says whether a character separates the fields of a header.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

/// Returns what follows `key =`, if the text starts with that after any separators.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let rest = strip_word(text.trim_start_matches(is_separator), key)?;
    Some(rest.trim_start().strip_prefix('=')?.trim_start())
}

/// Returns what follows `rule =`, `rule:` or just `rule`, if the text starts with one of them.
fn after_rule_key(text: &str) -> Option<&str> {
    let rest = ["rulestring", "rules", "rule"].iter().find_map(|key| strip_word(text, key))?;
    let value = rest.trim_start();
    let value = value.strip_prefix(['=', ':']).unwrap_or(value);
    Some(value.trim_start()).filter(|value| value.len() < rest.len())
}

/// Splits `rule = B2/S, x = ...` into the rule and the rest. Any other line has no such rule.
fn split_leading_rule(line: &str) -> Option<(&str, &str)> {
    let Some(value) = after_rule_key(line) else { return Some(("", line)) };
    let mut starts = value.match_indices(['x', 'X']).map(|(at, _)| at);
    let (rule, rest) = value.split_at(starts.find(|&at| value_of("x", &value[at..]).is_some())?);
    Some((rule.trim_end_matches(is_separator), rest))
}

/// Splits off a number, which counts as 0 if it is negative or enormous.
fn leading_number(text: &str) -> Option<(i64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let digits = Some(&text[..text.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    Some((digits.parse().unwrap_or(0).max(0), rest))
}

/// Splits off the run-length data at the end of a line. The first `skipped` words are not data.
fn split_data(text: &str, skipped: usize) -> (&str, &str) {
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let starts_data = |word: &&str| {
        let rest = &text[offset(word)..];
        let runs = rest.split('!').next().unwrap_or(rest);
        let has_only_short_runs = || {
            runs.contains(['b', 'o'])
                && runs.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | ' '))
        };
        word.contains('$')
            || runs.chars().all(is_data_symbol)
                && (rest.contains(['$', '!']) || has_only_short_runs())
    };
    let words = text.split_whitespace().take(MOST_WORDS).skip(skipped);
    let first = words.take_while(|word| !word.starts_with('#')).find(starts_data);
    text.split_at(first.map_or(text.len(), offset))
}

/// Removes what may follow a rule: more `key = value` fields, a comment, or a rule string's name
/// in parentheses. Any other words stay, since a name such as `Day & Night` has several.
fn without_extras(text: &str) -> &str {
    let mut rule = text.trim_start();
    let first_word = rule.find(char::is_whitespace).unwrap_or(rule.len());
    if let Some(equals) = rule[first_word..].find('=') {
        rule = rule[..first_word + equals].trim_end().trim_end_matches(char::is_alphanumeric);
    }
    let parenthesis = if rule.contains('/') { " (" } else { " #" };
    for start in [" #", "\t#", " //", "[/code]", parenthesis] {
        rule = rule.split(start).next().unwrap_or(rule);
    }
    if rule.starts_with('#') { "" } else { rule.trim_end_matches(is_separator).trim_matches('"') }
}
