//! A tab: one pattern, with its timeline, its undo history, its selection and its view.
//!
//! Each part owns its state, and [`Tab`] passes actions and replies to the right one.

mod analysis;
mod document;
mod edge;
mod editor;
mod paste;
mod playback;
mod pointer;
mod saved;
mod selection;
mod timeline;
mod undo;

use std::path::{Path, PathBuf};
use std::time::Duration;

use lifescope_core::picture::Color;
use lifescope_core::{Board, Pattern, Rect, Rule, Settings, World, source};

pub use self::analysis::Analysis;
use self::document::Document;
use self::edge::EdgeWatch;
pub use self::editor::Editor;
use self::playback::Frame;
pub use self::playback::Playback;
pub use self::pointer::Pointer;
use self::saved::SavedWorlds;
use self::selection::Selection;
pub use self::timeline::Timeline;
use crate::action::{Action, Tool};
use crate::area::{Pixel, Square, is_on_board};
use crate::background::{Job, JobKind, Output, Queue, Reply, TabId, TabQueue};
use crate::notice::{Notice, Offer};
use crate::problem::Problem;
use crate::storage::work::Work;
use crate::view::appearance::Appearance;
use crate::view::camera::Camera;
use crate::view::framing::Framing;
use crate::view::scene::{EarlierFrames, Scene};
use crate::view::why::{self, Transition};

/// The most bytes that a timeline, or an undo history, may take.
const LARGEST_HISTORY: usize = 512 << 20;

/// What the workbench lends to a tab.
pub(crate) struct Shared {
    pub(crate) queue: Queue,
    /// The folders to find rule files in, after the opened pattern's own.
    pub(crate) rule_folders: Vec<PathBuf>,
}

/// One pattern, and all that belongs to it.
pub struct Tab {
    id: TabId,
    editor: Editor,
    playback: Playback,
    pointer: Pointer,
    analysis: Analysis,
    framing: Framing,
    earlier_frames: EarlierFrames,
    edge: EdgeWatch,
    saved: SavedWorlds,
    /// The notice, and the revision that it was given at. A later edit hides it.
    notice: Option<(Notice, u64)>,
    /// The revision that the other parts were last brought in step with.
    synced_revision: u64,
}

impl Tab {
    /// Opens a tab on a world, which may have come from a file.
    ///
    /// The timeline, the undo history and an analysis each get an eighth of the settings' memory.
    pub(crate) fn new(id: TabId, world: World, file: Option<&Path>, settings: Settings) -> Self {
        let budget = (settings.memory_budget() / 8).min(LARGEST_HISTORY);
        let (mut for_running, mut for_analysis) = (settings, settings);
        for_running.memory = Some(settings.memory_budget() - 2 * budget);
        for_analysis.memory = Some(budget);
        Self {
            id,
            framing: Framing::new(&world),
            saved: SavedWorlds::new(world.clone(), file),
            editor: Editor::new(world, budget),
            playback: Playback::new(for_running),
            pointer: Pointer::default(),
            analysis: Analysis::new(for_analysis),
            earlier_frames: EarlierFrames::default(),
            edge: EdgeWatch::default(),
            notice: None,
            synced_revision: 0,
        }
    }

    /// Returns the world shown.
    pub fn world(&self) -> &World {
        self.editor.world()
    }

    /// Returns the generations reached.
    pub fn timeline(&self) -> &Timeline {
        self.editor.timeline()
    }

    /// Returns the selection's rectangle.
    pub fn selection(&self) -> Option<&Rect> {
        self.editor.selection()
    }

    /// Returns the editor, which knows the selected cells and what can be undone.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// Returns the speed and the state of the run.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Says whether it is running.
    pub fn is_running(&self) -> bool {
        self.playback.is_running()
    }

    /// Returns the pointer's tool and position.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    /// Returns what Identify has found.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Returns what is in view.
    pub fn camera(&self) -> &Camera {
        &self.framing.camera
    }

    /// Says whether the view follows the pattern.
    pub fn is_following(&self) -> bool {
        self.framing.is_following
    }

    /// Returns the notice being shown.
    pub fn notice(&self) -> Option<&Notice> {
        let (notice, revision) = self.notice.as_ref()?;
        (*revision == self.editor.revision()).then_some(notice)
    }

    /// Returns the cells that are being dragged or pasted, where they would land.
    pub fn floating_cells(&self) -> Option<Pattern> {
        self.pointer.floating_cells(self.camera())
    }

    /// Returns the square under the pointer, if that is on the board.
    pub fn pointed_square(&self) -> Option<Square> {
        let square = self.camera().square_at(self.pointer.position()?);
        is_on_board(self.world().board(), &square).then_some(square)
    }

    /// Returns the name of the object under the pointer, or else its apgcode.
    pub fn pointed_name(&self) -> Option<&str> {
        self.analysis.name_at(&self.pointed_square()?).filter(|_| !self.pointer.is_busy())
    }

    /// Says in a sentence what the cell under the pointer will do, and why.
    pub fn explain_pointed_cell(&self) -> Option<String> {
        Some(why::explain(self.world(), &self.pointed_square()?))
    }

    /// Lists what each cell near life will do, with its top-left pixel, unless too many are in view.
    pub fn transitions(&self) -> Option<Vec<(Pixel, Transition)>> {
        why::transitions(self.world(), self.camera())
    }

    /// Says what the run has settled into, once it has got that far.
    pub fn outcome(&self) -> Option<String> {
        self.analysis.outcome(self.world().generation())
    }

    /// Returns its id.
    pub(crate) fn id(&self) -> TabId {
        self.id
    }

    /// Colours the cells in view.
    pub(crate) fn scene<C: Copy>(
        &self,
        appearance: Appearance,
        convert: impl Fn(Color) -> C,
    ) -> Scene<C> {
        let (earlier, floating) = (&self.earlier_frames, self.floating_cells());
        Scene::new(self.world(), self.camera(), appearance, earlier, floating.as_ref(), convert)
    }

    /// Returns what would be lost if the tab were closed now.
    pub(crate) fn unsaved_work(&self) -> Option<Work> {
        Some(self.editor.to_work()).filter(|work| self.saved.lacks(work))
    }

    /// Records that a file holds the whole of a world.
    pub(crate) fn record_save(&mut self, world: World) {
        self.saved.record_save(world);
    }

    /// Reads a typed rule, and any board in its suffix. The name of the present rule stands for
    /// that rule, whose file may have come inside the pattern.
    pub(crate) fn find_rule(
        &self,
        text: &str,
        shared: &Shared,
    ) -> Result<(Rule, Option<Board>), Problem> {
        match self.world().rule() {
            present if present.to_string() == text.trim() => Ok((present.clone(), None)),
            _ => Ok(source::find_rule(text, &self.saved.rule_folders(&shared.rule_folders))?),
        }
    }

    /// Shows a notice, in place of any other.
    pub(crate) fn notify(&mut self, notice: Notice) {
        self.notice = Some((notice, self.editor.revision()));
    }

    /// Closes the notice, and returns it.
    pub(crate) fn take_notice(&mut self) -> Option<Notice> {
        let notice = self.notice().cloned();
        self.notice.take().and(notice)
    }

    /// Zooms in on the pattern until a cell is at least `size` pixels wide.
    pub(crate) fn enlarge_cells_to(&mut self, size: u32) {
        self.framing.enlarge_cells_to(size, self.editor.world());
    }

    /// Returns the queue of background work, for requests about the present revision.
    pub(crate) fn queue<'a>(&self, shared: &'a mut Shared) -> TabQueue<'a> {
        shared.queue.for_tab(self.id, self.editor.revision())
    }

    /// Does what the user asks, or starts to.
    pub(crate) fn act(&mut self, action: Action, shared: &mut Shared) {
        let is_from_pointer = matches!(action, Action::Press(_) | Action::Point(_));
        let outcome = self.try_action(action, shared);
        self.finish(outcome, is_from_pointer, shared);
    }

    /// Does what an offer says.
    pub(crate) fn accept(&mut self, offer: Offer, shared: &mut Shared) {
        let resumes = self.is_running() && matches!(offer, Offer::InfinitePlane(_));
        let outcome = self.try_offer(offer, shared);
        self.finish(outcome, false, shared);
        if resumes {
            self.act(Action::Go, shared);
        }
    }

    /// Takes the reply to one of its requests.
    pub(crate) fn receive(
        &mut self,
        reply: Reply,
        appearance: Appearance,
        now: Duration,
        shared: &mut Shared,
    ) {
        let outcome = self.try_reply(reply, appearance, now, shared);
        self.finish(outcome, false, shared);
    }

    /// Starts the background work that is due. Returns the time until more is.
    pub(crate) fn tick(
        &mut self,
        now: Duration,
        appearance: Appearance,
        shared: &mut Shared,
    ) -> Option<Duration> {
        let queue = &mut self.queue(shared);
        let would_slow_run = self.is_running() && queue.is_blocking();
        let wants_name = !(self.pointer.is_busy() || appearance.why || would_slow_run);
        let square = self.pointed_square().filter(|_| wants_name && self.camera().shrink() == 0);
        let next_frame = self.playback.tick(now, self.editor.world(), queue);
        self.analysis.name_object(square, self.editor.world(), queue);
        let next_prediction = self.analysis.predict_fate(now, &self.editor, queue);
        next_frame.into_iter().chain(next_prediction).min()
    }

    /// Does an action, or returns the notice that says why not.
    fn try_action(&mut self, action: Action, shared: &mut Shared) -> Result<(), Notice> {
        let rule_folders = self.saved.rule_folders(&shared.rule_folders);
        let queue = &mut self.queue(shared);
        let (editor, playback, pointer) = (&mut self.editor, &mut self.playback, &mut self.pointer);
        let (framing, speed) = (&mut self.framing, playback.speed());
        if is_refused_while_running(&action, pointer, editor) && !playback.permit_edit(queue) {
            return Ok(());
        }
        match action {
            Action::Pause => playback.pause(queue),
            Action::GoOrPause if playback.is_running() => playback.pause(queue),
            Action::Go | Action::GoOrPause => {
                pointer.cancel();
                playback.go(queue);
            }
            Action::Step => playback.step(1, editor, queue),
            Action::BigStep => playback.step(speed.big_step(), editor, queue),
            Action::StepBack => playback.step_back(editor, queue),
            Action::Rewind => playback.go_to(editor.timeline().first().clone(), editor, queue)?,
            Action::GoTo(generation) => playback.go_to(generation, editor, queue)?,
            Action::Scrub(generation) => playback.scrub(generation, editor, queue),
            Action::SetSpeed(speed) => playback.set_speed(speed.level()),
            Action::Faster => playback.set_speed(speed.level() + 1),
            Action::Slower => playback.set_speed(speed.level().saturating_sub(1)),

            Action::Resize(size) => {
                // The cells may shift under a pointer that has not moved.
                pointer.interrupt_drag();
                framing.camera.resize(size);
            }
            Action::Pan(by) => framing.pan(by),
            Action::Zoom(steps) => framing.camera.zoom(steps, pointer.position()),
            Action::Fit => framing.fit_pattern_or_board(editor.world()),
            Action::Follow => framing.toggle_following(editor.world()),
            Action::Identify => self.analysis.identify(pointer.paste().cloned(), editor, queue),
            Action::StopIdentifying => self.analysis.stop_identifying(queue),

            Action::SetTool(tool) => pointer.set_tool(tool),
            Action::SetDrawnState(state) => pointer.set_drawn_state(state),
            Action::Point(pixel) => pointer.move_to(pixel, framing, editor)?,
            Action::Press(pixel) => pointer.press(pixel, &framing.camera, editor)?,
            Action::Release => pointer.release(editor)?,
            Action::AbortDrag => pointer.abort_drag(editor),

            Action::SelectAll => self.select_all(),
            Action::Delete => editor.delete_selection()?,
            Action::Turn(transform) if pointer.has_paste() => pointer.turn_paste(transform),
            Action::Turn(transform) => editor.turn(transform)?,
            Action::Fill(fill) => queue.send(Job::Fill { area: self.area_to_fill(), fill }),
            Action::Paste(source) => queue.send(Job::Paste { source, rule_folders }),
            Action::Undo => self.undo_or_redo(Editor::undo, queue),
            Action::Redo => self.undo_or_redo(Editor::redo, queue),

            Action::Reset => self.reset(queue)?,
            Action::Open(source) => {
                queue.cancel(JobKind::Paste);
                let rule_folders = shared.rule_folders.clone();
                self.queue(shared).send(Job::Open { source, rule_folders });
            }
            Action::Restore(unsaved) => queue.send(Job::Restore(unsaved)),
            Action::SetRule(rule) => self.set_rule(rule)?,
            Action::SetTypedRule(text) => {
                let (rule, board) = self.find_rule(&text, shared)?;
                board.map_or(Ok(()), |board| self.set_board(board))?;
                self.set_rule(rule)?;
            }
            Action::SetBoard(board) => self.set_board(board)?,
            Action::UseInfinitePlane => self.try_offer(Offer::InfinitePlane(None), shared)?,

            Action::Cancel if pointer.is_busy() || self.analysis.identification().is_some() => {
                pointer.cancel();
                self.analysis.stop_identifying(queue);
            }
            Action::Cancel => editor.select(None),
            // These concern more than one tab, so the workbench does them.
            Action::SetAppearance(_)
            | Action::Save(_)
            | Action::Export(_)
            | Action::Accept(_)
            | Action::Dismiss => {}
        }
        Ok(())
    }

    /// Does what an offer says, or returns the notice that says why not.
    fn try_offer(&mut self, offer: Offer, shared: &mut Shared) -> Result<(), Notice> {
        match offer {
            Offer::InfinitePlane(earlier) => {
                let world = earlier.map_or_else(|| self.world().clone(), |earlier| *earlier);
                self.editor.move_to_infinite_plane(&world)?;
            }
            Offer::RuleWithoutExtraStates(rule) => {
                self.editor.commit(self.world().without_extra_states(rule)?);
            }
            Offer::PasteWithoutExtraStates(cells) => self.start_paste(&cells, shared),
            Offer::PasteWithRule(cells, rule) => {
                self.set_rule(rule)?;
                self.start_paste(&cells, shared);
            }
            Offer::Restore(unsaved) => self.queue(shared).send(Job::Restore(unsaved)),
        }
        Ok(())
    }

    /// Takes a reply, or returns the notice that says what went wrong.
    fn try_reply(
        &mut self,
        Reply { header, result }: Reply,
        appearance: Appearance,
        now: Duration,
        shared: &mut Shared,
    ) -> Result<(), Notice> {
        let queue = &mut self.queue(shared);
        match result {
            Ok(Output::Progress(generation)) => self.playback.note_progress(generation),
            Ok(Output::Advanced(advanced)) => {
                if let Some(frame) = self.playback.receive(advanced, now, queue) {
                    self.show_frame(frame, appearance, queue)?;
                }
            }
            Ok(Output::Identified(found)) => self.analysis.receive_identification(*found),
            Ok(Output::Fate(fate)) => self.analysis.receive_fate(Some(*fate)),
            Ok(Output::ObjectName(name)) => self.analysis.receive_name(name),
            Ok(Output::Filled { area, cells }) if self.playback.permit_edit(queue) => {
                self.editor.fill(&area, &cells)?;
            }
            Ok(Output::Opened { world, notices, file }) => {
                self.saved = SavedWorlds::new(world.clone(), file.as_deref());
                self.load(Document::new(world));
                Notice::of_lines(&notices).into_iter().for_each(|notice| self.notify(notice));
            }
            Ok(Output::Restored(_, work)) => self.load(Document::of_work(work)),
            Ok(Output::Pasted { world, notices }) => {
                let (cells, notice) = paste::prepare(&world, self.world(), notices)?;
                self.notice = notice.map(|notice| (notice, self.editor.revision()));
                self.start_paste(&cells, shared);
            }
            Ok(_) => {}
            // The user did not ask for these two, and so is not told that they failed.
            Err(_) if header.kind == JobKind::PredictFate => self.analysis.receive_fate(None),
            Err(_) if header.kind == JobKind::NameObject => self.analysis.receive_name(None),
            Err(problem) => {
                if header.kind == JobKind::Advance {
                    self.playback.pause(queue);
                }
                return Err(problem.into());
            }
        }
        Ok(())
    }

    /// Shows why something was refused. After an edit, it stops the run and drops all that was
    /// computed from the old cells, and ends any drag that did not itself make the edit.
    fn finish(&mut self, outcome: Result<(), Notice>, is_from_pointer: bool, shared: &mut Shared) {
        let (queue, revision) = (&mut self.queue(shared), self.editor.revision());
        if std::mem::replace(&mut self.synced_revision, revision) != revision {
            queue.cancel_outdated();
            self.playback.invalidate(queue);
            self.analysis.clear();
            self.earlier_frames.clear();
            self.framing.camera.set_hexagonal(self.editor.world().rule().is_hexagonal());
            if !is_from_pointer {
                self.pointer.interrupt_drag();
            }
        }
        self.analysis.follow_selection(&self.editor, self.pointer.is_dragging(), queue);
        outcome.unwrap_or_else(|notice| self.notify(notice));
    }

    /// Shows a computed generation. If the engine stopped early, it pauses and says why.
    fn show_frame(
        &mut self,
        Frame { advanced, follows_timeline, begins_undo_step }: Frame,
        appearance: Appearance,
        queue: &mut TabQueue<'_>,
    ) -> Result<(), Notice> {
        if begins_undo_step {
            self.editor.begin_undo_step();
        }
        let before = self.editor.show(advanced.world, advanced.bytes, follows_timeline);
        match follows_timeline {
            true => self.earlier_frames.clear(),
            false => self.earlier_frames.push(before.pattern(), appearance),
        }
        queue.cancel(JobKind::Fill);
        self.pointer.interrupt_drag();
        self.framing.camera.set_hexagonal(self.editor.world().rule().is_hexagonal());
        self.framing.follow(self.editor.world());
        self.watch_edge(&before);
        let Some(error) = advanced.error else { return Ok(()) };
        self.playback.pause(queue);
        Err(error.into())
    }

    /// Offers the infinite plane if the step from `before` reached the grid's edge, and withdraws
    /// the offer if it went back.
    fn watch_edge(&mut self, before: &World) {
        let shown = self.editor.world();
        if self.edge.withdraw_before(shown) {
            self.notice = None;
        } else if before.generation() < shown.generation() {
            let last_edit = self.editor.timeline().last_edit(shown.generation());
            let start =
                if last_edit.generation() > before.generation() { last_edit } else { before };
            self.edge.offer(start, shown).into_iter().for_each(|notice| self.notify(notice));
        }
    }

    /// Replaces the document, and shows the whole of it.
    fn load(&mut self, document: Document) {
        self.editor.load(document);
        self.pointer.cancel();
        self.edge = EdgeWatch::default();
        self.framing.camera.show(self.editor.world());
    }

    /// Stops and clears the board, ready to draw on.
    fn reset(&mut self, queue: &mut TabQueue<'_>) -> Result<(), Notice> {
        queue.cancel(JobKind::Open);
        queue.cancel(JobKind::Paste);
        let empty = World::new(Pattern::new(), self.world().rule().clone(), self.world().board())?;
        self.load(Document::new(empty));
        self.pointer.set_tool(Tool::Draw);
        self.framing.is_following = false;
        Ok(())
    }

    /// Stops, and takes one step through the undo history.
    fn undo_or_redo(&mut self, step: fn(&mut Editor), queue: &mut TabQueue<'_>) {
        queue.cancel(JobKind::Open);
        self.playback.pause(queue);
        let before = self.world().clone();
        step(&mut self.editor);
        self.edge = EdgeWatch::default();
        self.framing.show_restored(&before, self.editor.world());
    }

    /// Selects every cell, and changes to the tool that moves a selection.
    fn select_all(&mut self) {
        self.pointer.interrupt_drag();
        self.editor.select(self.world().pattern().bounds().map(Selection::rectangle));
        if self.selection().is_some() {
            self.pointer.set_tool(Tool::Select);
        }
    }

    /// Returns the selection, or else the board, or else a square in the middle of the view.
    fn area_to_fill(&self) -> Rect {
        let [x, y] = self.camera().square_at(self.camera().middle());
        let area = self.selection().cloned().or_else(|| self.world().board().area());
        area.unwrap_or_else(|| Rect::new(x - 32, y - 32, 64, 64))
    }

    /// Pauses, and gives the pointer some cells to place.
    fn start_paste(&mut self, cells: &Pattern, shared: &mut Shared) {
        self.playback.pause(&mut self.queue(shared));
        self.editor.select(None);
        self.analysis.stop_identifying(&mut self.queue(shared));
        self.pointer.start_paste(cells);
    }

    /// Changes the rule, and says so if that converts the cells.
    fn set_rule(&mut self, rule: Rule) -> Result<(), Notice> {
        self.editor.set_rule(rule)?.into_iter().for_each(|note| self.notify(note));
        Ok(())
    }

    /// Changes the board, and fits it in the view.
    fn set_board(&mut self, board: Board) -> Result<(), Notice> {
        self.editor.set_board(board)?;
        board.area().into_iter().for_each(|area| self.framing.camera.fit(area));
        Ok(())
    }
}

/// Says whether an action would edit or select cells by hand, which is refused during a run.
fn is_refused_while_running(action: &Action, pointer: &Pointer, editor: &Editor) -> bool {
    match action {
        Action::Press(_) => pointer.tool() != Tool::Pan,
        Action::Delete => editor.selection().is_some(),
        Action::Turn(_) => !pointer.has_paste(),
        Action::Fill(_) => true,
        _ => false,
    }
}
