//! Reads what a program printed: its boards, their numbers, and whether it crashed.

mod boards;
mod crash;
mod headings;
mod prompts;
pub(super) mod read;
mod side_by_side;
mod terminal;
