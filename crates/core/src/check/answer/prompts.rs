//! Separates a prompt from the row that follows it on the same line.
//!
//! When a program's input is piped in, nobody presses Enter, so its output has lines such as
//! `Press Enter to go on: ....X....`.

use crate::format::typed::marks::{has_word, is_all_marks, is_gap, symbols};
use crate::format::typed::segments::Segment;
use crate::model::board::Board;

/// Splits each line of text that ends in a whole row, if the board below it lacks just that row.
pub(super) fn detach<'a>(segments: Vec<Segment<'a>>, board: Board) -> Vec<Segment<'a>> {
    let (Some(width), Some(height)) = (board.width(), board.height()) else { return segments };
    let (width, height) = (width as usize, height as usize);
    let is_row = |text: &str| is_all_marks(text) && symbols(text).count() == width;
    let mut result = Vec::with_capacity(segments.len());
    for (index, segment) in segments.iter().enumerate() {
        let rows_below = || segments[index + 1..].iter().take_while(|it| is_row(&it.text)).count();
        let mut from_end = segment.text.char_indices().rev().filter(|pair| !is_gap(pair.1));
        let halves = from_end.nth(width - 1).map(|(start, _)| segment.text.split_at(start));
        match halves.filter(|(prompt, row)| has_word(prompt) && is_row(row)) {
            Some((prompt, row)) if rows_below() + 1 == height => {
                result
                    .extend([prompt, row].map(|text| Segment::new(segment.line, text.to_string())));
            }
            _ => result.push(segment.clone()),
        }
    }
    result
}
