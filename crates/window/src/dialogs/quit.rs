//! The dialog that asks before the window closes on work that could not be autosaved.

use eframe::egui::{Button, Ui};

use crate::controls::Controls;
use crate::message::Message;
use crate::screen::Screen;

/// Shows the dialog, with the reason that autosaving failed.
pub(super) fn show(controls: &mut Controls<'_>, ui: &mut Ui, failure: &str) {
    ui.set_width(Screen::of(ui.ctx()).dialog_width(420.0));
    ui.heading("Quit and lose work?");
    ui.label(failure);
    ui.label("To keep it, save whatever says “not autosaved”, among the tabs and in File > Restore unsaved work.");
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        if ui.add(Button::new("Cancel").selected(true)).clicked() {
            ui.close();
        }
        if ui.button("Quit anyway").clicked() {
            controls.send(Message::QuitAnyway);
        }
    });
}
