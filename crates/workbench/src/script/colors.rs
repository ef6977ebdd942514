//! Reads a script's themes and colours.

use lifescope_core::Rule;
use lifescope_core::picture::{Color, Theme};

use super::words::Words;

/// LifeViewer's themes, in the order of their numbers, and last the one made of a script's colours.
#[rustfmt::skip]
const THEMES: [&str; 21] = [
    "Mono", "Blues", "Fire", "Poison", "Yellow", "Gray", "Inverse", "Day", "Occupied", "Red",
    "LifeHistory", "Generations", "Golly", "MCell", "Catagolue", "Caterer", "Life32", "Margolus",
    "PCA", "Book", "Custom",
];
/// The names of a History rule's states, from 0 on.
const HISTORY_STATES: [&str; 7] = ["OFF", "ON", "HISTORY", "MARK1", "MARKOFF", "MARK2", "KILL"];

/// Something that a script can colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The cells in a state.
    State(u8),
    /// The dead cells that have been alive.
    Trail,
    /// The first of the states that a dying cell goes through.
    FirstDying,
    /// The last of them.
    LastDying,
    /// The lines between cells.
    Grid,
    /// The stronger lines.
    MajorGrid,
}

impl Part {
    /// Finds the part that a word in capitals names under a rule.
    pub(super) fn named(word: &str, rule: &Rule) -> Option<Self> {
        let has_marks = rule.marks().is_some();
        let history_state = HISTORY_STATES.iter().position(|&it| has_marks && it == word);
        let own_name = word.trim_start_matches('"');
        let has_name = |&state: &u8| {
            rule.look().name(state).is_some_and(|name| name.eq_ignore_ascii_case(own_name))
        };
        Some(match word {
            "BACKGROUND" => Self::State(0),
            "ALIVE" => Self::State(1),
            "DEAD" if has_marks => Self::State(2),
            "DEAD" if rule.rule_file().is_none() => Self::Trail,
            "DYINGRAMP" => Self::FirstDying,
            "DYING" => Self::LastDying,
            "GRID" => Self::Grid,
            "GRIDMAJOR" => Self::MajorGrid,
            _ if let Some(state) = history_state => Self::State(state as u8),
            _ => Self::State(word.parse().ok().or_else(|| (0..=255).find(has_name))?),
        })
    }
}

/// Takes a theme's name or number. It returns the nearest of Lifescope's themes and the cells from
/// one stronger grid line to the next, or neither for the script's own theme.
pub(super) fn take_theme(words: &mut Words) -> Option<Option<(Theme, u32)>> {
    let index = words.choice(&THEMES).or_else(|| usize::try_from(words.count()?).ok())?;
    Some(match *THEMES.get(index)? {
        "Custom" => None,
        "Inverse" | "Day" => Some((Theme::Light, 10)),
        "Life32" => Some((Theme::Light, 5)),
        "Catagolue" | "Book" => Some((Theme::Light, 0)),
        "MCell" => Some((Theme::Dark, 5)),
        "Margolus" => Some((Theme::Dark, 2)),
        "Caterer" => Some((Theme::Dark, 0)),
        _ => Some((Theme::Dark, 10)),
    })
}

/// Takes a colour, which is three numbers, one of CSS's names, or `#` and six digits.
pub(super) fn take_color(words: &mut Words) -> Option<Color> {
    match words.count() {
        Some(red) => Some([red, words.count()?, words.count()?].map(|it| it.min(255) as u8)),
        None => words.take(|word| {
            let [red, green, blue, _] = color::parse_color(word).ok()?.components;
            Some([red, green, blue].map(|level| (level * 255.0).round() as u8))
        }),
    }
}
