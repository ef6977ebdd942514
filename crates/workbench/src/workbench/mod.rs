//! The workbench: the tabs, and what they share, such as the preferences and the files.
//!
//! `definition` holds its state, `actions` takes what the user asks and what the background
//! replies, and `autosaving` connects the tabs to the store of unsaved work.

mod actions;
mod autosaving;
mod definition;

pub use definition::Workbench;
