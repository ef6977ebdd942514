//! The branches that are still to be searched in one strip.
//!
//! Each branch is searched up to a limit on places, and then waits. When all are waiting, their
//! roots move down, which splits them, as in a breadth-first search. If that would make too many,
//! the limit rises instead, and some die. No row is tried twice.
//!
//! A branch is dropped if its root is in a state that another root has had. So a strip's search
//! ends even if there are endless sequences.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::branch::Branch;
use super::plan::Plan;
use super::strip::{Row, Strip};

/// The number of branches at which splitting stops at first.
const FIRST_CAPACITY: usize = 1 << 11;
/// The highest that it rises to, which keeps a checkpoint quick to write.
const HIGHEST_CAPACITY: usize = 1 << 17;
/// The limit stays at least so many rows of each phase below the roots.
const LEAD: usize = 2;
/// The bytes that the set of states takes for each, besides its rows.
const STATE_OVERHEAD: usize = 80;

/// What is left of one strip's search.
pub(super) struct Frontier {
    plan: Plan,
    pub(super) strip: Strip,
    /// The branches that have work before the limit.
    ready: VecDeque<Branch>,
    /// The others.
    waiting: Vec<Branch>,
    /// The place before which rows are tried.
    pub(super) limit: u32,
    /// The number of branches at which splitting stops.
    capacity: usize,
    /// The bytes that the branches take.
    bytes: usize,
    /// The states that roots have had. Forgetting them costs only time.
    seen: FxHashSet<Box<[Row]>>,
    /// The most bytes for the branches and the states.
    pub(super) memory: usize,
}

impl Frontier {
    /// Starts with no branch, and no memory.
    pub(super) fn new(plan: &Plan, strip: Strip, limit: u32) -> Self {
        Self {
            plan: plan.clone(),
            strip,
            ready: VecDeque::new(),
            waiting: Vec::new(),
            limit,
            capacity: FIRST_CAPACITY,
            bytes: 0,
            seen: FxHashSet::default(),
            memory: 0,
        }
    }

    /// Lists the branches.
    pub(super) fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.ready.iter().chain(&self.waiting)
    }

    /// Returns the number of branches.
    pub(super) fn count(&self) -> usize {
        self.ready.len() + self.waiting.len()
    }

    /// Returns the number of branches that have work before the limit.
    pub(super) fn ready_count(&self) -> usize {
        self.ready.len()
    }

    /// Says whether the branches take more than their share of the memory.
    pub(super) fn is_too_large(&self) -> bool {
        self.bytes > self.memory / 4 * 3
    }

    /// Adds a branch, unless it is done.
    pub(super) fn put(&mut self, branch: Branch) {
        if branch.choices.is_empty() {
            return;
        }
        self.bytes += branch.bytes();
        if branch.has_work_before(self.limit) {
            self.ready.push_back(branch);
        } else {
            self.waiting.push(branch);
        }
    }

    /// Takes out a branch that has work before the limit.
    pub(super) fn take(&mut self) -> Option<Branch> {
        self.ready.pop_front().inspect(|branch| self.bytes -= branch.bytes())
    }

    /// Adds a branch as several, if it can be split, so that more threads have work.
    pub(super) fn put_in_parts(&mut self, mut branch: Branch) {
        let count = self.count();
        while self.count() == count && branch.choices.len() > 1 {
            self.lower_root(&mut branch, count + 1);
        }
        self.put(branch);
    }

    /// Makes more work, once every branch is waiting.
    pub(super) fn deepen(&mut self) {
        let Some(root) = self.waiting.iter().map(|branch| branch.root).min() else { return };
        let period = self.plan.sequence.period;
        let affordable = self.memory / 8 / self.bytes.div_ceil(self.count()) + 1;
        let capacity = self.capacity.min(affordable);
        let is_crowded = self.count() > capacity / 4 * 3;
        if is_crowded || (self.limit as usize) < root as usize + LEAD * period {
            self.limit += period as u32;
        }
        if is_crowded {
            self.capacity = (self.capacity + self.capacity / 8).min(HIGHEST_CAPACITY);
        }
        let branches = std::mem::take(&mut self.waiting);
        self.bytes = 0;
        let mut later = branches.len();
        for mut branch in branches {
            if branch.root == root && !is_crowded {
                self.lower_root(&mut branch, capacity.saturating_sub(later));
            }
            later -= 1;
            self.put(branch);
        }
    }

    /// Splits off the choices at a branch's root, until there are `most` other branches. If none is
    /// left there, it moves the root down one row, and empties the branch if that state is not new.
    fn lower_root(&mut self, branch: &mut Branch, most: usize) {
        while self.count() < most
            && let Some(part) = branch.split_at_root()
        {
            self.put(part);
        }
        if branch.choices.front().is_some_and(|choice| choice.0 > branch.root) {
            branch.root += 1;
            if !self.is_new(&branch.rows[..branch.root as usize]) {
                branch.choices.clear();
            }
        }
    }

    /// Notes the state at the end of some rows, and says whether it must be searched.
    fn is_new(&mut self, rows: &[Row]) -> bool {
        if self.plan.needs_every_path {
            return true;
        }
        let state = self.state(rows);
        if (self.seen.len() + 1) * (size_of_val(&*state) + STATE_OVERHEAD) > self.memory / 4 {
            self.seen.clear();
        }
        self.seen.insert(state)
    }

    /// Returns all that decides whether some rows lead to a ship that is wanted.
    fn state(&self, rows: &[Row]) -> Box<[Row]> {
        let sequence = &self.plan.sequence;
        let mut state = Vec::with_capacity(sequence.state_length() + 2);
        state.extend(rows.iter().rev().take(sequence.state_length()));
        state.resize(sequence.state_length(), 0);
        state.extend([sequence.kind_of_place(rows.len()), sequence.shorter_periods(rows)]);
        if let Some(most) = self.plan.max_cells {
            for phase in 0..sequence.period {
                let own = rows.iter().rev().skip(phase).step_by(sequence.period);
                let cells: u32 = own.map(|&row| self.strip.population(row)).sum();
                state.push(cells.min(most.saturating_add(1)));
            }
        }
        state.into()
    }
}
