//! The workbench's state, and which part of it answers each action.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use lifescope_core::{Board, Pattern, Settings, World};

use crate::history::{Document, History};
use crate::insight::Insight;
use crate::jobs::Job;
use crate::keep::{Autosave, Preferences};
use crate::outlet::Outlet;
use crate::playback::Playback;
use crate::pointer::Gesture;
use crate::source::Previewing;
use crate::{Action, Camera, Look, Notice, Pixel, Runner, Speed, Timeline, Tool};

/// An interactive session: a world, its past, and a view of it.
pub struct Workbench {
    pub(crate) document: Document,
    pub(crate) history: History,
    pub(crate) playback: Playback,
    pub(crate) jobs: Vec<Job>,
    pub(crate) insight: Insight,
    pub(crate) camera: Camera,
    pub(crate) runner: Runner,
    pub(crate) settings: Settings,
    pub(crate) look: Look,
    /// The smallest cell size at which the front end's neighbour counts can be read.
    pub(crate) numbered_size: u32,
    pub(crate) speed: Speed,
    pub(crate) tool: Tool,
    pub(crate) pen: u8,
    pub(crate) pointer: Option<Pixel>,
    pub(crate) gesture: Option<Gesture>,
    /// The cells waiting to be placed, centred on (0, 0).
    pub(crate) stamp: Option<Pattern>,
    pub(crate) notice: Option<Notice>,
    /// The cells last shown in this run, newest first, for ages and trails.
    pub(crate) recent: VecDeque<Pattern>,
    pub(crate) is_following: bool,
    /// Whether an edit has been refused during this run.
    pub(crate) was_refused: bool,
    /// Whether the infinite plane has been offered since the board was last cleared.
    pub(crate) has_offered_plane: bool,
    pub(crate) revision: u64,
    pub(crate) rule_folders: Vec<PathBuf>,
    pub(crate) outlet: Outlet,
    pub(crate) previewing: Previewing,
    /// The world last opened or saved.
    pub(crate) saved: World,
    pub(crate) preferences: Preferences,
    pub(crate) autosave: Option<Autosave>,
}

impl Workbench {
    /// Starts a session on the empty 100×100 grid, paused.
    pub fn new(runner: Runner) -> Self {
        let grid = World::default().with_board(Board::GRID).expect("no cells fit any board");
        Self::with_world(grid, Settings::default(), runner)
    }

    /// Starts a session on a world, paused. The settings' memory covers the timeline and undo too.
    pub fn with_world(world: World, settings: Settings, runner: Runner) -> Self {
        Self {
            camera: Camera::showing(&world),
            saved: world.clone(),
            document: Document::new(world),
            history: History::default(),
            playback: Playback::default(),
            jobs: Vec::new(),
            insight: Insight::default(),
            runner,
            settings,
            look: Look::default(),
            numbered_size: 16,
            speed: Speed::default(),
            tool: Tool::default(),
            pen: 1,
            pointer: None,
            gesture: None,
            stamp: None,
            notice: None,
            recent: VecDeque::new(),
            is_following: false,
            was_refused: false,
            has_offered_plane: false,
            revision: 0,
            rule_folders: Vec::new(),
            outlet: Outlet::Disk,
            previewing: None,
            preferences: Preferences::default(),
            autosave: None,
        }
    }

    /// Does what the user asks, or starts to.
    pub fn act(&mut self, action: Action) {
        let only_points = matches!(action, Action::Point(_));
        if !only_points || self.gesture.is_some() || self.stamp.is_some() {
            self.revision += 1;
        }
        match action {
            Action::GoOrPause if self.is_running() => self.pause(),
            Action::Go | Action::GoOrPause => self.go(),
            Action::Pause => self.pause(),
            Action::Reset => self.reset(),
            Action::Step => self.step(1),
            Action::BigStep => self.step(self.speed.rate().unwrap_or(1 << 20).max(10)),
            Action::StepBack => self.step_back(),
            Action::Rewind => self.go_to(self.timeline().first().clone()),
            Action::GoTo(generation) => self.go_to(generation),
            Action::Scrub(generation) => self.scrub(generation),
            Action::SetSpeed(speed) => self.set_speed(speed.level()),
            Action::Faster => self.set_speed(self.speed.level() + 1),
            Action::Slower => self.set_speed(self.speed.level().saturating_sub(1)),
            Action::Resize(size) => self.camera.resize(size),
            Action::Pan(by) => self.pan(by),
            Action::Zoom(steps) => self.camera.zoom(steps, self.pointer),
            Action::Fit => self.fit(),
            Action::Follow => self.toggle_following(),
            Action::SetLook(look) => self.set_look(look),
            Action::Identify => self.identify(),
            Action::SetTool(tool) => (self.tool, self.stamp) = (tool, None),
            Action::SetPen(state) => self.pen = state.max(1),
            Action::Point(pixel) => self.point(pixel),
            Action::Press(pixel) => self.press(pixel),
            Action::Release => self.release(),
            Action::SelectAll => self.select_all(),
            Action::Delete => self.delete(),
            Action::Turn(transform) => self.turn(transform),
            Action::Fill(fill) => self.fill(fill),
            Action::Place(source) => self.place(source),
            Action::Undo => self.retrace(History::undo),
            Action::Redo => self.retrace(History::redo),
            Action::Open(source) => self.open(source),
            Action::Restore(unsaved) => self.restore_unsaved(unsaved),
            Action::Save(path) => self.save(path),
            Action::Export(path) => self.export(path),
            Action::SetRule(rule) => self.commit(self.world().with_rule(rule)),
            Action::SetBoard(board) => self.set_board(board),
            Action::Accept => self.accept(),
            Action::Dismiss => self.dismiss(),
            Action::Cancel => self.cancel(),
        }
        self.camera.set_hexagonal(self.world().rule().is_hexagonal());
    }

    /// Takes in finished jobs and starts those that are due. `now` counts from any fixed moment.
    ///
    /// Returns how soon to call again, or `None` if not before the next action or finished job.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        let waits = [
            self.tick_jobs(),
            self.tick_playback(now),
            self.tick_insight(now),
            self.tick_keeping(now),
        ];
        waits.into_iter().flatten().min()
    }

    /// Returns the world shown.
    pub fn world(&self) -> &World {
        &self.document.world
    }

    /// Returns the generations passed through.
    pub fn timeline(&self) -> &Timeline {
        &self.document.timeline
    }

    /// Returns what is in view.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Returns the speed.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Returns what the pointer does.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Returns the state that is drawn.
    pub fn pen(&self) -> u8 {
        u16::from(self.pen).min(self.world().rule().states() - 1) as u8
    }

    /// Says whether the view keeps to the pattern.
    pub fn is_following(&self) -> bool {
        self.is_following
    }

    /// Says whether there is a change to take back.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Says whether there is a change to make again.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns a number that changes whenever the scene may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Backs out of the nearest thing.
    fn cancel(&mut self) {
        if self.destination().is_some() {
            self.pause();
        } else if !self.jobs.is_empty() {
            self.jobs.clear();
        } else if self.stamp.is_some() || self.gesture.is_some() {
            (self.stamp, self.gesture) = (None, None);
        } else if self.notice.is_some() {
            self.dismiss();
        } else if self.identity().is_some() {
            self.forget_identity();
        } else {
            self.document.selection = None;
        }
    }
}
