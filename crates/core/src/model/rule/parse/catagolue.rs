//! Catagolue's names for range rules, which have only letters and digits.
//!
//! - `r5b34t45s34t58` is Larger than Life: a range, and the spans for birth and survival. Survival
//!   counts the cell itself.
//! - `r2b0000c0s0001e0` is HROT. Birth and survival are hexadecimal numbers whose lowest bit stands for a
//!   count of 1, and a final `z` adds survival with none.
//!
//! Either may start with a number of states, as in `g4r5b34t45s34t58`.

use super::range;
use crate::model::rule::definition::Definition;

/// Splits lower-case text into its states, its range, and what follows the `b`.
fn split(text: &str) -> Option<(&str, usize, &str)> {
    let (states, rest) = match text.strip_prefix('g') {
        Some(rest) => rest.split_once('r').filter(|parts| parts.0.parse::<u32>().is_ok())?,
        None => ("2", text.strip_prefix('r')?),
    };
    let (range, counts) = rest.split_once('b')?;
    Some((states, range.parse::<u16>().ok()?.into(), counts))
}

/// Says whether lower-case `text` is meant as this kind of rule.
pub(super) fn recognises(text: &str) -> bool {
    split(text).is_some_and(|(.., counts)| counts.contains('s'))
}

/// Reads a text that [`recognises`] accepts.
pub(super) fn parse(text: &str) -> Result<Definition, String> {
    let (states, range, counts) = split(text).unwrap_or_default();
    let (birth, survival) = counts.split_once('s').unwrap_or_default();
    if birth.contains('t') {
        let [birth, survival] = [birth, survival].map(|span| span.replace('t', ".."));
        return range::parse(&format!("r{range},c{states},m1,s{survival},b{birth}"));
    }
    let (survival, zero) =
        survival.strip_suffix('z').map_or((survival, ""), |digits| (digits, "0,"));
    let [birth, survival] = [birth, survival].map(|digits| listed(digits, range * (range + 1)));
    range::parse(&format!("r{range},c{states},s{zero}{},b{}", survival?, birth?))
}

/// Writes the counts that a hexadecimal number of some `length` stands for, as in `7,8`.
fn listed(digits: &str, length: usize) -> Result<String, String> {
    let values: Option<Vec<u32>> = digits.chars().rev().map(|digit| digit.to_digit(16)).collect();
    let values = values.filter(|values| values.len() == length);
    let values =
        values.ok_or(format!("birth and survival each take {length} hexadecimal digits"))?;
    let counts = (0..4 * length).filter(|bit| values[bit / 4] >> (bit % 4) & 1 == 1);
    Ok(counts.map(|bit| (bit + 1).to_string()).collect::<Vec<_>>().join(","))
}
