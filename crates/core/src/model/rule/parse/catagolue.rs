//! Catagolue's names for rules, which have only letters and digits.
//!
//! - `b3s23` and `g4b2s345` are read as any other lists of births and survivals are.
//! - `r5b34t45s34t58` is Larger than Life: a range, and the spans for birth and survival. Survival
//!   counts the cell itself.
//! - `r2b0000c0s0001e0` is HROT. Birth and survival are hexadecimal numbers whose lowest bit stands
//!   for a count of 1, and a final `z` adds survival with none.
//!
//! The last two may start with a number of states, as in `g4r5b34t45s34t58`.

use super::range;
use crate::model::rule::definition::{Definition, Rule};
use crate::model::rule::families::Family;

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

impl Rule {
    /// Returns its name on Catagolue, such as `b3s23`, if it has one.
    pub(crate) fn catagolue_name(&self) -> Option<String> {
        let states = if self.states() > 2 { format!("g{}", self.states()) } else { String::new() };
        let text = self.to_string().to_lowercase();
        let (lists, suffix) = text.split_at(text.trim_end_matches('h').len());
        let counts = match (self.family(), &lists.split('/').collect::<Vec<_>>()[..]) {
            _ if self.rule_file().is_some() || text.contains('|') || text.starts_with("map") => {
                None
            }
            // It has no suffix for three hexagonal neighbours, nor for von Neumann's four.
            _ if text.ends_with("ht") || text.ends_with('v') => None,
            // It has B0 only where the background flashes.
            _ if self.has_b0() && !self.flashes() => None,
            (Family::Blocks(_), [birth, survival]) => Some(format!("{birth}{survival}{suffix}")),
            (Family::Blocks(_), [survival, birth, _]) => {
                Some(format!("b{birth}s{survival}{suffix}"))
            }
            (Family::Range(_), _) => self.counts_in_range(),
            _ => None,
        };
        Some(states + &counts?)
    }

    /// Writes the range, the births and the survivals of a rule that counts the cells of a square.
    fn counts_in_range(&self) -> Option<String> {
        let range = self.range() as usize;
        let around = self.neighbours();
        let is_square = around.len() == 4 * range * (range + 1) && !self.is_weighted();
        if !is_square || self.has_b0() || self.alternates() || !(2..=7).contains(&range) {
            return None;
        }
        let [births, survivals] = [0, 1].map(|own| {
            let lives = |&count: &usize| {
                let state = |dx, dy| {
                    if (dx, dy) == (0, 0) {
                        own
                    } else {
                        around[..count].contains(&(dx, dy)).into()
                    }
                };
                self.next_state(false, state) == 1
            };
            (0..=around.len()).filter(lives).collect::<Vec<_>>()
        });
        let span = |counts: &[usize], own: usize| {
            let (first, last) = (counts.first()?, counts.last()?);
            (last - first + 1 == counts.len()).then(|| format!("{}t{}", first + own, last + own))
        };
        if let Some((birth, survival)) = span(&births, 0).zip(span(&survivals, 1)) {
            return Some(format!("r{range}b{birth}s{survival}"));
        }
        // Other sets of counts have names only up to range 5.
        if range > 5 {
            return None;
        }
        let digits = |counts: &[usize]| -> String {
            let digit = |place: usize| {
                (0..4)
                    .filter(|bit| counts.contains(&(4 * place + bit + 1)))
                    .fold(0, |all, bit| all | 1 << bit)
            };
            (0..around.len() / 4).rev().map(|place| format!("{:x}", digit(place))).collect()
        };
        let zero = if survivals.contains(&0) { "z" } else { "" };
        Some(format!("r{range}b{}s{}{zero}", digits(&births), digits(&survivals)))
    }
}
