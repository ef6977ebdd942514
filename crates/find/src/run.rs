//! Hands a query to the solver that suits it.

use lifescope_core::Limits;

use crate::answer::Answer;
use crate::query::{FindError, Goal, Query};

impl Query {
    /// Makes the search. If `limits` stop it, the answer has what was found so far.
    pub fn find(&self, limits: &Limits) -> Result<Answer, FindError> {
        self.check()?;
        if let Goal::Synthesis { target, gliders } = &self.goal {
            return crate::synthesis::find(self, target, *gliders, limits);
        }
        Answer::by_speed_limit(self).map_or_else(|| self.solve(limits), Ok)
    }

    /// Runs a solver.
    #[cfg(feature = "solvers")]
    fn solve(&self, limits: &Limits) -> Result<Answer, FindError> {
        use crate::rows::{ShipSearch, suits_box};
        match &self.goal {
            Goal::Parent { child, margin } => crate::parent::find(self, child, *margin, limits),
            goal if matches!(goal, Goal::LongSpaceship { .. }) || suits_box(self) => {
                Ok(ShipSearch::new(self)?.run(limits, |_| {}))
            }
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
