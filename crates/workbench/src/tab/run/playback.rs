//! Running, stepping and going to a generation. The generations are computed in the background.

use std::time::Duration;

use lifescope_core::{BigUint, Settings, World};

use super::clock::FrameClock;
use super::pace::Pace;
use crate::background::jobs::{self, Advanced};
use crate::background::{JobKind, TabQueue};
use crate::names::format_count;
use crate::notice::Notice;
use crate::speed::Speed;
use crate::tab::editor::Editor;

/// An advance that takes longer than this shows its progress.
const SLOW: Duration = Duration::from_millis(200);

/// The speed, and the run or the advance that is under way.
pub struct Playback {
    speed: Speed,
    /// The generations in a step. A run shows only multiples of it.
    step_size: BigUint,
    settings: Settings,
    run: Run,
    /// Whether the background may hold a simulation of this tab, which an edit makes useless.
    has_simulation: bool,
}

/// All that pausing resets.
#[derive(Default)]
struct Run {
    is_running: bool,
    has_refused_edit: bool,
    clock: FrameClock,
    pace: Pace,
    advance: Option<Advance>,
    /// Whether this run, or this drag along the timeline, already has its undo step.
    has_undo_step: bool,
    is_scrubbing: bool,
}

/// A generation that is being computed.
#[derive(Default)]
struct Advance {
    goal: BigUint,
    reached: BigUint,
    /// Whether it passes through the timeline's edits. If not, it replaces them.
    follows_timeline: bool,
    /// The time of the first tick after it began.
    started: Option<Duration>,
    /// Whether it has lasted long enough to show its progress.
    is_slow: bool,
    /// The time of the first tick after its present slice was requested.
    requested: Option<Duration>,
    /// The time that its slices have spent on stepping.
    stepping: Duration,
    /// How many slices in a row have ended before the engine finished a step.
    fruitless_slices: u32,
}

/// A generation that has been computed, and is ready to show.
pub(in crate::tab) struct Frame {
    pub(in crate::tab) advanced: Advanced,
    pub(in crate::tab) follows_timeline: bool,
    /// Whether it is the first of its run or drag, and so begins an undo step.
    pub(in crate::tab) begins_undo_step: bool,
}

impl Playback {
    /// Starts paused. Simulations get these settings.
    pub(in crate::tab) fn new(settings: Settings) -> Self {
        Self {
            speed: Speed::default(),
            step_size: 1_u8.into(),
            settings,
            run: Run::default(),
            has_simulation: false,
        }
    }

    /// Says whether it is running.
    pub(in crate::tab) fn is_running(&self) -> bool {
        self.run.is_running
    }

    /// Returns the speed.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Returns the generations in a step.
    pub fn step_size(&self) -> &BigUint {
        &self.step_size
    }

    /// Sets the generations in a step, which are at least one.
    pub(in crate::tab) fn set_step_size(&mut self, size: BigUint) {
        self.step_size = size.max(1_u8.into());
        self.run.pace = Pace::default();
    }

    /// Returns the generation that is being computed while paused.
    pub fn destination(&self) -> Option<&BigUint> {
        self.run.advance.as_ref().filter(|_| !self.is_running()).map(|advance| &advance.goal)
    }

    /// Says whether the user has tried to edit during this run.
    pub(crate) fn has_refused_edit(&self) -> bool {
        self.run.has_refused_edit
    }

    /// Says how far it has got towards its destination, if that is taking a while.
    pub(crate) fn progress(&self) -> Option<String> {
        let advance = self.run.advance.as_ref().filter(|advance| advance.is_slow)?;
        let goal = format_count(self.destination()?);
        let reached = format_count(&advance.reached);
        Some(format!("Going to generation {goal}: at {reached}"))
    }

    /// Starts running.
    pub(in crate::tab) fn go(&mut self, queue: &mut TabQueue<'_>) {
        if !self.is_running() {
            self.pause(queue);
            self.run.is_running = true;
        }
    }

    /// Stops at the generation shown.
    pub(in crate::tab) fn pause(&mut self, queue: &mut TabQueue<'_>) {
        queue.cancel(JobKind::Advance);
        self.run = Run::default();
    }

    /// Stops after an edit, and frees the simulation of the old cells.
    pub(in crate::tab) fn invalidate(&mut self, queue: &mut TabQueue<'_>) {
        self.pause(queue);
        if std::mem::take(&mut self.has_simulation) {
            queue.send(jobs::FreeSimulation);
        }
    }

    /// Says whether cells may be edited, which they may not during a run. If they may, it stops
    /// going to any other generation.
    pub(in crate::tab) fn permit_edit(&mut self, queue: &mut TabQueue<'_>) -> bool {
        if self.is_running() {
            self.run.has_refused_edit = true;
        } else {
            self.pause(queue);
        }
        !self.is_running()
    }

    /// Changes to the speed at a level, with effect at once.
    pub(in crate::tab) fn set_speed(&mut self, level: usize) {
        self.speed = Speed::from_level(level);
        self.run.clock = FrameClock::default();
    }

    /// Pauses, and advances by `count` steps from the generation last asked for.
    pub(in crate::tab) fn step(&mut self, count: u32, editor: &Editor, queue: &mut TabQueue<'_>) {
        let goal =
            self.destination().unwrap_or(editor.world().generation()) + &self.step_size * count;
        if self.run.advance.as_ref().is_some_and(|advance| advance.follows_timeline) {
            return self.follow_timeline(goal, editor, queue);
        }
        self.pause(queue);
        self.start_advance(editor.world(), goal, false, queue);
    }

    /// Pauses, and goes back one step from the generation last asked for.
    pub(in crate::tab) fn step_back(&mut self, editor: &Editor, queue: &mut TabQueue<'_>) {
        let from = self.destination().unwrap_or(editor.world().generation()).clone();
        self.pause(queue);
        let first = editor.timeline().first();
        self.follow_timeline(from.max(first + &self.step_size) - &self.step_size, editor, queue);
    }

    /// Pauses, and goes back to the last edit before the generation last asked for.
    pub(in crate::tab) fn rewind(&mut self, editor: &Editor, queue: &mut TabQueue<'_>) {
        let from = self.destination().unwrap_or(editor.world().generation());
        self.follow_timeline(editor.timeline().edit_before(from).clone(), editor, queue);
    }

    /// Pauses, and goes to a generation along the timeline.
    pub(in crate::tab) fn go_to(
        &mut self,
        goal: BigUint,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) -> Result<(), Notice> {
        let first = editor.timeline().first();
        if goal < *first {
            self.pause(queue);
            let first = format_count(first);
            return Err(Notice::error(format!("This pattern starts at generation {first}.")));
        }
        self.follow_timeline(goal, editor, queue);
        Ok(())
    }

    /// Goes to a generation, in the same undo step as the scrubs just before.
    pub(in crate::tab) fn scrub(
        &mut self,
        goal: BigUint,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) {
        if self.destination() != Some(&goal) {
            let has_undo_step = self.run.is_scrubbing && self.run.has_undo_step;
            self.follow_timeline(goal.max(editor.timeline().first().clone()), editor, queue);
            self.run.is_scrubbing = true;
            self.run.has_undo_step = has_undo_step;
        }
    }

    /// Starts the next frame of a run if it is due. Returns the time until one is.
    pub(in crate::tab) fn tick(
        &mut self,
        now: Duration,
        world: &World,
        queue: &mut TabQueue<'_>,
    ) -> Option<Duration> {
        if self.is_running() && self.run.advance.is_none() && self.run.clock.wait(now).is_zero() {
            self.run.clock.start_frame(now, self.speed.interval());
            let step_size = &self.step_size * self.run.pace.step_size(self.speed.step_size());
            self.start_advance(world, world.generation() + step_size, false, queue);
        }
        let Some(advance) = &mut self.run.advance else {
            return self.run.is_running.then(|| self.run.clock.wait(now));
        };
        advance.requested.get_or_insert(now);
        advance.is_slow = now.saturating_sub(*advance.started.get_or_insert(now)) >= SLOW;
        None
    }

    /// Takes a report of the generation that the advance has reached.
    pub(in crate::tab) fn note_progress(&mut self, generation: BigUint) {
        if let Some(advance) = &mut self.run.advance {
            advance.reached = generation;
        }
    }

    /// Takes the result of the advance. If only a slice has ended, it starts the next one.
    pub(in crate::tab) fn receive(
        &mut self,
        advanced: Advanced,
        now: Duration,
        queue: &mut TabQueue<'_>,
    ) -> Option<Frame> {
        let mut advance = self.run.advance.take()?;
        advance.stepping += advanced.stepping;
        if let Some(requested) = advance.requested.take() {
            self.run.pace.note_overhead(now.saturating_sub(requested + advanced.stepping));
        }
        if advanced.was_stopped {
            let is_stuck = *advanced.world.generation() == advance.reached;
            advance.fruitless_slices = if is_stuck { advance.fruitless_slices + 1 } else { 0 };
            advance.reached = advanced.world.generation().clone();
            self.request(advanced.world, advance, queue);
            return None;
        }
        self.run.pace.note_step(advance.stepping, self.speed.step_size());
        let begins_undo_step = !std::mem::replace(&mut self.run.has_undo_step, true);
        Some(Frame { advanced, follows_timeline: advance.follows_timeline, begins_undo_step })
    }

    /// Pauses, and computes a generation from the nearest earlier one that is at hand.
    fn follow_timeline(&mut self, goal: BigUint, editor: &Editor, queue: &mut TabQueue<'_>) {
        self.pause(queue);
        let shown = editor.world();
        let nearest = editor.timeline().nearest(&goal);
        if goal != *shown.generation() {
            let is_on_the_way = (nearest.generation()..&goal).contains(&shown.generation());
            self.start_advance(if is_on_the_way { shown } else { nearest }, goal, true, queue);
        }
    }

    /// Starts computing generation `goal` from `start`.
    fn start_advance(
        &mut self,
        start: &World,
        goal: BigUint,
        follows_timeline: bool,
        queue: &mut TabQueue<'_>,
    ) {
        let advance = Advance {
            goal,
            reached: start.generation().clone(),
            follows_timeline,
            ..Advance::default()
        };
        self.request(start.clone(), advance, queue);
    }

    /// Requests the rest of an advance. Without threads it requests only a slice, so that the
    /// screen can be drawn in between.
    fn request(&mut self, start: World, advance: Advance, queue: &mut TabQueue<'_>) {
        let goal = advance.goal.clone();
        // One step of an engine can be longer than a slice, so slices that get nowhere are doubled.
        let slice = self.run.pace.slice() * 2_u32.saturating_pow(advance.fruitless_slices);
        let time_limit = if queue.is_blocking() { slice } else { Duration::MAX };
        queue.send_with(jobs::Advance { start, goal, time_limit }, self.settings);
        self.run.advance = Some(advance);
        self.has_simulation = true;
    }
}
