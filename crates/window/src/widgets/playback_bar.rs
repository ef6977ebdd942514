//! The bar under the cells: Go, Pause and Reset, the timeline, the speed and the counters.

use eframe::egui::{
    Align, Button, Label, Layout, Margin, Panel, Response, RichText, Shape, Slider, Stroke, Ui,
    vec2,
};
use lifescope_workbench::{Action, CommandId, Speed, format_count};

use crate::controls::Controls;
use crate::style::{bar_frame, color};

/// The width of a counter, which stays put as its number changes.
const COUNTER_WIDTH: f32 = 150.0;

/// Shows the bar. The timeline appears with the first step, and then stays, even if an edit cuts
/// it to one generation. In a narrow window it has its own row, so hiding it would move the cells.
pub(crate) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    let frame = bar_frame(ui, 8).inner_margin(Margin { left: 12, right: 12, top: 8, bottom: 2 });
    let tab = controls.tab();
    let has_run = tab.is_running() || tab.timeline().has_run();
    let is_wide = ui.available_width() > 1060.0;
    Panel::bottom("playback").frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 30.0;
        ui.horizontal(|ui| {
            let (palette, size) = (controls.palette(), vec2(68.0, 30.0));
            controls.button(ui, CommandId::Go, |label| {
                let label = RichText::new(label).color(color(palette.dead));
                Button::new(label).fill(color(palette.alive)).min_size(size)
            });
            for id in [CommandId::Pause, CommandId::Reset] {
                controls.button(ui, id, |label| Button::new(label).min_size(size));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let world = tab.world();
                counter(ui, format!("Population {}", format_count(&world.pattern().population())));
                counter(ui, format!("Generation {}", format_count(world.generation())));
                if has_run && is_wide {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add_space(8.0);
                        timeline(controls, ui);
                    });
                }
            });
        });
        if has_run && !is_wide {
            ui.horizontal(|ui| timeline(controls, ui));
        }
    });
}

/// Shows a counter, in a width that grows by steps so that its neighbours do not jitter.
fn counter(ui: &mut Ui, text: String) {
    let width = COUNTER_WIDTH.max((text.len().next_multiple_of(4) * 8) as f32 - 10.0);
    ui.allocate_ui_with_layout(vec2(width, 30.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(RichText::new(text).size(16.0).strong()).extend());
    });
}

/// Shows the step buttons, the timeline and, where there is room, the speed.
fn timeline(controls: &mut Controls<'_>, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let arrows =
        [(CommandId::Rewind, -1.0, 2), (CommandId::StepBack, -1.0, 1), (CommandId::Step, 1.0, 1)];
    for (id, direction, heads) in arrows {
        let button = controls.button(ui, id, |_| Button::new("").min_size(vec2(34.0, 30.0)));
        draw_step_icon(ui, &button, direction, heads);
    }
    ui.add_space(8.0);
    ui.spacing_mut().interact_size.y = 18.0;
    let has_speed = ui.available_width() > 290.0;
    ui.spacing_mut().slider_width =
        (ui.available_width() - if has_speed { 230.0 } else { 12.0 }).max(20.0);
    let (tab, timeline) = (controls.tab(), controls.tab().timeline());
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

/// Draws arrowheads that point at a bar, to the left if `direction` is -1 and the right if it is 1.
fn draw_step_icon(ui: &Ui, button: &Response, direction: f32, heads: u8) {
    let stroke_color =
        ui.visuals().text_color().gamma_multiply(if button.enabled() { 1.0 } else { 0.35 });
    let tip = button.rect.center() + vec2(direction * (3.5 * f32::from(heads) - 1.0), 0.0);
    ui.painter().vline(tip.x + direction, tip.y - 5.0..=tip.y + 5.0, (2.0, stroke_color));
    for head in 0..heads {
        let corners = [(0.0, 0.0), (-7.0, 5.0), (-7.0, -5.0)];
        let corners = corners.map(|(x, y)| tip + vec2(x - 7.0 * f32::from(head), y) * direction);
        ui.painter().add(Shape::convex_polygon(corners.into(), stroke_color, Stroke::NONE));
    }
}
