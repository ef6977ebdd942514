//! Golly's `.rule` files: a name, a table or a tree, and how its states are shown.

mod icons;
mod look;
mod sections;
mod symmetry;
mod table;
mod tree;

use super::definition::Definition;
use super::error::{Fault, RuleError};
use super::families::Family;
use super::families::block::Neighbourhood;
use super::look::Look;
use super::validate::file_name;
use crate::text;
use sections::{Line, Sections, has_title, without_comment};
use table::TableReader;
use tree::TreeReader;

/// The titles of the sections that give transitions.
const BODIES: [&str; 2] = ["@TABLE", "@TREE"];

/// Says whether a rule file gives transitions, and not just colours or the like.
pub(super) fn has_transitions(text: &str) -> bool {
    Sections::new(&tidied(text).0, 0).find(&BODIES).is_some()
}

/// Reads only the colours, names and icons of a rule file, for a rule with some `states`.
pub(super) fn read_look(text: &str, states: u16) -> Look {
    look::read(&Sections::new(&tidied(text).0, 0), states)
}

/// Returns just what a saved pattern will carry of a rule file: printable lines, from `@RULE` on.
/// Also returns how many lines come before those.
fn tidied(text: &str) -> (String, usize) {
    let lines = text::lines(text).map(|line| text::printable(line.text) + "\n");
    let skipped = lines.clone().take_while(|line| declared_name(line).is_none()).count();
    (lines.skip(skipped).collect(), skipped)
}

/// Reads a rule file. `expected` names it in messages until its own name is known, and
/// `is_reserved` says whether a name is not allowed.
pub(super) fn parse(
    text: &str,
    expected: &str,
    is_reserved: fn(&str) -> bool,
) -> Result<Definition, RuleError> {
    let (text, skipped) = tidied(text);
    let sections = Sections::new(&text, skipped);
    let name = text.lines().next().and_then(declared_name);
    let error = |line: usize, Fault { cause, remedy }| {
        let name = if expected.is_empty() { name.unwrap_or_default() } else { expected };
        RuleError::File { name: name.into(), line, cause, remedy }
    };
    let Some(name) = &name.and_then(file_name) else {
        return Err(error(
            1,
            Fault::new("the rule has no usable name", "start with a line such as @RULE MyRule"),
        ));
    };
    if is_reserved(name) {
        let cause = format!("its name, {name:?}, would be taken for a rule string");
        return Err(error(skipped + 1, Fault::new(cause, "give it a name such as MyRule")));
    }
    let body = sections.find(&BODIES);
    let missing = Fault::new("there are no transitions", "add a @TABLE or a @TREE section");
    let body = body.ok_or_else(|| error(1, missing))?;
    let read = if has_title(body, "@TABLE") { read_table } else { read_tree };
    let mut rule = read(name, body).map_err(|(line, fault)| error(line, fault))?;
    rule.look = look::read(&sections, rule.states);
    rule.file = Some(text.clone());
    Ok(rule)
}

/// Returns the name that a line such as `@RULE Name` gives.
pub(crate) fn declared_name(line: &str) -> Option<&str> {
    let mut words = line.split('#').next()?.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case("@RULE"))?;
    Some(words.next()?.trim_end_matches(".rule"))
}

/// Reads a `@TABLE` section, or says on which line it goes wrong.
fn read_table(name: &str, section: &[Line]) -> Result<Definition, (usize, Fault)> {
    let mut reader = TableReader::new(section.iter().map(|line| without_comment(line.1)));
    section[1..].iter().try_for_each(|&(at, line)| {
        reader.read(without_comment(line)).map_err(|fault| (at, fault))
    })?;
    let table = reader.finish().map_err(|fault| (section[0].0, fault))?;
    let states = table.states;
    let neighbourhood = table.neighbourhood;
    Ok(Definition::new(name.into(), states, Family::Table(table), neighbourhood))
}

/// Reads a `@TREE` section, or says on which line it goes wrong.
fn read_tree(name: &str, section: &[Line]) -> Result<Definition, (usize, Fault)> {
    let mut reader = TreeReader::default();
    section[1..].iter().try_for_each(|&(at, line)| {
        reader.read(without_comment(line)).map_err(|fault| (at, fault))
    })?;
    let tree = reader.finish().map_err(|fault| (section[0].0, fault))?;
    let states = tree.states as u16;
    let neighbourhood =
        if tree.inputs.len() == 5 { Neighbourhood::VonNeumann } else { Neighbourhood::Moore };
    Ok(Definition::new(name.into(), states, Family::Tree(tree), neighbourhood))
}
