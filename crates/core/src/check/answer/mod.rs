//! Reads what a program printed, by learning its layout from boards that it is expected to show.
//!
//! Such a board is an *anchor*. Whatever layout shows an anchor is then used for the whole answer:
//!
//! 1. `views` gives each line a character for each column, in several ways.
//! 2. `styles` finds lines that could be a row of an anchor. Each gives a style of row: the two
//!    marks, the column of the first cell, and the step to the next.
//! 3. `rows` reads every line in that style.
//! 4. `placing` finds an anchor among the rows, and from it where every other board begins.
//! 5. `read` takes the cells of each board, and `headings` the numbers in the text around it.
//! 6. `coverage` checks that nothing like a board or a live cell has been passed over.

mod colour;
mod coverage;
mod crash;
pub(super) mod headings;
mod labels;
mod placing;
pub(super) mod read;
mod rows;
mod runs;
mod styles;
mod terminal;
pub(super) mod unreadable;
pub(super) mod views;
