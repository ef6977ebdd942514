//! The bar under the cells: Go or Pause, Step and Reset, the timeline, the speed and the counters.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{
    Align, Atom, Button, Label, Layout, Margin, Panel, PopupCloseBehavior, RichText, Slider, Ui,
    vec2,
};
use lifescope_workbench::{Action, CommandId, Speed, format_count};

use crate::controls::Controls;
use crate::icon;
use crate::screen::Screen;
use crate::style::{bar_frame, color, fitting_size};

/// The fewest characters that a counter has room for.
const SHORTEST_COUNTER: usize = 20;
/// The width of a main button where they do not fill the row, in points.
const BUTTON_WIDTH: f32 = 68.0;
/// The width of the speed's slider with its labels, in points.
const SPEED_WIDTH: f32 = 230.0;

/// Shows the bar. Beside the buttons, the timeline appears with the first step. Where it needs a
/// row of its own it is always there, so that no button or cell moves when it comes into use.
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
            show_counters_across(ui, &counts);
        }
        ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(30.0);
        ui.horizontal(|ui| {
            show_main_buttons(controls, ui);
            if screen.is_narrow() {
                return;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                match screen.is_short() && !screen.is_wide() {
                    true => show_counter(ui, counts.join("\n"), 13.0),
                    false => counts.into_iter().rev().for_each(|it| show_counter(ui, it, 16.0)),
                }
                if has_run && has_one_row {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add_space(8.0);
                        show_timeline(controls, ui, has_run);
                    });
                }
            });
        });
        if !has_one_row {
            ui.horizontal(|ui| show_timeline(controls, ui, has_run));
        }
    });
}

/// Shows Go or Pause, Step and Reset. In a narrow window they fill the row.
fn show_main_buttons(controls: &mut Controls<'_>, ui: &mut Ui) {
    let third = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
    let width = if Screen::of(ui.ctx()).is_narrow() { third.floor() } else { BUTTON_WIDTH };
    let palette = controls.palette();
    let playback = controls.tab().playback();
    let centred = |label: RichText| {
        Button::new((Atom::grow(), label, Atom::grow())).gap(0.0).min_size(vec2(width, 0.0))
    };
    let is_moving = controls.tab().is_running() || playback.destination().is_some();
    controls.button(ui, if is_moving { CommandId::Pause } else { CommandId::Go }, |label| {
        centred(RichText::new(label).color(color(palette.dead))).fill(color(palette.alive))
    });
    controls.button(ui, CommandId::Step, |label| match playback.step_size().bits() {
        1 => centred(label.into()),
        _ => centred(format!("+{}", format_count(playback.step_size())).into()),
    });
    controls.button(ui, CommandId::Reset, |label| centred(label.into()));
}

/// Shows the two counters at the ends of a row, in a size at which both fit.
fn show_counters_across(ui: &mut Ui, [generation, population]: &[String; 2]) {
    let room = vec2(ui.available_width(), 18.0);
    let size = fitting_size(ui, &format!("{generation}    {population}"), room);
    ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
        ui.label(RichText::new(generation).size(size).strong());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(population).size(size).strong());
        });
    });
}

/// Shows a counter, in a width that grows by steps so that its neighbours do not jitter.
fn show_counter(ui: &mut Ui, text: String, font_size: f32) {
    let characters = text.lines().map(str::len).max().unwrap_or(0).max(SHORTEST_COUNTER);
    let width = characters.next_multiple_of(4) as f32 * font_size / 2.0 - 10.0;
    ui.allocate_ui_with_layout(vec2(width, 30.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(RichText::new(text).size(font_size).strong()).extend());
    });
}

/// Shows the buttons that go back, the timeline and the speed. Until the pattern `has_run`, the
/// timeline is greyed out.
fn show_timeline(controls: &mut Controls<'_>, ui: &mut Ui, has_run: bool) {
    ui.scope(|ui| {
        icon::use_close_spacing(ui);
        ui.spacing_mut().item_spacing.x = 4.0;
        controls.icon_button(ui, CommandId::Rewind, icon::REWIND);
        controls.icon_button(ui, CommandId::StepBack, icon::STEP_BACK);
    });
    let has_room_for_speed = ui.available_width() > SPEED_WIDTH + 90.0;
    let speed_width = match has_room_for_speed {
        true => SPEED_WIDTH,
        false => ui.spacing().interact_size.y + ui.spacing().item_spacing.x,
    };
    let tab = controls.tab();
    let timeline = tab.timeline();
    let mut share =
        timeline.share_of(tab.playback().destination().unwrap_or(tab.world().generation()));
    let span = [timeline.first(), timeline.last()].map(format_count).join(" to ");
    let slider = ui.scope(|ui| {
        use_slider_size(controls, ui, (ui.available_width() - speed_width - 2.0).max(20.0));
        let slider = Slider::new(&mut share, 0.0..=1.0).show_value(false).smart_aim(false);
        ui.add_enabled(has_run, slider).accessible_name("Timeline")
    });
    if slider.inner.on_hover_text(format!("Generations {span}")).changed() {
        controls.act(Action::Scrub(timeline.generation_at(share)));
    }
    if has_room_for_speed {
        ui.add_space(6.0);
        show_speed(controls, ui, 84.0);
    } else {
        show_speed_button(controls, ui);
    }
}

/// Shows a button that opens the speed's slider.
fn show_speed_button(controls: &mut Controls<'_>, ui: &mut Ui) {
    icon::use_close_spacing(ui);
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let button = MenuButton::from_button(icon::button(ui, icon::SPEED)).config(config);
    let (button, _) = button.ui(ui, |ui| {
        ui.set_width(320.0);
        ui.horizontal(|ui| show_speed(controls, ui, 170.0));
    });
    button.accessible_name("Set the speed").on_hover_text("Speed");
}

/// Shows the speed's slider, at some width, between its name and its value.
fn show_speed(controls: &mut Controls<'_>, ui: &mut Ui, width: f32) {
    let speed = controls.tab().playback().speed();
    let mut level = speed.level();
    ui.weak("Speed");
    use_slider_size(controls, ui, width);
    let slider = Slider::new(&mut level, 0..=Speed::FASTEST.level()).show_value(false);
    if ui.add(slider).accessible_name("Speed control").changed() {
        controls.act(Action::SetSpeed(Speed::from_level(level)));
    }
    ui.label(speed.to_string());
}

/// Sets the width of a slider, and a handle that suits a finger or a mouse.
fn use_slider_size(controls: &Controls<'_>, ui: &mut Ui, width: f32) {
    ui.spacing_mut().slider_width = width;
    ui.spacing_mut().interact_size.y = if controls.workbench.is_touch() { 30.0 } else { 18.0 };
}
