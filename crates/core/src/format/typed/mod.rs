//! What people type, and what their programs print: grids of marks, and lists of cells.
//!
//! A *mark* is a character that stands for a cell, such as `X` or `.`. A *gap* is a space or a
//! separator. A grid is read in these steps:
//!
//! 1. `segments` cuts the text into lines, and takes off brackets and quotes.
//! 2. `frames` takes off frames, rulers and row numbers.
//! 3. `live_mark` rewrites the marks, if the user said which one is alive.
//! 4. `lines` tells rows from titles, and `layout` finds the cells in each row.
//! 5. `boards` picks one of several grids, and `grid` makes its rows into a board.

mod boards;
mod columns;
pub(crate) mod frames;
mod grid;
mod json;
mod layout;
mod lines;
pub(crate) mod live_mark;
pub(crate) mod marks;
mod pairs;
pub(crate) mod read;
pub(crate) mod segments;
mod titles;
