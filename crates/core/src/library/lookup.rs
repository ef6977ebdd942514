//! Finds built-in patterns by name, apgcode or keyword.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::data::{common_entries, entries};
use super::entry::Entry;
use super::query::{Facts, Query, letters};
use crate::model::pattern::{Pattern, Transform};
use crate::model::world::World;

/// Finds a pattern by its name or an alias, whatever the case and punctuation.
pub fn find(name: &str) -> Option<&'static Entry> {
    let has_name = |entry: &&Entry| names(entry).any(|known| letters(known).eq(letters(name)));
    common_entries().iter().find(has_name).or_else(|| entries().iter().find(has_name))
}

/// Finds the object of Conway's Life that has a canonical apgcode.
pub fn by_apgcode(apgcode: &str) -> Option<&'static Entry> {
    static COMMON: LazyLock<FxHashMap<&str, &Entry>> = LazyLock::new(|| by_code(common_entries()));
    static ALL: LazyLock<FxHashMap<&str, &Entry>> = LazyLock::new(|| by_code(entries()));
    COMMON.get(apgcode).or_else(|| ALL.get(apgcode)).copied()
}

/// Makes a table of those entries of Conway's Life that have apgcodes.
fn by_code(entries: &'static [Entry]) -> FxHashMap<&'static str, &'static Entry> {
    let in_life = entries.iter().filter(|entry| entry.rule.is_none());
    in_life.filter_map(|entry| Some((entry.claim.apgcode?, entry))).collect()
}

/// Finds the name of exactly these cells, in any orientation, under this rule. For a still life, an
/// oscillator or a spaceship, [`by_apgcode`] knows more names, and every phase.
pub fn name_of(world: &World) -> Option<&'static str> {
    static POPULATIONS: LazyLock<Vec<u64>> =
        LazyLock::new(|| entries().iter().map(Entry::written_population).collect());
    let count = Some(world.pattern.count()).filter(|count| (1..10_000).contains(count))?;
    let turns = Transform::ALL.into_iter().filter(|&turn| world.rule.is_unchanged_by(turn));
    let turned: Vec<Pattern> =
        turns.map(|turn| world.pattern.transformed(turn).placed_at(0, 0)).collect();
    let is_match = |entry: &Entry| {
        let known = entry.world().live_cells();
        known.rule == world.rule && turned.contains(&known.pattern.placed_at(0, 0))
    };
    let mut counted = entries().iter().zip(POPULATIONS.iter());
    counted.find(|&(entry, &cells)| cells == count && is_match(entry)).map(|(entry, _)| entry.name)
}

/// Lists up to three patterns whose names are close to `name`, the closest first.
pub fn suggestions(name: &str) -> Vec<&'static Entry> {
    let wanted: String = letters(name).take(100).collect();
    let closeness = |known: &str| {
        let known: String = letters(known).collect();
        let similarity = strsim::normalized_damerau_levenshtein(&known, &wanted);
        let is_part = wanted.len() >= 3 && known.contains(&wanted);
        if is_part { 0.6 + similarity * 0.4 } else { similarity }
    };
    let score = |entry| (names(entry).map(closeness).fold(0.0, f64::max), entry);
    let mut close: Vec<_> = entries().iter().map(score).filter(|pair| pair.0 >= 0.6).collect();
    close.sort_by_cached_key(|pair| std::cmp::Reverse((pair.0 * 1e9) as usize));
    let best = close.first().map_or(0.0, |pair| pair.0);
    close.into_iter().take(3).filter(|pair| pair.0 > best - 0.1).map(|pair| pair.1).collect()
}

/// Lists the patterns that match some words and facts, the best match first. It lists none if they
/// cannot be read as a [`Query`].
pub fn search(words: &str) -> Vec<&'static Entry> {
    Query::parse(words).map(|query| query.entries()).unwrap_or_default()
}

impl Query {
    /// Lists the built-in patterns that match, the best match first.
    pub fn entries(&self) -> Vec<&'static Entry> {
        let ranked = |entry| Some((self.rank(&facts_of(entry))?, entry));
        let mut found: Vec<_> = entries().iter().filter_map(ranked).collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, entry)| entry).collect()
    }
}

/// Returns what a search can ask about an entry.
fn facts_of(entry: &Entry) -> Facts {
    let claim = &entry.claim;
    let mut kinds = vec![entry.category, claim.kind];
    kinds.extend((entry.is_part() && claim.period == Some(1)).then_some("stable"));
    Facts {
        names: names(entry).map(String::from).collect(),
        apgcode: claim.apgcode.unwrap_or_default().into(),
        kinds,
        author: entry.discoverer.unwrap_or_default().into(),
        rule: entry.rule.unwrap_or("B3/S23").into(),
        text: entry.description.into(),
        period: claim.period,
        displacement: claim.displacement,
        cells: Some(entry.population()),
        year: entry.year.map(u64::from),
        lifespan: claim.lifespan,
    }
}

/// Lists an entry's name and its aliases.
fn names(entry: &Entry) -> impl Iterator<Item = &'static str> {
    std::iter::once(entry.name).chain(entry.aliases.iter().copied())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Every entry opens, is described, and is the only one with each of its names.
    #[test]
    fn entries_are_complete_and_distinct() {
        assert!(entries().len() >= 1500);
        let mut seen = HashSet::new();
        for entry in entries() {
            assert!(!entry.world().pattern().is_empty(), "{}", entry.name);
            assert!(entry.description.ends_with('.') && !entry.claim.kind.is_empty());
            assert_eq!(find(&entry.id()).map(|found| found.name), Some(entry.name));
            for name in names(entry) {
                assert!(seen.insert(letters(name).collect::<String>()), "{name}");
            }
        }
    }

    /// Names match whatever their case and punctuation, and a near miss gets a suggestion.
    #[test]
    fn names_match_loosely() {
        assert_eq!(find("KOKS_Galaxy").unwrap().id(), "koks-galaxy");
        assert_eq!(find("lwss").unwrap().name, "lightweight spaceship");
        assert_eq!(find("glidre"), None);
        assert_eq!(suggestions("glidre")[0].name, "glider");
        assert!(suggestions("qqqqq").is_empty());
        assert_eq!(by_apgcode("xs7_2596").unwrap().plural().unwrap(), "loaves");
        assert_eq!(find("heavyweight emulator").unwrap().name, "HW emulator");
    }

    /// The best match comes first, and facts narrow a search however they are written.
    #[test]
    fn searches_by_words_and_facts() {
        let first = |words| search(words)[0].name;
        let firsts =
            ["reflector", "eater", "guns", "Snark", "herschel conduit", "xq4_153"].map(first);
        assert_eq!(firsts, ["Snark", "eater 1", "Gosper glider gun", "Snark", "B60", "glider"]);
        assert_eq!(first("gun period:46"), "new gun");
        assert_eq!(first("speed:c/7 spaceship by:Ball"), "loafer");
        assert_eq!(first("methuselah lifespan=5206"), "acorn");
        assert_eq!(first("p46 gun"), "new gun");
        assert!(search("stable reflector").iter().any(|entry| entry.name == "Snark"));
        assert_eq!(search("rule:HighLife")[0].rule, Some("B36/S23"));
        let found = search("oscillator period:7 cells<40");
        assert!(found.iter().any(|entry| entry.name == "burloaferimeter"));
        assert!(found.iter().all(|it| it.claim.period == Some(7) && it.population() < 40));
        for words in ["Oscillators, period 7, cells <= 39", "cells:1..39 p7 kind:oscillator"] {
            let others = search(words);
            assert!(others.len() == found.len() && others.iter().all(|it| found.contains(it)));
        }
        for (words, why) in [("perod:7", "no fact called"), ("cells<many", "needs a number")] {
            assert!(Query::parse(words).unwrap_err().to_string().contains(why));
        }
    }
}
