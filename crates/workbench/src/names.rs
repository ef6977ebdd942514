//! Numbers, rules, boards, squares and files, written for people to read.

use std::path::Path;
use std::sync::LazyLock;

use lifescope_core::{BigUint, Board, Notes, Rect, Rule, printable};

use crate::area::Square;

/// Writes a number with commas, or as `1.234e56` once it has more than 15 digits.
pub fn format_count(number: &BigUint) -> String {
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

/// Names a square by its x and y, unless they are too long to show. On the classic board it gives
/// the row and the column instead, counted from 0 as `lifescope check` counts them.
pub(crate) fn square_name([x, y]: &Square, board: Board) -> Option<String> {
    if board == Board::CLASSIC {
        return Some(format!("row {}, column {}", y - board.top(), x - board.left()));
    }
    (x.bits().max(y.bits()) < 40).then(|| format!("{x}, {y}"))
}

/// Gives a rectangle's size, the name of its `corner`, and how far it has been `moved` if it has.
pub(crate) fn placement_name(area: &Rect, corner: &str, moved: &Square) -> String {
    let [width, height] = [&area.width, &area.height].map(|side| format_count(side.magnitude()));
    let distance = square_name(moved, Board::INFINITE).filter(|_| *moved != Square::default());
    format!(
        "{width} × {height} at {corner}{}",
        distance.map(|by| format!(", moved {by}")).unwrap_or_default()
    )
}

/// Returns typed notes as they are kept: with no control characters and no stray spaces.
pub fn tidied_notes(mut notes: Notes) -> Notes {
    let tidied =
        |text: String| Some(printable(&text).trim().to_string()).filter(|it| !it.is_empty());
    notes.name = notes.name.and_then(tidied);
    notes.author = notes.author.and_then(tidied);
    notes.comments = notes.comments.iter().map(|line| printable(line).trim_end().into()).collect();
    notes
}

/// Returns the last part of a path, without any control characters.
pub fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// Starts a line with a capital, unless its first word is something like a file's name.
pub(crate) fn capitalised(line: &str) -> String {
    let is_word = line.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    match line.split_at_checked(1).filter(|_| is_word) {
        Some((first, rest)) => first.to_uppercase() + rest,
        None => line.into(),
    }
}
