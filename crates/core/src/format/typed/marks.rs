//! The characters that stand for cells, and the kinds of line that are not rows.

/// The characters that may separate fields, in order of preference.
pub(super) const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];

/// Says whether a character is a live cell or a dead one. Returns `None` if it is neither.
pub(crate) fn is_alive(mark: char) -> Option<bool> {
    match mark {
        'X' | 'x' | 'O' | 'o' | '*' | '#' | '1' | '@' | '█' | '■' | '●' | '⬛' => Some(true),
        '.' | '-' | '_' | '0' | '·' | '□' | '○' | '⬜' => Some(false),
        _ => None,
    }
}

/// Says whether a character is a space or a separator.
pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

/// Lists the characters that are not gaps, with letters in capitals.
pub(crate) fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&c| !is_gap(c)).map(|c| c.to_ascii_uppercase())
}

/// Lists the runs of characters between gaps.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|field| !field.is_empty())
}

/// Says whether the text has only marks and gaps.
pub(crate) fn is_all_marks(text: &str) -> bool {
    symbols(text).all(|c| is_alive(c).is_some())
}

/// Says whether the text has a word. A row with one mistyped letter does not count as having one.
pub(crate) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let is_capitalised = word.starts_with(|c: char| c.is_uppercase() && is_alive(c).is_none())
            && word.ends_with(char::is_lowercase);
        is_capitalised || word.chars().filter(|&c| is_alive(c).is_none()).count() >= 2
    })
}

/// Returns the numbers of a line such as `25`, `10 12` or `10x12`, which may be a size.
pub(super) fn size_numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c| is_gap(c) || matches!(c, 'x' | 'X' | '×'));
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
