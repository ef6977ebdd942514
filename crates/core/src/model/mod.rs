//! The values that every other module works on: cells, rules, boards, and a world made of the
//! three.

pub(crate) mod board;
pub(crate) mod count;
pub mod limits;
pub(crate) mod message;
pub(crate) mod pattern;
pub(crate) mod rule;
mod serialisation;
pub(crate) mod world;
