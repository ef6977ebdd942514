//! Running a pattern: playback, its pace, and what happens at the grid's edge.

pub(super) mod edge;
mod pace;
pub(super) mod playback;
