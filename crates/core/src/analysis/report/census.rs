//! Counts of objects, by apgcode.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::library;

/// The most characters of a code in a table.
const LONGEST_IN_TABLE: usize = 40;

/// How many there are of each kind of object. It displays as `8 blocks, 6 gliders, 1 loaf`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Census(BTreeMap<String, u64>);

/// One kind of object in a census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally<'a> {
    /// Its canonical apgcode.
    pub apgcode: &'a str,
    /// Its common name, if the library has one.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

impl Census {
    /// Adds `count` objects of one kind.
    pub(crate) fn add(&mut self, apgcode: &str, count: u64) {
        match self.0.get_mut(apgcode) {
            Some(total) => *total = total.saturating_add(count),
            None => drop(self.0.insert(apgcode.into(), count)),
        }
    }

    /// Adds the counts of another census.
    pub(crate) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(apgcode, &count)| self.add(apgcode, count));
    }

    /// Returns how many there are of one kind.
    pub fn count(&self, apgcode: &str) -> u64 {
        self.0.get(apgcode).copied().unwrap_or(0)
    }

    /// Returns how many objects there are in all.
    pub fn total(&self) -> u64 {
        self.0.values().fold(0, |total, &count| total.saturating_add(count))
    }

    /// Lists the kinds, the commonest first, and then by name.
    pub fn tallies(&self) -> Vec<Tally<'_>> {
        let mut tallies = Vec::new();
        for (apgcode, &count) in &self.0 {
            tallies.push(Tally {
                apgcode,
                name: library::by_apgcode(apgcode).map(|entry| entry.name),
                count,
            });
        }
        tallies.sort_by_key(|tally| {
            (std::cmp::Reverse(tally.count), tally.name.is_none(), tally.name)
        });
        tallies
    }
}

impl Census {
    /// Writes it as a table with a row for each kind: the still lifes, then the oscillators and the
    /// spaceships by period. A long code is cut short.
    pub(in crate::analysis) fn table(&self) -> String {
        let mut tallies = self.tallies();
        tallies.sort_by_cached_key(|tally| {
            let (letter, period) = tally.class();
            (i64::from(letter == 'q'), period as i64)
        });
        let row = |tally: &Tally| {
            let class = match tally.class() {
                ('s', _) => "still life".into(),
                ('p', period) => format!("period {period}"),
                (_, period) => format!("ship, period {period}"),
            };
            let code = abbreviated(tally.apgcode, LONGEST_IN_TABLE);
            let label = tally.name.map_or(code.clone(), |name| format!("{name} ({code})"));
            format!("\n{:7}  {class:16}  {label}", tally.count)
        };
        format!(
            "{:>7}  {:16}  Object{}",
            "Count",
            "Kind",
            String::from_iter(tallies.iter().map(row))
        )
    }
}

/// Returns a code, or its start and an ellipsis if it has more than `most` characters.
pub(in crate::analysis) fn abbreviated(code: &str, most: usize) -> String {
    if code.len() > most { format!("{code:.0$}…", LONGEST_IN_TABLE - 1) } else { code.into() }
}

impl Tally<'_> {
    /// Returns the letter that its code has for its kind (`s`, `p` or `q`), and its period.
    pub(in crate::analysis) fn class(&self) -> (char, u64) {
        let code = self.apgcode.trim_start_matches("ov_").trim_start_matches('x');
        let mut prefix = code.split('_').next().unwrap_or_default().chars();
        match prefix.next() {
            Some(letter @ ('p' | 'q')) => (letter, prefix.as_str().parse().unwrap_or(1)),
            _ => ('s', 1),
        }
    }
}

impl fmt::Display for Tally<'_> {
    /// Writes the count and the name, as in `2 loaves` or `3 × eater 1`, or else the code.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(entry) = library::by_apgcode(self.apgcode) else {
            return write!(f, "{} {}", self.count, self.apgcode);
        };
        match entry.plural() {
            None => write!(f, "{} × {}", self.count, entry.name),
            Some(_) if self.count == 1 => write!(f, "1 {}", entry.name),
            Some(plural) => write!(f, "{} {plural}", self.count),
        }
    }
}

impl fmt::Display for Census {
    /// Writes the kinds with commas between them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tallies().iter().map(Tally::to_string).collect::<Vec<_>>().join(", "))
    }
}
