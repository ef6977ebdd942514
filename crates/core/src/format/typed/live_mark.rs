//! Grids whose live cells have an unusual mark, such as `0`, `+`, `[]` or `alive`.

use std::collections::BTreeMap;

use super::frames::{self, is_ruler};
use super::marks::{
    SEPARATORS, comment, has_word, is_alive, is_all_marks, is_column_numbers, is_gap, is_size,
    symbols,
};
use super::segments::{self, Segment};

/// The brackets that people draw a live cell with.
const BRACKETS: [&str; 4] = ["[]", "()", "{}", "<>"];

/// Rewrites each row with `X` where it has `alive`, and `.` for every other square. Titles, sizes
/// and rulers stay as they are. Returns whether any cell is alive.
pub(super) fn rewrite(segments: &mut [Segment], alive: &str) -> bool {
    let is_row = find_rows(segments, alive);
    let rows = || segments.iter().zip(&is_row).filter(|pair| *pair.1).map(|pair| &*pair.0.text);
    let has_live_cells = rows().any(|row| squares(row, alive).any(|square| square == alive));
    let columns = fixed_columns(&rows().collect::<Vec<_>>(), alive);
    for (segment, _) in segments.iter_mut().zip(is_row).filter(|pair| pair.1) {
        let mark = |square: &str| match square.chars().next() {
            _ if square.trim() == alive => 'X',
            Some(gap) if square.chars().all(is_gap) => gap,
            _ => '.',
        };
        let row: String = match columns {
            Some(columns) => cut(&segment.text, columns).iter().map(|it| mark(it)).collect(),
            None => squares(&segment.text, alive).map(mark).collect(),
        };
        segment.text = row.into();
    }
    has_live_cells
}

/// Cuts a row into squares and single gaps. A square is `alive` or one other character; but if
/// `alive` is a word or a long number, each word or number is one square.
fn squares<'a>(mut row: &'a str, alive: &'a str) -> impl Iterator<Item = &'a str> {
    let is_word = alive.chars().all(char::is_alphanumeric)
        && alive.chars().zip(alive.chars().skip(1)).any(|(a, b)| a != b);
    std::iter::from_fn(move || {
        let first = row.chars().next()?;
        let length = if is_word && first.is_alphanumeric() {
            row.find(|c: char| !c.is_alphanumeric()).unwrap_or(row.len())
        } else if row.starts_with(alive) {
            alive.len()
        } else {
            first.len_utf8()
        };
        let square;
        (square, row) = row.split_at(length);
        Some(square)
    })
}

/// Says for each segment whether it is a row of a grid that has `alive` for its live cells.
fn find_rows<'a>(segments: &'a [Segment], alive: &'a str) -> Vec<bool> {
    let cells = |text: &'a str| squares(text, alive).filter(|square| !square.chars().all(is_gap));
    // The brackets of an empty `[ ]` beside `[X]` are not marks of their own.
    let is_bracket = |square: &str| "[](){}<>".contains(square) && alive.contains(square);
    let others = |text| cells(text).filter(move |&square| square != alive && !is_bracket(square));
    let texts = || segments.iter().map(|segment| &*segment.text);

    // In a narrow grid of digits, such as `101`, every row looks like a size.
    let is_all_digits =
        texts().all(|text| is_size(text) || has_word(text) || text.trim().is_empty());
    let is_size = |text: &str| is_size(text) && !(is_all_digits && is_all_marks(text));

    // The dead mark is the commonest one on lines that have no third mark.
    let has_one_other = |&text: &&'a str| {
        let first = others(text).next();
        others(text).all(|square| Some(square) == first)
    };
    let may_be_row = |text: &&str| !is_size(text) && (text.contains(alive) || !is_ruler(text));
    let dead = commonest(texts().filter(may_be_row).filter(has_one_other).flat_map(others));
    let is_live_and_dead = |text| others(text).all(|square| Some(square) == dead);
    let plain_rows = texts().filter(|text| is_live_and_dead(text) && !is_size(text));
    let width = commonest(plain_rows.map(|text| cells(text).count()).filter(|&count| count > 0));

    let is_row = |text| {
        let count = cells(text).count();
        if is_live_and_dead(text) {
            return !is_size(text) || dead.is_none() || Some(count) == width;
        }
        let is_known = |it: &&str| *it == alive || Some(*it) == dead || is_all_marks(it);
        let is_mostly_marks = 2 * cells(text).filter(is_known).count() > count;
        let unknown = squares(text, alive).map(|it| if is_known(&it) { " " } else { it });
        let has_no_word = !has_word(&unknown.collect::<String>());
        let is_like_a_row = match Some(count) == width {
            true => is_mostly_marks || has_no_word,
            false => is_mostly_marks && has_no_word && comment(text).is_none(),
        };
        is_like_a_row && !(is_size(text) || is_ruler(text) || is_column_numbers(text))
    };
    texts().map(is_row).collect()
}

/// Returns the first column and the width of the squares, if `alive` has several characters and
/// every square is drawn as wide as it, perhaps with a space after.
fn fixed_columns(rows: &[&str], alive: &str) -> Option<(usize, usize)> {
    let width = alive.chars().count();
    if width == 1 || rows.iter().any(|row| row.contains(SEPARATORS)) {
        return None;
    }
    let column = rows.iter().find_map(|row| Some(row[..row.find(alive)?].chars().count()))?;
    let fits = |&columns: &(usize, usize)| {
        let rows: Vec<Vec<String>> = rows.iter().map(|row| cut(row, columns)).collect();
        let filled = |row: &Vec<String>| row.iter().filter(|it| !it.trim().is_empty()).count();
        let squares = rows.iter().flatten().map(|square| square.trim());
        let mut dead = squares.filter(|square| !square.is_empty() && *square != alive);
        let Some(first) = dead.next() else { return true };
        let mut lengths = rows.iter().map(filled).filter(|&length| length > 0);
        let length = lengths.next();
        dead.all(|square| square == first) && lengths.all(|other| Some(other) == length)
    };
    [width, width + 1].map(|width| (column % width, width)).into_iter().find(fits)
}

/// Cuts a row into squares of `width` characters, the first whole one starting at column `first`.
fn cut(row: &str, (first, width): (usize, usize)) -> Vec<String> {
    let characters: Vec<char> = row.chars().collect();
    let (margin, rest) = characters.split_at(first.min(characters.len()));
    let margin = Some(margin).filter(|margin| margin.iter().any(|c| !c.is_whitespace()));
    margin.into_iter().chain(rest.chunks(width)).map(String::from_iter).collect()
}

/// Returns the item that occurs most often.
fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    counted(items).into_iter().max_by_key(|pair| pair.1).map(|pair| pair.0)
}

/// Counts how often each item occurs.
pub(crate) fn counted<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// Says whether the text is a grid drawn with empty brackets, and not a list that has empty rows.
pub(super) fn is_drawn_with_brackets(text: &str) -> bool {
    let is_drawn = |line: &&str| !line.contains(|c| c == ',' || is_alive(c) == Some(true));
    let count = |pair| text.lines().filter(is_drawn).flat_map(|line| line.matches(pair)).count();
    BRACKETS.into_iter().any(|pair| text.contains(pair) && count(pair) >= 2)
}

/// If the text is a grid of two marks that are not a usual live and dead pair, returns the one that
/// is likelier to be alive. Spaces count as a mark.
pub(super) fn likeliest(text: &str) -> Option<String> {
    if let Some(pair) = BRACKETS.into_iter().find(|pair| text.matches(pair).nth(1).is_some()) {
        return Some(pair.into());
    }
    let mut segments = segments::split(text, None);
    frames::remove_row_numbers(&mut segments, true);
    frames::remove_ends_of_barred_frames(&mut segments);
    frames::remove_ring_frames(&mut segments, None);
    let texts = segments.iter().map(|segment| segment.text.trim_end());
    let mut rows: Vec<&str> =
        texts.filter(|it| (1..=2).contains(&counted(symbols(it)).len())).collect();
    // A line such as `0` is a number, except in a grid of nothing but 0 and spaces.
    let is_number = |text: &str| is_size(text.trim_end_matches(':'));
    let is_zeros = |text: &str| symbols(text).all(|c| c == '0');
    let is_all_zeros = rows.iter().all(|row| is_zeros(row) || is_number(row));
    rows.retain(|row| !is_number(row) || is_all_zeros && is_zeros(row));
    let mut counts = counted(rows.iter().flat_map(|row| row.chars()).filter(|&c| !is_gap(c)));
    if counts.values().sum::<usize>() < 3 || rows.len() < 2 && text.trim().lines().count() > 1 {
        return None;
    }
    // A mark that occurs only in rulers is not a cell, unless it is the main mark of two.
    let most = counts.values().copied().max().filter(|_| counts.len() <= 2);
    let is_ruled = |mark: char| rows.iter().all(|row| !row.contains(mark) || is_ruler(row));
    counts.retain(|&mark, count| !"-_=".contains(mark) || !is_ruled(mark) || Some(*count) == most);

    let mut marks: Vec<char> = counts.keys().copied().collect();
    marks.sort_by_cached_key(|&mark| {
        let signs_of_death = [mark == '.', "-_□".contains(mark), is_alive(mark) == Some(false)];
        let rank = signs_of_death.into_iter().fold(0, |rank, sign| 2 * rank + i64::from(sign));
        (rank, counts[&mark] as i64)
    });
    let mark = match marks[..] {
        [only] => {
            let rows = || rows.iter().filter(|row| row.contains(only));
            let longest = rows().max_by_key(|row| row.len())?;
            let is_indented_run = longest.starts_with(' ') && !longest.trim().contains(is_gap);
            let has_spaces_for_cells =
                only == '0' && is_indented_run || rows().any(|row| !longest.starts_with(row));
            (is_alive(only).is_none() || is_alive(only) == Some(false) && has_spaces_for_cells)
                .then_some(only)?
        }
        [first, second] => match [first, second].map(is_alive) {
            [Some(true), Some(false)] => return None,
            [None, Some(true)] => second,
            _ => first,
        },
        _ => return None,
    };
    (!mark.is_control()).then(|| mark.into())
}
