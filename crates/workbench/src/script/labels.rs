//! The labels in a pattern's comments, such as `[[ LABEL 10 -3 8 "Eater" ]]`.
//!
//! In a file, a label's x and y count from where `origins` says. In a tab they count from the
//! board's (0, 0), so that a label stays where it is when the pattern's box grows or shrinks. The
//! functions here rewrite only the words that have to change.

use lifescope_core::format::{Loaded, script_words};
use lifescope_core::{BigInt, Board, Notes, World, printable};
use num_traits::Signed;

use super::annotations::Label;
use super::definition::Script;
use super::origins::Origins;
use super::words::Role;
use crate::area::Square;

/// The settings that would move or hide a new label, each with the words that turn it off.
const RESETS: [(&str, &str); 5] = [
    ("LABELTRACK", "FIXED"),
    ("LABELT", "ALL"),
    ("LABELZOOMRANGE", "OFF"),
    ("LABELVIEWDIST", "OFF"),
    ("LABELANGLE", "0"),
];

impl Label {
    /// Lists the labels in the comments of a tab's world.
    pub fn all_in(world: &World) -> Vec<Self> {
        let text = world.notes().comments.join("\n");
        let mut labels =
            Script::read(&script_words(&text).collect::<Vec<_>>(), world.rule()).labels;
        labels.retain(|label| !label.text.trim().is_empty());
        labels
    }
}

/// Returns some notes with one more label, on a square. `zoom` is LifeViewer's: the pixels for each
/// cell or, if negative, the cells for each pixel.
pub(crate) fn with_label(mut notes: Notes, text: &str, [x, y]: &Square, zoom: i32) -> Notes {
    let mut text = printable(text).trim().replace('"', "'");
    // Doubled brackets would end the script, or start another.
    while text.contains("[[") || text.contains("]]") {
        text = text.replace("[[", "[ [").replace("]]", "] ]");
    }
    let comments = notes.comments.join("\n");
    let has = |command: &str| script_words(&comments).any(|it| it.eq_ignore_ascii_case(command));
    let resets = RESETS.iter().filter(|(command, _)| has(command));
    let resets: String = resets.map(|(command, off)| format!("{command} {off} ")).collect();
    let is_tracked = ["TRACK", "TRACKLOOP", "TRACKBOX"].into_iter().any(has);
    let fixed = if is_tracked { "FIXED " } else { "" };
    notes.comments.push(format!("[[ {resets}LABEL {x} {y} {zoom} {fixed}\"{text}\" ]]"));
    notes
}

/// Returns a world that has been read, with its labels counted from the board's (0, 0).
pub(crate) fn with_labels_placed(loaded: &Loaded) -> World {
    with_labels_moved(loaded.world.clone(), &Origins::new(loaded, [0; 2]).labels)
}

/// Returns a world with its labels and figures moved by some columns and rows.
pub fn with_labels_moved(world: World, by: &Square) -> World {
    with_words_changed(world, &|role, word| match role {
        Role::Position(axis) => sum(word, &by[axis]),
        _ => None,
    })
}

/// Returns a world with its script's camera positions moved by some columns and rows.
pub fn with_camera_moved(world: World, by: &Square) -> World {
    with_words_changed(world, &|role, word| match role {
        Role::Camera(axis) => sum(word, &by[axis]),
        _ => None,
    })
}

/// Returns a world without the commands of its script that add, move or run cells.
pub fn without_pastes(world: World) -> World {
    let world = with_words_changed(world, &|role, _| (role == Role::Cells).then(String::new));
    let mut notes = world.notes().clone();
    notes.comments.retain(|line| !line.split_whitespace().eq(["[[", "]]"]));
    world.with_notes(notes)
}

/// Returns a world in which `change` has replaced some words of the script. A word that becomes
/// empty takes the space before it along. No other text changes.
fn with_words_changed(world: World, change: &dyn Fn(Role, &str) -> Option<String>) -> World {
    let text = world.notes().comments.join("\n");
    let words: Vec<&str> = script_words(&text).collect();
    let mut changed = String::new();
    let mut copied = 0;
    for (word, role) in words.iter().zip(Script::read(&words, world.rule()).roles) {
        let Some(new_word) = change(role, word) else { continue };
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let before = &text[copied..start];
        changed += if new_word.is_empty() { before.trim_end() } else { before };
        changed += &new_word;
        copied = start + word.len();
    }
    if copied == 0 {
        return world;
    }
    changed += &text[copied..];
    let mut notes = world.notes().clone();
    notes.comments = changed.split('\n').map(String::from).collect();
    world.with_notes(notes)
}

/// Returns a tab's world with its labels counted from the top-left of the box that RLE gives it.
pub fn with_labels_from_box(world: World) -> World {
    let board = world.board();
    // RLE leaves out an infertile border, and starts where the cells keep their parity.
    let inside_border = board.area().filter(|_| board.is_bordered()).map(|it| it.expanded(-1));
    let cells = inside_border.map_or(world.pattern().clone(), |it| world.pattern().cropped(&it));
    let bounds = cells.bounds().unwrap_or_default();
    let [x, y] = match board {
        Board::INFINITE => world.rule().tiling().snapped([bounds.x, bounds.y]),
        _ => [bounds.x, bounds.y],
    };
    with_labels_moved(world, &[-x, -y])
}

/// Adds a whole number to a written one, which may have decimals, unless that changes nothing.
fn sum(number: &str, whole: &BigInt) -> Option<String> {
    if *whole == BigInt::ZERO {
        return None;
    }
    let (units, decimals) = number.split_once('.').unwrap_or((number, ""));
    let scale = BigInt::from(10).pow(decimals.len() as u32);
    let total = [units, decimals].concat().parse::<BigInt>().ok()? + whole * scale;
    let digits = format!("{:0>1$}", total.magnitude().to_string(), decimals.len() + 1);
    let (units, decimals) = digits.split_at(digits.len() - decimals.len());
    let sign = if total.is_negative() { "-" } else { "" };
    let point = if decimals.is_empty() { "" } else { "." };
    Some([sign, units, point, decimals].concat())
}
