//! The menu bar. Its table is also where keys are looked up, so every key has a menu item.

// A browser has no files to list.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

use eframe::egui::{self, Align, Button, Layout, Panel, ScrollArea, Ui};
use lifescope_workbench::{Action, Source, file_name};

use crate::App;
use crate::bars::bar_frame;
use crate::command::{Command, indent};
use crate::commands as c;

/// A run of lines in a menu.
pub(crate) enum Group {
    /// Commands, set off by a rule.
    Lines(&'static [Command]),
    /// Commands in a menu of their own.
    Nested(&'static str, &'static [Command]),
    /// A menu of its own, whose lines change.
    Listing(&'static str, fn(&App) -> Vec<(String, Action)>),
}
use Group::{Lines, Listing, Nested};

/// Each menu's title and lines.
pub(crate) const MENUS: [(&str, &[Group]); 5] = [
    (
        "File",
        &[
            Lines(&[c::OPEN, c::SEARCH]),
            #[cfg(not(target_arch = "wasm32"))]
            Listing("Open recent", recent_files),
            #[cfg(not(target_arch = "wasm32"))]
            Listing("Restore unsaved work", unsaved_work),
            Lines(&[c::SAVE]),
            Lines(&c::EXPORTS),
            #[cfg(not(target_arch = "wasm32"))]
            Lines(&[c::QUIT]),
            #[cfg(target_arch = "wasm32")]
            Lines(&[c::SHARE]),
        ],
    ),
    (
        "Edit",
        &[
            Lines(&[c::UNDO, c::REDO]),
            Lines(&c::CLIPBOARD),
            Lines(&[c::CLEAR, c::FILL, c::SELECT_ALL, c::CANCEL]),
            Lines(&c::TURNS),
            Lines(&c::TOOLS),
        ],
    ),
    (
        "Run",
        &[
            Lines(&[c::GO, c::GO_OR_PAUSE, c::RESET]),
            Lines(&[c::STEP, c::BIG_STEP, c::STEP_BACK, c::REWIND, c::GO_TO]),
            Lines(&[c::FASTER, c::SLOWER]),
            Lines(&[c::IDENTIFY]),
        ],
    ),
    (
        "View",
        &[
            Lines(&c::FRAMING),
            Nested("Move the view", &c::PANS),
            Lines(&c::OVERLAYS),
            Nested("Theme", &c::THEMES),
            Lines(&c::PANELS),
        ],
    ),
    ("Help", &[Lines(&[c::HOW_TO_PLAY, c::KEYS])]),
];

/// Lists the files last opened or saved.
fn recent_files(app: &App) -> Vec<(String, Action)> {
    let paths = app.bench.recent_files().iter();
    paths.map(|path| (file_name(path), Action::Open(Source::File(path.clone())))).collect()
}

/// Lists the work that earlier sessions left unsaved.
fn unsaved_work(app: &App) -> Vec<(String, Action)> {
    let left = app.bench.unsaved_work().into_iter();
    left.map(|work| (format!("From {}", work.age()), Action::Restore(work))).collect()
}

/// Lists the commands in a menu.
pub(crate) fn commands_in(groups: &'static [Group]) -> impl Iterator<Item = &'static Command> {
    groups.iter().flat_map(|group| match group {
        Lines(commands) | Nested(_, commands) => *commands,
        Listing(..) => &[],
    })
}

/// Shows the menus, and the switches that open the panels.
pub(crate) fn bar(app: &mut App, ui: &mut Ui) {
    Panel::top("menus").frame(bar_frame(ui, 3)).show(ui, |ui| {
        egui::MenuBar::new().style(menu_style).config(config()).ui(ui, |ui| {
            for (title, groups) in MENUS {
                ui.menu_button(title, |ui| {
                    let room = ui.ctx().content_rect().height() - 60.0;
                    ScrollArea::vertical()
                        .min_scrolled_height(room)
                        .show(ui, |ui| menu(app, ui, groups));
                });
            }
            if ui.available_width() > 420.0 {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    for command in c::PANELS.iter().chain([&c::IDENTITY_PANEL, &c::WHY]).rev() {
                        command.shown_as(app, ui, Button::new(command.label));
                    }
                });
            }
        });
    });
}

/// Returns the settings of the menus that drop from the bar.
fn config() -> egui::containers::menu::MenuConfig {
    egui::containers::menu::MenuConfig::new().style(menu_style)
}

/// Gives menus more room than egui does.
fn menu_style(style: &mut egui::Style) {
    egui::containers::menu::menu_style(style);
    style.spacing.button_padding = egui::vec2(8.0, 3.0);
    style.spacing.item_spacing = egui::vec2(4.0, 1.0);
}

/// Shows one menu's lines.
fn menu(app: &mut App, ui: &mut Ui, groups: &[Group]) {
    ui.set_min_width(220.0);
    for (index, group) in groups.iter().enumerate() {
        match group {
            Lines(commands) => {
                if index > 0 {
                    ui.separator();
                }
                commands.iter().for_each(|command| command.item(app, ui));
            }
            Listing(title, lines) => {
                drop(ui.menu_button((indent(), *title), |ui| listing(app, ui, lines(app))))
            }
            Nested(title, commands) => {
                ui.menu_button((indent(), *title), |ui| {
                    commands.iter().for_each(|line| line.item(app, ui))
                });
            }
        }
    }
}

/// Shows the lines of a menu that changes.
fn listing(app: &mut App, ui: &mut Ui, lines: Vec<(String, Action)>) {
    if lines.is_empty() {
        ui.add_enabled(false, Button::new("None"));
    }
    for (label, action) in lines {
        if ui.add(Button::new(label).wrap_mode(egui::TextWrapMode::Extend)).clicked() {
            app.act(action);
        }
    }
}
