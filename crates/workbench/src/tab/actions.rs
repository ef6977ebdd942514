//! Passes each action, and each accepted offer, to the part of a tab that carries it out.

use lifescope_core::{Pattern, Rect, Rule, World};

use super::analysis::world_to_identify;
use super::building::parts::Part;
use super::changes;
use super::document::Document;
use super::document::selection::Selection;
use super::editor::Editor;
use super::pointer::Pointer;
use super::run::edge::EdgeWatch;
use super::run::playback::Playback;
use super::setup::Setup;
use super::state::{Shared, Tab};
use crate::action::{Action, Tool};
use crate::area::middle_of;
use crate::background::{JobKind, TabQueue, jobs};
use crate::notice::{Notice, Offer, Severity};
use crate::script::labels::with_label;
use crate::storage::source::Source;

/// The largest zoom that a new label is given, so that it still shows in a wider view.
const LARGEST_LABEL_ZOOM: u32 = 16;

impl Tab {
    /// Does an action, or starts to, or returns the notice that says why not.
    pub(crate) fn act(&mut self, action: Action, shared: &mut Shared) -> Result<(), Notice> {
        let is_from_pointer = matches!(action, Action::Press(_) | Action::Point(_));
        let result = self.try_action(action, shared);
        self.finish_change(is_from_pointer, shared);
        result
    }

    /// Does what an offer says, or returns the notice that says why not.
    pub(crate) fn accept(&mut self, offer: Offer, shared: &mut Shared) -> Result<(), Notice> {
        let resumes = self.is_running() && matches!(offer, Offer::InfinitePlane(_));
        let result = self.try_offer(offer, shared);
        self.finish_change(false, shared);
        if resumes {
            self.act(Action::Go, shared)?;
        }
        result
    }

    /// Passes an action to the part that does it.
    fn try_action(&mut self, action: Action, shared: &mut Shared) -> Result<(), Notice> {
        let queue = &mut self.queue(shared);
        let editor = &mut self.editor;
        let playback = &mut self.playback;
        let pointer = &mut self.pointer;
        let framing = &mut self.framing;
        let speed = playback.speed();
        if is_refused_while_running(&action, pointer, editor) && !playback.permit_edit(queue) {
            return Err(Notice::running());
        }
        if matches!(action, Action::Move(_) | Action::Turn(_) | Action::Press(_) | Action::Cancel) {
            // The cells that were being stepped or fitted are about to move, or to be deselected.
            queue.cancel(JobKind::AdvancePart);
            queue.cancel(JobKind::FitPart);
        }
        match action {
            Action::Pause => playback.pause(queue),
            Action::GoOrPause if playback.is_running() => playback.pause(queue),
            Action::Go | Action::GoOrPause => {
                pointer.cancel();
                framing.note_run();
                playback.go(queue);
            }
            Action::Step => playback.step(1, editor, queue),
            Action::BigStep => playback.step(speed.big_step(), editor, queue),
            Action::StepBack if is_at_its_start(editor, playback) => {
                return Err(Notice::info("This is the first generation.").offering(Offer::Parent));
            }
            Action::FindParent => self.finder.find_parent(editor, queue),
            Action::FindSynthesis => self
                .finder
                .find_synthesis(world_to_identify(pointer, &framing.camera, editor), queue)?,
            Action::FindShip(wanted, width) => {
                self.finder.find_ship(wanted, width, editor, queue)?
            }
            Action::Find(wanted) => {
                let warning = self.finder.find_in_selection(wanted, editor, queue)?;
                warning.into_iter().for_each(|text| self.notify(Notice::info(text)));
            }
            Action::StepBack => playback.step_back(editor, queue),
            Action::Rewind => playback.rewind(editor, queue),
            Action::MakeGenerationZero => changes::make_generation_zero(editor)?,
            Action::SetStepSize(size) => playback.set_step_size(size),
            Action::StepByPeriod => self.analysis.find_period(editor, queue),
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
            Action::SetCells(cells) => editor.set_cells(cells)?,
            Action::Pan(by) => framing.pan(by),
            Action::Zoom(steps) => framing.zoom(steps),
            Action::Fit => framing.fit_pattern_or_board(editor.world()),
            Action::Show(area) => framing.camera.fit(area),
            Action::Follow => framing.toggle_following(editor.world()),
            Action::ShowSquare([x, y]) => {
                framing.show_square(&[x + &framing.origin[0], y + &framing.origin[1]], 1)
            }
            Action::SetOrigin => self.set_origin(),
            Action::FindObject(apgcode) => {
                playback.pause(queue);
                pointer.pin_paste(&framing.camera);
                self.analysis.find_object(apgcode, pointer, &framing.camera, editor, queue);
            }
            Action::Identify => self.analysis.identify(pointer, &framing.camera, editor, queue),
            Action::StopIdentifying => self.analysis.stop_identifying(queue),

            Action::SetTool(tool) => pointer.set_tool(tool),
            Action::SetDrawnState(state) => pointer.set_drawn_state(state),
            Action::Point(square) => {
                framing.keep_mouse_on(square.as_ref());
                pointer.move_to(square, editor)?;
            }
            Action::Press(square) => {
                framing.keep_mouse_on(Some(&square));
                pointer.press(square, &framing.camera, editor)?;
            }
            Action::Release => pointer.release(editor)?,
            Action::AbortDrag => pointer.abort_drag(editor),

            Action::SelectAll => self.select_all(),
            Action::Delete => editor.delete_selection()?,
            Action::Change(change) => changes::make(change, editor)?,
            Action::Move(by) => self.move_part(|tab| match tab.pointer.has_paste() {
                true => {
                    tab.pointer.move_paste(by, &tab.framing.camera);
                    Ok(())
                }
                false => tab.editor.move_selection(by),
            })?,
            Action::AdvanceSelection(steps) => {
                let paste = pointer.paste_to_step(&framing.camera);
                let part = if paste.is_some() { Part::Paste } else { Part::Selection };
                self.parts.ask(part, steps, editor, paste, queue)?;
            }
            Action::AdvanceOutside => self.parts.ask(Part::Outside, 1, editor, None, queue)?,
            Action::FitPart => self.fitter.ask(pointer, &framing.camera, editor, queue)?,
            Action::Place => pointer.place(&framing.camera, editor)?,
            Action::SetPasteMode(mode) => pointer.set_paste_mode(mode),
            Action::SetNotes(notes) => editor.set_notes(notes),
            Action::AddLabel(text) => self.add_label(&text),
            Action::Turn(transform) if pointer.has_paste() => {
                pointer.turn_paste(transform, &framing.camera)?
            }
            Action::Turn(transform) => editor.turn(transform)?,
            Action::Fill(fill) => queue.send(jobs::FillArea(self.area_to_fill(), fill)),
            Action::Paste(source) => {
                let rules = self.documents.saved.rule_places(&shared.rules);
                self.queue(shared).send(jobs::Paste(jobs::Open { source, rules }));
            }
            Action::Undo if pointer.has_paste() => pointer.cancel(),
            Action::Undo => self.undo_or_redo(Editor::undo, queue),
            Action::Redo => self.undo_or_redo(Editor::redo, queue),

            Action::Reset => self.reset(queue)?,
            Action::Open(source) => match source.rule_name() {
                Some(name) => self.open_rule_file(&source, &name, shared)?,
                None => self.open(source, shared),
            },
            Action::SetRule(rule) => self.set_rule(rule)?,
            Action::SetTypedRule(text) => {
                let (rule, board) = self.find_rule(&text, shared)?;
                self.set_up(Setup { rule: Some(rule), board, ..Setup::default() })?;
            }
            Action::SetBoard(board) => {
                self.set_up(Setup { board: Some(board), ..Setup::default() })?
            }
            Action::UseInfinitePlane => self.try_offer(Offer::InfinitePlane(None), shared)?,

            Action::Cancel if pointer.is_busy() || self.analysis.identification().is_some() => {
                pointer.cancel();
                self.analysis.stop_identifying(queue);
            }
            Action::Cancel => editor.select(None),
            // These use the preferences, the stored files or the other tabs, so the workbench does
            // them.
            Action::SetAppearance(_)
            | Action::Save(_)
            | Action::Export(_)
            | Action::SearchSoups(_)
            | Action::PauseSoups
            | Action::Tabs(_)
            | Action::OpenAll(_)
            | Action::SearchFolder(..)
            | Action::ListUnsavedWork
            | Action::Restore(_)
            | Action::DeleteUnsavedWork(_)
            | Action::Stop
            | Action::Accept(_)
            | Action::Dismiss => {}
        }
        Ok(())
    }

    /// Passes an offer to the part that does it.
    fn try_offer(&mut self, offer: Offer, shared: &mut Shared) -> Result<(), Notice> {
        match offer {
            Offer::InfinitePlane(earlier) => {
                let world = earlier.map_or_else(|| self.world().clone(), |earlier| *earlier);
                self.editor.move_to_infinite_plane(&world, self.edge.may_have_shaped(&world))?;
                // A paste or a selection that did not fit is still being placed, so the view stays for
                // that.
                self.framing.is_following = !self.pointer.has_paste() && self.selection().is_none();
            }
            Offer::RuleWithoutExtraStates(rule, board) => {
                self.set_up(Setup { rule: Some(rule), board, drops_extra_states: true })?;
            }
            Offer::Notes(notes) => self.editor.set_notes(notes),
            Offer::PasteWithoutExtraStates(cells) => self.start_paste(&cells, shared),
            Offer::PasteWithRule(cells, rule) => {
                self.set_rule(rule)?;
                self.start_paste(&cells, shared);
            }
            Offer::Undo => self.undo_or_redo(Editor::undo, &mut self.queue(shared)),
            Offer::EarlierTimeline(work) => self.editor.revise(Document::of_work(*work)),
            Offer::Parent => self.try_action(Action::FindParent, shared)?,
            Offer::PlaceGliders(gliders) => self.try_action(Action::Paste(gliders), shared)?,
            // These use the other tabs, so the workbench does them.
            Offer::OpenGliders(_) | Offer::Reopen | Offer::Restore(_) => {}
        }
        Ok(())
    }

    /// Starts opening a pattern.
    fn open(&mut self, source: Source, shared: &mut Shared) {
        self.unopened = Some((source.clone(), String::new()));
        let rules = shared.rules.clone();
        let mut queue = self.queue(shared);
        queue.cancel(JobKind::Paste);
        queue.send(jobs::Open { source, rules });
    }

    /// Takes a file of the rule with some name. It opens the pattern that was refused for lack of that
    /// rule, or else changes to the rule.
    fn open_rule_file(
        &mut self,
        file: &Source,
        name: &str,
        shared: &mut Shared,
    ) -> Result<(), Notice> {
        shared.rules.add(file);
        let is_waiting =
            |(_, why): &mut (Source, String)| why.to_lowercase().contains(&name.to_lowercase());
        if let Some((pattern, _)) = self.unopened.take_if(is_waiting) {
            self.open(pattern, shared);
            return Ok(());
        }
        self.set_rule(shared.rules.clone().find_rule(name)?.0)?;
        if self.notice().is_none_or(|notice| notice.severity == Severity::Error) {
            self.notify(Notice::info(format!(
                "The rule is now {name}, and patterns that name it will open."
            )));
        }
        Ok(())
    }

    /// Stops and clears the board, ready to draw on. If it had cells, a notice offers them back.
    fn reset(&mut self, queue: &mut TabQueue<'_>) -> Result<(), Notice> {
        queue.cancel(JobKind::Open);
        queue.cancel(JobKind::Paste);
        let empty = World::new(Pattern::new(), self.world().rule().clone(), self.world().board())?;
        let had_cells = !self.is_blank();
        if had_cells {
            self.framing.note_reset(self.editor.document_number());
        }
        self.load(Document::new(empty), self.documents.saved.cleared());
        if had_cells {
            self.notify(Notice::aside("Cleared the board.").offering(Offer::Undo));
        }
        self.playback.set_step_size(1_u8.into());
        self.pointer.set_tool(Tool::Draw);
        self.framing.is_following = false;
        Ok(())
    }

    /// Stops, and takes one step through the undo history.
    fn undo_or_redo(&mut self, step: fn(&mut Editor), queue: &mut TabQueue<'_>) {
        queue.cancel(JobKind::Open);
        self.playback.pause(queue);
        let before = self.world().clone();
        let number = self.editor.document_number();
        step(&mut self.editor);
        self.documents.follow(&self.editor, number);
        self.edge = EdgeWatch::default();
        self.framing.show_restored(&before, self.editor.world(), self.editor.document_number());
    }

    /// Makes a change that may move the paste or the selection, and keeps that in view.
    pub(super) fn move_part(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), Notice>,
    ) -> Result<(), Notice> {
        let from = self.area_of_part();
        change(self)?;
        if let Some((from, to)) = from.zip(self.area_of_part()) {
            self.framing.keep_in_view(&from, &to);
        }
        Ok(())
    }

    /// Returns the rectangle of the paste, or else of the selection.
    fn area_of_part(&self) -> Option<Rect> {
        self.paste_areas().into_iter().next().or_else(|| self.selection().cloned())
    }

    /// Writes a label under the selection, or else at the pointer.
    fn add_label(&mut self, text: &str) {
        let camera = self.camera();
        let under = |area: &Rect| [middle_of(area)[0].clone(), area.bottom() + 1];
        let square = self.selection().map_or_else(|| self.pointer.square(camera), under);
        let zoom = match camera.shrink() {
            0 => camera.cell_size().min(LARGEST_LABEL_ZOOM) as i32,
            shrink => -(1 << shrink.min(30)),
        };
        let notes = with_label(self.world().notes().clone(), text, &square, zoom);
        self.editor.replace_notes(notes);
    }

    /// Selects every cell, and changes to the tool that moves a selection.
    fn select_all(&mut self) {
        self.pointer.interrupt_drag();
        self.editor.select(self.world().pattern().bounds().map(Selection::rectangle));
        if self.selection().is_some() {
            self.pointer.set_tool(Tool::Select);
        }
    }

    /// Counts coordinates from the selection's corner or the pointer, or from (0, 0) if they do so
    /// already.
    fn set_origin(&mut self) {
        let corner = self.selection().map(|area| [area.x.clone(), area.y.clone()]);
        let square = corner.unwrap_or_else(|| self.pointer.square(self.camera()));
        self.framing.origin =
            Some(square).filter(|it| *it != self.framing.origin).unwrap_or_default();
        let [x, y] = &self.framing.origin;
        self.notify(Notice::info(format!("Coordinates now count from {x}, {y}.")));
    }

    /// Returns the selection, or else the board, or else a square in the middle of the view.
    fn area_to_fill(&self) -> Rect {
        let [x, y] = self.camera().square_at(self.camera().middle());
        let area = self.selection().cloned().or_else(|| self.world().board().area());
        area.unwrap_or_else(|| Rect::new(x - 32, y - 32, 64, 64))
    }

    /// Changes the rule.
    fn set_rule(&mut self, rule: Rule) -> Result<(), Notice> {
        self.set_up(Setup { rule: Some(rule), ..Setup::default() })
    }

    /// Changes the rule, the board or both. It says so if that converts the cells, and fits a new
    /// board in the view.
    fn set_up(&mut self, setup: Setup) -> Result<(), Notice> {
        if let Some(note) = self.editor.set_rule_and_board(&setup)? {
            self.notify(note);
        }
        if let Some(area) = setup.board.and_then(|board| board.area()) {
            self.framing.show_board(area);
        }
        Ok(())
    }
}

/// Says whether there are cells, paused at the first generation of their timeline.
fn is_at_its_start(editor: &Editor, playback: &Playback) -> bool {
    let is_still = !playback.is_running() && playback.destination().is_none();
    is_still
        && editor.world().generation() == editor.timeline().first()
        && !editor.world().pattern().is_empty()
}

/// Says whether an action would edit or select cells by hand, which is refused during a run.
fn is_refused_while_running(action: &Action, pointer: &Pointer, editor: &Editor) -> bool {
    match action {
        Action::Press(_) => pointer.tool() != Tool::Pan,
        Action::Delete => editor.selection().is_some(),
        Action::Turn(_) => !pointer.has_paste(),
        Action::Fill(_) | Action::Change(_) | Action::Move(_) | Action::SetCells(_) => true,
        Action::AdvanceSelection(_)
        | Action::AdvanceOutside
        | Action::FitPart
        | Action::FindParent
        | Action::Find(_) => true,
        _ => false,
    }
}
