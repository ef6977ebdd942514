//! The line of advice under the cells.

use crate::action::Tool;
use crate::notice::{Notice, Severity};
use crate::workbench::Workbench;

/// Returns one line on what can be done now, or on why a click did nothing.
pub fn hint(workbench: &Workbench) -> (String, Severity) {
    if workbench.tab().playback().has_refused_edit() {
        let remedy = if workbench.is_touch() {
            "Tap Pause first."
        } else {
            "Press Enter to pause, or R to reset."
        };
        return (format!("{} {remedy}", Notice::running().text), Severity::Error);
    }
    (advice(workbench), Severity::Info)
}

/// Returns the notice for the bottom line, unless the hint there is more urgent.
pub fn aside(workbench: &Workbench) -> Option<&Notice> {
    let tab = workbench.tab();
    let is_urgent = tab.playback().has_refused_edit() || workbench.progress().is_some();
    tab.notice().filter(|notice| notice.is_aside() && !is_urgent)
}

/// Returns the advice that suits the tool and the state of the run.
fn advice(workbench: &Workbench) -> String {
    let tab = workbench.tab();
    let shows_why = workbench.appearance().why;
    let either = |keys, touch| if workbench.is_touch() { touch } else { keys };
    let has_past = tab.world().generation() > tab.timeline().first();
    let text = match tab.pointer().tool() {
        _ if let Some(why) = shows_why.then(|| tab.explain_pointed_cell()).flatten() => return why,
        _ if let Some(outcome) = tab.outcome().filter(|_| tab.is_running()) => {
            return outcome + either(" Enter pauses, and R resets.", "");
        }
        _ if tab.is_running() => either(
            "Running. Press Enter to pause and edit, or R to reset. Scroll to zoom.",
            "Running. Tap Pause to edit, or Reset to clear.",
        ),
        _ if tab.pointer().is_paste_pinned() => either(
            "Enter or a click places it here. S fits it, arrows nudge it, . and , step it, Esc drops it.",
            "Tap to place it where it is shown.",
        ),
        _ if tab.pointer().has_paste() => either(
            "Click to place it. S fits it to a stream, arrows nudge it, < > turn it, X Y flip it, Esc drops it.",
            "Tap to place it. The buttons at the top turn and nudge it.",
        ),
        Tool::Draw if shows_why && !workbench.are_counts_legible() => either(
            "Zoom in to read the neighbour counts, or point at a cell to see why.",
            "Spread two fingers to read the neighbour counts, or tap a cell to see why.",
        ),
        Tool::Draw if shows_why => either(
            "Numbers count neighbours. Rings are born next, and discs die. Point at a cell to see why.",
            "Rings are born next, and discs die. Tap a cell to see why, or turn Why? off to draw.",
        ),
        Tool::Draw if let Some(outcome) = tab.outcome() => return outcome,
        Tool::Draw if tab.camera().shrink() > 0 => either(
            "Press G to go, or zoom in to draw. R resets.",
            "Tap Go, or spread two fingers to zoom in and draw.",
        ),
        Tool::Draw if tab.world().pattern().is_empty() && !has_past => either(
            "Click cells to bring them to life, then press G to go. R resets.",
            "Tap cells to bring them to life, then tap Go. Two fingers zoom and move.",
        ),
        Tool::Draw if has_past => either(
            "Paused. G goes on, Space steps, and B steps back. Scroll to zoom, or press F to fit.",
            "Paused. Tap Go, or drag the timeline back. Two fingers zoom and move.",
        ),
        Tool::Draw => either(
            "Press G to go, or Space for one step. A click changes a cell. Scroll to zoom.",
            "Tap more cells, or tap Go. Two fingers zoom and move.",
        ),
        Tool::Line => "Drag to draw a straight line.",
        Tool::Flood => either(
            "Click a region to fill it, or a filled one to clear it.",
            "Tap a region to fill it.",
        ),
        _ if tab.selection().is_some() => either(
            "Drag it, or nudge it with the arrows. < > turn it, X Y flip it, . and , step it.",
            "Drag the selection to move it. Its buttons turn, nudge and step it.",
        ),
        Tool::Pick => either(
            "Click an object to select the whole of it.",
            "Tap an object to select the whole of it.",
        ),
        Tool::Select => "Drag to select a rectangle.",
        Tool::Pan => either("Drag to move the view, and scroll to zoom.", "Drag to move the view."),
    };
    text.into()
}
