//! The menu bar, which is made from the command table.

use eframe::egui::containers::menu::{self, MenuConfig};
use eframe::egui::{self, Align, Button, Layout, Panel, ScrollArea, Ui};
use lifescope_workbench::{Action, Command, CommandId, MENUS, Menu, Source, file_name};

use crate::controls::{Controls, SidePanel, indent, with_tooltip};
use crate::message::Message;
use crate::platform::FRONT_END;
use crate::screen::Screen;
use crate::style::{FINGER, bar_frame};

/// Shows the menus, and the switches that open the panels.
pub(crate) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    Panel::top("menus").frame(bar_frame(ui, 3)).show(ui, |ui| {
        let config = MenuConfig::new().style(menu_style);
        egui::MenuBar::new().style(menu_style).config(config).ui(ui, |ui| {
            let has_commands = |menu: &&Menu| menu.commands().any(|one| one.is_in(FRONT_END));
            for menu in MENUS.iter().filter(has_commands) {
                ui.menu_button(menu.title, |ui| {
                    let room =
                        ui.ctx().content_rect().height() - ui.spacing().interact_size.y - 36.0;
                    let list = ScrollArea::vertical().min_scrolled_height(room).max_height(room);
                    list.show(ui, |ui| show_menu(controls, ui, menu));
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| switches(controls, ui));
        });
    });
}

/// Gives menus more room than egui does.
fn menu_style(style: &mut egui::Style) {
    menu::menu_style(style);
    let is_for_fingers = style.spacing.interact_size.y >= FINGER;
    style.spacing.button_padding = egui::vec2(if is_for_fingers { 11.0 } else { 8.0 }, 3.0);
    style.spacing.item_spacing = egui::vec2(4.0, 1.0);
}

/// Shows the switches for "Why?" and, if they fit, the panels, from right to left.
fn switches(controls: &mut Controls<'_>, ui: &mut Ui) {
    use CommandId::{GraphPanel, Identify, PatternsPanel, RulesPanel, ToolsPanel, Why};
    controls.button(ui, Why, Button::new);
    if !Screen::of(ui.ctx()).has_switches() {
        return;
    }
    let identify = Command::with_id(Identify);
    let is_open = controls.open_panels.side == Some(SidePanel::Identify);
    if with_tooltip(ui.add(Button::new(identify.label).selected(is_open)), identify).clicked() {
        controls.send(Message::ToggleIdentifyPanel);
    }
    for id in [GraphPanel, RulesPanel, ToolsPanel, PatternsPanel] {
        controls.button(ui, id, Button::new);
    }
}

/// Shows one menu's lines.
fn show_menu(controls: &mut Controls<'_>, ui: &mut Ui, menu: &Menu) {
    ui.set_min_width(220.0);
    for (index, section) in menu.sections.iter().enumerate() {
        let mut show_lines = |ui: &mut Ui| {
            let commands = section.commands.iter().filter(|command| command.is_in(FRONT_END));
            commands.for_each(|command| show_line(controls, ui, command));
        };
        if let Some(title) = section.submenu {
            ui.menu_button((indent(), title), show_lines);
            continue;
        }
        if index > 0 {
            ui.separator();
        }
        show_lines(ui);
    }
}

/// Shows a command. One of them is a submenu, which lists the files last opened or saved.
fn show_line(controls: &mut Controls<'_>, ui: &mut Ui, command: &Command) {
    if command.id != CommandId::OpenRecent {
        return controls.menu_item(ui, command);
    }
    ui.menu_button((indent(), command.label), |ui| {
        let paths = controls.workbench.recent_files();
        if paths.is_empty() {
            ui.add_enabled(false, Button::new("None"));
        }
        for path in paths {
            if ui.add(Button::new(file_name(path)).wrap_mode(egui::TextWrapMode::Extend)).clicked()
            {
                controls.act(Action::Open(Source::File(path.clone())));
            }
        }
    });
}
