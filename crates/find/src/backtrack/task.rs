//! One part of a backtracking search: running it for a slice, and splitting off parts for other
//! threads.
//!
//! A search's state is a stack of cells, each either guessed or deduced. To split it, a guess is
//! marked as deduced, so that its other value is never tried here. A new part starts from that
//! other value.

use lifescope_core::{Limits, Pattern};
use rlifesrc_lib::save::{ReasonSer, SetCellSer, WorldSer};
use rlifesrc_lib::{ALIVE, Config, Coord, PolyWorld, State, Status};
use serde::{Deserialize, Serialize};

use super::strategy::{SolverRule, Strategy};
use crate::results::Results;

/// The guesses in a slice, which takes about a millisecond in a small search.
pub(super) const SLICE: u64 = 2000;
/// The most squares that guesses may go through between two checks of the limits.
const SQUARES_PER_CHECK: u64 = 4_000_000;
/// The slices that a guess must have stood for before its other value is worth a part of its own.
const SLICES_PER_SPLIT: u32 = 12;

/// A running part.
pub(super) struct Task {
    world: PolyWorld,
    slices: u32,
    /// The stack when a split was last considered.
    earlier: Vec<SetCellSer>,
}

/// A cell of the stack. rlifesrc's own type can be read and made only through its serialised form.
#[derive(Serialize, Deserialize)]
struct Entry {
    coord: Coord,
    state: State,
    reason: ReasonSer,
}

/// Converts between the two forms of a cell of the stack.
fn converted<T: for<'a> Deserialize<'a>>(entry: &impl Serialize) -> T {
    serde_json::to_value(entry)
        .and_then(serde_json::from_value)
        .expect("the two forms have the same fields")
}

impl Task {
    /// Starts a part from its saved state.
    pub(super) fn new(saved: &WorldSer, rule: &SolverRule, strategy: &Strategy) -> Self {
        let mut world = rule.start(&strategy.config);
        world.deser(saved).expect("a state that this same search reached");
        Self { world, slices: 0, earlier: Vec::new() }
    }

    /// Runs a slice, offers what it finds, and says whether the part is finished.
    pub(super) fn run_slice(
        &mut self,
        strategy: &Strategy,
        results: &Results,
        limits: &Limits,
    ) -> bool {
        self.slices += 1;
        if let Some(region) = &strategy.region {
            return region.search(&mut self.world, SLICE / 2, results);
        }
        // A search with every cell fixed ends at once, without looking at them.
        if self.slices == 1 && !strategy.config.known_cells.is_empty() {
            results.offer(strategy.cells(&self.world));
        }
        let status = self.search(strategy, limits);
        if status == Status::Found {
            results.offer(strategy.cells(&self.world));
        }
        status == Status::None
    }

    /// Makes a slice's guesses. A guess can go through every square of every generation, so a large
    /// search looks at `limits` between them.
    fn search(&mut self, strategy: &Strategy, limits: &Limits) -> Status {
        let Config { width, height, period, .. } = strategy.config;
        let at_once = (SQUARES_PER_CHECK / (width * height * period) as u64).clamp(1, SLICE);
        for made in (0..SLICE).step_by(at_once as usize) {
            match self.world.search(Some(at_once.min(SLICE - made))) {
                Status::Searching if !limits.should_stop() => {}
                status => return status,
            }
        }
        Status::Searching
    }

    /// Now and then returns the first generation so far, and how many lines of it have live cells.
    pub(super) fn partial(&self, strategy: &Strategy) -> Option<(i32, Pattern)> {
        if strategy.region.is_some() || !self.slices.is_multiple_of(4) {
            return None;
        }
        let squares = (0..strategy.config.height)
            .flat_map(|y| (0..strategy.config.width).map(move |x| (x, y)));
        let alive = squares.filter(|&(x, y)| self.world.get_cell_state((x, y, 0)) == Some(ALIVE));
        Some((alive.map(|(x, y)| strategy.depth(x, y) + 1).max()?, strategy.cells(&self.world)))
    }

    /// Now and then hands up to `wanted` branches to other threads. They are those that it would
    /// have come to first, so the threads together keep close to the order of a single search.
    pub(super) fn split(
        &mut self,
        wanted: usize,
        rule: &SolverRule,
        strategy: &Strategy,
    ) -> Vec<WorldSer> {
        if !self.slices.is_multiple_of(SLICES_PER_SPLIT) {
            return Vec::new();
        }
        let mut own = self.world.ser();
        let earlier = std::mem::replace(&mut self.earlier, own.set_stack.clone());
        let lasting =
            own.set_stack.iter().zip(&earlier).take_while(|(now, then)| now == then).count();
        let entries = own.set_stack[..if wanted > 1 { lasting } else { 0 }]
            .iter()
            .map(converted::<Entry>)
            .enumerate();
        let guesses: Vec<(usize, Entry)> =
            entries.filter(|(_, entry)| entry.reason == ReasonSer::Decide).collect();
        let deduced = |entry: &Entry, state| {
            converted(&Entry { coord: entry.coord, state, reason: ReasonSer::Deduce })
        };
        let mut settled = own.set_stack.clone();
        guesses.iter().for_each(|(index, entry)| settled[*index] = deduced(entry, entry.state));
        let chosen = guesses
            .iter()
            .rev()
            .filter(|(_, entry)| strategy.is_past_the_front(entry.coord.0, entry.coord.1));
        let mut parts = Vec::new();
        for (index, entry) in chosen.take(wanted) {
            own.set_stack[*index] = settled[*index].clone();
            let set_stack = [&settled[..*index], &[deduced(entry, !entry.state)]].concat();
            parts.push(WorldSer { set_stack, check_index: *index as u32, ..WorldSer::default() });
        }
        if !parts.is_empty() {
            *self = Self {
                earlier: own.set_stack.clone(),
                slices: self.slices,
                ..Self::new(&own, rule, strategy)
            };
        }
        parts
    }
}
