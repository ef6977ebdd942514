//! The two help pages: how to play, and all the keys.

use eframe::egui::{Grid, ScrollArea, Ui};
use lifescope_workbench::{MENUS, Menu};

use crate::keys;

/// The rules of the game, and the controls that matter first.
const HOW_TO_PLAY: &str =
    "Click cells to bring them to life, then press G to go. R stops and clears the grid.

In each generation, every cell counts the live ones among its eight neighbours:

1.  A live cell with fewer than two dies.
2.  A live cell with two or three survives.
3.  A live cell with more than three dies.
4.  A dead cell with exactly three comes to life.

Try three cells in a row. The “Why?” view shows what each cell will do next.";

/// The menus whose keys each column of the help lists.
const KEY_COLUMNS: [&[&str]; 3] = [&["Run", "File", "Help"], &["Edit"], &["View"]];

/// Shows the rules of the game.
pub(super) fn show_how_to_play(ui: &mut Ui) {
    page(ui, "How to play", 520.0, |ui| drop(ui.label(HOW_TO_PLAY)));
}

/// Shows every key.
pub(super) fn show_keys(ui: &mut Ui) {
    page(ui, "Keys", 760.0, key_table);
}

/// Shows something to read, under a title and over a Close button.
fn page(ui: &mut Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().size();
    ui.set_width(width.min(room.x - 80.0));
    ui.heading(title);
    ui.add_space(4.0);
    ScrollArea::both().max_height(room.y - 150.0).show(ui, contents);
    ui.add_space(6.0);
    if ui.button("Close").clicked() {
        ui.close();
    }
}

/// Lists every key, menu by menu.
fn key_table(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal_top(|ui| {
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
