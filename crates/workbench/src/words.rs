//! Numbers, rules and boards as people read them.

use std::sync::LazyLock;

use lifescope_core::{BigUint, Board, Rule};

/// Writes a number with commas, or as `1.234e56` once it has more than 15 digits.
pub fn readable(number: &BigUint) -> String {
    let digits = number.to_string();
    if digits.len() > 15 {
        return format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Returns a rule's preset name if it has one, and its rule string if not.
pub fn rule_name(rule: &Rule) -> String {
    static PRESETS: LazyLock<Vec<(&str, Rule)>> = LazyLock::new(|| {
        Rule::presets().filter_map(|name| Some((name, name.parse().ok()?))).collect()
    });
    if *rule == Rule::life() {
        return "Life".into();
    }
    let preset = PRESETS.iter().find(|(_, preset)| preset == rule);
    preset.map_or_else(|| rule.to_string(), |(name, _)| (*name).into())
}

/// Returns a board's name.
pub fn board_name(board: Board) -> String {
    match board {
        Board::INFINITE => "Infinite plane".into(),
        Board::CLASSIC => "Classic 25×25".into(),
        Board::GRID => "Grid 100×100".into(),
        _ => board.to_string().replace('x', "×").replace(':', " "),
    }
}
