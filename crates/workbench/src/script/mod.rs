//! LifeViewer's scripts, which say how a pattern is shown and played.

mod commands;
mod definition;
pub(crate) mod labels;
mod pastes;
mod words;

pub use definition::{Label, Script, Viewpoint, Waypoint};
pub use pastes::{Paste, PasteMode};
