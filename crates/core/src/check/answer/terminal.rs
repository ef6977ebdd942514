//! Removes the escape codes with which a program colours its output and clears the screen.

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
    let characters: Vec<(char, &str)> = coloured(text).collect();
    let is_row = |line: &[(char, &str)]| {
        let text: String = line.iter().map(|pair| pair.0).collect();
        !has_word(&text) && !is_ruler(&text)
    };
    let lines = characters.split_inclusive(|pair| pair.0 == '\n');
    let lines: Vec<_> = lines.map(|line| (line, is_row(line))).collect();
    let squares = || {
        lines.iter().filter(|line| line.1).flat_map(|line| line.0).filter(|it| !it.0.is_control())
    };
    let mut colours = Vec::from_iter(counted(squares().map(|pair| pair.1)));
    colours.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let with_live = |&(live, _): &(&str, usize)| {
        let is_background = squares().all(|&(c, colour)| colour != live || c == ' ');
        let mark = |&(c, colour): &(char, &str), is_row: bool| match c {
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

/// Lists the visible characters and line ends, each with the parameters of its colour code.
///
/// A code that moves the cursor or clears the screen ends the line, unless the line is empty.
fn coloured(mut text: &str) -> impl Iterator<Item = (char, &str)> {
    let (mut colour, mut is_at_line_start) = ("", true);
    std::iter::from_fn(move || {
        loop {
            let mut character = text.chars().next()?;
            text = &text[character.len_utf8()..];
            if matches!(character, ESCAPE | '\u{c}' | '\u{7}') {
                let (parameters, command);
                (parameters, command, text) =
                    if character == ESCAPE { split_code(text) } else { ("", character, text) };
                if command == 'm' {
                    let is_reset =
                        |part: &str| matches!(part, "" | "0" | "00" | "27" | "39" | "49");
                    colour = if parameters.split(';').all(is_reset) { "" } else { parameters };
                }
                if is_at_line_start || !"HfJc\u{c}".contains(command) {
                    continue;
                }
                character = '\n';
            }
            is_at_line_start = matches!(character, '\n' | '\r');
            return Some((character, colour));
        }
    })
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
