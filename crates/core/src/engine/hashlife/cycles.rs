//! Detects when a pattern that keeps touching a board's edge starts to repeat.
//!
//! Generations at an edge are run one by one, so a block against a wall or a glider circling a
//! torus would otherwise never get faster.

use num_bigint::BigUint;

use crate::model::board::Board;
use crate::model::pattern::Pattern;
use crate::model::rule::Tiling;

/// The search for a cycle.
#[derive(Default)]
pub(super) struct CycleDetector {
    /// An earlier generation's cells, and whether it was an odd one of a rule that alternates.
    saved_state: Option<(Pattern, bool)>,
    /// The generations since the state was saved.
    elapsed: BigUint,
    checks: u64,
    /// The period, and how far the cells move in it along a side that has no limit.
    cycle: Option<(BigUint, [i64; 2])>,
}

impl CycleDetector {
    /// Returns the period and the shift, once they are known.
    pub(super) fn cycle(&self) -> Option<(&BigUint, [i64; 2])> {
        self.cycle.as_ref().map(|(period, shift)| (period, *shift))
    }

    /// Counts generations that were run.
    pub(super) fn pass(&mut self, generations: &BigUint) {
        self.elapsed += generations;
    }

    /// Compares the pattern with a saved one, which is replaced on calls 1, 2, 4, 8 and so on
    /// (Brent's method).
    pub(super) fn check(&mut self, (board, tiling): (Board, Tiling), present: Pattern, odd: bool) {
        if self.cycle.is_some() {
            return;
        }
        let saved_state = self.saved_state.as_ref().filter(|saved_state| saved_state.1 == odd);
        if let Some(shift) =
            saved_state.and_then(|saved_state| board.shift(&saved_state.0, &present))
            && (tiling.lattice.is_uniform() || shift.iter().all(|by| by % 2 == 0))
        {
            log::info!("the board repeats every {} generations: skipping ahead", self.elapsed);
            self.cycle = Some((self.elapsed.clone(), shift));
        }
        self.checks += 1;
        if self.checks.is_power_of_two() {
            (self.saved_state, self.elapsed) = (Some((present, odd)), BigUint::ZERO);
        }
    }
}
