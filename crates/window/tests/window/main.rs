//! The window, driven by clicks and keys with no display.

mod files;
mod first_screen;
mod lessons;
mod panels;
mod scripts;
mod small_screens;
mod stray_cells;

use eframe::egui::{Event, Modifiers, PointerButton, Pos2, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use lifescope_window::App;
use lifescope_workbench::{Runner, Workbench};

/// The window under test.
type Window = Harness<'static, App>;

/// The frames in a second of the test's clock.
const FRAME_RATE: usize = 50;

/// Opens the window on a workbench, at a size in points and a pixel density.
fn open_with(workbench: Workbench, size: impl Into<Vec2>, density: f32) -> Window {
    let builder = Harness::builder().with_size(size).with_pixels_per_point(density);
    let builder = builder.with_step_dt(1.0 / FRAME_RATE as f32).with_max_steps(1000);
    let mut window = builder.build_ui_state(|ui, app: &mut App| app.show(ui), App::new(workbench));
    window.run();
    window
}

/// Opens the window as a new user gets it.
fn open() -> Window {
    open_with(Workbench::new(Default::default(), Runner::Inline), [1140.0, 930.0], 1.0)
}

/// Presses or lets go of the main button at a point.
fn button(window: &Window, pos: Pos2, pressed: bool) {
    window.event(Event::PointerMoved(pos));
    let button = PointerButton::Primary;
    let modifiers = Modifiers::NONE;
    window.event(Event::PointerButton { pos, button, pressed, modifiers });
}

/// Drags from one cell to another, in a single jump.
fn drag(window: &mut Window, from: (i64, i64), to: (i64, i64)) {
    button(window, window.state().position_of(from.0, from.1), true);
    button(window, window.state().position_of(to.0, to.1), false);
    window.run_steps(2);
}

/// Clicks each of some cells.
fn click(window: &mut Window, cells: &[(i64, i64)]) {
    cells.iter().for_each(|&cell| drag(window, cell, cell));
}

/// Clicks the widget with a label, and lets a few frames pass.
fn choose(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(10);
}

/// Types into the field with a label, in place of what it holds.
fn fill_in(window: &mut Window, label: &str, text: &str) {
    window.get_by_label(label).focus();
    window.run_steps(2);
    window.key_press_modifiers(Modifiers::COMMAND, eframe::egui::Key::A);
    window.get_by_label(label).type_text(text);
    window.run_steps(2);
}

/// Lists the live cells, row by row.
fn cells(window: &Window) -> Vec<(i64, i64)> {
    let pattern = window.state().workbench().tab().world().pattern();
    pattern.cells().unwrap().map(|cell| (cell.x, cell.y)).collect()
}

/// Returns the generation shown.
fn generation(window: &Window) -> u64 {
    window.state().workbench().tab().world().generation().try_into().unwrap()
}
