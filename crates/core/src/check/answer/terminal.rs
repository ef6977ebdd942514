//! Removes the escape codes with which a program colours its output and clears the screen.

use super::decorated_numbers;
use super::style::Style;
use crate::format::typed::frames::is_ruler;
use crate::format::typed::live_mark::counted;
use crate::format::typed::marks::{has_word, is_gap};

/// Starts an escape code.
const ESCAPE: char = '\u{1b}';
/// How many of the commonest colours are tried as the colour of live cells.
const MOST_COLOURS: usize = 4;

/// Returns the text as a terminal would show it over time, without colours.
pub(super) fn without_codes(text: &str) -> String {
    coloured(text).map(|(character, _)| character).collect()
}

/// Returns a version of the text for each of its colours, in which the squares of that colour are
/// `X` and the rest are dead. That reads boards whose cells differ only in colour.
pub(super) fn colours_as_marks(text: &str) -> Vec<String> {
    if !text.contains(ESCAPE) {
        return Vec::new();
    }
    let characters: Vec<(char, Style)> = coloured(text).collect();
    let is_row = |line: &[(char, Style)]| {
        let text: String = line.iter().map(|pair| pair.0).collect();
        !has_word(&text) && !is_ruler(&text) && decorated_numbers::split(&text).is_none()
    };
    let lines = characters.split_inclusive(|pair| pair.0 == '\n');
    let lines: Vec<_> = lines.map(|line| (line, is_row(line))).collect();
    let squares = || {
        lines.iter().filter(|line| line.1).flat_map(|line| line.0).filter(|it| !it.0.is_control())
    };
    let mut colours = Vec::from_iter(counted(squares().map(|pair| pair.1)));
    colours.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let with_live = |&(live, _): &(Style, usize)| {
        let is_background = squares().all(|&(c, colour)| colour != live || c == ' ');
        let mark = |&(c, colour): &(char, Style), is_row: bool| match c {
            ' ' if is_row && colour == live && is_background => 'X',
            _ if !is_row || is_gap(c) => c,
            _ if colour == live => 'X',
            _ => '.',
        };
        lines
            .iter()
            .flat_map(|&(line, is_row)| line.iter().map(move |it| mark(it, is_row)))
            .collect()
    };
    colours.iter().take(if colours.len() > 1 { MOST_COLOURS } else { 0 }).map(with_live).collect()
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
