//! Takes the numbers or letters off rows that are labelled in order.

use std::ops::Range;

/// The most lines from one row to the next.
const LONGEST_GAP: usize = 4;
/// The most characters before a label.
const WIDEST_MARGIN: usize = 12;

/// The columns of a number or a letter, and its value.
type Found = (Range<usize>, u32);

/// What may be a row's label.
struct Label {
    line: usize,
    columns: Range<usize>,
    value: u32,
}

/// Returns the lines with their labels made blank. If the labels end in different columns, they may
/// have pushed their rows along, so it also returns the lines from the end of each label. Returns
/// nothing unless `least` rows in a row are labelled.
pub(super) fn without_labels(lines: &[Vec<char>], least: usize) -> Vec<Vec<Vec<char>>> {
    let leading = in_order(lines, leading_label, least, true);
    let trailing = in_order(lines, trailing_label, least, false);
    if leading.is_empty() && trailing.is_empty() {
        return Vec::new();
    }
    let mut blanked = lines.to_vec();
    for label in leading.iter().chain(&trailing) {
        blanked[label.line][label.columns.clone()].fill(' ');
    }
    // A word before the labels goes too, and so does a stop or a colon after them.
    let has =
        |label: &Label, after: &[char]| lines[label.line][label.columns.end..].starts_with(after);
    let endings: [&[char]; 3] = [&['.', ' '], &[':'], &[')']];
    let is_usual =
        |after: &&[char]| 2 * leading.iter().filter(|it| has(it, after)).count() > leading.len();
    let ending = endings.into_iter().find(is_usual);
    for label in &leading {
        let before = blanked[label.line][..label.columns.start].iter_mut();
        before.filter(|it| it.is_alphabetic()).for_each(|it| *it = ' ');
        if ending.is_some_and(|after| has(label, after)) {
            blanked[label.line][label.columns.end] = ' ';
        }
    }
    if leading.iter().all(|label| label.columns.end == leading[0].columns.end) {
        return vec![blanked];
    }
    let mut cut = blanked.clone();
    for label in &leading {
        cut[label.line].drain(..label.columns.end);
    }
    vec![blanked, cut]
}

/// Lists the labels that `find` gives, where at least `least` of them count up or down. With
/// `are_aligned`, each must start or end in the same column as the one before, after the same word.
fn in_order(
    lines: &[Vec<char>],
    find: fn(&[char]) -> Option<Found>,
    least: usize,
    are_aligned: bool,
) -> Vec<Label> {
    let label = |(line, marks): (usize, &Vec<char>)| {
        find(marks).map(|(columns, value)| Label { line, columns, value })
    };
    let labels: Vec<Label> = lines.iter().enumerate().filter_map(label).collect();
    let counts_up = |a: u32, b: u32| a + 1 == b || (a, b) == (9, 0);
    let word = |it: &Label| lines[it.line][..it.columns.start].iter().filter(|c| c.is_alphabetic());
    let is_under = |a: &Label, b: &Label| {
        let shares_side = a.columns.start == b.columns.start || a.columns.end == b.columns.end;
        !are_aligned || shares_side && word(a).eq(word(b))
    };
    let mut is_in_order = vec![false; labels.len()];
    for is_upward in [true, false] {
        let follows = |a: &Label, b: &Label| match is_upward {
            true => counts_up(a.value, b.value),
            false => counts_up(b.value, a.value),
        };
        // For each label, the one that it follows, and how many it ends a series of.
        let mut series: Vec<(Option<usize>, usize)> = Vec::new();
        for (index, label) in labels.iter().enumerate() {
            let mut near =
                (0..index).rev().take_while(|&it| label.line - labels[it].line <= LONGEST_GAP);
            let before =
                near.find(|&it| follows(&labels[it], label) && is_under(label, &labels[it]));
            series.push((before, before.map_or(1, |it| series[it].1 + 1)));
        }
        let mut is_in_series: Vec<bool> = series.iter().map(|it| it.1 >= least).collect();
        for index in (0..labels.len()).rev() {
            if let Some(before) = series[index].0.filter(|_| is_in_series[index]) {
                is_in_series[before] = true;
            }
            is_in_order[index] |= is_in_series[index];
        }
    }
    labels.into_iter().zip(is_in_order).filter(|pair| pair.1).map(|pair| pair.0).collect()
}

/// Finds a letter that stands alone at the start of a line, or else a number near its start.
fn leading_label(line: &[char]) -> Option<Found> {
    let first = line.iter().take(WIDEST_MARGIN).position(char::is_ascii_alphanumeric)?;
    let is_alone = line.get(first + 1).is_none_or(|next| !next.is_ascii_alphanumeric());
    if line[first].is_ascii_alphabetic() && is_alone {
        return Some((first..first + 1, 100_000 + u32::from(line[first])));
    }
    let start = first + line[first..].iter().take(8).position(char::is_ascii_digit)?;
    let length = line[start..].iter().take_while(|c| c.is_ascii_digit()).count();
    number(line, start..start + length)
}

/// Finds a number near the end of a line.
fn trailing_label(line: &[char]) -> Option<Found> {
    let end = line.len() - line.iter().rev().take(WIDEST_MARGIN).position(char::is_ascii_digit)?;
    let length = line[..end].iter().rev().take_while(|c| c.is_ascii_digit()).count();
    number(line, end - length..end)
}

/// Reads some digits, unless they are too many for a label.
fn number(line: &[char], columns: Range<usize>) -> Option<Found> {
    let digits = Some(&line[columns.clone()]).filter(|digits| digits.len() <= 4)?;
    let digits = digits.iter().filter_map(|digit| digit.to_digit(10));
    Some((columns, digits.fold(0, |value, digit| 10 * value + digit)))
}
