//! Reads what a program printed: its boards, their numbers, and whether it crashed.

mod boards;
mod crash;
mod decorated_numbers;
mod dividers;
mod headings;
mod live_marks;
mod prompts;
pub(super) mod read;
mod side_by_side;
mod style;
mod terminal;
