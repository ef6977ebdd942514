//! The dialog that lists unsaved work, to restore or to delete.

use eframe::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};
use lifescope_workbench::{Action, UnsavedWork};

use crate::controls::Controls;
use crate::screen::Screen;

/// The dialog's state.
#[derive(Default)]
pub(crate) struct RestoreDialog {
    /// The work that the user has asked to delete, and has yet to confirm.
    to_delete: Vec<UnsavedWork>,
}

impl RestoreDialog {
    /// Shows the dialog.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        ui.set_width(Screen::of(ui.ctx()).dialog_width(520.0));
        ui.heading("Restore unsaved work");
        if !self.to_delete.is_empty() {
            return self.confirm_deletion(controls, ui);
        }
        let list = controls.workbench.unsaved_work();
        ui.weak(match list.as_deref() {
            None => "Looking for unsaved work…",
            Some([]) => "There is none. What you clear, replace or close unsaved is listed here.",
            Some(_) => "What you cleared, replaced or closed without saving, the latest first.",
        });
        ui.add_space(4.0);
        let list = list.unwrap_or_default();
        let height = row_height(ui);
        let room = (ui.ctx().content_rect().height() - 210.0).clamp(height, 480.0);
        let wanted = room.min(list.len() as f32 * (height + ui.spacing().item_spacing.y));
        let scrolled = ScrollArea::vertical().min_scrolled_height(wanted).max_height(room);
        scrolled.show_rows(ui, height, list.len(), |ui, rows| {
            list[rows].iter().for_each(|work| self.show_row(controls, ui, work));
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if ui.button("Close").clicked() {
                ui.close();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if list.len() > 1 && ui.button("Delete all…").clicked() {
                    self.to_delete = list;
                }
            });
        });
    }

    /// Shows the name, the size and the age of some work, with its buttons.
    fn show_row(&mut self, controls: &mut Controls<'_>, ui: &mut Ui, work: &UnsavedWork) {
        let size = vec2(ui.available_width(), row_height(ui));
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.set_height(size.y);
            if ui.button("Delete…").accessible_name(format!("Delete {}", work.name)).clicked() {
                self.to_delete = vec![work.clone()];
            }
            let restore = ui.add(Button::new("Restore").selected(true));
            if restore.accessible_name(format!("Restore {}", work.name)).clicked() {
                controls.act(Action::Restore(work.clone()));
                ui.close();
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add_space(2.0);
                ui.add(Label::new(RichText::new(&work.name).strong()).truncate());
                let weak = ui.visuals().weak_text_color();
                let error = ui.visuals().error_fg_color;
                let color = if work.warning.is_some() { error } else { weak };
                let about = Label::new(RichText::new(work.about()).color(color));
                ui.add(if Screen::of(ui.ctx()).is_narrow() {
                    about.wrap()
                } else {
                    about.truncate()
                });
            });
        });
    }

    /// Asks whether the user is sure of a deletion, and makes it if so.
    fn confirm_deletion(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        ui.label(match &self.to_delete[..] {
            [work] => format!("Delete {} ({})? That cannot be undone.", work.name, work.about()),
            all => format!("Delete all {} patterns? That cannot be undone.", all.len()),
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if ui.add(Button::new("Cancel").selected(true)).clicked() {
                self.to_delete.clear();
            }
            if ui.button("Delete").clicked() {
                let deletions = self.to_delete.drain(..).map(Action::DeleteUnsavedWork);
                deletions.for_each(|action| controls.act(action));
            }
        });
    }
}

/// Returns the height of a row, in points. On a narrow screen it has a third line.
fn row_height(ui: &Ui) -> f32 {
    if Screen::of(ui.ctx()).is_narrow() { 60.0 } else { 42.0 }
}
