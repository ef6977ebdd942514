//! Hands a query to the solver that suits it.

use std::ops::ControlFlow;

use lifescope_core::{Rule, Settings};

use crate::answer::{Answer, Progress};
use crate::query::{FindError, Goal, Query};

impl Query {
    /// Makes the search. `watch` is called every few milliseconds, and `Break` stops it.
    pub fn find(
        &self,
        settings: Settings,
        watch: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Answer, FindError> {
        self.check()?;
        if let Goal::Periodic { period, shift: (dx, dy), .. } = self.goal
            && self.rule == Rule::life()
            && 2 * (dx.unsigned_abs() + dy.unsigned_abs()) > period
        {
            let sentence = "No such ship exists: in Life a period is at least twice the cells moved across and down together.";
            return Ok(Answer { sentence: sentence.into(), ..Answer::new(self, Vec::new(), true) });
        }
        self.solve(settings, watch)
    }

    /// Runs a solver.
    #[cfg(feature = "solvers")]
    fn solve(
        &self,
        settings: Settings,
        watch: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Answer, FindError> {
        match &self.goal {
            Goal::Parent { child, margin } => crate::parent::find(self, child, *margin, watch),
            _ => crate::backtrack::find(self, settings, watch),
        }
    }

    /// Says that this build has no solver.
    #[cfg(not(feature = "solvers"))]
    fn solve(
        &self,
        _: Settings,
        _: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Answer, FindError> {
        Err(FindError::new(
            "this build cannot find patterns",
            "build it with the `solvers` feature",
        ))
    }
}
