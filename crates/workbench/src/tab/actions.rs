//! Passes each action, and each accepted offer, to the part of a tab that carries it out.

use lifescope_core::{Pattern, Rect, Rule, World};

use super::changes;
use super::document::Document;
use super::document::selection::Selection;
use super::editor::Editor;
use super::parts::Part;
use super::pointer::Pointer;
use super::run::edge::EdgeWatch;
use super::run::playback::Playback;
use super::setup::Setup;
use super::state::{Shared, Tab};
use crate::action::{Action, Tool};
use crate::background::{Job, JobKind, TabQueue};
use crate::notice::{Notice, Offer, Severity};
use crate::storage::source::Source;

/// Does what the user asks, or starts to.
pub(crate) fn act(tab: &mut Tab, action: Action, shared: &mut Shared) {
    let is_from_pointer = matches!(action, Action::Press(_) | Action::Touch(_) | Action::Point(_));
    let outcome = try_action(tab, action, shared);
    tab.finish_change(outcome, is_from_pointer, shared);
}

/// Does what an offer says.
pub(crate) fn accept(tab: &mut Tab, offer: Offer, shared: &mut Shared) {
    let resumes = tab.is_running() && matches!(offer, Offer::InfinitePlane(_));
    let outcome = try_offer(tab, offer, shared);
    tab.finish_change(outcome, false, shared);
    if resumes {
        act(tab, Action::Go, shared);
    }
}

/// Does an action, or returns the notice that says why not.
fn try_action(tab: &mut Tab, action: Action, shared: &mut Shared) -> Result<(), Notice> {
    let queue = &mut tab.queue(shared);
    let (editor, playback, pointer) = (&mut tab.editor, &mut tab.playback, &mut tab.pointer);
    let (framing, speed) = (&mut tab.framing, playback.speed());
    if is_refused_while_running(&action, pointer, editor) && !playback.permit_edit(queue) {
        return Ok(());
    }
    if matches!(
        action,
        Action::Move(_) | Action::Turn(_) | Action::Press(_) | Action::Touch(_) | Action::Cancel
    ) {
        // The cells that were being stepped are about to move, or to be deselected.
        queue.cancel(JobKind::AdvancePart);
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
        Action::StepBack if is_at_its_start(editor, playback) => {
            return Err(Notice::info("This is the first generation.").offering(Offer::Parent));
        }
        Action::FindParent => tab.finder.find_parent(editor, queue),
        Action::Find(wanted) => tab.finder.find_in_selection(wanted, editor, queue)?,
        Action::StepBack => playback.step_back(editor, queue),
        Action::Rewind => playback.rewind(editor, queue),
        Action::MakeGenerationZero => changes::make_generation_zero(editor)?,
        Action::SetStepSize(size) => playback.set_step_size(size),
        Action::StepByPeriod => tab.analysis.find_period(editor, queue),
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
        Action::Look(viewpoint) => framing.camera.look(viewpoint),
        Action::SetCells(cells) => editor.set_cells(cells)?,
        Action::Pan(by) => framing.pan(by),
        Action::Zoom(steps) => framing.camera.zoom(steps, pointer.position()),
        Action::Fit => framing.fit_pattern_or_board(editor.world()),
        Action::Follow => framing.toggle_following(editor.world()),
        Action::ShowSquare([x, y]) => {
            framing.show_square(&[x + &framing.origin[0], y + &framing.origin[1]], 1)
        }
        Action::SetOrigin => set_origin(tab),
        Action::FindObject(apgcode) => {
            playback.pause(queue);
            tab.analysis.find_object(apgcode, editor.world(), queue);
        }
        Action::Identify => tab.analysis.identify(pointer, &framing.camera, editor, queue),
        Action::StopIdentifying => tab.analysis.stop_identifying(queue),

        Action::SetTool(tool) => pointer.set_tool(tool),
        Action::SetDrawnState(state) => pointer.set_drawn_state(state),
        Action::Point(pixel) => pointer.move_to(pixel, framing, editor)?,
        Action::Press(pixel) | Action::Touch(pixel) => {
            pointer.press(pixel, &framing.camera, editor)?
        }
        Action::Release => pointer.release(editor)?,
        Action::AbortDrag => pointer.abort_drag(editor),

        Action::SelectAll => select_all(tab),
        Action::Delete => editor.delete_selection()?,
        Action::Change(change) => changes::make(change, editor)?,
        Action::Move(by) if pointer.has_paste() => pointer.move_paste(by, &framing.camera),
        Action::Move(by) => editor.move_selection(by)?,
        Action::AdvanceSelection(steps) => {
            pointer.pin_paste(&framing.camera);
            let paste = pointer.paste(&framing.camera);
            let part = if paste.is_some() { Part::Paste } else { Part::Selection };
            tab.parts.ask((part, steps), (editor, paste), queue)?;
        }
        Action::AdvanceOutside => tab.parts.ask((Part::Outside, 1), (editor, None), queue)?,
        Action::Place => pointer.place(&framing.camera, editor)?,
        Action::SetPasteMode(mode) => pointer.set_paste_mode(mode),
        Action::SetNotes(notes) => editor.set_notes(notes),
        Action::Turn(transform) if pointer.has_paste() => {
            pointer.turn_paste(transform, &framing.camera)?
        }
        Action::Turn(transform) => editor.turn(transform)?,
        Action::Fill(fill) => queue.send(Job::Fill { area: area_to_fill(tab), fill }),
        Action::Paste(source) => {
            let rules = tab.documents.saved.rule_places(&shared.rules);
            tab.queue(shared).send(Job::Paste { source, rules });
        }
        Action::Undo => undo_or_redo(tab, Editor::undo, queue),
        Action::Redo => undo_or_redo(tab, Editor::redo, queue),

        Action::Reset => reset(tab, queue)?,
        Action::Open(source) => match source.rule_name() {
            Some(name) => open_rule_file(tab, &source, &name, shared)?,
            None => open(tab, source, shared),
        },
        Action::SetRule(rule) => set_rule(tab, rule)?,
        Action::SetTypedRule(text) => {
            let (rule, board) = tab.find_rule(&text, shared)?;
            set_up(tab, Setup { rule: Some(rule), board, ..Setup::default() })?;
        }
        Action::SetBoard(board) => set_up(tab, Setup { board: Some(board), ..Setup::default() })?,
        Action::UseInfinitePlane => try_offer(tab, Offer::InfinitePlane(None), shared)?,

        Action::Cancel if pointer.is_busy() || tab.analysis.identification().is_some() => {
            pointer.cancel();
            tab.analysis.stop_identifying(queue);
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
        | Action::ListUnsavedWork
        | Action::Restore(_)
        | Action::DeleteUnsavedWork(_)
        | Action::Stop
        | Action::Accept(_)
        | Action::Dismiss => {}
    }
    Ok(())
}

/// Does what an offer says, or returns the notice that says why not.
fn try_offer(tab: &mut Tab, offer: Offer, shared: &mut Shared) -> Result<(), Notice> {
    match offer {
        Offer::InfinitePlane(earlier) => {
            let world = earlier.map_or_else(|| tab.world().clone(), |earlier| *earlier);
            tab.editor.move_to_infinite_plane(&world)?;
            // A paste or a selection that did not fit is still being placed, so the view stays for
            // that.
            tab.framing.is_following = !tab.pointer.has_paste() && tab.selection().is_none();
        }
        Offer::RuleWithoutExtraStates(rule, board) => {
            set_up(tab, Setup { rule: Some(rule), board, drops_extra_states: true })?;
        }
        Offer::Notes(notes) => tab.editor.set_notes(notes),
        Offer::PasteWithoutExtraStates(cells) => tab.start_paste(&cells, shared),
        Offer::PasteWithRule(cells, rule) => {
            set_rule(tab, rule)?;
            tab.start_paste(&cells, shared);
        }
        Offer::Undo => try_action(tab, Action::Undo, shared)?,
        Offer::EarlierTimeline(work) => tab.editor.revise(Document::of_work(*work)),
        Offer::Parent => try_action(tab, Action::FindParent, shared)?,
        // These use the other tabs, so the workbench does them.
        Offer::Reopen | Offer::Restore(_) => {}
    }
    Ok(())
}

/// Says whether there are cells, paused at the first generation of their timeline.
fn is_at_its_start(editor: &Editor, playback: &Playback) -> bool {
    let is_still = !playback.is_running() && playback.destination().is_none();
    is_still
        && editor.world().generation() == editor.timeline().first()
        && !editor.world().pattern().is_empty()
}

/// Starts opening a pattern.
fn open(tab: &mut Tab, source: Source, shared: &mut Shared) {
    tab.unopened = Some((source.clone(), String::new()));
    let (rules, mut queue) = (shared.rules.clone(), tab.queue(shared));
    queue.cancel(JobKind::Paste);
    queue.send(Job::Open { source, rules });
}

/// Takes a file of the rule with some name. It opens the pattern that was refused for lack of that
/// rule, or else changes to the rule.
fn open_rule_file(
    tab: &mut Tab,
    file: &Source,
    name: &str,
    shared: &mut Shared,
) -> Result<(), Notice> {
    shared.rules.add(file);
    let is_waiting =
        |(_, why): &mut (Source, String)| why.to_lowercase().contains(&name.to_lowercase());
    if let Some((pattern, _)) = tab.unopened.take_if(is_waiting) {
        open(tab, pattern, shared);
        return Ok(());
    }
    set_rule(tab, shared.rules.clone().find_rule(name)?.0)?;
    if tab.notice().is_none_or(|notice| notice.severity == Severity::Error) {
        tab.notify(Notice::info(format!(
            "The rule is now {name}, and patterns that name it will open."
        )));
    }
    Ok(())
}

/// Stops and clears the board, ready to draw on. If it had cells, a notice offers them back.
fn reset(tab: &mut Tab, queue: &mut TabQueue<'_>) -> Result<(), Notice> {
    queue.cancel(JobKind::Open);
    queue.cancel(JobKind::Paste);
    let empty = World::new(Pattern::new(), tab.world().rule().clone(), tab.world().board())?;
    let had_cells = !tab.is_blank();
    tab.load(Document::new(empty), tab.documents.saved.cleared());
    if had_cells {
        tab.notify(Notice::aside("Cleared the board.").offering(Offer::Undo));
    }
    tab.playback.set_step_size(1_u8.into());
    tab.pointer.set_tool(Tool::Draw);
    tab.framing.is_following = false;
    Ok(())
}

/// Stops, and takes one step through the undo history.
fn undo_or_redo(tab: &mut Tab, step: fn(&mut Editor), queue: &mut TabQueue<'_>) {
    queue.cancel(JobKind::Open);
    tab.playback.pause(queue);
    let (before, number) = (tab.world().clone(), tab.editor.document_number());
    step(&mut tab.editor);
    tab.documents.follow(&tab.editor, number);
    tab.edge = EdgeWatch::default();
    tab.framing.show_restored(&before, tab.editor.world());
}

/// Selects every cell, and changes to the tool that moves a selection.
fn select_all(tab: &mut Tab) {
    tab.pointer.interrupt_drag();
    tab.editor.select(tab.world().pattern().bounds().map(Selection::rectangle));
    if tab.selection().is_some() {
        tab.pointer.set_tool(Tool::Select);
    }
}

/// Counts coordinates from the selection's corner or the pointer, or from (0, 0) if they do so
/// already.
fn set_origin(tab: &mut Tab) {
    let corner = tab.selection().map(|area| [area.x.clone(), area.y.clone()]);
    let square = corner.unwrap_or_else(|| tab.pointer.square(tab.camera()));
    tab.framing.origin = Some(square).filter(|it| *it != tab.framing.origin).unwrap_or_default();
    let [x, y] = &tab.framing.origin;
    tab.notify(Notice::info(format!("Coordinates now count from {x}, {y}.")));
}

/// Returns the selection, or else the board, or else a square in the middle of the view.
fn area_to_fill(tab: &Tab) -> Rect {
    let [x, y] = tab.camera().square_at(tab.camera().middle());
    let area = tab.selection().cloned().or_else(|| tab.world().board().area());
    area.unwrap_or_else(|| Rect::new(x - 32, y - 32, 64, 64))
}

/// Changes the rule.
fn set_rule(tab: &mut Tab, rule: Rule) -> Result<(), Notice> {
    set_up(tab, Setup { rule: Some(rule), ..Setup::default() })
}

/// Changes the rule, the board or both. It says so if that converts the cells, and fits a new
/// board in the view.
fn set_up(tab: &mut Tab, setup: Setup) -> Result<(), Notice> {
    if let Some(note) = tab.editor.set_rule_and_board(&setup)? {
        tab.notify(note);
    }
    if let Some(area) = setup.board.and_then(|board| board.area()) {
        tab.framing.camera.fit(area);
    }
    Ok(())
}

/// Says whether an action would edit or select cells by hand, which is refused during a run.
fn is_refused_while_running(action: &Action, pointer: &Pointer, editor: &Editor) -> bool {
    match action {
        Action::Press(_) | Action::Touch(_) => pointer.tool() != Tool::Pan,
        Action::Delete => editor.selection().is_some(),
        Action::Turn(_) => !pointer.has_paste(),
        Action::Fill(_) | Action::Change(_) | Action::Move(_) | Action::SetCells(_) => true,
        Action::AdvanceSelection(_)
        | Action::AdvanceOutside
        | Action::FindParent
        | Action::Find(_) => true,
        _ => false,
    }
}
