//! Finds a periodic pattern, a parent or a synthesis.

use lifescope_core::Pattern;
use lifescope_core::format::{self, Format};
use lifescope_find::{Answer, Query};
use serde::{Deserialize, Serialize};

use crate::background::job::{Job, JobContext, Role};
use crate::problem::Problem;

/// Finds a periodic pattern, a parent or a synthesis.
#[derive(Serialize, Deserialize)]
pub(crate) struct Find(pub(crate) Query);

/// A pattern that was found.
#[derive(Serialize, Deserialize)]
pub(crate) struct Finding {
    pub(crate) cells: Pattern,
    /// The same as RLE, with its name and comments.
    pub(crate) text: String,
}

impl Job for Find {
    type Output = (String, Option<Finding>);
    const ROLE: Role = Role::Independent;
    const SHOWS_PROGRESS: bool = true;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Searching".into())
    }

    /// Returns what the search says, and the first pattern that it found.
    fn run(self, context: &JobContext<'_>) -> Result<(String, Option<Finding>), Problem> {
        let time_limit = self.0.usual_time_limit();
        let limits = context.limits.part().stop_when(|| (context.elapsed)() > time_limit);
        let Answer { sentence, patterns, .. } = self.0.find(&limits)?;
        let Some(world) = patterns.first() else { return Ok((sentence, None)) };
        let text = format::to_text(world, Format::Rle)?;
        Ok((sentence, Some(Finding { cells: world.pattern().clone(), text })))
    }
}
