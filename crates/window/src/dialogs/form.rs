//! What the dialogs that ask for something have in common.

use eframe::egui::{Button, Key, Response, Ui};

/// Shows a dialog's two buttons, and says whether its action was asked for, by a click or Enter.
pub(super) fn is_confirmed(ui: &mut Ui, action: &str, is_ready: bool) -> bool {
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let is_clicked = ui.add_enabled(is_ready, Button::new(action).selected(true)).clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        is_clicked
    });
    row.inner || (is_ready && ui.input(|input| input.key_pressed(Key::Enter)))
}

/// Gives a dialog's field the focus, unless something else has it.
pub(crate) fn focus_if_free(field: &Response) {
    if field.ctx.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}
