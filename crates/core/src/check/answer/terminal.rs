//! Reads the escape codes with which a program colours its output and clears the screen.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use rustc_hash::FxHashMap;

use super::colour::Style;

/// Starts an escape code.
const ESCAPE: char = '\u{1b}';
/// Sounds the terminal's bell.
const BELL: u8 = 0x7;
/// Starts a new page.
const FORM_FEED: u8 = 0xc;
/// The first of the characters that stand for coloured ones. Unicode leaves these to each program.
const FIRST_COLOURED: u32 = 0x10_0000;

/// Returns the text as a terminal would show it over time, without colours.
pub(super) fn without_codes(text: &str) -> String {
    if memchr::memchr3(ESCAPE as u8, FORM_FEED, BELL, text.as_bytes()).is_none() {
        return text.into();
    }
    shown(text, |character, _| character)
}

/// Returns the same text with a character of its own for each coloured one, unless it has no codes.
/// That tells apart cells that differ only in colour. Digits stay as they are, for row numbers.
pub(super) fn colours_as_marks(text: &str) -> Option<String> {
    let mut codes = FxHashMap::default();
    let mark = |character: char, style: Style| {
        let is_unseen = character.is_control() || character == ' ' && !style.shows_on_space();
        if style == Style::default() || is_unseen || character.is_ascii_digit() {
            return character;
        }
        let next = FIRST_COLOURED + codes.len() as u32;
        char::from_u32(*codes.entry((character, style)).or_insert(next)).unwrap_or(character)
    };
    text.contains(ESCAPE).then(|| shown(text, mark))
}

/// Returns the visible characters and line ends of a text, each as `mark` gives it for its style.
fn shown(text: &str, mark: impl FnMut(char, Style) -> char) -> String {
    let mut screen = Screen { text: String::new(), mark, style: Style::default(), cursor: None };
    let mut parser = Parser::<DefaultCharAccumulator>::new();
    text.bytes().for_each(|byte| parser.advance(&mut screen, byte));
    screen.text
}

/// What a terminal has shown so far.
struct Screen<M> {
    text: String,
    mark: M,
    style: Style,
    /// The row and the column that the cursor was last moved to.
    cursor: Option<(u16, u16)>,
}

impl<M> Screen<M> {
    /// Moves the cursor, or with no `target` clears the screen. That ends the line, unless the line
    /// is empty or the cursor only moves on along its row.
    fn move_to(&mut self, target: Option<(u16, u16)>) {
        let moves_along_row =
            self.cursor.zip(target).is_some_and(|(from, to)| from.0 == to.0 && from.1 < to.1);
        let is_at_line_start = self.text.is_empty() || self.text.ends_with(['\n', '\r']);
        self.cursor = target;
        if !is_at_line_start && !moves_along_row {
            self.text.push('\n');
        }
    }
}

impl<M: FnMut(char, Style) -> char> Perform for Screen<M> {
    /// Shows a character.
    fn print(&mut self, character: char) {
        self.text.push((self.mark)(character, self.style));
    }

    /// Takes a control character. A bell shows nothing, and a form feed clears the screen.
    fn execute(&mut self, byte: u8) {
        match byte {
            BELL => {}
            FORM_FEED => self.move_to(None),
            _ => self.text.push(byte.into()),
        }
    }

    /// Takes a code that sets the style, moves the cursor or clears the screen.
    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, command: u8) {
        let numbers: Vec<u16> = parameters.iter().flatten().copied().collect();
        match (command, &numbers[..]) {
            (b'm', _) => self.style.apply(&numbers),
            (b'H' | b'f', &[row, column]) => self.move_to(Some((row, column))),
            (b'H' | b'f' | b'J', _) => self.move_to(None),
            _ => {}
        }
    }

    /// Takes the code that resets the terminal.
    fn esc_dispatch(&mut self, _: &[u8], _: bool, command: u8) {
        if command == b'c' {
            self.move_to(None);
        }
    }
}
