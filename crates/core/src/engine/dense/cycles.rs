//! Detects when a region's cells start to repeat.
//!
//! Each check compares the cells' hash with a saved one, which is replaced whenever the time has
//! doubled (Brent's method). If they match, the cells themselves are compared one period later.

use crate::model::pattern::Pattern;

/// The generations between checks. It is a multiple of the common periods, and is even, as a rule
/// that alternates needs.
const CHECK_INTERVAL: u64 = 120;

/// The search for a cycle. Its times count generations from when it was made.
#[derive(Default)]
pub(super) struct CycleDetector {
    now: u64,
    stage: Stage,
}

/// How far the search has got.
#[derive(Default)]
enum Stage {
    /// No check has been made.
    #[default]
    Fresh,
    /// Waiting for a fingerprint to come again, until the time has doubled.
    Watching { fingerprint: u64, since: u64 },
    /// A fingerprint came again; waiting for these cells to do so.
    Confirming { cells: Pattern, since: u64, period: u64 },
    /// The cells repeat with this period.
    Found(u64),
}

impl CycleDetector {
    /// Returns a number of generations after which the cells are known to repeat.
    pub(super) fn period(&self) -> Option<u64> {
        if let Stage::Found(period) = self.stage { Some(period) } else { None }
    }

    /// Returns the generations until the next check.
    pub(super) fn until_check(&self) -> u64 {
        CHECK_INTERVAL - self.now % CHECK_INTERVAL
    }

    /// Counts generations that were run, and says whether a check is due.
    pub(super) fn pass(&mut self, generations: u64) -> bool {
        self.now += generations;
        self.now.is_multiple_of(CHECK_INTERVAL)
    }

    /// Makes a check. `cells` is called only when a cycle is likely.
    pub(super) fn check(&mut self, present: u64, cells: impl FnOnce() -> Pattern) {
        let now = self.now;
        let restart = Stage::Watching { fingerprint: present, since: now };
        self.stage = match self.stage {
            Stage::Fresh => restart,
            Stage::Watching { fingerprint, since } if fingerprint == present => {
                Stage::Confirming { cells: cells(), since: now, period: now - since }
            }
            Stage::Watching { since, .. } if now >= 2 * since => restart,
            Stage::Confirming { cells: ref before, since, period } if now == since + period => {
                if *before != cells() {
                    restart
                } else {
                    log::info!("the board repeats every {period} generations: skipping ahead");
                    Stage::Found(period)
                }
            }
            _ => return,
        };
    }
}
