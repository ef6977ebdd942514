//! Runs one stretch of a soup search.

use std::time::Duration;

use lifescope_core::search::{self, Findings, Plan};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::background::job::{Job, JobContext, Role};
use crate::problem::Problem;

/// Adds soups to a search's findings, for about `time_limit`.
#[derive(Serialize, Deserialize)]
pub(crate) struct SearchSoups {
    pub(crate) plan: Plan,
    /// They are sent as JSON, because they leave out empty fields, which a message cannot do.
    #[serde(serialize_with = "to_json", deserialize_with = "from_json")]
    pub(crate) findings: Findings,
    pub(crate) time_limit: Duration,
}

impl Job for SearchSoups {
    type Output = Self;
    const ROLE: Role = Role::Independent;

    /// Returns itself, with more findings.
    fn run(mut self, context: &JobContext<'_>) -> Result<Self, Problem> {
        // The soups in hand are reported only once it stops, so a stretch that made no headway is
        // run again for longer.
        let before = self.findings.soups();
        let mut deadline = self.time_limit;
        while self.findings.soups() == before && !context.limits.should_stop() {
            let stretch = context.limits.part().stop_when(move || (context.elapsed)() > deadline);
            search::search_into(&mut self.findings, &self.plan, &stretch, |_| {})?;
            deadline *= 3;
        }
        Ok(self)
    }
}

/// Serialises findings as their JSON.
fn to_json<S: Serializer>(findings: &Findings, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(&findings.to_json())
}

/// Deserialises findings from their JSON.
fn from_json<'de, D: Deserializer<'de>>(input: D) -> Result<Findings, D::Error> {
    Findings::from_json(String::deserialize(input)?.as_bytes()).map_err(de::Error::custom)
}
