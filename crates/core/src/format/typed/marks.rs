//! The characters that stand for cells, and the kinds of line that are not rows.

use std::collections::BTreeSet;

/// The characters that may separate fields, in order of preference.
pub(super) const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];
/// The ASCII marks for a live cell.
const ASCII_LIVE: &[u8; 8] = b"XxOo*#1@";
/// The ASCII marks for a dead cell.
const ASCII_DEAD: &[u8; 4] = b".-_0";

/// Says whether a character is a live cell or a dead one. Returns `None` if it is neither.
#[inline]
pub(crate) fn is_alive(mark: char) -> Option<bool> {
    let (is_live, is_dead) = match mark.is_ascii() {
        true => (is_among(mark as u8, ASCII_LIVE), is_among(mark as u8, ASCII_DEAD)),
        false => (matches!(mark, '█' | '■' | '●' | '⬛'), matches!(mark, '·' | '□' | '○' | '⬜')),
    };
    (is_live | is_dead).then_some(is_live)
}

/// Says of each character that is not a gap whether it is a live cell.
pub(super) fn live_cells(text: &str) -> Vec<bool> {
    if count_symbols(text) == text.len() {
        return live_columns(text);
    }
    symbols(text).map(|mark| is_alive(mark) == Some(true)).collect()
}

/// Says of each character whether it is a live cell.
pub(super) fn live_columns(text: &str) -> Vec<bool> {
    match text.is_ascii() {
        true => text.bytes().map(|byte| is_among(byte, ASCII_LIVE)).collect(),
        false => text.chars().map(|mark| is_alive(mark) == Some(true)).collect(),
    }
}

/// Says whether a character is a space or a separator.
#[inline]
pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

/// Lists the characters that are not gaps, with letters in capitals.
pub(crate) fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&c| !is_gap(c)).map(|c| c.to_ascii_uppercase())
}

/// Counts the characters that are not gaps.
pub(super) fn count_symbols(text: &str) -> usize {
    if text.is_ascii() {
        count_bytes(text, |byte| !is_ascii_gap(byte))
    } else {
        symbols(text).count()
    }
}

/// Says whether the text has a gap.
pub(super) fn has_gap(text: &str) -> bool {
    count_symbols(text) < text.chars().count()
}

/// Returns the distinct characters of some texts that are not gaps, with letters in capitals.
pub(super) fn distinct_symbols<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeSet<char> {
    let mut has_byte = [false; 256];
    let mut found = BTreeSet::new();
    for text in texts {
        match text.is_ascii() {
            true => text.bytes().for_each(|byte| has_byte[usize::from(byte)] = true),
            false => found.extend(symbols(text)),
        }
    }
    let ascii = (0..128_u8).filter(|&byte| has_byte[usize::from(byte)]).map(char::from);
    found.extend(symbols(&String::from_iter(ascii)));
    found
}

/// Says whether the text has any of some ASCII characters.
#[inline]
pub(super) fn has_any<const N: usize>(text: &str, wanted: &[u8; N]) -> bool {
    count_bytes(text, |byte| is_among(byte, wanted)) > 0
}

/// Counts the bytes that pass a test. It counts in bytes too, so that the compiler tests many at
/// once.
fn count_bytes(text: &str, passes: impl Fn(u8) -> bool) -> usize {
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(passes(byte))).sum::<u8>();
    text.as_bytes().chunks(128).map(|chunk| usize::from(count(chunk))).sum()
}

/// Says whether a byte is in a list. It has no branch, so a loop around it can be vectorised.
#[inline(always)]
fn is_among<const N: usize>(byte: u8, list: &[u8; N]) -> bool {
    list.iter().fold(false, |found, &other| found | (byte == other))
}

/// As [`is_gap`], for an ASCII character.
#[inline(always)]
fn is_ascii_gap(byte: u8) -> bool {
    is_among(byte, b" ,;|") | (byte.wrapping_sub(b'\t') <= b'\r' - b'\t')
}

/// Lists the runs of characters between gaps.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|field| !field.is_empty())
}

/// Says whether the text has only marks and gaps.
pub(crate) fn is_all_marks(text: &str) -> bool {
    let is_known =
        |byte| is_among(byte, ASCII_LIVE) | is_among(byte, ASCII_DEAD) | is_ascii_gap(byte);
    count_bytes(text, is_known) == text.len() || symbols(text).all(|c| is_alive(c).is_some())
}

/// Says whether the text has a word. A row with one mistyped letter does not count as having one.
pub(crate) fn has_word(text: &str) -> bool {
    !is_all_marks(text)
        && text.split(|c: char| !c.is_alphabetic()).any(|word| {
            let is_capitalised = word
                .starts_with(|c: char| c.is_uppercase() && is_alive(c).is_none())
                && word.ends_with(char::is_lowercase);
            is_capitalised || word.chars().filter(|&c| is_alive(c).is_none()).count() >= 2
        })
}

/// Returns the numbers of a line such as `25`, `10 12` or `10x12`, which may be a size.
pub(super) fn size_numbers(text: &str) -> Option<Vec<i64>> {
    let is_separator = |c| is_gap(c) || matches!(c, 'x' | 'X' | '×');
    has_any(text, b"0123456789").then_some(())?;
    let words = text.split(is_separator);
    let number = |word: &str| {
        let number = word.parse::<u16>().ok().filter(|number| *number < 10_000)?;
        (number.to_string() == word).then_some(i64::from(number))
    };
    let numbers = words.filter(|word| !word.is_empty()).take(3).map(number);
    let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
    let crosses = text.matches(['x', 'X']).count();
    (numbers.len() <= 2 && crosses < numbers.len()).then_some(numbers)
}

/// Says whether the text is one or two small numbers, as a size or a generation is.
pub(super) fn is_size(text: &str) -> bool {
    size_numbers(text).is_some()
}

/// Says whether the text numbers three or more columns: `0 1 2 3`, or last digits only, `78901`.
pub(crate) fn is_column_numbers(text: &str) -> bool {
    let counts_up = |numbers: Option<Vec<u32>>| {
        let follows = |pair: &[u32]| (pair[0] % 10 + 1) % 10 == pair[1] % 10;
        numbers.is_some_and(|numbers| numbers.len() >= 3 && numbers.windows(2).all(follows))
    };
    counts_up(fields(text).map(|field| field.parse().ok()).collect())
        || counts_up(symbols(text).map(|c| c.to_digit(10)).collect())
}

/// Returns the rest of a line that starts with `!`, `#` or `//`.
pub(super) fn comment(text: &str) -> Option<&str> {
    ["!", "#", "//"].iter().find_map(|start| text.trim_start().strip_prefix(start))
}
