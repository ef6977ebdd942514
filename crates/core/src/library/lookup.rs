//! Finds built-in patterns by name, apgcode or keyword.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::entry::Entry;
use crate::model::pattern::{Pattern, Transform};
use crate::model::world::World;

/// Each category, and its data file.
const FILES: &[(&str, &str)] = &[
    ("still life", include_str!("still-lifes.txt")),
    ("oscillator", include_str!("oscillators.txt")),
    ("spaceship", include_str!("spaceships.txt")),
    ("gun", include_str!("guns.txt")),
    ("puffer", include_str!("puffers.txt")),
    ("methuselah", include_str!("methuselahs.txt")),
    ("showpiece", include_str!("showpieces.txt")),
];

/// Lists every built-in pattern, by category.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let parse = |&(category, file): &(&'static str, &'static str)| {
            let paragraphs = file.split("\n\n").flat_map(|part| part.split("\r\n\r\n"));
            paragraphs.map(move |paragraph| Entry::parse(paragraph, category))
        };
        FILES.iter().flat_map(parse).collect()
    });
    &ENTRIES
}

/// Finds a pattern by its name or an alias, whatever the case and punctuation.
pub fn find(name: &str) -> Option<&'static Entry> {
    entries().iter().find(|entry| names(entry).any(|known| letters(known).eq(letters(name))))
}

/// Finds the object of Conway's Life that has a canonical apgcode.
pub fn by_apgcode(apgcode: &str) -> Option<&'static Entry> {
    static CODES: LazyLock<FxHashMap<&str, &Entry>> = LazyLock::new(|| {
        let in_life = entries().iter().filter(|entry| entry.rule.is_none());
        in_life.filter_map(|entry| Some((entry.claim.apgcode?, entry))).collect()
    });
    CODES.get(apgcode).copied()
}

/// Finds the name of exactly these cells, in any orientation, under this rule.
pub fn name_of(world: &World) -> Option<&'static str> {
    let count = Some(world.pattern.population()).filter(|count| *count < 10_000_u16.into())?;
    let turns = Transform::ALL.into_iter().filter(|&turn| world.rule.is_unchanged_by(turn));
    let turned: Vec<Pattern> =
        turns.map(|turn| world.pattern.transformed(turn).placed_at(0, 0)).collect();
    let is_match = |known: &World| {
        known.pattern.population() == count
            && known.rule == world.rule
            && turned.contains(&known.pattern.placed_at(0, 0))
    };
    static WORLDS: LazyLock<Vec<World>> =
        LazyLock::new(|| entries().iter().map(|it| it.world().live_cells()).collect());
    WORLDS.iter().position(is_match).map(|index| entries()[index].name)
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
    close.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = close.first().map_or(0.0, |pair| pair.0);
    close.into_iter().take(3).filter(|pair| pair.0 > best - 0.1).map(|pair| pair.1).collect()
}

/// Lists the patterns that have `words` in a name, or in their category, credit, rule or
/// description.
pub fn search(words: &str) -> Vec<&'static Entry> {
    let joined: String = letters(words).collect();
    let phrase = words.trim().to_lowercase();
    let matches = |entry: &&Entry| {
        let labels = [entry.category, entry.discoverer.unwrap_or(""), entry.rule.unwrap_or("")];
        names(entry).chain(labels).any(|label| letters(label).collect::<String>().contains(&joined))
            || letters(entry.category).chain(['s']).eq(joined.chars())
            || entry.description.to_lowercase().contains(&phrase)
            || entry.claim.apgcode == Some(&phrase)
    };
    entries().iter().filter(matches).collect()
}

/// Lists an entry's name and its aliases.
fn names(entry: &Entry) -> impl Iterator<Item = &'static str> {
    std::iter::once(entry.name).chain(entry.aliases.iter().copied())
}

/// Lists a name's letters and digits, in lower case.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::format::{Format, to_text};

    /// Every entry opens, is described, and is the only one with each of its names.
    #[test]
    fn entries_are_complete_and_distinct() {
        assert!(entries().len() >= 150);
        let mut seen = HashSet::new();
        for entry in entries() {
            assert!(!entry.world().pattern().is_empty(), "{}", entry.name);
            assert!(entry.description.ends_with('.') && !entry.claim.kind.is_empty());
            assert_eq!(find(&entry.id()), Some(entry));
            for name in names(entry) {
                assert!(seen.insert(letters(name).collect::<String>()), "{name}");
            }
        }
    }

    /// Each pattern that claims to repeat does so, and has the apgcode that it claims.
    #[test]
    fn periodic_claims_hold() {
        for entry in entries().iter().filter(|entry| entry.claim.kind != "grows") {
            let (world, Some(period)) = (entry.world(), entry.claim.period) else { continue };
            let (dx, dy) = entry.claim.displacement.unwrap_or_default();
            let later = world.advance(period).unwrap();
            assert_eq!(*later.pattern(), world.pattern().translated(dx, dy), "{}", entry.name);
            if let Some(code) = entry.claim.apgcode {
                assert_eq!(to_text(&world, Format::Apgcode).unwrap().trim(), code);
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
        assert_eq!(by_apgcode("xs7_2596").unwrap().plural(), "loaves");
        assert_eq!(search("guns").iter().filter(|entry| entry.category == "gun").count(), 5);
    }
}
