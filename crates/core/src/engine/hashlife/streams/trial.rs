//! Decides when StreamLife is used, by letting it race against what HashLife last cost.
//!
//! A trial starts once the run is long enough to repay the sorting of its ships, if much of its
//! latest work was on squares that hold only ships flying both ways. StreamLife gets the cost of
//! that sorting as credit. Each stride adds what HashLife would have spent on it, and takes away
//! its own cost. If the credit runs out, or a costly stride finds no streams to advance separately,
//! HashLife takes over again, and the next trial waits longer.

use super::motion;
use crate::engine::costs;
use crate::engine::hashlife::leaves::Leaves;
use crate::engine::hashlife::store::{Id, Store};

/// The most squares of four leaves that are looked at in one sample.
const MOST_SQUARES: usize = 256;

/// Tracks what HashLife and StreamLife cost, to choose between them.
pub(crate) struct StreamTrial {
    /// What all strides so far have cost.
    spent: f64,
    /// What they must have cost before the next trial.
    next_trial: f64,
    /// What sorting the pattern is expected to cost.
    sorting: f64,
    /// While StreamLife runs, its credit, and what a generation last cost HashLife.
    race: Option<(f64, f64)>,
}

impl StreamTrial {
    /// Starts tracking a pattern of so many nodes, all of which a trial must sort.
    pub(crate) fn new(nodes: usize) -> Self {
        let sorting = costs::SORT_NODE * nodes as f64;
        let next_trial = costs::FIRST_STREAM_TRIAL.max(sorting / costs::RUN_PER_STREAM_TRIAL);
        Self { spent: 0.0, next_trial, sorting, race: None }
    }

    /// Says whether StreamLife is running.
    pub(crate) fn is_running(&self) -> bool {
        self.race.is_some()
    }

    /// Says whether a trial would be due after some more cost.
    pub(crate) fn is_due_after(&self, cost: f64) -> bool {
        !self.is_running() && self.spent + cost >= self.next_trial
    }

    /// Returns the most that a stride of some generations may cost.
    pub(crate) fn limit(&self, generations: f64) -> f64 {
        self.race.map_or(f64::INFINITY, |(credit, rate)| credit + rate * generations)
    }

    /// Records a stride.
    pub(crate) fn record(&mut self, generations: f64, cost: f64) {
        self.spent += cost;
        if let Some((credit, rate)) = &mut self.race {
            *credit = (*credit + *rate * generations - cost).min(self.spent + self.sorting);
        }
    }

    /// Says whether a run could repay the sorting, if HashLife would spend `rest` more on it.
    pub(crate) fn could_repay(&self, rest: f64) -> bool {
        self.spent + rest >= costs::RUN_PER_STREAM_TRIAL * self.sorting.max(costs::LEAST_SORTING)
    }

    /// Starts a trial, against HashLife's cost for each generation. A pattern that has grown since
    /// it was loaded takes more sorting, so the credit is at least a share of the run so far.
    pub(crate) fn start(&mut self, rate: f64) {
        let credit = self.sorting.max(costs::LEAST_STREAM_CREDIT_SHARE * self.spent);
        self.race = Some((credit, costs::STREAM_MARGIN * rate));
    }

    /// Ends any trial. The next is due when the cost so far has grown by `factor`.
    pub(crate) fn put_off(&mut self, factor: f64) {
        (self.race, self.next_trial) = (None, factor * self.spent.max(self.next_trial));
    }
}

/// Says whether many of some squares, given by id and level, hold only ships that fly both ways.
pub(crate) fn are_opposing_streams(
    samples: &[(Id, u32)],
    store: &Store,
    leaves: &mut Leaves,
) -> bool {
    let count = samples
        .iter()
        .filter(|&&sample| kinds_of_ships(sample, store, leaves) == Some([true; 2]))
        .count();
    count as f64 > costs::OPPOSED_SHARE * samples.len() as f64
}

/// Says whether a square has forward ships and whether it has backward ones, if it holds only
/// ships.
fn kinds_of_ships(sample: (Id, u32), store: &Store, leaves: &mut Leaves) -> Option<[bool; 2]> {
    let mut pending = vec![sample];
    let mut kinds = [false; 2];
    let mut count = 0;
    while let Some((id, level)) = pending.pop().filter(|_| count < MOST_SQUARES) {
        let quarters = store.quarters(id);
        if level > leaves.level + 1 {
            pending.extend(quarters.into_iter().filter(|&id| id != 0).map(|id| (id, level - 1)));
        } else {
            let own = motion::kinds_of_ships(&motion::joined(store.four_leaves(quarters)), leaves)?;
            (kinds, count) = ([kinds[0] || own[0], kinds[1] || own[1]], count + 1);
        }
    }
    Some(kinds)
}
