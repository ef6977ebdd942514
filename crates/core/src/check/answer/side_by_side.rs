//! Rearranges boards that were printed side by side, so that one comes under another.

use super::headings;
use crate::format::typed::frames::is_ruler;
use crate::format::typed::marks::{has_word, symbols};
use crate::format::typed::segments::Segment;
use crate::model::board::Board;

/// What may stand between two boards, in the order that they are tried.
const GUTTERS: [&str; 4] = ["|", "\t", "  ", " "];
/// The arrows that people draw from one board to the next.
const ARROWS: [&str; 5] = ["-->", "==>", "->", "=>", "→"];

/// Puts boards that stand side by side under each other, each with a heading of its own.
pub(super) fn stack<'a>(segments: Vec<Segment<'a>>, board: Board) -> Vec<Segment<'a>> {
    let Some(width) = board.width().filter(|&width| width >= 3) else { return segments };
    let parts = |segment: Segment<'a>| (split_row(&segment.text, width as usize), segment);
    let lines: Vec<(Vec<String>, Segment)> = segments.into_iter().map(parts).collect();
    let mut result: Vec<Segment> = Vec::with_capacity(lines.len());
    for run in lines.chunk_by(|a, b| a.0.len() == b.0.len()) {
        let count = run[0].0.len();
        if count == 0 {
            result.extend(run.iter().map(|line| line.1.clone()));
            continue;
        }
        let mut numbers = take_heading(&mut result, count).into_iter();
        let height = board.height().map(|height| height as usize);
        let height = height.filter(|&height| run.len().is_multiple_of(height));
        for band in run.chunks(height.unwrap_or(run.len())) {
            for index in 0..count {
                let heading =
                    numbers.next().map_or("Board".into(), |it| format!("Generation {it}"));
                result.push(Segment::new(band[0].1.line, heading));
                result.extend(
                    band.iter().map(|(parts, it)| Segment::new(it.line, parts[index].clone())),
                );
            }
        }
        result.push(Segment::new(run[run.len() - 1].1.line, "Board"));
    }
    result
}

/// Splits a line into the rows of two or more boards, or returns nothing if it is not like that.
fn split_row(text: &str, width: usize) -> Vec<String> {
    if text.len() < 2 * width - 4 || is_ruler(text) && text.contains(['+', '=']) {
        return Vec::new();
    }
    let text = ARROWS.iter().fold(text.to_string(), |text, arrow| text.replace(arrow, "  "));
    // A larger board may be printed without its outermost ring, or with one more.
    let is_whole_row = |part: &&str| match symbols(part).count().abs_diff(width) {
        0 => !has_word(part),
        2 => width >= 8 && !has_word(part),
        _ => false,
    };
    let by_marks = GUTTERS.iter().find_map(|gutter| {
        let parts: Vec<&str> =
            text.split(gutter).map(str::trim).filter(|it| !it.is_empty()).collect();
        (parts.len() >= 2 && parts.iter().all(is_whole_row)).then_some(parts)
    });
    // Where dead cells are spaces, only bars show where each board starts.
    let by_bars = || {
        let is_row = |part: &&str| {
            let length = part.chars().count();
            !has_word(part) && (length == width || length.abs_diff(2 * width) <= 1)
        };
        let (parts, others): (Vec<&str>, Vec<&str>) = text.split('|').partition(is_row);
        (width >= 4 && parts.len() >= 2 && others.iter().all(|it| it.trim().is_empty()))
            .then_some(parts)
    };
    by_marks.or_else(by_bars).into_iter().flatten().map(String::from).collect()
}

/// If the last line of text in `above` has `count` generation numbers, removes it and returns them.
fn take_heading(above: &mut Vec<Segment>, count: usize) -> Vec<u64> {
    let is_text = |it: &Segment| !it.text.trim().is_empty() && !is_ruler(&it.text);
    let Some(index) = above.iter().rposition(is_text) else { return Vec::new() };
    let text = &above[index].text;
    let bare: Option<Vec<u64>> = headings::words(text).map(|word| word.parse().ok()).collect();
    let mut numbers = bare.unwrap_or_else(|| headings::numbers(text));
    // In "Start   Generation 1   Generation 2", the first board has no number.
    if numbers.len() + 1 == count
        && numbers[0] > 0
        && !text.trim_end().ends_with(char::is_alphabetic)
    {
        numbers.insert(0, numbers[0] - 1);
    }
    if numbers.len() != count {
        return Vec::new();
    }
    above.remove(index);
    numbers
}
