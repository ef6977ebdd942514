//! The strip of icons that chooses the pointer's tool, and the state that it draws.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, DragValue, PopupCloseBehavior, Ui, Vec2};
use lifescope_core::Rule;
use lifescope_workbench::{Action, CommandId};

use crate::controls::Controls;
use crate::icon;
use crate::style::color;

/// Each tool, with its icon.
const TOOLS: [(CommandId, char); 6] = [
    (CommandId::DrawTool, icon::DRAW),
    (CommandId::LineTool, icon::LINE),
    (CommandId::FloodTool, icon::FLOOD),
    (CommandId::PickTool, icon::PICK),
    (CommandId::SelectTool, icon::SELECT),
    (CommandId::PanTool, icon::PAN),
];
/// The most states that get a swatch. A field takes any other.
const MOST_SWATCHES: u8 = 32;

/// Shows the tools and, if the rule has more than two states, a button in the colour of the one drawn.
pub(super) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    icon::use_close_spacing(ui);
    ui.spacing_mut().item_spacing.x = 0.0;
    for (id, icon) in TOOLS {
        controls.icon_button(ui, id, icon);
    }
    let world = controls.tab().world();
    if world.rule().states() > 2 {
        let state = controls.tab().pointer().drawn_state(world);
        let side = ui.spacing().interact_size.y.min(32.0) - 4.0;
        ui.add_space(4.0);
        let button = MenuButton::from_button(swatch(controls, ui, state, side));
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let (button, _) = button.config(config).ui(ui, |ui| pick_state(controls, ui, state));
        button.accessible_name("State drawn").on_hover_text(meaning(world.rule(), state));
    }
}

/// Shows a swatch for each of the rule's first states, a field for any state, and what the
/// `present` one means.
fn pick_state(controls: &mut Controls<'_>, ui: &mut Ui, present: u8) {
    let rule = controls.tab().world().rule();
    let last = (rule.states() - 1) as u8;
    let side = ui.spacing().interact_size.y.max(26.0);
    let mut chosen = present;
    ui.set_width(6.0 * (side + 4.0));
    ui.spacing_mut().item_spacing = Vec2::splat(4.0);
    ui.horizontal_wrapped(|ui| {
        for state in 1..=last.min(MOST_SWATCHES) {
            let mut button = swatch(controls, ui, state, side);
            if state == present {
                button = button.stroke((2.5, ui.visuals().strong_text_color()));
            }
            let button = ui.add(button).accessible_name(format!("State {state}"));
            if button.on_hover_text(meaning(rule, state)).clicked() {
                chosen = state;
                ui.close();
            }
        }
        if last > MOST_SWATCHES {
            ui.add(DragValue::new(&mut chosen).range(1..=last)).accessible_name("State number");
        }
    });
    ui.weak(meaning(rule, present));
    if chosen != present {
        controls.act(Action::SetDrawnState(chosen));
    }
}

/// Makes a square button in the colour of a state.
fn swatch(controls: &Controls<'_>, ui: &Ui, state: u8, side: f32) -> Button<'static> {
    let colors = controls.workbench.appearance().theme.colors(controls.tab().world().rule(), 0);
    let button = Button::new("").small().min_size(Vec2::splat(side));
    button.fill(color(colors[usize::from(state)])).stroke(ui.visuals().window_stroke)
}

/// Gives a state's number, and its name if the rule has one.
fn meaning(rule: &Rule, state: u8) -> String {
    match rule.look().name(state) {
        Some(name) => format!("State {state}: {name}"),
        None => format!("State {state}"),
    }
}
