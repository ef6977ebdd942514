//! What people type: grids of marks in any usual style, and lists of number pairs.
//!
//! `pieces` cuts the text into would-be rows, whatever brackets and quotes hold them. If those are
//! not pairs, `sheet` finds the one style in which they are a grid, and `grid` takes the board.

mod grid;
mod layout;
mod marks;
mod pairs;
mod pieces;
mod sheet;

pub(crate) use sheet::{Content, Sheet};

use super::{Draft, ReadError, ReadOptions};

/// Reads a typed grid or a list of pairs.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Draft, ReadError> {
    let pieces = pieces::cut(text);
    if pairs::recognises(&pieces, options) {
        return pairs::read(&pieces, options, text.len());
    }
    let board = options.expected_board();
    grid::read(&Sheet::from_pieces(pieces, board)?, board, text.len())
}
