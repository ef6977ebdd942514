//! The dialog that asks for a generation, and goes to it.

use eframe::egui::{TextEdit, Ui};
use lifescope_workbench::Action;

use super::form::{focus_if_free, is_confirmed};
use crate::controls::Controls;

/// Shows the dialog, with the text typed so far.
pub(super) fn show(controls: &mut Controls<'_>, ui: &mut Ui, text: &mut String) {
    ui.set_width(320.0);
    ui.heading("Go to generation");
    let field =
        TextEdit::singleline(text).hint_text("1000, 1e9 or 2^40").desired_width(f32::INFINITY);
    focus_if_free(&ui.add(field).accessible_name("Generation to go to"));
    let goal = lifescope_core::parse_count(text);
    if let (Err(error), false) = (&goal, text.is_empty()) {
        ui.colored_label(ui.visuals().error_fg_color, error.to_string());
    }
    if let (true, Ok(goal)) = (is_confirmed(ui, "Go there", goal.is_ok()), goal) {
        controls.act(Action::GoTo(goal));
        ui.close();
    }
}
