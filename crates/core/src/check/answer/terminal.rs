//! Reads the escape codes with which a program colours its output and clears the screen.

use rustc_hash::FxHashMap;

use super::colour::Style;

/// Starts an escape code.
const ESCAPE: char = '\u{1b}';
/// The first of the characters that stand for coloured ones. Unicode leaves these to each program.
const FIRST_COLOURED: u32 = 0x10_0000;

/// Returns the text as a terminal would show it over time, without colours.
pub(super) fn without_codes(text: &str) -> String {
    if memchr::memchr3(ESCAPE as u8, 0xc, 0x7, text.as_bytes()).is_none() {
        return text.into();
    }
    coloured(text).map(|(character, _)| character).collect()
}

/// Returns the same text with a character of its own for each coloured one, unless it has no codes.
/// That tells apart cells that differ only in colour. Digits stay as they are, for row numbers.
pub(super) fn colours_as_marks(text: &str) -> Option<String> {
    let mut codes = FxHashMap::default();
    let mark = |(character, style): (char, Style)| {
        let is_unseen = character.is_control() || character == ' ' && !style.shows_on_space();
        if style == Style::default() || is_unseen || character.is_ascii_digit() {
            return character;
        }
        let next = FIRST_COLOURED + codes.len() as u32;
        char::from_u32(*codes.entry((character, style)).or_insert(next)).unwrap_or(character)
    };
    text.contains(ESCAPE).then(|| coloured(text).map(mark).collect())
}

/// Lists the visible characters and line ends, each with its style.
///
/// A code that moves the cursor or clears the screen ends the line, unless the line is empty or the
/// cursor only moves on along its row.
fn coloured(mut text: &str) -> impl Iterator<Item = (char, Style)> {
    let (mut style, mut is_at_line_start) = (Style::default(), true);
    let mut last_move: Option<(u32, u32)> = None;
    std::iter::from_fn(move || {
        loop {
            let mut character = text.chars().next()?;
            text = &text[character.len_utf8()..];
            if matches!(character, ESCAPE | '\u{c}' | '\u{7}') {
                let (parameters, command);
                (parameters, command, text) =
                    if character == ESCAPE { split_code(text) } else { ("", character, text) };
                if command == 'm' {
                    style.apply(parameters);
                }
                if !"HfJc\u{c}".contains(command) {
                    continue;
                }
                let target = position(parameters).filter(|_| matches!(command, 'H' | 'f'));
                let moves_along_row =
                    last_move.zip(target).is_some_and(|(from, to)| from.0 == to.0 && from.1 < to.1);
                last_move = target;
                if is_at_line_start || moves_along_row {
                    continue;
                }
                character = '\n';
            }
            is_at_line_start = matches!(character, '\n' | '\r');
            return Some((character, style));
        }
    })
}

/// Reads the row and the column from the parameters of a code that moves the cursor.
fn position(parameters: &str) -> Option<(u32, u32)> {
    let (row, column) = parameters.split_once(';')?;
    row.parse().ok().zip(column.parse().ok())
}

/// Splits what follows an escape character into the code's parameters, its command letter, and the
/// rest of the text.
fn split_code(text: &str) -> (&str, char, &str) {
    let (body, end) = if let Some(body) = text.strip_prefix('[') {
        (body, body.find(|c| !matches!(c, ' '..='?')))
    } else if let Some(title) = text.strip_prefix(']') {
        (title, title.find(['\u{7}', '\\', '\n']))
    } else {
        (text, text.find(|c| !matches!(c, ' '..='/')))
    };
    let (parameters, rest) = body.split_at(end.unwrap_or(body.len()));
    let mut characters = rest.chars();
    (parameters, characters.next().unwrap_or_default(), characters.as_str())
}
