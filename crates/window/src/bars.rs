//! The bars under the cells, and the notice over them.

use eframe::egui::{
    Align, Align2, Area, Button, Frame, Id, Label, Layout, Margin, Panel, Rect, Response, RichText,
    Shape, Slider, Stroke, Ui, vec2,
};
use lifescope_workbench::{Action, Speed, Tone, board_name, readable, rule_name};

use crate::style::color;
use crate::{App, commands};

/// The width of a counter, which stays put as its number changes.
const COUNTER_WIDTH: f32 = 150.0;

/// Returns the frame of a bar, with this much room above and below.
pub(crate) fn bar_frame(ui: &Ui, room: i8) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(12, room))
}

/// Shows Go, Pause and Reset and the counters, and the timeline once there is one.
pub(crate) fn transport(app: &mut App, ui: &mut Ui) {
    let frame = bar_frame(ui, 8).inner_margin(Margin { left: 12, right: 12, top: 8, bottom: 2 });
    let timeline = app.bench.timeline();
    let has_run = app.bench.is_running() || timeline.first() != timeline.last();
    let is_wide = ui.available_width() > 1060.0;
    Panel::bottom("transport").frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 30.0;
        ui.horizontal(|ui| {
            let palette = app.bench.look().theme.palette();
            let go = Button::new(RichText::new("Go").color(color(palette.dead)));
            let size = vec2(68.0, 30.0);
            commands::GO.shown_as(app, ui, go.fill(color(palette.alive)).min_size(size));
            for command in [commands::PAUSE, commands::RESET] {
                command.shown_as(app, ui, Button::new(command.label).min_size(size));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let world = app.bench.world();
                counter(ui, format!("Population {}", readable(&world.pattern().population())));
                counter(ui, format!("Generation {}", readable(world.generation())));
                if has_run && is_wide {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add_space(8.0);
                        time(app, ui);
                    });
                }
            });
        });
        if has_run && !is_wide {
            ui.horizontal(|ui| time(app, ui));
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
fn time(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let arrows =
        [(commands::REWIND, -1.0, 2), (commands::STEP_BACK, -1.0, 1), (commands::STEP, 1.0, 1)];
    for (command, direction, heads) in arrows {
        let button = command.shown_as(app, ui, Button::new("").min_size(vec2(34.0, 30.0)));
        draw_step_icon(ui, &button, direction, heads);
    }
    ui.add_space(8.0);
    ui.spacing_mut().interact_size.y = 18.0;
    let has_speed = ui.available_width() > 290.0;
    ui.spacing_mut().slider_width =
        (ui.available_width() - if has_speed { 230.0 } else { 12.0 }).max(20.0);
    let (bench, timeline) = (&app.bench, app.bench.timeline());
    let mut share = timeline.share_of(bench.destination().unwrap_or(bench.world().generation()));
    let slider = Slider::new(&mut share, 0.0..=1.0).show_value(false).smart_aim(false);
    let span =
        format!("Generations {} to {}", readable(timeline.first()), readable(timeline.last()));
    if ui.add(slider).accessible_name("Timeline").on_hover_text(span).changed() {
        app.act(Action::Scrub(timeline.generation_at(share)));
    }
    if has_speed {
        ui.add_space(12.0);
        ui.weak("Speed");
        ui.spacing_mut().slider_width = 84.0;
        let mut level = app.bench.speed().level();
        let slider = Slider::new(&mut level, 0..=Speed::FASTEST.level()).show_value(false);
        if ui.add(slider).accessible_name("Speed control").changed() {
            app.act(Action::SetSpeed(Speed::from_level(level)));
        }
        ui.label(app.bench.speed().to_string());
    }
}

/// Draws arrowheads that point at a bar, to the left if `direction` is -1 and the right if it is 1.
fn draw_step_icon(ui: &Ui, button: &Response, direction: f32, heads: u8) {
    let ink = ui.visuals().text_color().gamma_multiply(if button.enabled() { 1.0 } else { 0.35 });
    let tip = button.rect.center() + vec2(direction * (3.5 * f32::from(heads) - 1.0), 0.0);
    ui.painter().vline(tip.x + direction, tip.y - 5.0..=tip.y + 5.0, (2.0, ink));
    for head in 0..heads {
        let corners = [(0.0, 0.0), (-7.0, 5.0), (-7.0, -5.0)];
        let corners = corners.map(|(x, y)| tip + vec2(x - 7.0 * f32::from(head), y) * direction);
        ui.painter().add(Shape::convex_polygon(corners.into(), ink, Stroke::NONE));
    }
}

/// Shows the line of hint, and what the rule, the board and the place pointed at are.
pub(crate) fn status(app: &mut App, ui: &mut Ui) {
    Panel::bottom("status").frame(bar_frame(ui, 3)).show_separator_line(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.available_width() > 850.0 {
                    ui.weak(whereabouts(app));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| hint(app, ui));
            });
        });
    });
}

/// Shows what is being waited for, or else the hint.
fn hint(app: &mut App, ui: &mut Ui) {
    if let Some(progress) = app.bench.progress() {
        if ui.button("Stop").clicked() {
            app.act(Action::Cancel);
        }
        ui.add(Label::new(progress).truncate());
    } else {
        let (hint, tone) = app.bench.hint();
        ui.add(Label::new(toned(ui, &hint, tone)).truncate());
    }
}

/// Returns the place pointed at, the scale when zoomed out, the rule and the board.
fn whereabouts(app: &App) -> String {
    let (world, shrink) = (app.bench.world(), app.bench.camera().shrink());
    let near = app.bench.pointed_square().filter(|[x, y]| x.bits().max(y.bits()) < 40);
    let place = near.map(|[x, y]| format!("{x}, {y}"));
    let scale = (shrink > 0)
        .then(|| format!("1:{}", readable(&(lifescope_core::BigUint::from(1_u8) << shrink))));
    let rule: String = rule_name(world.rule()).chars().take(24).collect();
    let parts = place.into_iter().chain(scale).chain([rule, board_name(world.board())]);
    parts.collect::<Vec<_>>().join("  ·  ")
}

/// Returns text in the colour of its tone.
fn toned(ui: &Ui, text: &str, tone: Tone) -> RichText {
    match tone {
        Tone::Plain => RichText::new(text),
        Tone::Problem => RichText::new(text).color(ui.visuals().error_fg_color),
    }
}

/// Shows the notice, if there is one, at the top of an area.
pub(crate) fn notice(app: &mut App, area: Rect) {
    let Some(notice) = app.bench.notice().cloned() else { return };
    let palette = app.bench.look().theme.palette();
    let edge = if notice.tone == Tone::Problem { palette.death } else { palette.accent };
    let place = Area::new(Id::unique(("notice", &notice.text))).pivot(Align2::CENTER_TOP);
    place.fixed_pos(area.center_top() + vec2(0.0, 14.0)).show(&app.context.clone(), |ui| {
        let frame = Frame::popup(ui.style()).inner_margin(Margin::symmetric(14, 9));
        frame.stroke(Stroke::new(1.0, color(edge))).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.scope(|ui| {
                    ui.set_max_width((area.width() - 340.0).clamp(200.0, 640.0));
                    ui.add(Label::new(&notice.text).wrap());
                });
                if notice
                    .offer()
                    .is_some_and(|offer| ui.add(Button::new(offer).selected(true)).clicked())
                {
                    app.act(Action::Accept);
                }
                if ui.button("Dismiss").clicked() {
                    app.act(Action::Dismiss);
                }
            });
        });
    });
}
