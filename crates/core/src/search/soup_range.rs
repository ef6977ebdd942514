//! Records which soups were searched, so that none is counted twice.

use serde::{Deserialize, Serialize};

use super::error::SearchError;
use crate::random::SoupName;

/// Soups with consecutive indices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SoupRange {
    pub(super) first: SoupName,
    /// The root of Catagolue's soups, which their names alone do not settle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) root: Option<String>,
    pub(super) count: u64,
    pub(super) max_generations: u64,
}

impl SoupRange {
    /// Returns the name of the soup after its last.
    pub(super) fn end(&self) -> SoupName {
        self.first.with_index(self.first.index().saturating_add(self.count))
    }

    /// Returns it under the plain names of its soups.
    fn plain(&self) -> Self {
        Self { first: self.first.plain(), ..self.clone() }
    }

    /// Returns one of its soups that a range with a shorter root also has. For example, the id
    /// `r110` is soup 0 of the root `r11`, and soup 10 of `r1`.
    fn also_in(&self, other: &Self) -> Option<SoupName> {
        let own = self.root.as_ref()?;
        let shorter = other.root.as_ref()?;
        (own.len() > shorter.len() && own.starts_with(shorter)).then_some(())?;
        let (first, last) = (self.first.index(), self.end().index().checked_sub(1)?);
        // Indices with one number of digits are consecutive under the shorter root too.
        (0..u64::MAX.ilog10()).find_map(|power| {
            let low = first.max(if power == 0 { 0 } else { 10_u64.pow(power) });
            let high = last.min(10_u64.pow(power + 1) - 1);
            let renamed = |index| self.first.with_index(index).with_root(other.first.root()?);
            let shared = renamed(low)?.max(other.first);
            (low <= high && shared <= renamed(high)? && shared < other.end()).then_some(shared)
        })
    }
}

/// Refuses `new` ranges if one has a soup that an `old` one has under another name.
pub(super) fn check_other_names(old: &[SoupRange], new: &[SoupRange]) -> Result<(), SearchError> {
    let has_other_name =
        |range: &SoupRange| range.root.is_some() || range.first != range.first.plain();
    for new in new {
        for old in old.iter().filter(|old| has_other_name(old) || has_other_name(new)) {
            let (old, new) = (old.plain(), new.plain());
            if let Some(soup) = old.also_in(&new).or_else(|| new.also_in(&old)) {
                return Err(SearchError::Overlap(soup.to_string()));
            }
            joined(vec![old, new])?;
        }
    }
    Ok(())
}

/// Orders ranges and joins those that meet, unless two overlap.
pub(super) fn joined(mut ranges: Vec<SoupRange>) -> Result<Vec<SoupRange>, SearchError> {
    ranges.sort_by_key(|range| range.first);
    let mut joined: Vec<SoupRange> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if range.first < last.end() => {
                return Err(SearchError::Overlap(range.first.to_string()));
            }
            Some(last)
                if range.first == last.end() && range.max_generations == last.max_generations =>
            {
                last.count = last.count.saturating_add(range.count);
            }
            _ => joined.push(range),
        }
    }
    Ok(joined)
}
