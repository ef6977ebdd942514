//! Finds headings that are a number among the marks of cells, such as `--- 2 ---`, `#2` or `2.`.

use std::collections::{BTreeMap, BTreeSet};

use crate::format::typed::marks::{is_alive, is_gap};

/// What stands before and after a number.
type Decoration<'a> = (&'a str, &'a str);

/// Returns the text with each such heading written as `Generation 2`, so that it is not taken for a
/// row.
pub(super) fn spell_out(text: &str) -> String {
    let mut numbers: BTreeMap<Decoration, BTreeSet<&str>> = BTreeMap::new();
    for (decoration, number) in text.lines().filter_map(split) {
        numbers.entry(decoration).or_default().insert(number);
    }
    // A line such as `--1--` may be a row, unless `--0--` or `--2--` is there too.
    numbers.retain(|(before, _), numbers| {
        numbers.iter().any(|number| number.contains(|digit| digit > '1'))
            || numbers.contains("0") && numbers.len() > 1
            || before.ends_with(' ') && before.trim().len() > 1
    });
    let spelled = |line: &str| match split(line).filter(|it| numbers.contains_key(&it.0)) {
        Some((_, number)) => format!("Generation {number}\n"),
        None => format!("{line}\n"),
    };
    text.lines().map(spelled).collect()
}

/// Splits a line into its decoration and its number, if it has the form of such a heading.
pub(super) fn split(line: &str) -> Option<(Decoration<'_>, &str)> {
    let line = line.trim();
    let (before, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_ornament =
        |side: &str| side.trim().chars().all(|c| !c.is_alphanumeric() && !is_gap(c) && c != '.');
    let has_mark = before.contains(|c| is_alive(c).is_some());
    let is_heading =
        before.is_empty() && after == "." || has_mark && is_ornament(before) && is_ornament(after);
    is_heading.then(|| ((before, after), &rest[..rest.len() - after.len()]))
}
