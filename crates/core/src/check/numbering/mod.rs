//! Works out which generation each board of an answer may be meant as.
//!
//! `labels` picks the numbers in the headings that count generations, `repeats` sets aside the
//! boards that are shown twice on purpose, and `count` numbers the rest from the starting board.

pub(super) mod count;
mod labels;
mod repeats;
