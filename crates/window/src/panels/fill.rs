//! The panel that sets how random cells are made.

use eframe::egui::{Button, ComboBox, DragValue, Grid, Slider, Ui};
use lifescope_core::random::{self, Symmetry};
use lifescope_workbench::{CommandId, Fill};

use crate::controls::Controls;

/// How the next random fill is made.
#[derive(Default)]
pub(crate) struct FillPanel {
    fill: Fill,
    /// Whether the seed stays as it is. If not, each fill gets a fresh one.
    keeps_seed: bool,
}

impl FillPanel {
    /// Returns the next fill, whose seed is then the one shown.
    pub(crate) fn next_fill(&mut self) -> Fill {
        if !self.keeps_seed {
            self.fill.seed = random::fresh_seed();
        }
        self.fill
    }

    /// Shows the density, the symmetry and the seed.
    fn show_settings(&mut self, ui: &mut Ui) {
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

    /// Shows the settings, and the button that fills.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        self.show_settings(ui);
        controls.button(ui, CommandId::Fill, Button::new);
        ui.weak("It fills the selection, or else the board.");
    }
}
