//! The labels in a pattern's comments, such as `[[ LABEL 10 -3 8 "Eater" ]]`.
//!
//! In a file, a label's x and y count from the top-left of the pattern's box. In a tab they count
//! from the board's (0, 0), so that a label stays where it is when that box grows or shrinks.

use lifescope_core::format::Loaded;
use lifescope_core::{BigInt, Board, Notes, World, printable};
use num_traits::Signed;

use super::definition::{Label, Script};
use crate::area::Square;

impl Label {
    /// Lists the labels in the comments of a tab's world.
    pub fn all_in(world: &World) -> Vec<Self> {
        let text = world.notes().comments.join("\n");
        // The cells that a script pastes can be slow to read, and are not wanted.
        let is_wanted =
            |word: &&str| !["PASTE", "RLE"].iter().any(|it| it.eq_ignore_ascii_case(word));
        let words: Vec<String> = script_words(&text).filter(is_wanted).map(String::from).collect();
        let mut labels = Script::read(&words, world.rule()).labels;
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
    let has_moving_labels =
        script_words(&notes.comments.join("\n")).any(|it| it.eq_ignore_ascii_case("LABELTRACK"));
    let track = if has_moving_labels { "LABELTRACK FIXED " } else { "" };
    notes.comments.push(format!("[[ {track}LABEL {x} {y} {zoom} \"{text}\" ]]"));
    notes
}

/// Returns a world that has been read, with its labels counted from the board's (0, 0).
pub(crate) fn with_labels_placed(loaded: &Loaded) -> World {
    with_labels_moved(loaded.world.clone(), &[loaded.frame.x.clone(), loaded.frame.y.clone()])
}

/// Returns a world with its labels moved by some columns and rows. No other text changes.
pub(crate) fn with_labels_moved(world: World, by: &Square) -> World {
    if *by == Square::default() || world.notes().comments.is_empty() {
        return world;
    }
    let text = world.notes().comments.join("\n");
    let mut moved_text = String::new();
    let mut copied = 0;
    let mut words = script_words(&text);
    while let Some(word) = words.next() {
        if word.eq_ignore_ascii_case("COLOR") || word.eq_ignore_ascii_case("COLOUR") {
            // In `COLOR LABEL 0 0 255`, the numbers are no position.
            words.next();
        } else if word.eq_ignore_ascii_case("LABEL") {
            for (distance, number) in by.iter().zip(&mut words) {
                let start = number.as_ptr().addr() - text.as_ptr().addr();
                moved_text += &text[copied..start];
                moved_text += sum(number, distance).as_deref().unwrap_or(number);
                copied = start + number.len();
            }
        }
    }
    moved_text += &text[copied..];
    let mut notes = world.notes().clone();
    notes.comments = moved_text.split('\n').map(String::from).collect();
    world.with_notes(notes)
}

/// Returns a tab's world with its labels counted from the top-left of the box that RLE gives it.
pub(crate) fn with_labels_from_box(world: World) -> World {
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

/// Adds a whole number to a written one, which may have decimals.
fn sum(number: &str, whole: &BigInt) -> Option<String> {
    let (units, decimals) = number.split_once('.').unwrap_or((number, ""));
    let scale = BigInt::from(10).pow(decimals.len() as u32);
    let total = [units, decimals].concat().parse::<BigInt>().ok()? + whole * scale;
    let digits = format!("{:0>1$}", total.magnitude().to_string(), decimals.len() + 1);
    let (units, decimals) = digits.split_at(digits.len() - decimals.len());
    let sign = if total.is_negative() { "-" } else { "" };
    let point = if decimals.is_empty() { "" } else { "." };
    Some([sign, units, point, decimals].concat())
}

/// Lists the words between `[[` and `]]`, each as a slice of the text. Quoted text is one word,
/// which keeps its opening quote.
fn script_words(text: &str) -> impl Iterator<Item = &str> {
    let scripts = text.split("[[").skip(1).filter(|rest| rest.starts_with(char::is_whitespace));
    scripts.flat_map(|script| {
        let mut rest = script.split("]]").next().unwrap_or_default();
        std::iter::from_fn(move || take_word(&mut rest))
    })
}

/// Removes the first word from some of a script, and returns it.
fn take_word<'a>(script: &mut &'a str) -> Option<&'a str> {
    let text = script.trim_start();
    let end = match text.strip_prefix('"') {
        Some(quoted) => quoted.find('"').map(|length| length + 1),
        None => text.find(|c: char| c.is_whitespace() || c == '"'),
    };
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    *script = rest.strip_prefix('"').filter(|_| word.starts_with('"')).unwrap_or(rest);
    (!word.is_empty()).then_some(word)
}
