//! Running, stepping and travelling to a generation. The stepping itself is a task.

use std::time::Duration;

use lifescope_core::{BigUint, Board, Rect, Simulation, World};

use crate::journey::Journey;
use crate::notice::Offer;
use crate::scene::REMEMBERED_FRAMES;
use crate::{Speed, Workbench, readable};

/// A frame that comes sooner than this lets the next one be twice as many generations on.
const QUICK: Duration = Duration::from_millis(60);
/// A frame that takes longer than this halves the stride.
const SLOW: Duration = Duration::from_millis(200);
/// The longest stride is 2 to this power.
const MOST_DOUBLINGS: u32 = 100;

/// The state of the run.
#[derive(Default)]
pub(crate) struct Playback {
    is_running: bool,
    /// When the next frame should be started.
    due: Option<Duration>,
    /// The power of two that limits the stride, so that frames keep coming.
    doublings: u32,
    /// The least time that a frame of this run has taken, which no shorter stride would save.
    quickest: Option<Duration>,
    journey: Option<Journey>,
    /// The simulation that computed the world shown, with all that it has learnt.
    simulation: Option<Simulation>,
    /// Whether undo already has the state from before this run or drag.
    is_remembered: bool,
    is_scrubbing: bool,
    /// Whether the journey has lasted long enough to be worth mentioning.
    is_slow: bool,
}

impl Workbench {
    /// Says whether it is running.
    pub fn is_running(&self) -> bool {
        self.playback.is_running
    }

    /// Returns the generation being travelled to while paused.
    pub fn destination(&self) -> Option<&BigUint> {
        self.playback.journey.as_ref().filter(|_| !self.is_running()).map(|journey| &journey.goal)
    }

    /// Says how far a long journey has got.
    pub(crate) fn journey_progress(&self) -> Option<String> {
        let goal = readable(self.destination().filter(|_| self.playback.is_slow)?);
        let reached = readable(&self.playback.journey.as_ref()?.reached());
        Some(format!("Going to generation {goal}: at {reached}"))
    }

    /// Starts running.
    pub(crate) fn go(&mut self) {
        if !self.is_running() {
            self.pause();
            (self.gesture, self.stamp, self.was_refused) = (None, None, false);
            self.playback.is_running = true;
        }
    }

    /// Stops at the generation shown.
    pub(crate) fn pause(&mut self) {
        let simulation = self.playback.simulation.take();
        self.playback = Playback { simulation, ..Playback::default() };
    }

    /// Changes the speed, with effect at once.
    pub(crate) fn set_speed(&mut self, level: usize) {
        self.speed = Speed::from_level(level);
        self.playback.due = None;
    }

    /// Pauses, and advances from the generation last asked for.
    pub(crate) fn step(&mut self, count: u32) {
        let goal = self.destination().unwrap_or(self.world().generation()) + count;
        if self.playback.journey.as_ref().is_some_and(|journey| journey.replays) {
            return self.go_to(goal);
        }
        self.pause();
        self.set_out(self.world().clone(), goal, false);
    }

    /// Pauses, and goes back one from the generation last asked for.
    pub(crate) fn step_back(&mut self) {
        let from = self.destination().unwrap_or(self.world().generation()).clone();
        self.pause();
        if from > *self.timeline().first() {
            self.go_to(from - 1_u8);
        }
    }

    /// Pauses, and goes to a generation along the timeline.
    pub(crate) fn go_to(&mut self, goal: BigUint) {
        self.pause();
        let (present, first) = (self.world().generation(), self.timeline().first());
        if goal < *first {
            self.complain(format!("This pattern starts at generation {}.", readable(first)));
        } else if goal != *present {
            let nearest = self.timeline().nearest(&goal);
            let is_on_the_way = (nearest.generation()..&goal).contains(&present);
            let start = if is_on_the_way { self.world() } else { nearest };
            self.set_out(start.clone(), goal, true);
        }
    }

    /// Goes to a generation, as one step of undo with the scrubs just before.
    pub(crate) fn scrub(&mut self, goal: BigUint) {
        if self.destination() != Some(&goal) {
            let is_remembered = self.playback.is_scrubbing && self.playback.is_remembered;
            self.go_to(goal);
            (self.playback.is_scrubbing, self.playback.is_remembered) = (true, is_remembered);
        }
    }

    /// Takes in a finished journey and starts a frame that is due. Returns when to call again.
    pub(crate) fn tick_playback(&mut self, now: Duration) -> Option<Duration> {
        self.collect(now);
        if self.is_running() && self.playback.journey.is_none() {
            let due = self.playback.due.unwrap_or(now);
            if due <= now {
                let interval = self.speed.interval();
                self.playback.due = Some((due + interval).max(now));
                let stride = self.speed.stride().min(1 << self.playback.doublings);
                self.set_out(self.world().clone(), self.world().generation() + stride, false);
            }
        }
        match &mut self.playback.journey {
            Some(journey) => {
                journey.started.get_or_insert(now);
                Some(self.runner.patience())
            }
            None => self.playback.due.map(|due| due.saturating_sub(now)),
        }
    }

    /// Starts computing generation `goal` from `start`.
    fn set_out(&mut self, start: World, goal: BigUint, replays: bool) {
        self.gesture = None;
        let mut settings = self.settings;
        settings.memory = Some(settings.memory_budget() - 2 * self.keeping_budget());
        let is_present = start.generation() == self.world().generation();
        let kept = self.playback.simulation.take_if(|_| is_present);
        self.discard_simulation();
        let simulation = kept.unwrap_or_else(|| Simulation::new(start, settings));
        self.playback.journey = Some(Journey::new(&self.runner, simulation, goal, replays));
    }

    /// Drops the simulation off the drawing thread, as freeing its memory can take a while.
    pub(crate) fn discard_simulation(&mut self) {
        if let Some(simulation) = self.playback.simulation.take() {
            self.runner.start(move |_| drop(simulation));
        }
    }

    /// Shows the journey's result, if it has one yet.
    fn collect(&mut self, now: Duration) {
        let Some(journey) = &mut self.playback.journey else { return };
        let taken = now.saturating_sub(*journey.started.get_or_insert(now));
        self.playback.is_slow = taken >= SLOW;
        let Some(result) = journey.poll(&self.runner) else { return };
        let replays = journey.replays;
        self.playback.journey = None;
        let outcome = result.map_err(String::from).and_then(|arrival| {
            self.adapt_stride(arrival.worked.unwrap_or(taken));
            self.playback.simulation = Some(arrival.simulation);
            self.arrive(arrival.world, arrival.bytes, replays);
            arrival.outcome.map_err(|problem| problem.to_string())
        });
        if let Err(problem) = outcome {
            self.pause();
            self.complain(problem);
        }
    }

    /// Lengthens the stride after a quick frame, and shortens it after a slow one.
    fn adapt_stride(&mut self, taken: Duration) {
        let quickest = self.playback.quickest.unwrap_or(taken).min(taken);
        self.playback.quickest = Some(quickest);
        let (taken, doublings) = (taken.saturating_sub(quickest * 2), &mut self.playback.doublings);
        if taken > SLOW {
            *doublings = doublings.saturating_sub(1);
        } else if taken < QUICK && 1 << *doublings < self.speed.stride() {
            *doublings = MOST_DOUBLINGS.min(*doublings + 1);
        }
    }

    /// Shows a computed generation, and records it.
    fn arrive(&mut self, world: World, bytes: usize, replays: bool) {
        if !std::mem::replace(&mut self.playback.is_remembered, true) {
            self.remember();
        }
        let before = std::mem::replace(&mut self.document.world, world);
        if replays {
            self.recent.clear();
        } else {
            self.document.timeline.branch_at(before.generation());
            self.recent.push_front(before.pattern().clone());
            self.recent.truncate(if self.look.ages || self.look.trails {
                REMEMBERED_FRAMES
            } else {
                0
            });
        }
        let budget = self.keeping_budget();
        self.document.timeline.record(&self.document.world, bytes, budget);
        self.document.selection.take_if(|selection| selection.object.is_some());
        self.revision += 1;
        self.follow();
        self.offer_plane_at_edge(before);
    }

    /// Offers the infinite plane, once, when cells reach the edge of the 100×100 grid.
    fn offer_plane_at_edge(&mut self, before: World) {
        let world = self.world();
        let is_later = before.generation() < world.generation();
        if self.has_offered_plane || !is_later || world.board() != Board::GRID {
            return;
        }
        let inside = Rect::new(-49, -49, 98, 98);
        if world.pattern().bounds().is_some_and(|bounds| !inside.contains(&bounds)) {
            self.has_offered_plane = true;
            let text = "Cells reached the edge of the grid, where nothing can live outside.";
            self.tell(text, Some(Offer::RunOn(before)));
        }
    }
}
