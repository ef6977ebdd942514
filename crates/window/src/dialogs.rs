//! Dialogs, which take all input until they are closed.

use eframe::egui::{Button, Grid, Id, Key, Modal, ScrollArea, TextEdit, Ui};
use lifescope_workbench::Action;

use crate::App;
use crate::menus::{MENUS, commands_in};

/// The rules of the game, and the controls that matter first.
const HOW_TO_PLAY: &str =
    "Click cells to bring them to life, then press G to go. R stops and clears the grid.

In each generation, every cell counts the live ones among its eight neighbours:

1.  A live cell with fewer than two dies.
2.  A live cell with two or three survives.
3.  A live cell with more than three dies.
4.  A dead cell with exactly three comes to life.

Try three cells in a row. The “Why?” view shows what each cell will do next.";

/// A dialog, with what has been typed into it.
pub(crate) enum Dialog {
    #[cfg(not(target_arch = "wasm32"))]
    Choose(crate::chooser::Chooser),
    GoTo(String),
    HowToPlay,
    Keys,
}

/// Shows the dialog that is open.
pub(crate) fn show(app: &mut App) {
    let Some(mut dialog) = app.dialog.take() else { return };
    let context = app.context.clone();
    let frame = eframe::egui::Frame::popup(&context.global_style()).inner_margin(18);
    let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
    let modal = Modal::new(id).frame(frame).show(&context, |ui| match &mut dialog {
        #[cfg(not(target_arch = "wasm32"))]
        Dialog::Choose(chooser) => chooser.show(app, ui),
        Dialog::GoTo(text) => go_to(app, ui, text),
        Dialog::HowToPlay => page(ui, "How to play", 520.0, |ui| drop(ui.label(HOW_TO_PLAY))),
        Dialog::Keys => page(ui, "Keys", 760.0, keys),
    });
    if !modal.should_close() {
        app.dialog.get_or_insert(dialog);
    }
}

/// Shows a dialog's two buttons, and says whether its action was asked for, by a click or Enter.
pub(crate) fn is_confirmed(ui: &mut Ui, action: &str, is_ready: bool) -> bool {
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
pub(crate) fn focus_if_free(field: &eframe::egui::Response) {
    if field.ctx.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

/// Asks for a generation, and goes to it.
fn go_to(app: &mut App, ui: &mut Ui, text: &mut String) {
    ui.set_width(320.0);
    ui.heading("Go to generation");
    let field =
        TextEdit::singleline(text).hint_text("1000, 1e9 or 2^40").desired_width(f32::INFINITY);
    focus_if_free(&ui.add(field).accessible_name("Generation to go to"));
    let goal = lifescope_core::parse_count(text);
    if let (Err(problem), false) = (&goal, text.is_empty()) {
        ui.colored_label(ui.visuals().error_fg_color, problem.to_string());
    }
    if let (true, Ok(goal)) = (is_confirmed(ui, "Go there", goal.is_ok()), goal) {
        app.act(Action::GoTo(goal));
        ui.close();
    }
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
fn keys(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal_top(|ui| {
        for column in [&[2, 0, 4][..], &[1], &[3]] {
            Grid::new(column).spacing([14.0, 4.0]).show(ui, |ui| {
                let commands = column.iter().flat_map(|&menu| commands_in(MENUS[menu].1));
                for command in commands.filter(|command| !command.keys.is_empty()) {
                    let keys: Vec<_> = command.keys.iter().map(|key| key.text(ui.ctx())).collect();
                    ui.weak(command.label.trim_end_matches('…'));
                    ui.strong(keys.join(" or "));
                    ui.end_row();
                }
            });
            ui.add_space(18.0);
        }
    });
    ui.add_space(8.0);
    ui.weak("The wheel zooms, and the right or middle button drags the view. Shift+Tab reaches the buttons.");
}
