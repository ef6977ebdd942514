//! Notices when a pattern that keeps coming to a board's edge repeats, by Brent's method.
//!
//! Generations at an edge are run one by one, so a block against a wall or a glider circling a
//! torus would otherwise never get faster.

use num_bigint::BigUint;

use crate::model::board::Board;
use crate::model::pattern::Pattern;

/// The search for a cycle.
#[derive(Default)]
pub(super) struct Laps {
    /// An earlier generation's cells, and whether it was an odd one of a rule that alternates.
    landmark: Option<(Pattern, bool)>,
    /// The generations since the landmark.
    elapsed: BigUint,
    looks: u64,
    /// The period, and how far the cells move in it along a side that has no limit.
    cycle: Option<(BigUint, [i64; 2])>,
}

impl Laps {
    /// Returns the period and the shift, once they are known.
    pub(super) fn cycle(&self) -> Option<(&BigUint, [i64; 2])> {
        self.cycle.as_ref().map(|(period, shift)| (period, *shift))
    }

    /// Lets generations pass.
    pub(super) fn pass(&mut self, generations: &BigUint) {
        self.elapsed += generations;
    }

    /// Compares the present cells with the landmark, which moves on each time the looks double.
    pub(super) fn look(&mut self, board: Board, present: Pattern, odd: bool) {
        if self.cycle.is_some() {
            return;
        }
        let landmark = self.landmark.as_ref().filter(|landmark| landmark.1 == odd);
        if let Some(shift) = landmark.and_then(|landmark| board.shift(&landmark.0, &present)) {
            log::info!("the board repeats every {} generations: skipping ahead", self.elapsed);
            self.cycle = Some((self.elapsed.clone(), shift));
        }
        self.looks += 1;
        if self.looks.is_power_of_two() {
            (self.landmark, self.elapsed) = (Some((present, odd)), BigUint::ZERO);
        }
    }
}
