//! Every change to the world passes through here, so that undo and the timeline keep step with it.

use std::fmt::Display;

use lifescope_core::{Board, Pattern, World};

use crate::areas::centred;
use crate::history::{Document, History};
use crate::playback::Playback;
use crate::{Tool, Workbench};

impl Workbench {
    /// Returns the bytes allowed to the timeline, and as many again to undo.
    pub(crate) fn keeping_budget(&self) -> usize {
        (self.settings.memory_budget() / 8).min(512 << 20)
    }

    /// Keeps the present state for undo.
    pub(crate) fn remember(&mut self) {
        let budget = self.keeping_budget();
        self.history.remember(&self.document, budget);
    }

    /// Makes an edit as one step of undo, or says why it cannot be made.
    pub(crate) fn commit(&mut self, edited: Result<World, impl Display>) {
        match edited {
            Ok(world) if world == *self.world() => {}
            Ok(world) => {
                self.remember();
                self.amend(world);
            }
            Err(problem) => self.complain(problem),
        }
    }

    /// Makes an edit as part of the last step of undo.
    pub(crate) fn amend(&mut self, world: World) {
        self.leave_course();
        self.document.timeline.pin(&world);
        self.document.world = world;
    }

    /// Replaces the world and its timeline, and shows the whole of it.
    pub(crate) fn load(&mut self, world: World) {
        if world != *self.world() || self.timeline().first() != self.timeline().last() {
            self.remember();
        }
        self.leave_course();
        (self.gesture, self.stamp, self.has_offered_plane) = (None, None, false);
        self.camera.show(&world);
        self.document = Document::new(world);
    }

    /// Stops, and forgets what held only for the cells as they were.
    fn leave_course(&mut self) {
        self.discard_simulation();
        self.playback = Playback::default();
        self.forget_identity();
        self.insight = Default::default();
        self.recent.clear();
        self.notice = None;
        self.revision += 1;
    }

    /// Stops and clears the board, ready to draw on.
    pub(crate) fn reset(&mut self) {
        let world = self.world();
        match World::new(Pattern::new(), world.rule().clone(), world.board()) {
            Ok(empty) => self.load(empty),
            Err(problem) => self.complain(problem),
        }
        (self.tool, self.is_following) = (Tool::Draw, false);
    }

    /// Stops, and moves one step through the history.
    pub(crate) fn retrace(&mut self, step: fn(&mut History, &Document) -> Option<Document>) {
        self.pause();
        let Some(document) = step(&mut self.history, &self.document) else { return };
        self.leave_course();
        self.gesture = None;
        let before = std::mem::replace(&mut self.document, document).world;
        let is_other_board = before.board() != self.world().board();
        if is_other_board || (before.pattern().is_empty() && !self.is_all_in_view()) {
            self.camera.show(&self.document.world);
        }
    }

    /// Changes the board. Cells that are off it are moved to its middle if they then fit.
    pub(crate) fn set_board(&mut self, board: Board) {
        let world = self.world();
        let moved = || world.with_board(Board::INFINITE)?.with_pattern(centred(world.pattern()));
        self.commit(world.with_board(board).or_else(|problem| {
            moved().and_then(|moved| moved.with_board(board)).map_err(|_| problem)
        }));
        if let Some(area) = self.world().board().area() {
            self.camera.fit(area);
        }
    }
}
