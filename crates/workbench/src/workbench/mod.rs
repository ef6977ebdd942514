//! The workbench: the tabs, and what they share, such as the preferences and the files.
//!
//! `definition` holds its state. `actions` takes what is asked of it, `input` what a user does, and
//! `replies` what the background has done. `files` saves and exports, and `autosaving` connects the
//! tabs to the store of unsaved work. `contents` lends the tabs to one of Golly's scripts.

mod actions;
mod autosaving;
mod contents;
mod definition;
mod files;
mod input;
mod outcome;
mod replies;

pub use contents::TabsChange;
pub use definition::Workbench;
pub use outcome::{JobHandle, Outcome};
