//! Rules that people know by name: a few presets, and the many names that the community has given.

use std::sync::LazyLock;

/// Each name, and its rule string. Wireworld, which has none, is a rule file.
pub(super) const PRESETS: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day & Night", "B3678/S34678"),
    ("Life without Death", "B3/S012345678"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Walled Cities", "B45678/S2345"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Sticks", "3456/2/6"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("LifeHistory", "B3/S23History"),
    ("LifeSuper", "B3/S23Super"),
    ("LifeInvestigator", "B3/S23Investigator"),
    ("Wireworld", include_str!("WireWorld.rule")),
];

/// Other names for some presets.
const ALIASES: &[(&str, &str)] = &[
    ("Conway", "Life"),
    ("Conway's Life", "Life"),
    ("Game of Life", "Life"),
    ("Conway's Game of Life", "Life"),
    ("Day and Night", "Day & Night"),
    ("Move", "Morley"),
    ("Bugs", "Bosco"),
    ("Bosco's rule", "Bosco"),
    ("StateInvestigator", "LifeInvestigator"),
];

/// How alike a name must be to a known one, from 0 to 1, for that to be suggested.
const LEAST_SIMILARITY: f64 = 0.7;

/// Lists the community's names, each with its rule string.
pub(super) fn community() -> impl Iterator<Item = (&'static str, &'static str)> {
    static NAMES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        include_str!("names.tsv").lines().filter_map(|line| line.split_once('\t')).collect()
    });
    NAMES.iter().copied()
}

/// Returns the rule string or rule file that `name` stands for. A preset wins over any other name.
pub(super) fn find(name: &str) -> Option<&'static str> {
    preset(name).or_else(|| in_community(name))
}

/// Says whether a text is exactly one of the community's names, apart from its case.
pub(crate) fn is_known_name(text: &str) -> bool {
    community().any(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
}

/// Returns the rule string or rule file of the preset with a name.
pub(super) fn preset(name: &str) -> Option<&'static str> {
    let name = ALIASES.iter().find(|(alias, _)| same_name(alias, name)).map_or(name, |pair| pair.1);
    PRESETS.iter().find(|(preset, _)| same_name(preset, name)).map(|pair| pair.1)
}

/// Returns the rule string that the community means by a name. Some names differ only in case or
/// spacing, so the closest spelling wins.
fn in_community(name: &str) -> Option<&'static str> {
    let tests: [fn(&str, &str) -> bool; 3] = [|a, b| a == b, str::eq_ignore_ascii_case, same_name];
    tests.iter().find_map(|is_same| Some(community().find(|known| is_same(known.0, name))?.1))
}

/// Returns the known name that is closest to a misspelt one, if any is close.
pub(super) fn suggestion(name: &str) -> Option<&'static str> {
    let wanted: String = letters(name).take(100).collect();
    let similarity = |known: &str| {
        strsim::normalized_damerau_levenshtein(&letters(known).collect::<String>(), &wanted)
    };
    let known = PRESETS.iter().copied().chain(community()).map(|(name, _)| name);
    let close = known.chain(["JvN29", "Nobili32", "Hutton32"]).map(|name| (similarity(name), name));
    let best = close.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    (best.0 >= LEAST_SIMILARITY).then_some(best.1)
}

/// Lists a name's characters in lower case, without the punctuation between its words.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| !" \t-_'’&".contains(c)).map(|c| c.to_ascii_lowercase())
}

/// Says whether `name` is `known`, apart from case, quotes, and punctuation between its words.
/// Any other symbol makes it a different name: `Conway++` and `Conway--` are not `Conway`.
pub(super) fn same_name(known: &str, name: &str) -> bool {
    let name = name.trim_matches(['"', '\'']).trim_end_matches('.');
    [known, name].iter().all(|it| it.ends_with(char::is_alphanumeric))
        && letters(known).eq(letters(name))
}
