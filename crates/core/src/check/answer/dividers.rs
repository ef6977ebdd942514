//! Finds dividing lines of dashes that look just like rows of dead cells.

use crate::format::typed::frames::is_ruler;
use crate::format::typed::marks::{has_word, is_gap};
use crate::model::board::Board;

/// Returns the text without a divider under each board, and the text without one over each board,
/// if it can be read in those ways. Only the board's height shows which lines they are.
pub(super) fn removed(text: &str, board: Board) -> Vec<String> {
    let Some(height) = board.height().map(|height| height as usize) else { return Vec::new() };
    let is_row = |line: &str| !line.trim().is_empty() && !has_word(line);
    let is_solid = |line: &&str| is_ruler(line) && !line.trim().contains(is_gap);
    let without_dividers = |first: usize| {
        let (mut lines, mut has_dividers) = (Vec::from_iter(text.lines()), false);
        for rows in lines.chunk_by_mut(|a, b| is_row(a) && is_row(b)) {
            let dividers = || rows.iter().skip(first).step_by(height + 1);
            if dividers().all(is_solid) && (rows.len() - dividers().count()).is_multiple_of(height)
            {
                for line in rows.iter_mut().skip(first).step_by(height + 1) {
                    (*line, has_dividers) = ("Divider", true);
                }
            }
        }
        has_dividers.then(|| lines.join("\n"))
    };
    [height, 0].into_iter().filter_map(without_dividers).collect()
}
