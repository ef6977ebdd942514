//! Hands a query to the solver that suits it.

use lifescope_core::{Limits, Rule};

use crate::answer::Answer;
use crate::query::{FindError, Goal, Query};

impl Query {
    /// Makes the search. If `limits` stop it, the answer has what was found so far.
    pub fn find(&self, limits: &Limits) -> Result<Answer, FindError> {
        self.check()?;
        if let Goal::Synthesis { target, gliders } = &self.goal {
            return crate::synthesis::find(self, target, *gliders, limits);
        }
        if let Goal::Periodic { period, shift: (dx, dy), .. } = self.goal
            && self.rule == Rule::life()
            && 2 * (dx.unsigned_abs() + dy.unsigned_abs()) > period
        {
            let sentence = "No such ship exists: in Life a period is at least twice the cells moved across and down together.";
            return Ok(Answer { sentence: sentence.into(), ..Answer::new(self, Vec::new(), true) });
        }
        self.solve(limits)
    }

    /// Runs a solver.
    #[cfg(feature = "solvers")]
    fn solve(&self, limits: &Limits) -> Result<Answer, FindError> {
        match &self.goal {
            Goal::Parent { child, margin } => crate::parent::find(self, child, *margin, limits),
            _ => crate::backtrack::find(self, limits),
        }
    }

    /// Says that this build has no solver.
    #[cfg(not(feature = "solvers"))]
    fn solve(&self, _: &Limits) -> Result<Answer, FindError> {
        Err(FindError::new(
            "this build cannot find patterns",
            "build it with the `solvers` feature",
        ))
    }
}
