//! The dialogs that come before a script is run, and after one has failed.

use std::path::PathBuf;

use eframe::egui::{Button, Label, RichText, ScrollArea, Ui};
use lifescope_core::printable;
use lifescope_scripting::ScriptError;
use lifescope_workbench::file_name;

use crate::controls::Controls;
use crate::message::{FileDialogMode, Message, ScriptFile};
use crate::screen::Screen;

/// The most height that a list or a message takes before it scrolls, in points.
const MOST_HEIGHT: f32 = 240.0;

/// Lists the scripts that came with something that was opened. Only a click runs one.
pub(super) fn show_offer(controls: &mut Controls<'_>, ui: &mut Ui, scripts: &[PathBuf]) {
    ui.set_width(Screen::of(ui.ctx()).dialog_width(420.0));
    ui.heading("Run a script?");
    ui.label("A script can do whatever you can do on this computer. Run one only if you trust it.");
    ScrollArea::vertical().max_height(MOST_HEIGHT).show(ui, |ui| {
        for script in scripts {
            let name = printable(&file_name(script));
            ui.horizontal(|ui| {
                if ui.button("Run").accessible_name(format!("Run {name}")).clicked() {
                    controls.send(Message::RunScript(script.clone()));
                    ui.close();
                }
                ui.add(Label::new(name).truncate()).on_hover_text(script.to_string_lossy());
            });
        }
    });
    ui.add_space(6.0);
    if ui.add(Button::new("Don't run").selected(true)).clicked() {
        ui.close();
    }
}

/// Says why a script failed, and offers to choose a copy of Golly if that would help.
pub(super) fn show_error(controls: &mut Controls<'_>, ui: &mut Ui, error: &ScriptError) {
    ui.set_width(Screen::of(ui.ctx()).dialog_width(520.0));
    ui.heading("The script could not go on");
    ScrollArea::vertical().max_height(MOST_HEIGHT).show(ui, |ui| {
        let message = RichText::new(&error.message).color(ui.visuals().error_fg_color);
        ui.add(Label::new(message).selectable(true));
    });
    if error.needs_golly {
        ui.label("Install Golly, or unpack it anywhere and choose its folder once.");
    }
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        if ui.add(Button::new("Close").selected(true)).clicked() {
            ui.close();
        }
        if error.needs_golly && ui.button("Choose Golly's folder…").clicked() {
            controls.send(Message::ChooseFile(FileDialogMode::Script(ScriptFile::Golly)));
            ui.close();
        }
    });
}
