//! Reads generation numbers from the lines of text between boards.

use crate::format::typed::marks::is_column_numbers;

/// The words that a heading puts beside a generation's number.
const KEYWORDS: [&str; 11] = [
    "generation",
    "gen",
    "step",
    "iteration",
    "tick",
    "round",
    "turn",
    "day",
    "time",
    "cycle",
    "t",
];
/// The words that may stand between a keyword and its number, and mean nothing here.
const FILLERS: [&str; 6] = ["st", "nd", "rd", "th", "number", "no"];
/// The words that show a line to be a prompt for a generation, and not its heading.
const PROMPT_WORDS: [&str; 7] = ["press", "hit", "enter", "type", "continue", "quit", "next"];

/// Lists the generations that a line names, as in `Generation 3`, `After 3 steps`, `3rd generation`
/// or `3:`. A heading over boards that stand side by side names several.
pub(super) fn numbers(text: &str) -> Vec<u64> {
    let parts: Vec<&str> = text.split_whitespace().filter(|it| !is_file_name(it)).collect();
    let text = parts.join(" ").to_lowercase();
    let words: Vec<&str> = words(&text).filter(|word| !FILLERS.contains(word)).collect();
    let is_duration = words.iter().any(|word| matches!(*word, "ms" | "s" | "sec" | "seconds"));
    let is_keyword = |word: &str| KEYWORDS.contains(&word) && !(word == "time" && is_duration);
    // "Running 10 generations" is not a heading, but "After 10 generations" is.
    let counts_plurals = words.contains(&"after") || text.trim_end().ends_with(':');
    let is_unit = |word: &str| {
        is_keyword(word) || counts_plurals && word.strip_suffix('s').is_some_and(is_keyword)
    };
    let pairs = || words.windows(2).map(|pair| (pair[0], pair[1]));
    let after: Vec<u64> =
        pairs().filter(|it| is_keyword(it.0)).filter_map(|it| it.1.parse().ok()).collect();
    let before: Vec<u64> =
        pairs().filter(|it| is_unit(it.1)).filter_map(|it| it.0.parse().ok()).collect();
    match words[..] {
        [only] if !is_column_numbers(only) || only.len() == 3 => Vec::from_iter(only.parse().ok()),
        _ if before.len() > after.len() => before,
        _ => after,
    }
}

/// Says whether a word ends in an extension, as `gen1.txt` does.
fn is_file_name(word: &str) -> bool {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    word.rsplit_once('.').is_some_and(|(stem, extension)| {
        stem.ends_with(char::is_alphanumeric)
            && (2..=5).contains(&extension.len())
            && extension.chars().all(|c| c.is_ascii_lowercase())
    })
}

/// Returns the words around a heading's number, which are the same for every generation. Returns
/// `None` for a prompt, such as `Press Enter for generation 6`.
pub(super) fn wording(text: &str) -> Option<Vec<String>> {
    let text = text.to_lowercase();
    let singular = |word: &str| word.strip_suffix('s').unwrap_or(word).to_string();
    let has_keyword = |part: &&str| words(part).any(|word| KEYWORDS.contains(&&*singular(word)));
    // When input is piped in, a heading may follow a prompt on the same line.
    let part = text.split_inclusive(['.', ':', '?', '>']).find(has_keyword).unwrap_or(&text);
    let is_prompt = part.ends_with('?') || words(part).any(|word| PROMPT_WORDS.contains(&word));
    let is_kept = |word: &&str| word.starts_with(char::is_alphabetic) && !FILLERS.contains(word);
    (!is_prompt).then(|| words(part).filter(is_kept).map(singular).collect())
}

/// Says whether a heading calls its board the one before a step, as `Before:` does.
pub(super) fn says_before(text: &str) -> bool {
    words(&text.to_lowercase())
        .any(|word| matches!(word, "before" | "old" | "previous" | "current"))
}

/// Says whether a heading calls its board the last, as `Final board:` does.
pub(super) fn says_last(text: &str) -> bool {
    words(&text.to_lowercase()).any(|word| matches!(word, "final" | "last" | "end" | "result"))
}

/// Lists the runs of ASCII letters and the runs of digits in a text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs = text.as_bytes().chunk_by(move |a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| str::from_utf8(run).ok())
}
