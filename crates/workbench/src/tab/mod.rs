//! A tab: one pattern, with its timeline, its undo history, its selection and its view.
//!
//! Its parts are `editor`, `playback`, `pointer` and `analysis`, and each owns its state. `state`
//! holds them together. `actions` and `replies` pass what comes in to the right one.

mod actions;
mod analysis;
mod edge;
mod editor;
mod pace;
mod paste;
mod playback;
mod pointer;
mod replies;
mod saved;
mod selection;
mod state;
mod timeline;
mod undo;

pub(crate) use actions::{accept, act};
pub use analysis::Analysis;
pub use editor::Editor;
pub use playback::Playback;
pub use pointer::Pointer;
pub(crate) use replies::receive;
pub(crate) use state::Shared;
pub use state::Tab;
pub use timeline::Timeline;
