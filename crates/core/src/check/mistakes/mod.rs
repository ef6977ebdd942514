//! Names an answer's mistake, by running programs that make each one and comparing what they print.

pub(super) mod diagnose;
pub(super) mod kind;
mod program;
pub(super) mod suspect;
mod wrong_rules;
