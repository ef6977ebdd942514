//! Finds a periodic pattern or a parent.

use lifescope_core::Pattern;
use lifescope_find::{Answer, Query};
use serde::{Deserialize, Serialize};

use crate::background::job::{Job, JobContext, Role};
use crate::problem::Problem;

/// Finds a periodic pattern or a parent.
#[derive(Serialize, Deserialize)]
pub(crate) struct Find(pub(crate) Query);

impl Job for Find {
    type Output = (String, Option<Pattern>);
    const ROLE: Role = Role::Independent;
    const SHOWS_PROGRESS: bool = true;

    /// Names the work for the status line.
    fn label(&self) -> Option<String> {
        Some("Searching".into())
    }

    /// Returns what the search says, and the first pattern that it found.
    fn run(self, context: &JobContext<'_>) -> Result<(String, Option<Pattern>), Problem> {
        let Answer { sentence, patterns, .. } = self.0.find(context.limits)?;
        Ok((sentence, patterns.first().map(|world| world.pattern().clone())))
    }
}
