//! The dialog that asks a command's question, such as which generation to go to.

use eframe::egui::Ui;
use lifescope_workbench::Question;

use super::form::{focus_if_free, is_confirmed};
use crate::controls::Controls;
use crate::screen::Screen;
use crate::style::text_field;

/// Shows the dialog, with the text typed so far.
pub(super) fn show(
    controls: &mut Controls<'_>,
    ui: &mut Ui,
    question: Question,
    text: &mut String,
) {
    let [title, example, verb] = question.words();
    ui.set_width(Screen::of(ui.ctx()).dialog_width(320.0));
    ui.heading(title);
    let field = text_field(text).hint_text(example).desired_width(f32::INFINITY).margin(4);
    focus_if_free(&ui.add(field).accessible_name("Answer"));
    let action = question.action(text, controls.tab().world().notes());
    if let (Err(problem), false) = (&action, text.is_empty()) {
        ui.colored_label(ui.visuals().error_fg_color, problem.to_string());
    }
    if let (true, Ok(action)) = (is_confirmed(ui, verb, action.is_ok()), action) {
        controls.act(action);
        ui.close();
    }
}
