//! Finds the words of a LifeViewer script, and notices one that adds cells.
//!
//! A script is words between `[[ ` and ` ]]`, usually in comments. It may span several lines.

use crate::model::message::Message;

/// The commands that change a pattern's cells.
const COMMANDS: [&str; 3] = ["PASTE", "PASTET", "RANDOMIZE"];
/// The most words that are read.
const MOST_WORDS: usize = 100_000;

/// Lists the words of a text's scripts. Quoted text is one word, which keeps its opening quote.
pub(in crate::format) fn words(text: &str) -> Vec<String> {
    let Some(start) = memchr::memmem::find(text.as_bytes(), b"[[") else { return Vec::new() };
    let scripts = text[start..].split("[[").filter(|rest| rest.starts_with(char::is_whitespace));
    let parts =
        scripts.flat_map(|rest| rest.split("]]").next().unwrap_or_default().split('"').enumerate());
    let words = parts.flat_map(|(index, part)| {
        let plain = part
            .split_whitespace()
            .filter(move |word| index % 2 == 0 && !["#C", "#c", "#D", "#"].contains(word));
        plain.map(String::from).chain((index % 2 == 1).then(|| format!("\"{part}")))
    });
    words.take(MOST_WORDS).collect()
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
