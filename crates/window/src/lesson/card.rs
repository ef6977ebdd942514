//! The words and the buttons of a lesson.

use eframe::egui::{
    Align, Atom, Button, Label, Layout, Panel, Rect, RichText, Sense, Stroke, Ui, UiBuilder, vec2,
};
use lifescope_workbench::{Attempt, Stage, format_count};

use crate::icon;
use crate::screen::Screen;
use crate::style::{FINGER, bar_frame, color};

/// The most width that the words take, in points.
const WIDEST: f32 = 680.0;

/// Shows the lesson's title, a dot for each exercise, and Leave. Says whether that was clicked.
pub(super) fn show_title_bar(attempt: &Attempt, ui: &mut Ui) -> bool {
    let bar = Panel::top("lesson title").frame(bar_frame(ui, 4)).show(ui, |ui| {
        let row = ui.horizontal(|ui| {
            ui.label(RichText::new(&attempt.lesson().title).size(17.0).strong());
            show_dots(attempt, ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Leave")).inner
        });
        row.inner.clicked()
    });
    bar.inner
}

/// Shows a dot for each of several exercises, which is filled once that is passed.
fn show_dots(attempt: &Attempt, ui: &mut Ui) {
    let (present, count) = attempt.position();
    let passed = present + usize::from(attempt.stage() == Stage::Passed);
    let alive = color(attempt.workbench().appearance().theme.palette().alive);
    for index in (0..count).filter(|_| count > 1) {
        let middle = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover()).0.center();
        let edge = if index <= present { alive } else { ui.visuals().weak_text_color() };
        let fill = if index < passed { alive } else { ui.visuals().panel_fill };
        ui.painter().circle(middle, 4.5, fill, Stroke::new(1.5, edge));
    }
}

/// Shows the task or the feedback, over the buttons. Its size does not depend on what it says, so
/// neither the buttons nor the cells ever move.
pub(super) fn show(attempt: &mut Attempt, ui: &mut Ui) {
    let screen = Screen::of(ui.ctx());
    let panel = match screen.is_short() {
        true => Panel::right("lesson beside").exact_size(320.0),
        false => Panel::bottom("lesson").exact_size(if screen.is_narrow() { 184.0 } else { 156.0 }),
    };
    panel.resizable(false).frame(bar_frame(ui, 12)).show(ui, |ui| {
        let room = ui.available_rect_before_wrap();
        let card = Rect::from_center_size(room.center(), room.size().min(vec2(WIDEST, f32::MAX)));
        let (words, buttons) = card.split_top_bottom_at_y(card.bottom() - FINGER);
        ui.scope_builder(UiBuilder::new().max_rect(words), |ui| show_words(attempt, ui));
        let row = UiBuilder::new().max_rect(buttons).layout(Layout::right_to_left(Align::Center));
        ui.scope_builder(row, |ui| show_buttons(attempt, ui));
    });
}

/// Shows the task until it has been answered, and then the feedback.
fn show_words(attempt: &Attempt, ui: &mut Ui) {
    let palette = attempt.workbench().appearance().theme.palette();
    let size = if ui.available_width() < WIDEST { 17.0 } else { 19.0 };
    let large = |text: &str| RichText::new(text).size(size).strong();
    let (sign, sign_color) = match attempt.stage() {
        Stage::Working => {
            ui.label(large(attempt.task()));
            ui.colored_label(ui.visuals().error_fg_color, attempt.feedback());
            return;
        }
        Stage::Missed => (icon::CROSS, palette.death),
        Stage::Passed | Stage::Finished => (icon::TICK, palette.alive),
    };
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(sign).size(20.0).color(color(sign_color)));
        ui.add(Label::new(large(attempt.feedback())).wrap());
    });
}

/// Shows the main button, from the right, and then Show me or else the generation.
fn show_buttons(attempt: &mut Attempt, ui: &mut Ui) {
    let palette = attempt.workbench().appearance().theme.palette();
    let centred = |label: RichText, width| {
        let label = (Atom::grow(), label.size(16.0), Atom::grow());
        Button::new(label).gap(0.0).min_size(vec2(width, FINGER))
    };
    let label = RichText::new(attempt.button().unwrap_or("Watching…")).color(color(palette.dead));
    let main = centred(label, 140.0).fill(color(palette.alive));
    if ui.add_enabled(attempt.button().is_some(), main).clicked() {
        attempt.press_button();
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let generation = attempt.workbench().tab().world().generation();
        if !attempt.can_show_answer() {
            ui.weak(format!("Generation {}", format_count(generation)));
        } else if ui.add(centred("Show me".into(), 110.0)).clicked() {
            attempt.show_answer();
        }
    });
}
