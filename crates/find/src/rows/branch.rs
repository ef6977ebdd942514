//! One part of the tree of sequences, which is searched depth first.

use std::collections::VecDeque;

use super::plan::Plan;
use super::strip::{Row, Strip};
use super::successors::Successors;

/// A row that is still to be tried, after its place in the sequence.
pub(super) type Choice = (u32, Row);

/// All the sequences that are still to be tried below some first rows. It can be put aside after
/// any step, and loses nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Branch {
    /// The sequence that it has reached.
    pub(super) rows: Vec<Row>,
    /// How many of those rows all its sequences share, as far as has been noted.
    pub(super) root: u32,
    /// The rows to try, each after the rows before its place. The last has the highest place, and
    /// is tried first.
    pub(super) choices: VecDeque<Choice>,
}

impl Branch {
    /// Says whether it has a row to try before some place.
    pub(super) fn has_work_before(&self, limit: u32) -> bool {
        self.choices.back().is_some_and(|&choice| is_before(choice, limit))
    }

    /// Returns about how many bytes it takes.
    pub(super) fn bytes(&self) -> usize {
        let rows = size_of::<Row>() * self.rows.capacity();
        2 * size_of::<Self>() + rows + size_of::<Choice>() * self.choices.capacity()
    }

    /// Takes out a choice that is at its root, as a branch of its own, unless that is its only one.
    pub(super) fn split_at_root(&mut self) -> Option<Self> {
        let root = self.root;
        let has_others = self.choices.len() > 1;
        let choice = self.choices.pop_front_if(|choice| has_others && choice.0 == root)?;
        Some(Self { rows: self.rows[..root as usize].to_vec(), root, choices: [choice].into() })
    }
}

/// Says whether a choice is to be tried under a limit on places. An empty row always is, as it may
/// end a ship.
fn is_before((place, row): Choice, limit: u32) -> bool {
    place < limit || row == 0
}

/// The room that a walker's lists start with, so that two threads seldom write to one cache line.
const ROOM: usize = 1024;

/// What one thread needs to search branches, and what it has found.
#[repr(align(128))]
pub(super) struct Walker {
    plan: Plan,
    strip: Strip,
    pub(super) successors: Box<dyn Successors>,
    /// The sequence so far, after a margin of empty rows.
    rows: Vec<Row>,
    /// For each of those rows, the cells in its phase down to it. Only a limit on cells needs them.
    populations: Vec<u32>,
    /// The choices of the branch that it is in.
    choices: Vec<Choice>,
    /// The rows that may come next.
    listed: Vec<Row>,
    /// The sequences that have ended, and have the full period.
    pub(super) ships: Vec<Vec<Row>>,
    /// The longest sequence that it has seen.
    pub(super) longest: Vec<Row>,
}

impl Walker {
    /// Starts with nothing found.
    pub(super) fn new(plan: &Plan, strip: Strip, successors: Box<dyn Successors>) -> Self {
        let margin = vec![0; plan.sequence.margin()];
        let mut rows = Vec::with_capacity(ROOM);
        rows.extend(&margin);
        Self {
            plan: plan.clone(),
            strip,
            successors,
            rows,
            populations: margin,
            choices: Vec::with_capacity(ROOM),
            listed: Vec::with_capacity(ROOM),
            ships: Vec::new(),
            longest: Vec::new(),
        }
    }

    /// Returns the branch of all sequences. Any ship can be started so that its first row is not
    /// empty.
    pub(super) fn whole_tree(&mut self) -> Branch {
        self.rows.truncate(self.plan.sequence.margin());
        self.add_choices();
        let choices = self.choices.drain(..).filter(|&(_, row)| row != 0).collect();
        Branch { choices, ..Branch::default() }
    }

    /// Searches a branch until it is done, reaches a limit on places, finds a ship or has taken
    /// about `most_steps`. Returns the steps that it took.
    pub(super) fn walk(&mut self, branch: &mut Branch, limit: u32, most_steps: u64) -> u64 {
        let margin = self.plan.sequence.margin();
        self.take_up(&branch.rows);
        self.choices.extend(branch.choices.drain(..));
        let mut steps = 0;
        while steps < most_steps
            && let Some((place, row)) = self.choices.pop_if(|it| is_before(*it, limit))
        {
            self.rows.truncate(margin + place as usize);
            self.rows.push(row);
            if !self.has_few_enough_cells() {
                steps += 1;
            } else if row != 0 || !self.has_ended() {
                steps += self.add_choices();
            } else if self.plan.sequence.shorter_periods(&self.rows[margin..]) == 0 {
                self.ships.push(self.rows[margin..].to_vec());
                break;
            }
        }
        branch.choices.extend(self.choices.drain(..));
        branch.rows.clear();
        branch.rows.extend(&self.rows[margin..]);
        steps
    }

    /// Goes to a sequence.
    fn take_up(&mut self, rows: &[Row]) {
        self.rows.truncate(self.plan.sequence.margin());
        if self.plan.max_cells.is_none() {
            return self.rows.extend(rows);
        }
        for &row in rows {
            self.rows.push(row);
            self.count_last_row();
        }
    }

    /// Brings `populations` up to the last row.
    fn count_last_row(&mut self) {
        let last = self.rows.len() - 1;
        let above = self.populations[last - self.plan.sequence.period];
        self.populations.truncate(last);
        self.populations.push(above + self.strip.population(self.rows[last]));
    }

    /// Counts the last row, and says whether any phase is still within the limit on cells.
    fn has_few_enough_cells(&mut self) -> bool {
        let Some(most) = self.plan.max_cells else { return true };
        self.count_last_row();
        let mut phases = self.populations.iter().rev().take(self.plan.sequence.period);
        phases.any(|&cells| cells <= most)
    }

    /// Says whether the sequence is back in the empty state.
    fn has_ended(&self) -> bool {
        self.rows.iter().rev().take(self.plan.sequence.state_length()).all(|&row| row == 0)
    }

    /// Adds the rows that may come next, so that the sparsest is tried first. Returns the steps that
    /// it took.
    fn add_choices(&mut self) -> u64 {
        self.listed.clear();
        let steps = self.successors.list(&self.rows, &mut self.listed);
        let rows = &self.rows[self.plan.sequence.margin()..];
        if rows.len() > self.longest.len() {
            rows.clone_into(&mut self.longest);
        }
        if rows.len() >= self.plan.most_places {
            self.listed.retain(|&row| row == 0);
        }
        let strip = self.strip;
        // Of a sequence and its mirror image, only one is searched.
        if !strip.is_mirrored && rows.iter().all(|&row| row == strip.reversed(row)) {
            self.listed.retain(|&row| row <= strip.reversed(row));
        }
        if self.listed.len() > 1 {
            self.listed.sort_unstable_by_key(|&row| (row.count_ones(), row));
        }
        for &row in self.listed.iter().rev() {
            self.choices.push((rows.len() as u32, row));
        }
        steps
    }
}
