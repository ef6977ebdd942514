//! Changes the document. Every change is made here, so undo and the timeline always record it.

use lifescope_core::{BigInt, Board, Notes, Pattern, Rect, Transform, World, WorldError};

use super::document::Document;
use super::document::selection::{self, Selection};
use super::document::timeline::Timeline;
use super::document::undo::UndoHistory;
use super::setup::{Changed, Setup};
use crate::area::{Square, distance_between};
use crate::credit::Credit;
use crate::names::{format_count, tidied_notes};
use crate::notice::{Notice, Offer};
use crate::storage::autosave::work::Work;

/// A document, and its undo history. A change that is refused returns the notice that says why.
pub struct Editor {
    document: Document,
    history: UndoHistory,
    /// The most bytes of computed snapshots on the timeline.
    timeline_budget: usize,
    revision: u64,
    /// The highest number that a document has been given.
    last_number: u64,
    selection_count: u64,
    /// Whether the latest undo step changed only the notes, so that further typing joins it.
    is_editing_notes: bool,
    /// What to say if the latest undo step dropped later edits, or the pattern's credit.
    pub(super) step_notice: Option<Notice>,
    /// Whether the edit in hand only moves, turns or steps the whole pattern.
    is_same_pattern: bool,
}

impl Editor {
    /// Starts on a world. The timeline and the undo history may each take `budget` bytes.
    pub(super) fn new(world: World, budget: usize) -> Self {
        let document = Document::new(world);
        let history = UndoHistory::new(budget);
        Self {
            document,
            history,
            timeline_budget: budget,
            revision: 0,
            last_number: 0,
            selection_count: 0,
            is_editing_notes: false,
            step_notice: None,
            is_same_pattern: false,
        }
    }

    /// Returns the world shown.
    pub(super) fn world(&self) -> &World {
        &self.document.world
    }

    /// Returns the timeline.
    pub(super) fn timeline(&self) -> &Timeline {
        &self.document.timeline
    }

    /// Returns the selection's rectangle.
    pub(super) fn selection(&self) -> Option<&Rect> {
        self.document.selection.as_ref().map(|selection| &selection.area)
    }

    /// Returns a number that grows with each edit, undo or redo. Running does not change it.
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Returns a number that grows each time the user selects something else.
    pub(super) fn selection_count(&self) -> u64 {
        self.selection_count
    }

    /// Says whether there is a change to undo.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Says whether there is a change to redo.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns the selected cells, or all of them if there is no selection.
    pub fn selected_cells(&self) -> Pattern {
        let pattern = self.world().pattern();
        self.document.selection.as_ref().map_or_else(|| pattern.clone(), |one| one.cells(pattern))
    }

    /// Returns the selection as a world of its own, or else the whole world.
    pub(crate) fn selected_world(&self) -> World {
        let world = self.world();
        let selected =
            self.selection().and_then(|_| world.with_pattern(self.selected_cells()).ok());
        selected.map_or_else(|| world.clone(), |part| part.with_notes(Notes::default()))
    }

    /// Returns the cells that are not selected, or none if there is no selection.
    pub(super) fn other_cells(&self) -> Pattern {
        let pattern = self.world().pattern();
        self.document.selection.as_ref().map(|one| one.beneath(pattern)).unwrap_or_default()
    }

    /// Returns how far the selection has been moved, if its cells have been moved or changed at
    /// all.
    pub(super) fn distance_moved(&self) -> Option<&Square> {
        self.document.selection.as_ref()?.moved.as_ref()
    }

    /// Sets the bytes that the timeline and the undo history may each take, and trims them to that.
    pub(super) fn set_budget(&mut self, budget: usize) {
        self.timeline_budget = budget;
        self.history.set_budget(budget);
        self.document.timeline.trim(self.document.world.generation(), budget);
    }

    /// Returns what an autosave stores.
    pub(super) fn to_work(&self) -> Work {
        self.document.to_work()
    }

    /// If there are edits after the generation shown, returns a notice that some `deed` there, such
    /// as "Editing", dropped them. It offers them back.
    pub(super) fn later_edits_notice(&self, deed: &str) -> Option<Notice> {
        let from = self.world().generation();
        let later: Vec<&World> =
            self.timeline().edits().filter(|edit| edit.generation() > from).collect();
        let last = *later.last()?;
        let at = format_count(last.generation());
        let edits = match later.len() {
            1 => format!("edit at generation {at}"),
            count => format!("{count} edits up to generation {at}"),
        };
        let work = Work { shown: last.clone(), ..self.to_work() };
        let text = format!("{deed} generation {} dropped your {edits}.", format_count(from));
        Some(Notice::info(text).offering(Offer::EarlierTimeline(work.into())))
    }

    /// Returns the name and the author that an edit would turn into a comment.
    pub(super) fn credit_mut(&mut self) -> &mut Credit {
        &mut self.document.credit
    }

    /// Sets or drops the selection.
    pub(super) fn select(&mut self, selection: Option<Selection>) {
        self.selection_count += u64::from(selection.is_some() || self.selection().is_some());
        self.document.selection = selection;
    }

    /// Stores the document for undo. All changes until the next call are undone together.
    pub(super) fn begin_undo_step(&mut self) {
        self.history.add_step(&self.document);
        self.is_editing_notes = false;
        self.step_notice = None;
    }

    /// Returns the documents before and after this one.
    pub(super) fn history(&self) -> &UndoHistory {
        &self.history
    }

    /// Begins an undo step that counts as an edit, even if it turns out only to run or to select.
    pub(super) fn begin_edit(&mut self) {
        self.begin_undo_step();
        self.revision += 1;
    }

    /// Starts the timeline afresh from a world, as part of the current undo step.
    pub(super) fn restart(&mut self, world: World) {
        self.replace(Document { number: self.document.number, ..Document::new(world) });
    }

    /// Makes an edit as part of the current undo step.
    pub(super) fn amend(&mut self, world: World) {
        if self.selection().is_some() && world.pattern() != self.world().pattern() {
            self.put_selection_down();
        }
        let world = self.credited(world);
        self.step_notice = self.later_edits_notice("Editing").or(self.step_notice.take());
        self.document.timeline.record_edit(&world);
        self.document.world = world;
        self.revision += 1;
    }

    /// Makes an edit as one undo step, unless it changes nothing.
    pub(super) fn commit(&mut self, world: World) {
        if world != *self.world() {
            let before = self.world().pattern().clone();
            self.begin_undo_step();
            self.amend(world);
            self.renumber_if_mostly_erased(&before, &self.world().pattern().clone());
        }
    }

    /// Gives the document a new number, so that what it was before keeps its own autosave.
    pub(super) fn renumber(&mut self) {
        self.last_number += 1;
        self.document.number = self.last_number;
    }

    /// Returns the number of the document.
    pub(super) fn document_number(&self) -> u64 {
        self.document.number
    }

    /// Replaces the document with another version of the same pattern, as one undo step.
    pub(super) fn revise(&mut self, document: Document) {
        if document.world != *self.world() || self.timeline().first() != self.timeline().last() {
            self.begin_undo_step();
        }
        self.replace(Document { number: self.document.number, ..document });
    }

    /// Replaces the document with another pattern, as one undo step.
    pub(super) fn load(&mut self, document: Document) {
        self.revise(document);
        self.renumber();
    }

    /// Takes back the last change, if there is one.
    pub(super) fn undo(&mut self) {
        self.history.undo(&self.document).into_iter().for_each(|earlier| self.replace(earlier));
    }

    /// Repeats the change that was last taken back, if there is one.
    pub(super) fn redo(&mut self) {
        self.history.redo(&self.document).into_iter().for_each(|later| self.replace(later));
    }

    /// Takes back the current undo step, so that it cannot be redone.
    pub(super) fn abort_undo_step(&mut self) {
        self.history.pop().into_iter().for_each(|earlier| self.replace(earlier));
    }

    /// Shows a computed world of `bytes` bytes, and returns the one that was shown before.
    ///
    /// A world that was not computed along the timeline replaces any later edits on it.
    pub(super) fn show(&mut self, world: World, bytes: usize, follows_timeline: bool) -> World {
        if !follows_timeline {
            self.document.timeline.drop_edits_after(self.document.world.generation());
        }
        self.document.timeline.record(&world, bytes, self.timeline_budget);
        self.put_selection_down();
        std::mem::replace(&mut self.document.world, world)
    }

    /// Changes the cells, as one undo step.
    pub(super) fn set_cells(&mut self, cells: Pattern) -> Result<(), Notice> {
        let world = self.world().with_pattern(cells).map_err(|error| match error {
            WorldError::DoesNotFit { .. } => {
                Notice::info("Some of those cells would be off the board.")
                    .offering(Offer::InfinitePlane(None))
            }
            other => other.into(),
        })?;
        self.commit(world);
        Ok(())
    }

    /// Replaces all that is in a rectangle with those of `cells` that are on the board.
    pub(super) fn fill(&mut self, area: &Rect, cells: &Pattern) -> Result<(), Notice> {
        let before = self.world().pattern().clone();
        let revision = self.revision;
        let outside = before.erased(area);
        self.set_cells(outside.overlaid(&self.world().board().clip(cells)))?;
        if self.revision != revision {
            self.renumber_if_mostly_erased(&before, &outside);
        }
        Ok(())
    }

    /// Clears the selected cells.
    pub(super) fn delete_selection(&mut self) -> Result<(), Notice> {
        let Some(area) = self.selection().cloned() else { return Ok(()) };
        self.replace_selected(Pattern::new(), area)
    }

    /// Moves the selection, as far as keeps its parity.
    pub(super) fn move_selection(&mut self, by: [BigInt; 2]) -> Result<(), Notice> {
        let [dx, dy] = self.world().tiling().snapped(by);
        let Some(Rect { x, y, width, height }) = self.selection().cloned() else { return Ok(()) };
        let area = Rect::new(x + &dx, y + &dy, width, height);
        self.rearrange_selected(self.selected_cells().translated(dx.clone(), dy.clone()), area)?;
        if let Some(Selection { moved: Some([x, y]), .. }) = &mut self.document.selection {
            (*x, *y) = (&*x + dx, &*y + dy);
        }
        Ok(())
    }

    /// Puts other cells in place of the selected ones, or of all of them, and selects those.
    pub(super) fn set_selected_cells(&mut self, cells: Pattern) -> Result<(), Notice> {
        let area = self.document.selection.as_ref().map(|one| one.around(&cells));
        self.replace_selected(cells, area.unwrap_or_default())
    }

    /// Does the same with an earlier or later generation of the selected cells.
    pub(super) fn step_selected_cells(&mut self, cells: Pattern) -> Result<(), Notice> {
        let area = self.document.selection.as_ref().map(|one| one.around(&cells));
        self.rearrange_selected(cells, area.unwrap_or_default())
    }

    /// Puts other cells in place of those that are not selected.
    pub(super) fn set_other_cells(&mut self, others: Pattern) -> Result<(), Notice> {
        let Some(area) = self.selection().cloned() else { return Ok(()) };
        self.replace_layers(others, self.selected_cells(), area)
    }

    /// Puts other cells in place of the unselected ones and of the selected ones, and selects the
    /// second.
    pub(super) fn set_layers(&mut self, others: Pattern, selected: Pattern) -> Result<(), Notice> {
        let Some(area) = selected.bounds().filter(|_| self.selection().is_some()) else {
            return Ok(());
        };
        self.replace_layers(others, selected, area)
    }

    /// Changes the name, the author and the comments throughout the timeline, as one undo step.
    pub(super) fn set_notes(&mut self, notes: Notes) {
        let before = self.world().notes().clone();
        let notes = tidied_notes(notes);
        if notes != before {
            if !self.is_editing_notes {
                self.begin_undo_step();
            }
            self.is_editing_notes = true;
            self.document.credit.note_typing(&before, &notes);
            self.document.timeline.change_notes(&before, &notes);
            self.document.world = self.world().clone().with_notes(notes);
            self.revision += 1;
        }
    }

    /// Does the same in an undo step of its own, which no typing joins.
    pub(super) fn replace_notes(&mut self, notes: Notes) {
        self.is_editing_notes = false;
        self.set_notes(notes);
        self.is_editing_notes = false;
    }

    /// Rotates or flips the selection, or else the whole pattern, about its middle.
    pub(super) fn turn(&mut self, transform: Transform) -> Result<(), Notice> {
        let area = self.selection().cloned().or_else(|| self.world().pattern().bounds());
        let Some(area) = area else { return Ok(()) };
        let cells = self.selected_cells();
        let tiling = self.world().tiling();
        let earlier = self.document.selection.as_ref().and_then(|one| one.pivot.clone());
        let pivot = earlier.unwrap_or_else(|| selection::pivot_of(&cells, tiling));
        let (cells, area) = selection::turned(&cells, &area, &pivot, transform, tiling)?;
        self.rearrange_selected(cells, area)?;
        self.document.selection.iter_mut().for_each(|one| one.pivot = Some(pivot.clone()));
        Ok(())
    }

    /// Changes the rule, the board or both, as one undo step. If either is refused, neither
    /// changes. Returns a note if a pattern with marks had to be converted.
    pub(super) fn set_rule_and_board(&mut self, setup: &Setup) -> Result<Option<Notice>, Notice> {
        let Changed { world, shift, note } = setup.applied_to(self.world())?;
        let mut selection = self.document.selection.clone().map(|it| it.translated(&shift));
        if note.is_some() || setup.drops_extra_states {
            // The cells that it carries are in the old rule's states.
            selection = selection.and_then(Selection::put_down);
        }
        self.is_same_pattern = !setup.drops_extra_states;
        self.commit(world);
        self.is_same_pattern = false;
        self.document.selection = selection;
        Ok(note.map(Notice::info))
    }

    /// Moves the whole timeline to the infinite plane, and shows `world` there, as one undo step.
    /// `is_shaped` says whether the old board's edges may have shaped that world.
    pub(super) fn move_to_infinite_plane(
        &mut self,
        world: &World,
        is_shaped: bool,
    ) -> Result<(), Notice> {
        let moved = world.with_board(Board::INFINITE)?;
        self.begin_undo_step();
        if moved.generation() != self.world().generation() {
            self.put_selection_down();
        }
        let shift = distance_between(world.pattern(), moved.pattern());
        self.document.selection = self.document.selection.take().map(|it| it.translated(&shift));
        self.document.timeline.move_to_infinite_plane(world.board(), &moved, is_shaped);
        self.document.world = moved;
        self.revision += 1;
        Ok(())
    }

    /// Puts `cells` in place of the selected ones, and moves the selection to `area`. With no
    /// selection, it replaces the whole pattern.
    fn replace_selected(&mut self, cells: Pattern, area: Rect) -> Result<(), Notice> {
        self.replace_layers(self.other_cells(), cells, area)
    }

    /// As [`Self::replace_selected`], where `cells` are the selected ones moved, turned or stepped.
    fn rearrange_selected(&mut self, cells: Pattern, area: Rect) -> Result<(), Notice> {
        self.is_same_pattern = self.other_cells().is_empty();
        let outcome = self.replace_selected(cells, area);
        self.is_same_pattern = false;
        outcome
    }

    /// Returns an edited world, without the name and the author that it was opened with if its
    /// live cells are now another pattern.
    fn credited(&mut self, world: World) -> World {
        let is_other = || {
            !self.is_same_pattern
                && world.live_cells().pattern() != self.world().live_cells().pattern()
        };
        let withdrawn = self.document.credit.withdrawn_from(world.notes());
        let Some(notes) = withdrawn.filter(|_| is_other()) else { return world };
        let notice = Notice::aside("The original's name and author are now a comment.");
        self.step_notice = Some(notice.offering(Offer::Notes(world.notes().clone())));
        world.with_notes(notes)
    }

    /// As [`Self::replace_selected`], with `others` in place of the cells that are not selected.
    fn replace_layers(
        &mut self,
        others: Pattern,
        cells: Pattern,
        area: Rect,
    ) -> Result<(), Notice> {
        let Some(selection) = &self.document.selection else { return self.set_cells(cells) };
        let (pattern, selection) = selection.replaced(others, cells, area, self.world().rule());
        self.set_cells(pattern)?;
        self.document.selection = Some(selection);
        Ok(())
    }

    /// Renumbers the document if one command has `left` fewer than half the cells there were
    /// `before`. That is more like clearing the board than like editing.
    fn renumber_if_mostly_erased(&mut self, before: &Pattern, left: &Pattern) {
        if left.population() * 2_u8 < before.population() {
            self.renumber();
        }
    }

    /// Makes the selection stop carrying its own cells.
    fn put_selection_down(&mut self) {
        self.document.selection = self.document.selection.take().and_then(Selection::put_down);
    }

    /// Shows another document.
    fn replace(&mut self, document: Document) {
        self.document = document;
        self.is_editing_notes = false;
        self.step_notice = None;
        self.revision += 1;
    }
}
