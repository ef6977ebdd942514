//! Detects when an engine's cells start to repeat, so that the remaining cycles can be skipped.
//!
//! Each check compares a quick fingerprint of the cells with a saved one, which is replaced after
//! twice as many checks each time (Brent's method). Once a fingerprint comes again, the cells are
//! saved too. A cycle is found only when those cells come again.

use num_bigint::BigUint;

use crate::model::pattern::Pattern;

/// The search for a cycle.
#[derive(Default)]
pub(super) struct CycleDetector {
    saved_fingerprint: Option<u64>,
    saved_cells: Option<Pattern>,
    /// The generations since they were saved.
    elapsed: BigUint,
    /// The checks since then.
    checks: u64,
    /// The checks after which they are replaced.
    most_checks: u64,
    cycle: Option<Cycle>,
}

/// How the cells repeat.
pub(super) struct Cycle {
    /// A number of generations after which they repeat, which may not be the least.
    pub(super) period: BigUint,
    /// How far they move in that time.
    pub(super) shift: [i64; 2],
}

impl CycleDetector {
    /// Returns the cycle, once it is known.
    pub(super) fn cycle(&self) -> Option<&Cycle> {
        self.cycle.as_ref()
    }

    /// Counts generations that were run.
    pub(super) fn pass(&mut self, generations: &BigUint) {
        self.elapsed += generations;
    }

    /// Makes a check. `cells` is called only when a cycle is likely. `shift` returns the move from
    /// earlier cells to later ones, if they are the same but for that.
    pub(super) fn check(
        &mut self,
        fingerprint: u64,
        cells: impl FnOnce() -> Pattern,
        shift: impl FnOnce(&Pattern, &Pattern) -> Option<[i64; 2]>,
    ) {
        if self.cycle.is_some() {
            return;
        }
        self.checks += 1;
        if self.saved_fingerprint == Some(fingerprint) {
            let Some(saved) = &self.saved_cells else {
                return self.save(fingerprint, Some(cells()));
            };
            if let Some(shift) = shift(saved, &cells()) {
                log::info!("the board repeats every {} generations: skipping ahead", self.elapsed);
                self.cycle = Some(Cycle { period: self.elapsed.clone(), shift });
            }
        }
        if self.checks >= self.most_checks {
            self.most_checks = 2 * self.checks;
            self.save(fingerprint, None);
        }
    }

    /// Makes the present generation the one that later ones are compared with.
    fn save(&mut self, fingerprint: u64, cells: Option<Pattern>) {
        self.saved_fingerprint = Some(fingerprint);
        self.saved_cells = cells;
        self.elapsed = BigUint::ZERO;
        self.checks = 0;
    }
}
