//! The parts of a tab, and how they are kept in step.

use std::path::Path;
use std::time::Duration;

use lifescope_core::{Board, Pattern, Rect, Rule, Settings, World};

use super::analysis::Analysis;
use super::building::fitter::Fitter;
use super::building::forecast::Forecast;
use super::building::lanes::Lanes;
use super::building::parts::PartStepper;
use super::document::Document;
use super::document::timeline::Timeline;
use super::documents::Documents;
use super::editor::Editor;
use super::finder::{Finder, Search};
use super::pointer::Pointer;
use super::run::edge::EdgeWatch;
use super::run::playback::Playback;
use super::saved::SavedWorlds;
use crate::area::Cutout;
use crate::background::jobs::Saved;
use crate::background::{JobKind, Queue, TabId, TabQueue};
use crate::names::format_count;
use crate::notice::Notice;
use crate::problem::Problem;
use crate::script::{Origins, Script};
use crate::speed::Speed;
use crate::storage::autosave::record::TabWork;
use crate::storage::autosave::writer::{DocumentId, DocumentWork};
use crate::storage::own_file::OwnFile;
use crate::storage::source::{RulePlaces, Source};
use crate::view::appearance::Appearance;
use crate::view::camera::Camera;
use crate::view::framing::Framing;
use crate::view::scene::EarlierFrames;

/// The most bytes that a timeline, or an undo history, may take.
const LARGEST_HISTORY: usize = 512 << 20;

/// What the workbench lends to a tab.
pub(crate) struct Shared {
    pub(crate) queue: Queue,
    /// Where to find rule files, after the opened pattern's own folder.
    pub(crate) rules: RulePlaces,
    /// The documents that have left their tabs, until the workbench has them stored.
    pub(crate) put_away: Vec<DocumentWork>,
    /// On a touch screen, the smallest cell size that a finger can draw on.
    pub(crate) finger_size: Option<u32>,
}

/// One pattern, and all that belongs to it.
pub struct Tab {
    id: TabId,
    pub(super) editor: Editor,
    pub(super) playback: Playback,
    pub(super) pointer: Pointer,
    pub(super) analysis: Analysis,
    pub(super) forecast: Forecast,
    pub(super) fitter: Fitter,
    pub(super) lanes: Lanes,
    pub(super) finder: Finder,
    pub(super) parts: PartStepper,
    pub(super) framing: Framing,
    pub(super) earlier_frames: EarlierFrames,
    pub(super) edge: EdgeWatch,
    pub(super) documents: Documents,
    /// Whether its autosave has failed, and has not been written since.
    pub(crate) is_unstored: bool,
    /// The pattern last asked for until it opens, and why it did not once that is known.
    pub(super) unopened: Option<(Source, String)>,
    /// The notice, and the revision that it was given at. A later edit hides it.
    pub(super) notice: Option<(Notice, u64)>,
    /// The revision that the other parts were last brought in step with.
    synced_revision: u64,
    /// Whether anything has happened since the forecast was last brought in step.
    has_changed: bool,
}

impl Tab {
    /// Opens a tab on a world, which may have come from a file.
    ///
    /// The timeline, the undo history and an analysis each get an eighth of the settings' memory,
    /// until there are other tabs to share it with.
    pub(crate) fn new(id: TabId, world: World, file: Option<&Path>, settings: Settings) -> Self {
        let budget = history_budget(settings);
        let mut for_running = settings;
        let mut for_analysis = settings;
        for_running.memory = Some(settings.memory_budget() - 2 * budget);
        for_analysis.memory = Some(budget);
        let editor = Editor::new(world.clone(), budget);
        Self {
            id,
            framing: Framing::new(&world),
            documents: Documents::new(&editor, SavedWorlds::new(world, file)),
            is_unstored: false,
            editor,
            playback: Playback::new(for_running),
            pointer: Pointer::default(),
            analysis: Analysis::new(for_analysis),
            forecast: Forecast::new(for_analysis),
            fitter: Fitter::new(for_analysis),
            lanes: Lanes::default(),
            finder: Finder::new(for_analysis),
            parts: PartStepper::new(for_running),
            earlier_frames: EarlierFrames::default(),
            edge: EdgeWatch::default(),
            unopened: None,
            notice: None,
            synced_revision: 0,
            has_changed: false,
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

    /// Says whether there is a paste or a selection that can be moved now.
    pub fn can_move(&self) -> bool {
        (self.pointer.has_paste() || self.selection().is_some()) && !self.is_running()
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

    /// Says whether it has been edited since it was opened or saved.
    pub fn is_edited(&self) -> bool {
        self.documents
            .saved
            .is_edited(self.timeline().last_edit(self.timeline().last()), self.editor.revision())
    }

    /// Says whether it has no cells, in any generation.
    pub(crate) fn is_blank(&self) -> bool {
        self.timeline().edits().all(|edit| edit.pattern().is_empty())
    }

    /// Returns its id.
    pub(crate) fn id(&self) -> TabId {
        self.id
    }

    /// Returns what tells its document from the window's others.
    pub(crate) fn document_id(&self) -> DocumentId {
        DocumentId { tab: self.id.0, number: self.editor.document_number() }
    }

    /// Returns what an autosave stores of it. Unless it has unsaved work, that is nothing, or with
    /// `even_if_saved` any cells that it has.
    pub(crate) fn to_stored(&self, even_if_saved: bool) -> DocumentWork {
        let work = self.editor.to_work();
        let mut details = self.documents.saved.details(&work);
        self.framing.store(&mut details);
        details.speed = Some(self.playback.speed().level());
        let is_stored = self.documents.saved.lacks(&work) || (even_if_saved && !self.is_blank());
        (self.document_id(), is_stored.then_some(TabWork { work, details }))
    }

    /// Lists its name and its author, where the user has typed them or chosen to keep them.
    pub(crate) fn own_names(&self) -> Vec<String> {
        self.editor.to_work().credit.own_names_in(self.world().notes()).collect()
    }

    /// Lets its name and its author outlast edits, if they are among the user's own.
    pub(crate) fn recognise_own_names(&mut self, own: &[String]) {
        self.editor.credit_mut().except(own);
    }

    /// Returns the file that Save writes to without asking.
    pub(crate) fn own_file(&self) -> Option<&OwnFile> {
        self.documents.saved.own_file.as_ref()
    }

    /// Sets the file that Save writes to without asking.
    pub(crate) fn set_own_file(&mut self, file: Option<OwnFile>) {
        self.documents.saved.own_file = file;
    }

    /// Records that a file holds the whole of a world, as it was at a revision.
    pub(crate) fn record_save(&mut self, saved: Saved, revision: u64) {
        self.documents.record_save(saved, revision);
    }

    /// Forgets what a file held, now that it has been replaced.
    pub(crate) fn forget_file(&mut self, path: &Path) {
        self.documents.forget_file(path);
    }

    /// Takes the work and the view that an autosave stored, as one undo step.
    pub(crate) fn restore(&mut self, TabWork { work, details }: TabWork, shared: &mut Shared) {
        // A file that is still being opened would replace it.
        self.queue(shared).cancel(JobKind::Open);
        let saved = SavedWorlds::restored(&work, &details);
        self.load(Document::of_work(work), saved);
        self.framing.restore(&details);
        details.speed.into_iter().for_each(|level| self.playback.set_speed(level));
        self.finish_change(false, shared);
    }

    /// Sets the bytes that its timeline and its undo history may each take.
    pub(crate) fn set_history_budget(&mut self, bytes: usize) {
        self.editor.set_budget(bytes);
    }

    /// Returns what its search began with, now that the search has ended.
    pub(crate) fn take_search(&mut self) -> Option<Search> {
        self.finder.search.take()
    }

    /// Puts what a search found on the board, and says what that is.
    pub(crate) fn show_answer(
        &mut self,
        search: &Search,
        sentence: &str,
        found: &Pattern,
        shared: &mut Shared,
    ) {
        let placed = search.place(sentence, found, &mut self.editor);
        let result = placed.map(|notice| self.notify(notice));
        self.finish_reply(result, shared);
    }

    /// Stops its run and frees its simulation, as another tab is about to be shown. A search goes
    /// on.
    pub(crate) fn leave(&mut self, shared: &mut Shared) {
        let queue = &mut self.queue(shared);
        if let Some(goal) = self.playback.destination().map(format_count) {
            let text = format!("Stopped going to generation {goal}, as another tab was shown.");
            self.notify(Notice::info(text));
        }
        self.playback.invalidate(queue);
        self.pointer.cancel();
        self.analysis.stop_identifying(queue);
        self.forecast.follow(None, queue);
        queue.cancel(JobKind::FitPart);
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
            _ => self.documents.saved.rule_places(&shared.rules).find_rule(text),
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
        self.keep_pointer_under_mouse();
    }

    /// Does the same for the "Why?" view, and remembers the view as it was.
    pub(crate) fn zoom_for_counts(&mut self, size: u32) {
        self.framing.zoom_for_counts(size, self.editor.world());
        self.keep_pointer_under_mouse();
    }

    /// Goes back to the zoom that it had before the "Why?" view.
    pub(crate) fn zoom_back(&mut self) {
        self.framing.zoom_back();
        self.keep_pointer_under_mouse();
    }

    /// Returns the queue of background work, for requests about the present revision.
    pub(crate) fn queue<'a>(&self, shared: &'a mut Shared) -> TabQueue<'a> {
        shared.queue.for_tab(self.id, self.editor.revision())
    }

    /// Starts the background work that is due. Returns the time until more is.
    pub(crate) fn tick(
        &mut self,
        now: Duration,
        appearance: Appearance,
        shared: &mut Shared,
    ) -> Option<Duration> {
        let queue = &mut self.queue(shared);
        if std::mem::take(&mut self.has_changed) {
            let cells =
                self.pointer.arranged(self.camera(), &self.editor).filter(|_| !self.is_running());
            let arranged = cells.and_then(|cells| self.world().with_pattern(cells).ok());
            let movable = self.movable_cells();
            self.lanes.follow(movable.as_ref(), self.editor.world().rule(), queue);
            self.forecast.follow(arranged.zip(movable), queue);
        }
        self.fitter.watch(&self.pointer, now);
        let would_slow_run = self.is_running() && queue.is_blocking();
        let wants_name = !(self.pointer.is_busy() || appearance.why || would_slow_run);
        let square = self.pointed_square().filter(|_| wants_name && self.camera().shrink() == 0);
        let next_frame = self.playback.tick(now, self.editor.world(), queue);
        self.analysis.name_object(square, self.editor.world(), queue);
        let next_prediction = self.analysis.predict_fate(now, &self.editor, queue);
        next_frame.into_iter().chain(next_prediction).min()
    }

    /// Ends a reply. If its job failed, it says why, to the user and to whoever waits for the job.
    pub(super) fn finish_reply(&mut self, result: Result<(), Notice>, shared: &mut Shared) {
        self.finish_change(false, shared);
        if let Err(notice) = result {
            shared.queue.report_failure(&notice.text);
            self.notify(notice);
        }
    }

    /// Ends every action and every reply, and keeps any work that was lost. After an edit, it stops
    /// the run, drops all that was computed from the old cells, and ends any drag that did not
    /// itself make the edit.
    pub(super) fn finish_change(&mut self, is_from_pointer: bool, shared: &mut Shared) {
        if let Some((number, work)) = self.documents.take_replaced(&mut self.editor) {
            shared.put_away.push((DocumentId { tab: self.id.0, number }, work));
        }
        let queue = &mut self.queue(shared);
        let revision = self.editor.revision();
        if std::mem::replace(&mut self.synced_revision, revision) != revision {
            queue.cancel_outdated();
            self.playback.invalidate(queue);
            self.analysis.clear();
            self.earlier_frames.clear();
            self.framing.note_edit();
            self.framing.camera.set_tiling(self.editor.world().tiling());
            let is_shown = |notice: &Notice| !notice.is_aside() || self.notice().is_none();
            if let Some(notice) = self.editor.step_notice.clone().filter(is_shown) {
                self.notify(notice);
            }
            if !is_from_pointer {
                self.pointer.interrupt_drag();
            }
        }
        self.keep_pointer_under_mouse();
        self.analysis.follow_subject(&self.pointer, &self.framing.camera, &self.editor, queue);
        self.has_changed = true;
    }

    /// Puts the pointer on the square that is under the mouse, now that the camera may have moved.
    fn keep_pointer_under_mouse(&mut self) {
        if let Some(square) = self.framing.square_under_mouse() {
            self.pointer.set_position(square);
        }
    }

    /// Replaces the document with another pattern, and shows the whole of it.
    pub(super) fn load(&mut self, document: Document, saved: SavedWorlds) {
        self.documents.load(&mut self.editor, document, saved);
        self.pointer.cancel();
        self.edge = EdgeWatch::default();
        self.framing.show(self.editor.world());
    }

    /// Takes the first speed and camera from the words of a LifeViewer script, if it sets them.
    pub(crate) fn obey_script(&mut self, words: &[String], origins: &Origins) {
        let script = Script::read(words, self.world().rule());
        if let Some(pace) = script.waypoints.iter().take(2).find_map(|it| it.pace) {
            self.playback.set_speed(Speed::nearest(pace.rate * pace.step as f64).level());
        }
        self.framing.obey_script(&script, origins, self.editor.world());
    }

    /// Pauses, and gives the pointer some cells to place.
    pub(super) fn start_paste(&mut self, cutout: &Cutout, shared: &mut Shared) {
        self.playback.pause(&mut self.queue(shared));
        self.editor.select(None);
        self.analysis.stop_identifying(&mut self.queue(shared));
        self.pointer.start_paste(cutout, self.editor.world().tiling());
    }
}

/// Returns the bytes that all the timelines may take together, and all the undo histories too.
pub(crate) fn history_budget(settings: Settings) -> usize {
    (settings.memory_budget() / 8).min(LARGEST_HISTORY)
}
