//! Searches one strip's branches on several threads, in short turns.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use lifescope_core::{Limits, Rule, Threads};

use super::branch::{Branch, Walker};
use super::frontier::Frontier;
use super::plan::Plan;
use super::strip::{Row, RowRule, Strip};
use super::successors;
use crate::lock::locked;

/// The steps that a branch gets before others have theirs.
const SLICE: u64 = 1 << 10;
/// The steps in a turn, for each thread.
const TURN: u64 = 1 << 17;
/// A strip is searched on one thread until it has taken so many steps.
const STEPS_ALONE: u64 = 1 << 13;

/// The threads' walkers for one strip.
pub(super) struct Team {
    plan: Plan,
    rule: RowRule,
    /// The calling thread's walker is the first.
    walkers: Vec<Walker>,
    /// The bytes of the tables, once they are made.
    pub(super) table_bytes: usize,
    /// The steps taken in this strip.
    steps: u64,
}

/// What the threads share during a turn.
struct Turn<'a> {
    frontier: Mutex<&'a mut Frontier>,
    /// Branches are split while fewer than this are ready.
    fewest_ready: usize,
    most_steps: u64,
    steps: AtomicU64,
    is_over: AtomicBool,
}

impl Team {
    /// Starts with one walker, and no tables.
    pub(super) fn new(plan: &Plan, rule: &Rule, strip: Strip) -> Self {
        let rule = RowRule::new(rule, strip);
        let walker = Walker::new(plan, strip, successors::without_tables(&rule, &plan.sequence));
        Self { plan: plan.clone(), rule, walkers: vec![walker], table_bytes: 0, steps: 0 }
    }

    /// Returns the branch of all sequences.
    pub(super) fn whole_tree(&mut self) -> Branch {
        self.walkers[0].whole_tree()
    }

    /// Takes out the sequences that have ended.
    pub(super) fn take_ships(&mut self) -> Vec<Vec<Row>> {
        self.walkers.iter_mut().flat_map(|walker| walker.ships.drain(..)).collect()
    }

    /// Returns the longest sequence that has been seen.
    pub(super) fn longest(&self) -> &[Row] {
        let all = self.walkers.iter().map(|walker| &walker.longest[..]);
        all.max_by_key(|rows| rows.len()).unwrap_or_default()
    }

    /// Searches for a short time, or until a ship is found or no branch is ready. Returns the steps
    /// that it took.
    pub(super) fn take_turn(
        &mut self,
        frontier: &mut Frontier,
        threads: &Threads,
        limits: &Limits,
    ) -> u64 {
        self.grow(threads, limits);
        let count = self.walkers.len();
        let turn = Turn {
            frontier: Mutex::new(frontier),
            fewest_ready: 4 * (count - 1),
            most_steps: self.steps.clamp(1, TURN * count as u64),
            steps: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
        };
        let (leader, helpers) = self.walkers.split_first_mut().expect("there is a walker");
        threads.beside(
            helpers.iter_mut().collect(),
            |walker| turn.work(walker, &Limits::default()),
            || turn.work(leader, limits),
        );
        let steps = turn.steps.into_inner();
        self.steps += steps;
        steps
    }

    /// Makes the tables and brings in the other threads, each once the search has been long enough
    /// to repay that.
    fn grow(&mut self, threads: &Threads, limits: &Limits) {
        let sequence = &self.plan.sequence;
        if self.table_bytes == 0
            && let Some(bytes) = successors::table_bytes(&self.rule, sequence)
            && self.steps >= bytes as u64 >> 10
            && bytes <= limits.settings.memory_budget() / 2
        {
            let with_tables = successors::with_tables(&self.rule, sequence);
            self.walkers.iter_mut().for_each(|it| it.successors = with_tables.duplicate());
            self.table_bytes = bytes;
        }
        while self.steps >= STEPS_ALONE && self.walkers.len() < threads.available() {
            let successors = self.walkers[0].successors.duplicate();
            self.walkers.push(Walker::new(&self.plan, self.rule.strip, successors));
        }
    }
}

impl Turn<'_> {
    /// Searches branches on this thread, and ends the turn for all when it cannot go on.
    fn work(&self, walker: &mut Walker, limits: &Limits) {
        let mut frontier = locked(&self.frontier);
        let limit = frontier.limit;
        let mut unchecked_steps = 0;
        while !self.is_over.load(Relaxed)
            && let Some(mut branch) = frontier.take()
        {
            drop(frontier);
            let steps = walker.walk(&mut branch, limit, SLICE);
            let is_spent = self.steps.fetch_add(steps, Relaxed) + steps >= self.most_steps;
            unchecked_steps += steps;
            let is_stopped = unchecked_steps >= SLICE && limits.should_stop();
            unchecked_steps %= SLICE;
            frontier = locked(&self.frontier);
            if frontier.ready_count() < self.fewest_ready && branch.has_work_before(limit) {
                frontier.put_in_parts(branch);
            } else {
                frontier.put(branch);
            }
            if is_spent || is_stopped || !walker.ships.is_empty() || frontier.is_too_large() {
                break;
            }
        }
        self.is_over.store(true, Relaxed);
    }
}
