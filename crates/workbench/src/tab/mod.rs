//! A tab: one pattern, with its timeline, its undo history, its selection and its view.
//!
//! Its parts are `editor`, `run`, `pointer`, `analysis` and `building`, and each owns its state.
//! `state` holds them together. `actions` and `replies` pass what comes in to the right one.

mod actions;
mod analysis;
mod building;
mod changes;
mod contents;
mod display;
mod document;
mod documents;
mod editor;
mod finder;
mod pointer;
mod replies;
mod run;
mod saved;
mod setup;
mod state;

pub use analysis::Analysis;
pub use contents::TabContents;
pub(crate) use contents::UndoPosition;
pub use document::timeline::Timeline;
pub use editor::Editor;
pub(crate) use finder::Purpose;
pub use pointer::Pointer;
pub use run::playback::Playback;
pub use state::Tab;
pub(crate) use state::{Shared, history_budget};
