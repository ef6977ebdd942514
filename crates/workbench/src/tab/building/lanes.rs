//! Keeps the lanes of a paste or a selection that is made of spaceships.

use lifescope_core::{Pattern, Rule};
use lifescope_find::circuit::Lane;

use crate::background::{JobKind, TabQueue, jobs};

/// The most cells whose lanes are looked for.
const MOST_CELLS: u32 = 1000;

/// The lanes of the cells that can be moved. They count from the corner, so a move keeps them.
#[derive(Default)]
pub(in crate::tab) struct Lanes {
    /// The cells with their corner at (0, 0), and their rule.
    subject: Option<(Pattern, Rule)>,
    pub(in crate::tab) found: Vec<Lane>,
}

impl Lanes {
    /// Starts on some cells, unless they are the last ones in another place.
    pub(in crate::tab) fn follow(
        &mut self,
        cells: Option<&Pattern>,
        rule: &Rule,
        queue: &mut TabQueue<'_>,
    ) {
        let cells = cells.filter(|cells| cells.population() <= MOST_CELLS.into());
        let subject = cells.map(|cells| (cells.placed_at(0, 0), rule.clone()));
        if subject != self.subject {
            queue.cancel(JobKind::FindLanes);
            subject
                .iter()
                .cloned()
                .for_each(|(cells, rule)| queue.send(jobs::FindLanes(cells, rule)));
            *self = Self { subject, found: Vec::new() };
        }
    }
}
