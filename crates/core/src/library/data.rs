//! Reads the data files of the built-in patterns, when they are first needed.

use std::sync::LazyLock;

use super::entry::Entry;

/// A category, and its data file.
type File = (&'static str, &'static str);

/// The best-known patterns, which every build has.
const COMMON_FILES: &[File] = &[
    ("still life", include_str!("still-lifes.txt")),
    ("oscillator", include_str!("oscillators.txt")),
    ("spaceship", include_str!("spaceships.txt")),
    ("gun", include_str!("guns.txt")),
    ("puffer", include_str!("puffers.txt")),
    ("methuselah", include_str!("methuselahs.txt")),
    ("showpiece", include_str!("showpieces.txt")),
];

/// The rest of the large library.
#[cfg(feature = "large-library")]
const LARGE_FILES: &[File] = &[
    ("eater", include_str!("large/eaters.txt")),
    ("reflector", include_str!("large/reflectors.txt")),
    ("duplicator", include_str!("large/duplicators.txt")),
    ("Herschel conduit", include_str!("large/herschel-conduits.txt")),
    ("conduit", include_str!("large/conduits.txt")),
    ("converter", include_str!("large/converters.txt")),
    ("still life", include_str!("large/still-lifes.txt")),
    ("oscillator", include_str!("large/oscillators.txt")),
    ("spaceship", include_str!("large/spaceships.txt")),
    ("gun", include_str!("large/guns.txt")),
    ("puffer", include_str!("large/puffers.txt")),
    ("methuselah", include_str!("large/methuselahs.txt")),
];

/// Lists the best-known patterns.
pub(super) fn common_entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| parse(COMMON_FILES));
    &ENTRIES
}

/// Lists every built-in pattern: the best-known by category, and then the rest by category.
pub fn entries() -> &'static [Entry] {
    #[cfg(feature = "large-library")]
    {
        static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
            let mut all = common_entries().to_vec();
            for more in parse(&[("", include_str!("large/aliases.txt"))]) {
                let named = all.iter_mut().filter(|entry| entry.name == more.name);
                named.for_each(|entry| entry.aliases.extend(&more.aliases));
            }
            let large = parse(LARGE_FILES).into_iter();
            all.extend(large.map(|entry| Entry { has_plural: false, ..entry }));
            all
        });
        &ENTRIES
    }
    #[cfg(not(feature = "large-library"))]
    common_entries()
}

/// Reads some data files.
fn parse(files: &[File]) -> Vec<Entry> {
    let parse_file = |&(category, file): &File| {
        let paragraphs = file.split("\n\n").flat_map(|part| part.split("\r\n\r\n"));
        paragraphs.map(move |paragraph| Entry::parse(paragraph, category))
    };
    files.iter().flat_map(parse_file).collect()
}
