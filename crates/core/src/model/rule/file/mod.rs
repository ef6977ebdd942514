//! Golly's `.rule` files: a name, a table or a tree, and colours.

mod symmetry;
mod table;
mod tree;

use super::definition::Definition;
use super::error::{Fault, RuleError};
use super::families::Family;
use super::families::block::Neighbourhood;
use super::validate::is_file_name;
use crate::text;
use table::TableReader;
use tree::TreeReader;

/// A line of a section without its comment, and its number in the file.
type Line<'a> = (usize, &'a str);

/// Reads a rule file. `expected` names it in messages until its own name is known, and
/// `is_reserved` says whether a name is not allowed.
pub(super) fn parse(
    text: &str,
    expected: &str,
    is_reserved: fn(&str) -> bool,
) -> Result<Definition, RuleError> {
    // What is read is just what a saved pattern will carry: printable lines, from `@RULE` on.
    let lines = text::lines(text).map(|line| text::printable(line.text) + "\n");
    let skipped = lines.clone().take_while(|line| declared_name(line).is_none()).count();
    let text: String = lines.skip(skipped).collect();
    let lines =
        (skipped + 1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or("").trim()));
    let lines: Vec<Line> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let sections: Vec<&[Line]> = lines.chunk_by(|_, (_, line)| !line.starts_with('@')).collect();
    let is_section = |section: &[Line], title: &str| {
        section[0].1.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(title))
    };
    let find = |title: &str| sections.iter().copied().find(|section| is_section(section, title));
    let name = lines.first().and_then(|line| declared_name(line.1));
    let error = |line: usize, Fault { cause, remedy }| {
        let name = if expected.is_empty() { name.unwrap_or_default() } else { expected };
        RuleError::File { name: name.into(), line, cause, remedy }
    };
    let Some(name) = name.filter(|name| is_file_name(name)) else {
        return Err(error(
            1,
            Fault::new("the rule has no usable name", "start with a line such as @RULE MyRule"),
        ));
    };
    if is_reserved(name) {
        let cause = format!("its name, {name:?}, would be taken for a rule string");
        return Err(error(skipped + 1, Fault::new(cause, "give it a name such as MyRule")));
    }
    let body = sections
        .iter()
        .find(|section| is_section(section, "@TABLE") || is_section(section, "@TREE"));
    let missing = Fault::new("there are no transitions", "add a @TABLE or a @TREE section");
    let body = body.ok_or_else(|| error(1, missing))?;
    let read = if is_section(body, "@TABLE") { read_table } else { read_tree };
    let mut rule = read(name, body).map_err(|(line, fault)| error(line, fault))?;
    rule.colors = read_colors(find("@COLORS").unwrap_or_default(), rule.states);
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
    let mut reader = TableReader::default();
    section[1..]
        .iter()
        .try_for_each(|&(at, line)| reader.read(line).map_err(|fault| (at, fault)))?;
    let table = reader.finish().map_err(|fault| (section[0].0, fault))?;
    let (states, neighbourhood) = (table.states, table.neighbourhood);
    Ok(Definition::new(name.into(), states, Family::Table(table), neighbourhood))
}

/// Reads a `@TREE` section, or says on which line it goes wrong.
fn read_tree(name: &str, section: &[Line]) -> Result<Definition, (usize, Fault)> {
    let mut reader = TreeReader::default();
    section[1..]
        .iter()
        .try_for_each(|&(at, line)| reader.read(line).map_err(|fault| (at, fault)))?;
    let tree = reader.finish().map_err(|fault| (section[0].0, fault))?;
    let states = tree.states as u16;
    let neighbourhood =
        if tree.inputs.len() == 5 { Neighbourhood::VonNeumann } else { Neighbourhood::Moore };
    Ok(Definition::new(name.into(), states, Family::Tree(tree), neighbourhood))
}

/// Reads each state's colour, skipping lines that give none.
fn read_colors(section: &[Line], states: u16) -> Vec<Option<[u8; 3]>> {
    let mut colors = vec![None; states.into()];
    for (_, line) in section {
        let words =
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        match words.map_while(|word| word.parse().ok()).collect::<Vec<u8>>()[..] {
            [r1, g1, b1, r2, g2, b2, ..] => {
                let steps = (i32::from(states) - 2).max(1);
                for (step, color) in (0..).zip(&mut colors[1..]) {
                    let blend = |(from, to): (u8, u8)| {
                        (i32::from(from) + (i32::from(to) - i32::from(from)) * step / steps) as u8
                    };
                    *color = Some([(r1, r2), (g1, g2), (b1, b2)].map(blend));
                }
            }
            [state, r, g, b, ..] if u16::from(state) < states => {
                colors[usize::from(state)] = Some([r, g, b])
            }
            _ => {}
        }
    }
    colors
}
