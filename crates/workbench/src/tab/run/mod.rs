//! Running a pattern: playback, its clock and pace, and what happens at the grid's edge.

pub(super) mod clock;
pub(super) mod edge;
mod pace;
pub(super) mod playback;
