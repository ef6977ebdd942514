//! The top bar: the menus, which are made from the command table, the tools and the switches.

use eframe::egui::containers::menu::{self, MenuConfig};
use eframe::egui::{self, Align, Button, Layout, Panel, ScrollArea, Ui, style::ScrollStyle};
use lifescope_workbench::{
    Action, Command, CommandId, MENUS, Menu, Place, Section, Source, file_name,
};

use super::tool_strip;
use crate::controls::{Controls, SidePanel, indent, with_tooltip};
use crate::icon;
use crate::message::Message;
use crate::platform::FRONT_END;
use crate::screen::Screen;
use crate::style::{FINGER, bar_frame};

/// The commands that have a switch in a wide window, from right to left, and otherwise a menu item.
const SWITCHES: [CommandId; 4] =
    [CommandId::Identify, CommandId::GraphPanel, CommandId::RulesPanel, CommandId::PatternsPanel];

/// Shows the menus, the tools, and the switches that open the panels.
pub(crate) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    let has_one_row = Screen::of(ui.ctx()).has_tools_beside_menus();
    Panel::top("menus").frame(bar_frame(ui, 2)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(icon::SMALLEST_BUTTON);
        egui::MenuBar::new().style(menu_style).config(menu_config()).ui(ui, |ui| {
            let has_commands = |menu: &&Menu| menu.commands().any(|one| one.is_in(FRONT_END));
            for menu in MENUS.iter().filter(has_commands) {
                ui.menu_button(menu.title, |ui| scrolling(ui, |ui| show_menu(controls, ui, menu)));
            }
            if has_one_row {
                ui.add_space(12.0);
                show_tools_and_switches(controls, ui);
            }
        });
        if !has_one_row {
            egui::MenuBar::new()
                .style(menu_style)
                .ui(ui, |ui| show_tools_and_switches(controls, ui));
        }
    });
}

/// Returns how every menu is styled.
pub(super) fn menu_config() -> MenuConfig {
    MenuConfig::new().style(menu_style)
}

/// Gives menus more room than egui does.
fn menu_style(style: &mut egui::Style) {
    menu::menu_style(style);
    let is_for_fingers = style.spacing.interact_size.y >= FINGER;
    style.spacing.button_padding = egui::vec2(if is_for_fingers { 11.0 } else { 8.0 }, 3.0);
    style.spacing.item_spacing = egui::vec2(4.0, 1.0);
}

/// Shows the tools on the left, and on the right the switches for "Why?" and, if they fit, the panels.
fn show_tools_and_switches(controls: &mut Controls<'_>, ui: &mut Ui) {
    ui.scope(|ui| tool_strip::show(controls, ui));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        controls.button(ui, CommandId::Why, Button::new);
        if !Screen::of(ui.ctx()).has_switches() {
            return;
        }
        let [identify, others @ ..] = SWITCHES;
        let identify = Command::with_id(identify);
        let is_open = controls.open_panels.side == Some(SidePanel::Identify);
        if with_tooltip(ui.add(Button::new(identify.label).selected(is_open)), identify).clicked() {
            controls.send(Message::ToggleIdentifyPanel);
        }
        for id in others {
            controls.button(ui, id, Button::new);
        }
    });
}

/// Shows the lines of a menu, with a scroll bar if the window is too short for them.
pub(super) fn scrolling(ui: &mut Ui, show_lines: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().height() - ui.spacing().interact_size.y - 36.0;
    ui.spacing_mut().scroll = ScrollStyle::solid();
    ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, show_lines);
}

/// Shows one menu's lines.
fn show_menu(controls: &mut Controls<'_>, ui: &mut Ui, menu: &Menu) {
    ui.set_min_width(220.0);
    let mut is_first = true;
    for section in menu.sections {
        if lines(ui, section).is_empty() || !section.is_shown(controls.workbench) {
            continue;
        }
        if let Place::Submenu(title) = section.place {
            let show_lines = |ui: &mut Ui| show_section(controls, ui, section);
            ui.menu_button((indent(), title), |ui| scrolling(ui, show_lines));
        } else {
            if !is_first {
                ui.separator();
            }
            show_section(controls, ui, section);
        }
        is_first = false;
    }
}

/// Shows the lines of a section.
pub(super) fn show_section(controls: &mut Controls<'_>, ui: &mut Ui, section: &Section) {
    for command in lines(ui, section) {
        match command.id {
            CommandId::OpenRecent => show_recent_files(controls, ui, command.label),
            #[cfg(not(target_arch = "wasm32"))]
            CommandId::Quit => {
                show_scripts(controls, ui);
                controls.menu_item(ui, command);
            }
            _ => controls.menu_item(ui, command),
        }
    }
}

/// Lists the commands of a section that the window has, and has no button for.
fn lines(ui: &Ui, section: &Section) -> Vec<&'static Command> {
    let switches = if Screen::of(ui.ctx()).has_switches() { &SWITCHES[..] } else { &[] };
    let is_listed = |command: &&Command| {
        section.place != Place::Elsewhere
            && command.is_in(FRONT_END)
            && !switches.contains(&command.id)
    };
    section.commands.iter().filter(is_listed).collect()
}

/// Shows a submenu of the files last opened or saved.
fn show_recent_files(controls: &mut Controls<'_>, ui: &mut Ui, title: &str) {
    ui.menu_button((indent(), title), |ui| {
        let paths = controls.workbench.recent_files();
        if paths.is_empty() {
            ui.add_enabled(false, Button::new("None"));
        }
        for path in paths {
            let line = Button::new(file_name(path)).wrap_mode(egui::TextWrapMode::Extend);
            if ui.add(line).clicked() {
                controls.act(Action::Open(Source::File(path.clone())));
            }
        }
    });
}

/// Shows the line that runs a script, and a submenu of those last run once there are any. They are
/// not in the command table, which every front end carries.
#[cfg(not(target_arch = "wasm32"))]
fn show_scripts(controls: &mut Controls<'_>, ui: &mut Ui) {
    use crate::message::{FileDialogMode, ScriptFile};

    if ui.button((indent(), "Run script…")).accessible_name("Run script…").clicked() {
        controls.send(Message::ChooseFile(FileDialogMode::Script(ScriptFile::ToRun)));
    }
    let paths = controls.recent_scripts;
    if !paths.is_empty() {
        ui.menu_button((indent(), "Run recent"), |ui| {
            for path in paths {
                let line = Button::new(file_name(path)).wrap_mode(egui::TextWrapMode::Extend);
                if ui.add(line).on_hover_text(path.to_string_lossy()).clicked() {
                    controls.send(Message::RunScript(path.clone()));
                }
            }
        });
    }
    ui.separator();
}
