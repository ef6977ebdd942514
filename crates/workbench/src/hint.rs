//! The line of advice under the cells.

use crate::action::Tool;
use crate::notice::Severity;
use crate::workbench::Workbench;

/// Returns one line on what can be done now, or on why a click did nothing.
pub fn hint(workbench: &Workbench) -> (String, Severity) {
    let tab = workbench.tab();
    if tab.playback().has_refused_edit() {
        let text = "Cells can't be changed while it runs. Press Enter to pause, or R to reset.";
        return (text.into(), Severity::Error);
    }
    (advice(workbench), Severity::Info)
}

/// Returns the advice that suits the tool and the state of the run.
fn advice(workbench: &Workbench) -> String {
    let (tab, shows_why) = (workbench.tab(), workbench.appearance().why);
    let text = match tab.pointer().tool() {
        _ if let Some(why) = shows_why.then(|| tab.explain_pointed_cell()).flatten() => return why,
        _ if let Some(outcome) = tab.outcome().filter(|_| tab.is_running()) => {
            return outcome + " Enter pauses, and R resets.";
        }
        _ if tab.is_running() => "Running. Press Enter to pause and edit, or R to reset.",
        _ if tab.pointer().has_paste() => {
            "Click to place it. < > turn it, X Y flip it, Esc drops it."
        }
        Tool::Draw if shows_why && !workbench.are_counts_legible() => {
            "Zoom in to read the neighbour counts, or point at a cell to see why."
        }
        Tool::Draw if shows_why => {
            "Numbers count neighbours. Rings are born next, and discs die. Point at a cell to see why."
        }
        Tool::Draw if let Some(outcome) = tab.outcome() => return outcome,
        Tool::Draw if tab.camera().shrink() > 0 => "Press G to go, or zoom in to draw. R resets.",
        Tool::Draw => "Click cells to bring them to life, then press G to go. R resets.",
        _ if tab.selection().is_some() => {
            "Drag the selection to move it. < > turn it, X Y flip it, Delete clears it."
        }
        Tool::Pick => "Click an object to select the whole of it.",
        Tool::Select => "Drag to select a rectangle.",
        Tool::Pan => "Drag to move the view, and scroll to zoom.",
    };
    text.into()
}
