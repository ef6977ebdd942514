//! LifeViewer's scripts, which say how a pattern is shown and played.
//!
//! This module reads one into data, and computes no cells. The window takes its labels and its
//! first speed and camera. The viewer plays all of it.

mod annotations;
mod colors;
mod commands;
mod definition;
pub(crate) mod labels;
mod origins;
mod pastes;
mod waypoints;
mod words;

pub use annotations::{Alignment, Figure, FigureKind, Label, Style, with_variables};
pub use colors::Part;
pub use definition::{MAJOR_GRID_SPACING, Script, Soup};
pub use labels::{with_camera_moved, with_labels_from_box, with_labels_moved, without_pastes};
pub use origins::Origins;
pub use pastes::{Paste, Schedule, Snippet, SnippetCells};
pub use waypoints::{Pace, PointOfInterest, Viewpoint, Waypoint};
