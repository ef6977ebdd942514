//! Finds the words of a LifeViewer script, and notices one that adds cells.
//!
//! A script is words between `[[ ` and ` ]]`, usually in comments. It may span several lines.

use crate::model::message::Message;

/// The commands that change a pattern's cells.
const COMMANDS: [&str; 4] = ["PASTE", "PASTET", "RANDOMIZE", "RANDOMIZE2"];
/// Words that mean nothing in a script: what starts a line of comment, and a second opening.
const SKIPPED: [&str; 6] = ["", "#C", "#c", "#D", "#", "[["];
/// The most words that are read.
const MOST_WORDS: usize = 1_000_000;

/// Lists the words of a text's scripts, each as a slice of the text. Quoted text is one word, which
/// keeps its opening quote, and may hold brackets and other quotes.
pub fn script_words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = after_opening(text);
    let next = move || {
        let start = Some(rest.trim_start_matches(is_separator)).filter(|it| !it.is_empty())?;
        let word;
        (word, rest) = if start.starts_with('"') { split_quoted(start) } else { split_word(start) };
        if let Some(outside) = rest.strip_prefix("]]") {
            rest = after_opening(outside);
        }
        Some(word)
    };
    std::iter::from_fn(next).filter(|word| !SKIPPED.contains(word)).take(MOST_WORDS)
}

/// Says whether a character stands between words.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, '{' | '}')
}

/// Returns what follows the first opening of a script, which is nothing if there is none.
fn after_opening(mut text: &str) -> &str {
    while let Some(start) = memchr::memmem::find(text.as_bytes(), b"[[") {
        text = text[start..].trim_start_matches('[');
        if text.starts_with(char::is_whitespace) {
            return text;
        }
    }
    ""
}

/// Splits off the first word, which also ends where the script does.
fn split_word(text: &str) -> (&str, &str) {
    let mut characters = text.char_indices();
    let end = characters.find(|&(at, it)| is_separator(it) || text[at..].starts_with("]]"));
    text.split_at(end.map_or(text.len(), |(at, _)| at))
}

/// Splits off quoted text, which goes on until a quote ends a word. That quote is dropped.
fn split_quoted(text: &str) -> (&str, &str) {
    let mut quotes = text.match_indices('"').skip(1).map(|(at, _)| (&text[..at], &text[at + 1..]));
    let ends_word =
        |rest: &str| rest.starts_with("]]") || rest.chars().next().is_none_or(is_separator);
    quotes.find(|(_, rest)| ends_word(rest)).unwrap_or((text, ""))
}

/// Returns a notice if a script changes the cells.
pub(in crate::format) fn notice(words: &[String]) -> Option<Message> {
    let command = words
        .iter()
        .find_map(|word| COMMANDS.into_iter().find(|command| command.eq_ignore_ascii_case(word)))?;
    let text = format!(
        "its LifeViewer script adds cells with {command}, which is left out here: \
         the cells shown are not all of the pattern"
    );
    Some(text.into())
}

/// Returns a notice if a script may have more words than were read.
pub(in crate::format) fn length_notice(words: &[String]) -> Option<Message> {
    let text = "only the first 1,000,000 words of its LifeViewer script are read";
    (words.len() >= MOST_WORDS).then(|| text.to_owned().into())
}
