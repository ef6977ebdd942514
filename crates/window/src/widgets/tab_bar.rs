//! The row of tabs, which is shown once there are two.

use eframe::egui::{Button, Panel, RichText, ScrollArea, Ui, Vec2, vec2};
use lifescope_workbench::{Action, CommandId, TabAction};

use crate::controls::Controls;
use crate::style::{bar_frame, fitting_size};

/// Shows each tab with a button that closes it, and then a button that adds a tab.
pub(crate) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    let tabs = controls.workbench.tabs();
    let shown = controls.workbench.tab_index();
    if tabs.len() < 2 {
        return;
    }
    Panel::top("tabs").frame(bar_frame(ui, 3)).show(ui, |ui| {
        let square = Vec2::splat(ui.spacing().interact_size.y);
        let room = vec2(ui.available_width() - square.x - 24.0, 20.0);
        let was_shown = ui
            .data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.scope_id(), shown), shown));
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (index, tab) in tabs.iter().enumerate() {
                    let size = fitting_size(ui, &tab.title(), room);
                    let title = RichText::new(tab.title()).size(size);
                    let button = ui.add(Button::new(title).selected(index == shown));
                    let close = Button::new("×").selected(index == shown).min_size(square);
                    let close = ui.add(close).accessible_name(format!("Close {}", tab.title()));
                    if close.clicked() || button.middle_clicked() {
                        controls.act(Action::Tabs(TabAction::Close(index)));
                    } else if button.clicked() {
                        controls.act(Action::Tabs(TabAction::Show(index)));
                    }
                    if index == shown && shown != was_shown {
                        button.union(close).scroll_to_me(None);
                    }
                    ui.add_space(6.0);
                }
                controls.button(ui, CommandId::NewTab, |_| Button::new("+").min_size(square));
            });
        });
    });
}
