//! The editing tools.

use eframe::egui::{Button, ComboBox, DragValue, Grid, Slider, Ui, vec2};
use lifescope_core::random::{self, Symmetry};
use lifescope_workbench::{Action, Fill, readable};

use super::section;
use crate::App;
use crate::command::Command;
use crate::commands as c;
use crate::style::color;

/// How the next random fill is made.
#[derive(Default)]
pub(crate) struct Filling {
    fill: Fill,
    /// Whether the seed stays as it is, or else a fresh one is drawn for each fill.
    keeps_seed: bool,
}

impl Filling {
    /// Returns the next fill, whose seed is then the one shown.
    pub(crate) fn next(&mut self) -> Fill {
        if !self.keeps_seed {
            self.fill.seed = random::fresh_seed();
        }
        self.fill
    }

    /// Shows the density, the symmetry and the seed.
    fn show(&mut self, ui: &mut Ui) {
        Grid::new("fill").show(ui, |ui| {
            ui.label("Density");
            let mut percent = (self.fill.density * 100.0).round() as u8;
            ui.add(Slider::new(&mut percent, 0..=100).suffix("%"))
                .accessible_name("Density in percent");
            self.fill.density = f64::from(percent) / 100.0;
            ui.end_row();
            ui.label("Symmetry");
            let name = |symmetry: Symmetry| {
                if symmetry == Symmetry::C1 { "None".into() } else { symmetry.to_string() }
            };
            let list = ComboBox::from_id_salt("symmetry").selected_text(name(self.fill.symmetry));
            let list = list.show_ui(ui, |ui| {
                for symmetry in Symmetry::ALL {
                    ui.selectable_value(&mut self.fill.symmetry, symmetry, name(symmetry));
                }
            });
            list.response
                .accessible_name("Symmetries")
                .on_hover_text("C2 and C4 turn it; D2, D4 and D8 mirror it.");
            ui.end_row();
            ui.label("Seed");
            ui.horizontal(|ui| {
                self.keeps_seed |= ui
                    .add(DragValue::new(&mut self.fill.seed))
                    .accessible_name("Seed number")
                    .changed();
                ui.checkbox(&mut self.keeps_seed, "Keep");
            });
            ui.end_row();
        });
    }
}

/// Shows the tools, the state drawn, and what can be done to the selection.
pub(super) fn show(app: &mut App, ui: &mut Ui) {
    section(ui, "Pointer");
    buttons(app, ui, &c::TOOLS);
    if app.bench.world().rule().states() > 2 {
        section(ui, "State drawn");
        pen(app, ui);
    }
    let size = app.bench.selection().map(|area| {
        format!(
            "Selection, {} × {}",
            readable(area.width.magnitude()),
            readable(area.height.magnitude())
        )
    });
    section(ui, size.as_deref().unwrap_or("Whole pattern"));
    buttons(app, ui, &c::TURNS);
    buttons(app, ui, &c::CLIPBOARD[..2]);
    buttons(app, ui, &[c::CLIPBOARD[2], c::CLEAR, c::SELECT_ALL]);
    section(ui, "Random cells");
    app.panels.fill.show(ui);
    buttons(app, ui, &[c::FILL]);
    section(ui, "History");
    buttons(app, ui, &[c::UNDO, c::REDO]);
}

/// Shows commands as buttons, two to a row.
fn buttons(app: &mut App, ui: &mut Ui, commands: &[Command]) {
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 28.0);
    for pair in commands.chunks(2) {
        ui.horizontal(|ui| {
            for command in pair {
                command.shown_as(app, ui, Button::new(command.label).min_size(size));
            }
        });
    }
}

/// Shows a swatch for each of the rule's first states, and a field for any state.
fn pen(app: &mut App, ui: &mut Ui) {
    let (rule, mut pen) = (app.bench.world().rule(), app.bench.pen());
    let (colors, last) = (app.bench.look().theme.colors(rule, 0), (rule.states() - 1) as u8);
    ui.horizontal_wrapped(|ui| {
        for state in 1..=last.min(24) {
            let ink = if state == pen {
                ui.visuals().strong_text_color()
            } else {
                ui.visuals().window_stroke.color
            };
            let swatch = Button::new("").fill(color(colors[usize::from(state)])).stroke((2.0, ink));
            let name = format!("State {state}");
            if ui
                .add_sized([26.0, 26.0], swatch)
                .accessible_name(&name)
                .on_hover_text(name)
                .clicked()
            {
                pen = state;
            }
        }
        ui.add(DragValue::new(&mut pen).range(1..=last)).accessible_name("State number");
    });
    if pen != app.bench.pen() {
        app.act(Action::SetPen(pen));
    }
}
