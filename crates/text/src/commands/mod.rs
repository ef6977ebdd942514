//! The commands, one to a file.

pub mod assignment;
pub mod check;
pub mod patterns;
pub mod print;
