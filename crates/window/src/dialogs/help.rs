//! The two help pages: how to play, and all the keys.

use eframe::egui::{Align, Grid, Layout, ScrollArea, Ui};
use lifescope_workbench::{MENUS, Menu};

use crate::keys;
use crate::screen::Screen;

/// The rules of the game.
const RULES: &str =
    "In each generation, every cell counts the live ones among its eight neighbours:

1.  A live cell with fewer than two dies.
2.  A live cell with two or three survives.
3.  A live cell with more than three dies.
4.  A dead cell with exactly three comes to life.

Try three cells in a row. The “Why?” view shows what each cell will do next.";

/// The menus whose keys each column of the help lists.
const KEY_COLUMNS: [&[&str]; 3] = [&["Run", "File"], &["Edit"], &["View", "Help"]];

/// The width, in points, that those columns need side by side.
const KEYS_WIDTH: f32 = 820.0;

/// Shows the controls that matter first, and the rules of the game.
pub(super) fn show_how_to_play(ui: &mut Ui, is_touch: bool) {
    let start = match is_touch {
        true => "Tap cells to bring them to life, then tap Go. Reset stops and clears the grid.",
        false => {
            "Click cells to bring them to life, then press G to go. R stops and clears the grid."
        }
    };
    page(ui, "How to play", 520.0, |ui| drop(ui.label(format!("{start}\n\n{RULES}"))));
}

/// Shows every key.
pub(super) fn show_keys(ui: &mut Ui) {
    page(ui, "Keys", KEYS_WIDTH, key_table);
}

/// Shows something to read, under a title and over a Close button.
fn page(ui: &mut Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().size();
    ui.set_width(Screen::of(ui.ctx()).dialog_width(width));
    ui.heading(title);
    ui.add_space(4.0);
    ScrollArea::vertical().max_height(room.y - 170.0).show(ui, contents);
    ui.add_space(6.0);
    if ui.button("Close").clicked() {
        ui.close();
    }
}

/// Lists every key, menu by menu.
fn key_table(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 18.0;
    let has_columns = ui.available_width() >= KEYS_WIDTH;
    let layout = if has_columns { Layout::left_to_right } else { Layout::top_down };
    ui.with_layout(layout(Align::Min), |ui| {
        for titles in KEY_COLUMNS {
            let menus =
                titles.iter().flat_map(|&title| MENUS.iter().find(|menu| menu.title == title));
            Grid::new(titles).spacing([14.0, 4.0]).show(ui, |ui| {
                for command in menus.flat_map(Menu::commands) {
                    let names = keys::names(command, ui.ctx());
                    if !names.is_empty() {
                        ui.weak(command.label.trim_end_matches('…'));
                        ui.strong(names.join(" or "));
                        ui.end_row();
                    }
                }
            });
            ui.add_space(18.0);
        }
    });
    ui.add_space(8.0);
    ui.weak("The wheel zooms, and the right or middle button drags the view. Shift+Tab reaches the buttons.");
}
