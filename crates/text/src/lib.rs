//! The commands of a first lesson (`print`, `check` and `patterns`), and what all commands share.
//!
//! They are a crate of their own so that a pupil can build them without the rest. The full
//! `lifescope` program runs the same code. This library serves only those two programs, and may
//! change.

pub mod commands;
pub mod csv;
pub mod options;
pub mod process;
