//! Finds a rule in a line of text, wherever people write one.

use super::options::split_suffix;
use crate::model::rule::Rule;
use crate::text::strip_word;

/// The most words in a rule's name. A longer text after `Rule:` is a sentence.
const LONGEST_NAME: usize = 4;
/// The most bytes in a line that is a rule string with no label.
const LONGEST_BARE: usize = 100;

/// Returns the rule that a line gives: `#r 23/36`, `#R B36/S23`, `rule = Seeds`, `Rule B2/S`, or
/// just `B2/S`.
///
/// It need not be a known rule, so that an unknown one is refused and never run as Life.
pub(in crate::format) fn rule_in(line: &str) -> Option<&str> {
    let line = without_name_in_brackets(line.trim());
    let comment = line.strip_prefix('#');
    let rule = if let Some(rest) = strip_word(comment.unwrap_or(line).trim_start(), "rule") {
        let value = rest.trim_start_matches(['s', 'S']).trim_start();
        let rule = value.trim_start_matches([':', '=']).trim_start();
        let is_labelled = comment.is_none() && rest.trim_start().starts_with([':', '=']);
        let is_tag = comment.is_some_and(|it| it.starts_with("rule")) && rule.len() < rest.len();
        let is_name = (is_labelled || is_tag && !rule.contains(' '))
            && rule.split_whitespace().count() <= LONGEST_NAME;
        Some(rule).filter(|rule| is_name || is_built_in(rule))?
    } else if line.len() <= LONGEST_BARE && has_births_and_survivals(line) {
        Some(line).filter(|rule| is_built_in(rule))?
    } else {
        let rest = comment?.strip_prefix(['r', 'R'])?;
        let is_tag = rest.starts_with(char::is_whitespace) && !is_position(rest);
        Some(rest.trim_start()).filter(|rule| is_tag || rule.contains('/') && is_built_in(rule))?
    };
    Some(rule).filter(|rule| !rule.is_empty())
}

/// Takes the name off a line such as `Rule: B36/S23 (HighLife)`.
fn without_name_in_brackets(line: &str) -> &str {
    let before = line.strip_suffix(')').and_then(|rest| Some(rest.rsplit_once('(')?.0.trim_end()));
    before.filter(|before| before.contains('/')).unwrap_or(line)
}

/// Says whether a line has the form of `B36/S23`, `S23/B36` or `b36s23`.
fn has_births_and_survivals(line: &str) -> bool {
    let has_counts =
        |rest: &str| rest.contains('/') || rest.starts_with(|c: char| c.is_ascii_digit());
    line.strip_prefix(['B', 'b', 'S', 's']).is_some_and(has_counts)
}

/// Returns what may be meant as a rule, in a line that [`rule_in`] does not accept: `23/36`, which
/// could be a date, or the one word after `Rule`.
pub(super) fn possible_rule_in(line: &str) -> Option<&str> {
    let line =
        Some(line.trim_start_matches(['#', '!']).trim()).filter(|it| it.len() <= LONGEST_BARE)?;
    let Some(rest) = strip_word(line, "rule") else {
        // Some rules have names such as `3x3`, but that is far more likely to be a size.
        let has_numbers = line.contains(|c: char| c.is_ascii_digit()) && !line.contains(['x', 'X']);
        return Some(line).filter(|line| has_numbers && is_built_in(line));
    };
    let name = rest.trim_start_matches([':', '=', ' ']);
    Some(name).filter(|_| name.len() < rest.len() && name.split_whitespace().count() == 1)
}

/// Says whether the text has only whole numbers, as the position in an old `#R x y` line does.
pub(in crate::format) fn is_position(text: &str) -> bool {
    text.split([' ', '\t', ',']).all(|word| word.is_empty() || word.parse::<i64>().is_ok())
}

/// Parses a rule string or a preset's name, ignoring any board suffix.
pub(in crate::format) fn built_in(text: &str) -> Option<Rule> {
    split_suffix(Some(text)).0?.parse().ok()
}

/// Says whether the text is a rule string or a preset's name.
pub(in crate::format) fn is_built_in(text: &str) -> bool {
    built_in(text).is_some()
}

/// Says whether `other` is a built-in rule, and not the same one as `kept`.
pub(super) fn differ(kept: &str, other: &str) -> bool {
    built_in(other).is_some_and(|other| Some(other) != built_in(kept))
}

/// Returns the word after `rule =` in a sentence.
pub(in crate::format) fn labelled_in(text: &str) -> Option<&str> {
    let mut labels = text.match_indices(['r', 'R']).filter_map(|(at, _)| {
        strip_word(&text[at..], "rule")?.trim_start().strip_prefix('=')?.split_whitespace().next()
    });
    Some(labels.next()?.trim_end_matches([',', '.', ';', ':', ')', '`']))
}

/// Lists the rule strings, such as `B36/S23`, that a sentence mentions.
pub(in crate::format) fn mentioned_in(text: &str) -> impl Iterator<Item = Rule> {
    let words = text.split(|c: char| !(c.is_alphanumeric() || matches!(c, '/' | '-')));
    words.filter(|word| word.starts_with(['B', 'b']) && word.contains('/')).filter_map(built_in)
}
