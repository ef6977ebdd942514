//! The bar under the cells: Go, Pause, Step and Reset, the timeline, the speed and the counters.

use eframe::egui::{
    Align, Atom, Button, Label, Layout, Margin, Panel, Response, RichText, Shape, Slider, Stroke,
    Ui, vec2,
};
use lifescope_workbench::{Action, CommandId, Speed, format_count};

use crate::controls::Controls;
use crate::screen::Screen;
use crate::style::{bar_frame, color};

/// The fewest characters that a counter has room for.
const SHORTEST_COUNTER: usize = 20;

/// Shows the bar. The timeline appears with the first step, and then stays, even if an edit cuts
/// it to one generation. In a narrow window it has its own row, so hiding it would move the cells.
pub(crate) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    let screen = Screen::of(ui.ctx());
    let tab = controls.tab();
    let top = if screen.is_short() { 4 } else { 8 };
    let frame = bar_frame(ui, 8).inner_margin(Margin { left: 12, right: 12, top, bottom: 2 });
    let has_run = tab.is_running() || tab.timeline().has_run();
    let has_one_row = screen.is_wide() || screen.is_short();
    let counts = [
        format!("Generation {}", format_count(tab.world().generation())),
        format!("Population {}", format_count(&tab.world().pattern().population())),
    ];
    Panel::bottom("playback").frame(frame).show(ui, |ui| {
        if screen.is_narrow() {
            ui.columns(2, |columns| {
                for (column, count) in columns.iter_mut().zip(&counts) {
                    column.add(Label::new(RichText::new(count).strong()).truncate());
                }
            });
        }
        ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(30.0);
        ui.horizontal(|ui| {
            main_buttons(controls, ui);
            if screen.is_narrow() {
                return;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                match screen.is_short() && !screen.is_wide() {
                    true => counter(ui, counts.join("\n"), 13.0),
                    false => counts.into_iter().rev().for_each(|count| counter(ui, count, 16.0)),
                }
                if has_run && has_one_row {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add_space(8.0);
                        timeline(controls, ui);
                    });
                }
            });
        });
        if has_run && !has_one_row {
            ui.horizontal(|ui| timeline(controls, ui));
        }
    });
}

/// Shows Go, Pause, Step and Reset. In a narrow window they fill the row.
fn main_buttons(controls: &mut Controls<'_>, ui: &mut Ui) {
    let quarter = (ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 4.0;
    let size = vec2(if Screen::of(ui.ctx()).is_narrow() { quarter.floor() } else { 64.0 }, 0.0);
    let palette = controls.palette();
    let step_size = controls.tab().playback().step_size();
    let centred =
        |label: RichText| Button::new((Atom::grow(), label, Atom::grow())).gap(0.0).min_size(size);
    controls.button(ui, CommandId::Go, |label| {
        centred(RichText::new(label).color(color(palette.dead))).fill(color(palette.alive))
    });
    controls.button(ui, CommandId::Pause, |label| centred(label.into()));
    controls.button(ui, CommandId::Step, |label| match step_size.bits() {
        1 => centred(label.into()),
        _ => centred(format!("+{}", format_count(step_size)).into()),
    });
    controls.button(ui, CommandId::Reset, |label| centred(label.into()));
}

/// Shows a counter, in a width that grows by steps so that its neighbours do not jitter.
fn counter(ui: &mut Ui, text: String, font_size: f32) {
    let characters = text.lines().map(str::len).max().unwrap_or(0).max(SHORTEST_COUNTER);
    let width = characters.next_multiple_of(4) as f32 * font_size / 2.0 - 10.0;
    ui.allocate_ui_with_layout(vec2(width, 30.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(RichText::new(text).size(font_size).strong()).extend());
    });
}

/// Shows the buttons that go back, the timeline and, where there is room, the speed.
fn timeline(controls: &mut Controls<'_>, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let size = vec2(ui.spacing().interact_size.y.max(34.0), 0.0);
    for (id, heads) in [(CommandId::Rewind, 2), (CommandId::StepBack, 1)] {
        let button = controls.button(ui, id, |_| Button::new("").min_size(size));
        draw_back_icon(ui, &button, heads);
    }
    ui.add_space(8.0);
    ui.spacing_mut().interact_size.y = if controls.workbench.is_touch() { 30.0 } else { 18.0 };
    let has_speed = ui.available_width() > 290.0;
    ui.spacing_mut().slider_width =
        (ui.available_width() - if has_speed { 230.0 } else { 12.0 }).max(20.0);
    let tab = controls.tab();
    let timeline = controls.tab().timeline();
    let mut share =
        timeline.share_of(tab.playback().destination().unwrap_or(tab.world().generation()));
    let slider = Slider::new(&mut share, 0.0..=1.0).show_value(false).smart_aim(false);
    let span = format!(
        "Generations {} to {}",
        format_count(timeline.first()),
        format_count(timeline.last())
    );
    if ui.add(slider).accessible_name("Timeline").on_hover_text(span).changed() {
        controls.act(Action::Scrub(timeline.generation_at(share)));
    }
    if has_speed {
        ui.add_space(12.0);
        ui.weak("Speed");
        ui.spacing_mut().slider_width = 84.0;
        let mut level = tab.playback().speed().level();
        let slider = Slider::new(&mut level, 0..=Speed::FASTEST.level()).show_value(false);
        if ui.add(slider).accessible_name("Speed control").changed() {
            controls.act(Action::SetSpeed(Speed::from_level(level)));
        }
        ui.label(tab.playback().speed().to_string());
    }
}

/// Draws arrowheads that point left, at a bar.
fn draw_back_icon(ui: &Ui, button: &Response, heads: u8) {
    let stroke_color =
        ui.visuals().text_color().gamma_multiply(if button.enabled() { 1.0 } else { 0.35 });
    let tip = button.rect.center() - vec2(3.5 * f32::from(heads) - 1.0, 0.0);
    ui.painter().vline(tip.x - 1.0, tip.y - 5.0..=tip.y + 5.0, (2.0, stroke_color));
    for head in 0..heads {
        let corners = [(0.0, 0.0), (-7.0, 5.0), (-7.0, -5.0)];
        let corners = corners.map(|(x, y)| tip - vec2(x - 7.0 * f32::from(head), y));
        ui.painter().add(Shape::convex_polygon(corners.into(), stroke_color, Stroke::NONE));
    }
}
