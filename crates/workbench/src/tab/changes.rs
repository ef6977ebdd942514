//! The commands that change the selected cells as a whole.

use lifescope_core::random::{self, Symmetry};
use lifescope_core::{Marks, Rule};

use super::document::Document;
use super::document::selection::Selection;
use super::editor::Editor;
use crate::action::{Change, PasteMode};
use crate::names::rule_name;
use crate::notice::Notice;
use crate::storage::autosave::work::Work;

/// The longest side of a selection that can be inverted.
const LONGEST_INVERTED: u32 = 8192;

/// Makes a change, as one undo step.
pub(super) fn make(change: Change, editor: &mut Editor) -> Result<(), Notice> {
    let cells = editor.selected_cells();
    match change {
        Change::ClearOutside => editor.set_other_cells(Default::default()),
        Change::Invert => invert(editor),
        Change::Shrink => {
            editor.select(cells.bounds().map(Selection::rectangle));
            Ok(())
        }
        Change::ClearTrail => {
            let marks = editor.world().rule().marks();
            let is_trail = |state| marks.is_some_and(|marks| marks.is_trail(state));
            editor.set_selected_cells(
                cells.map_states(|state| if is_trail(state) { 0 } else { state }),
            )
        }
        Change::Mark => mark(editor),
    }
}

/// Starts the timeline afresh from the cells shown.
pub(super) fn make_generation_zero(editor: &mut Editor) -> Result<(), Notice> {
    let world = editor.world().clone();
    if world.rule().alternates() && world.generation().bit(0) {
        return Err(Notice::error(
            "This rule treats odd generations differently. Step once more first.",
        ));
    }
    let shown = world.with_generation(0_u8);
    let work = Work { edits: vec![shown.clone()], shown, last: 0_u8.into(), ..editor.to_work() };
    editor.revise(Document::of_work(work));
    Ok(())
}

/// Brings the selection's empty squares to life, and clears its others.
fn invert(editor: &mut Editor) -> Result<(), Notice> {
    let Some(area) = editor.selection() else { return Ok(()) };
    let [width, height] = [&area.width, &area.height]
        .map(|side| u32::try_from(side).ok().filter(|&it| it <= LONGEST_INVERTED));
    let (width, height) =
        width.zip(height).ok_or(Notice::error("Select at most 8,192 cells each way to invert."))?;
    let full = random::fill(width, height, 1.0, Symmetry::C1, 0)
        .translated(area.x.clone(), area.y.clone());
    editor.set_selected_cells(editor.world().board().clip(&full).without(&editor.selected_cells()))
}

/// Marks the selected live cells, under the History rule if the rule has no marks.
fn mark(editor: &mut Editor) -> Result<(), Notice> {
    let rule = editor.world().rule();
    let has_marks = |rule: &Rule| rule.marks().and_then(Marks::marked_state).is_some();
    let with_marks =
        Some(rule.clone()).filter(has_marks).or_else(|| format!("{rule}History").parse().ok());
    let Some((marks, with_marks)) = with_marks.and_then(|it: Rule| Some((it.marks()?, it))) else {
        return Err(Notice::error(format!(
            "{} has no History form, so cells cannot be marked.",
            rule_name(rule)
        )));
    };
    let mark = |state| marks.marked_state().filter(|_| marks.is_alive(state)).unwrap_or(state);
    let marked = editor.selected_cells().map_states(mark);
    let had_selection = editor.selection().is_some();
    let cells = PasteMode::Or.combine(&editor.other_cells(), &marked, &with_marks);
    let world = editor.world().with_rule(with_marks)?.with_pattern(cells)?;
    editor.commit(world);
    // An edit drops the selection of a picked object.
    if had_selection && editor.selection().is_none() {
        editor.select(Some(Selection::object(&marked, editor.world().pattern())));
    }
    Ok(())
}
