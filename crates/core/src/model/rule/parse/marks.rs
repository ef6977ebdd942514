//! Rule strings that end in `History`, `Super` or `Investigator`.

use crate::model::rule::definition::Definition;
use crate::model::rule::families::Family;
use crate::model::rule::families::marked::Marks;

/// Splits a text that ends in one of those words into the plain rule and the marks. Of two rules
/// that alternate, the first may have the word too. `History` alone is LifeHistory, as in
/// LifeViewer.
pub(super) fn split(text: &str) -> Option<(String, Marks)> {
    let ending = |text: &str| {
        [Marks::History, Marks::Super, Marks::Investigator].into_iter().find_map(|marks| {
            let (plain, word) =
                text.split_at_checked(text.len().checked_sub(marks.suffix().len())?)?;
            word.eq_ignore_ascii_case(marks.suffix()).then(|| (plain.to_string(), marks))
        })
    };
    let (plain, marks) = ending(text).filter(|(plain, _)| ending(plain).is_none())?;
    if plain.is_empty() && marks == Marks::History {
        return Some(("B3/S23".into(), marks));
    }
    let both = plain.split_once('|').and_then(|(even, odd)| {
        ending(even).filter(|first| first.1 == marks).map(|(even, _)| format!("{even}|{odd}"))
    });
    Some((both.unwrap_or(plain), marks))
}

/// Adds marks to a two-state rule.
pub(super) fn extend(plain: Definition, marks: Marks) -> Result<Definition, String> {
    let (Family::Blocks(tables), 2) = (&plain.family, plain.states) else {
        return Err(format!(
            "{} goes only with a two-state rule of the nearest squares or hexagons",
            marks.suffix()
        ));
    };
    let stem = if plain.name == "B3/S23" { "Life" } else { &plain.name };
    let name = format!("{stem}{}", marks.suffix());
    let family = Family::Marked(marks, *tables);
    let mut rule = Definition::with_look(name, family, plain.neighbourhood, marks.look())
        .with_background(plain.background);
    rule.plain = Some(plain.into_rule());
    Ok(rule)
}
