//! A pattern's cells at any generation, with its script's pastes made.
//!
//! An age is a number of generations since the one that the pattern was opened at.

use std::time::Duration;

use lifescope_core::{EngineError, Limits, Pattern, Settings, Simulation, World};
use num_traits::ToPrimitive;

use crate::pastes::Paste;

/// The work that it takes to earn a snapshot, and so about the longest that a step back takes.
const SNAPSHOT_WORK: Duration = Duration::from_millis(50);
/// The most snapshots that are kept.
const MOST_SNAPSHOTS: usize = 32;
/// The most bytes in them.
const SNAPSHOT_MEMORY: usize = 32 << 20;
/// A jump of more generations than this leaves a trail only near its end.
const LONGEST_TRAIL: u64 = 4096;

/// The cells at one age.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) age: u64,
    pub(crate) world: World,
    /// The squares that have had a cell, if those are wanted.
    pub(crate) trail: Option<Pattern>,
}

/// Goes forward and back through a pattern's generations.
pub(crate) struct Run {
    pub(crate) first: Snapshot,
    pub(crate) shown: Snapshot,
    pub(crate) pastes: Vec<Paste>,
    /// Snapshots to go back to, in order, each with the bytes that it takes.
    earlier: Vec<(Snapshot, usize)>,
    /// The time spent since the last of those.
    work: Duration,
    /// The engine, which is at the age shown.
    simulation: Option<Simulation>,
    settings: Settings,
}

impl Run {
    /// Starts on a world, with the pastes of its first generation made.
    pub(crate) fn new(
        world: World,
        pastes: Vec<Paste>,
        has_trail: bool,
        settings: Settings,
    ) -> Self {
        let first = Snapshot { age: 0, world, trail: has_trail.then(Pattern::new) };
        let mut run = Self {
            shown: first.clone(),
            first,
            pastes,
            earlier: Vec::new(),
            work: Duration::ZERO,
            simulation: None,
            settings,
        };
        run.arrive();
        run.first = run.shown.clone();
        run
    }

    /// Returns the next age after the one shown at which something is pasted.
    pub(crate) fn next_paste(&self) -> Option<u64> {
        let next = self.shown.age.checked_add(1)?;
        self.pastes.iter().filter_map(|paste| paste.schedule.next_time(next)).min()
    }

    /// Goes towards an age for about `patience`.
    pub(crate) fn approach(
        &mut self,
        goal: u64,
        patience: Duration,
        clock: fn() -> Duration,
    ) -> Result<(), EngineError> {
        if goal < self.shown.age {
            self.earlier.retain(|(snapshot, _)| snapshot.age <= goal);
            self.shown = self.earlier.last().map_or(&self.first, |it| &it.0).clone();
            self.simulation = None;
        }
        let start = clock();
        let limits = Limits::new(self.settings).stop_when(|| clock() > start + patience);
        let mut outcome = Ok(());
        while self.shown.age < goal && outcome.is_ok() {
            outcome = self.advance_to(self.next_stop(goal), &limits);
        }
        self.work += clock() - start;
        if self.work >= SNAPSHOT_WORK {
            self.keep_snapshot();
        }
        match outcome {
            Err(EngineError::Stopped { .. }) => Ok(()),
            outcome => outcome,
        }
    }

    /// Frees the engine's memory, until it is next needed.
    pub(crate) fn rest(&mut self) {
        self.simulation = None;
    }

    /// Returns the next age on the way to a goal whose cells are needed.
    fn next_stop(&self, goal: u64) -> u64 {
        let for_trail = goal.saturating_sub(LONGEST_TRAIL).max(self.shown.age + 1);
        let for_trail = self.shown.trail.as_ref().map(|_| for_trail);
        self.next_paste().into_iter().chain(for_trail).fold(goal, u64::min)
    }

    /// Runs the engine to an age, or as far as the limits let it.
    fn advance_to(&mut self, age: u64, limits: &Limits) -> Result<(), EngineError> {
        let world = &self.shown.world;
        let simulation =
            self.simulation.get_or_insert_with(|| Simulation::new(world.clone(), self.settings));
        let outcome = simulation.advance_within(&(age - self.shown.age).into(), limits);
        let done = (simulation.generation() - world.generation()).to_u64().unwrap_or(0);
        if done > 0 {
            self.shown.world = simulation.world();
            self.shown.age += done;
            self.arrive();
        }
        outcome
    }

    /// Makes the pastes that are due at the age shown, and adds to the trail.
    fn arrive(&mut self) {
        let Snapshot { age, world, trail } = &mut self.shown;
        let due = self.pastes.iter().filter(|paste| paste.schedule.next_time(*age) == Some(*age));
        for paste in due {
            let cells = paste.applied(world.pattern(), world.rule(), *age);
            *world =
                world.with_pattern(world.board().clip(&cells)).expect("the cells suit the world");
            self.simulation = None;
        }
        if let Some(trail) = trail {
            *trail = trail.overlaid(world.pattern());
        }
    }

    /// Keeps the cells shown, and drops every second older snapshot if there are then too many.
    fn keep_snapshot(&mut self) {
        self.work = Duration::ZERO;
        if self.earlier.last().is_some_and(|(last, _)| last.age == self.shown.age) {
            return;
        }
        self.earlier.push((self.shown.clone(), self.shown.world.pattern().memory()));
        let bytes: usize = self.earlier.iter().map(|(_, bytes)| bytes).sum();
        if self.earlier.len() > MOST_SNAPSHOTS || bytes > SNAPSHOT_MEMORY {
            let mut later = self.earlier.len();
            self.earlier.retain(|_| {
                later -= 1;
                later.is_multiple_of(2)
            });
        }
    }
}
