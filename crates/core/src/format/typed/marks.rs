//! The characters that stand for cells, and those that stand between them.

/// The characters that may separate fields, in order of preference.
pub(super) const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];

/// Says whether a mark is a live cell or a dead one, if it is either.
pub(super) fn is_alive(mark: char) -> Option<bool> {
    match mark {
        'X' | 'x' | 'O' | 'o' | '*' | '#' | '1' | '@' | '█' | '■' | '●' | '⬛' => Some(true),
        '.' | '-' | '_' | '0' | '·' | '□' | '○' | '⬜' => Some(false),
        _ => None,
    }
}

/// Says whether a character only stands between marks.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

/// Lists the characters that are not gaps, with letters in capitals.
pub(super) fn ink(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&c| !is_gap(c)).map(|c| c.to_ascii_uppercase())
}

/// Says whether the text has a word, which no row with a slip in it would have.
pub(super) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let is_capitalised = word.starts_with(|c: char| c.is_uppercase() && is_alive(c).is_none())
            && word.ends_with(char::is_lowercase);
        is_capitalised || word.chars().filter(|&c| is_alive(c).is_none()).count() >= 2
    })
}

/// Says whether the text is one or two small numbers, as a size or a generation is.
pub(super) fn is_size(text: &str) -> bool {
    let numbers =
        text.split(|c| is_gap(c) || matches!(c, 'x' | 'X' | '×')).filter(|word| !word.is_empty());
    let is_number =
        |word: &str| word.len() <= 4 && word.parse::<u16>().is_ok_and(|n| n.to_string() == word);
    let count = numbers.clone().take(3).count();
    (1..=2).contains(&count)
        && numbers.clone().all(is_number)
        && text.matches(['x', 'X']).count() < count
}
