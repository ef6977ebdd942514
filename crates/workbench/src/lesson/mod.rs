//! Short lessons, in which a pupil predicts a generation, watches a run, or makes a pattern.
//!
//! The lessons are data, in `lessons.json`. An [`Attempt`] takes a pupil through one of them on a
//! workbench of its own, so that it never touches the work that is open.

mod attempt;
mod challenge;
mod course;
mod prediction;
mod sharing;

pub use attempt::{Attempt, Stage};
pub use course::Lesson;
pub use prediction::Mark;
pub use sharing::link_to;
