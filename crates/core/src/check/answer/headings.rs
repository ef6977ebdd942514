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
/// The most numbers in a heading.
const MOST_NUMBERS: usize = 40;

/// A number in a line of text.
#[derive(Clone)]
pub(in crate::check) struct Number {
    pub(in crate::check) value: u64,
    /// The word beside it that says what it counts, or nothing.
    pub(in crate::check) unit: String,
    /// Whether that is a word for a generation, as in `Step 3`, `After 3 steps` or `3rd
    /// generation`.
    pub(in crate::check) is_generation: bool,
    /// The words around it, unless the line is a prompt.
    pub(in crate::check) wording: Option<Vec<String>>,
    pub(in crate::check) line: usize,
}

/// Lists the numbers in a line, other than those of columns, files' names and fractions.
pub(in crate::check) fn numbers(text: &str, line: usize) -> Vec<Number> {
    if !text.contains(|c: char| c.is_ascii_digit()) || text.contains(' ') && is_column_numbers(text)
    {
        return Vec::new();
    }
    let parts = text.split_whitespace().filter(|part| !is_file_name(part) && !is_fraction(part));
    let lower = parts.collect::<Vec<_>>().join(" ").to_lowercase();
    let words: Vec<&str> = words(&lower).filter(|word| !FILLERS.contains(word)).collect();
    let values: Vec<(usize, u64)> =
        words.iter().enumerate().filter_map(|(at, word)| Some((at, word.parse().ok()?))).collect();
    if values.len() > MOST_NUMBERS {
        return Vec::new();
    }
    let word = |at: usize| words.get(at).copied().filter(|it| it.starts_with(char::is_alphabetic));
    let is_duration = words.iter().any(|word| matches!(*word, "ms" | "s" | "sec" | "seconds"));
    let is_keyword = |word: &&str| KEYWORDS.contains(word) && !(*word == "time" && is_duration);
    // "Running 10 generations" is not a heading, but "After 10 generations" is.
    let counts_plurals = words.contains(&"after") || lower.ends_with(':');
    let keyword_before = |at: usize| word(at.wrapping_sub(1)).filter(is_keyword);
    let keyword_after = |at: usize| {
        let singular = word(at + 1)?.strip_suffix('s').filter(|_| counts_plurals);
        singular.or(word(at + 1)).filter(is_keyword)
    };
    let with_keyword_before = values.iter().filter_map(|it| keyword_before(it.0)).count();
    let with_keyword_after = values.iter().filter_map(|it| keyword_after(it.0)).count();
    let wording = wording(text);
    let number = |&(at, value): &(usize, u64)| {
        let keyword = match with_keyword_after > with_keyword_before {
            true => keyword_after(at),
            false => keyword_before(at),
        };
        let unit = match keyword {
            Some(keyword) => keyword.into(),
            None => format!("{}#", word(at.wrapping_sub(1)).unwrap_or_default()),
        };
        Number { value, unit, is_generation: keyword.is_some(), wording: wording.clone(), line }
    };
    values.iter().map(number).collect()
}

/// Says whether a word has a decimal point between two digits.
fn is_fraction(word: &str) -> bool {
    let is_point = |it: &[u8]| it[0].is_ascii_digit() && it[1] == b'.' && it[2].is_ascii_digit();
    word.as_bytes().windows(3).any(is_point)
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
fn wording(text: &str) -> Option<Vec<String>> {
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
fn words(text: &str) -> impl Iterator<Item = &str> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs = text.as_bytes().chunk_by(move |a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| str::from_utf8(run).ok())
}
