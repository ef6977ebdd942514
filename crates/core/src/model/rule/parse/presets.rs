//! Rules that people know by name.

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
];

/// Rules that are part of Golly's program, and have no rule string or file.
const GOLLY_ONLY: &[&str] = &["JvN29", "Nobili32", "Hutton32", "LifeSuper", "LifeInvestigator"];

/// Returns the rule string or rule file that `name` stands for.
pub(super) fn find(name: &str) -> Option<&'static str> {
    let name = ALIASES.iter().find(|(alias, _)| same_name(alias, name)).map_or(name, |pair| pair.1);
    PRESETS.iter().find(|(preset, _)| same_name(preset, name)).map(|pair| pair.1)
}

/// Returns the usual spelling of `name`, if it is a rule that only Golly has.
pub(super) fn golly_only(name: &str) -> Option<&'static str> {
    GOLLY_ONLY.iter().copied().find(|known| same_name(known, name))
}

/// Says whether `name` is `known`, apart from case, quotes, and punctuation between its words.
/// Any other symbol makes it a different name: `Conway++` and `Conway--` are not `Conway`.
fn same_name(known: &str, name: &str) -> bool {
    let name = name.trim_matches(['"', '\'']).trim_end_matches('.');
    let letters = |name: &str| name.to_lowercase().replace(|c| " \t-_'’&".contains(c), "");
    name.ends_with(char::is_alphanumeric) && letters(known) == letters(name)
}
