//! What a command says besides its result: notes, errors and its exit code.

pub mod exit;
pub mod messages;
pub mod remedies;
