//! Margolus rule strings: `M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15`, or MCell's `MS,D0;8;4;…`.

use crate::model::rule::definition::Definition;
use crate::model::rule::families::Family;
use crate::model::rule::families::block::Neighbourhood;
use crate::model::rule::families::margolus::MargolusTable;
use crate::model::rule::traits::Background;

/// Says whether lower-case `text` is meant as this kind of rule.
pub(super) fn recognises(text: &str) -> bool {
    let is_list =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains([',', ';']);
    text.strip_prefix("ms,d").or(text.strip_prefix('m')).is_some_and(is_list)
}

/// Reads a lower-case rule string.
pub(super) fn parse(text: &str) -> Result<Definition, String> {
    let entries = text
        .trim_start_matches(['m', 's', ',', 'd'])
        .trim_end_matches([',', ';'])
        .split([',', ';']);
    let blocks: Option<Vec<u8>> =
        entries.map(|it| it.parse().ok().filter(|&block| block < 16)).collect();
    let table = blocks.and_then(|blocks| blocks.try_into().ok()).map(MargolusTable);
    let table = table.ok_or("a Margolus rule has 16 numbers, each from 0 to 15")?;
    let tables = table
        .for_even_and_odd()
        .ok_or("its first number must be 0, or else 15 with a last one of 0")?;
    let name = format!("M{}", table.0.map(|block| block.to_string()).join(","));
    let rule = Definition::new(name, 2, Family::Margolus(tables), Neighbourhood::Moore);
    Ok(rule.with_background(Background::new(table.0[0] != 0, false)))
}
