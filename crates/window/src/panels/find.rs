//! The Find panel: searches the selection's box for a periodic pattern, or finds a parent.

use eframe::egui::{Button, DragValue, Grid, RichText, Ui};
use lifescope_core::FindProgress;
use lifescope_workbench::{Action, CommandId, Wanted};

use crate::controls::Controls;
use crate::style::section_title;

/// What has been asked for in the panel.
pub(super) struct FindPanel(Wanted);

impl Default for FindPanel {
    /// Asks for an oscillator of period 2.
    fn default() -> Self {
        Self(Wanted { period: 2, shift: (0, 0), is_mirrored: false, keeps_live_cells: false })
    }
}

impl FindPanel {
    /// Shows the panel.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        section_title(ui, "In the selection");
        let Wanted { period, shift: (dx, dy), is_mirrored, keeps_live_cells } = &mut self.0;
        Grid::new("wanted").show(ui, |ui| {
            ui.label("Period");
            ui.add(DragValue::new(period).range(1..=99).speed(0.05))
                .accessible_name("Period to find");
            ui.end_row();
            ui.label("Moves");
            ui.horizontal(|ui| {
                for (cells, way) in [(dx, "right"), (dy, "down")] {
                    ui.add(DragValue::new(cells).range(-99..=99).speed(0.05))
                        .accessible_name(format!("Cells {way}"));
                    ui.label(way);
                }
            });
        });
        ui.checkbox(is_mirrored, "Left-right symmetry");
        ui.checkbox(keeps_live_cells, "Keep every live cell");
        ui.weak("Cells marked in LifeHistory are always kept as they are.");
        let noun = match (self.0.period, self.0.shift) {
            (1, (0, 0)) => "a still life",
            (_, (0, 0)) => "an oscillator",
            _ => "a spaceship",
        };
        let selection = controls.tab().selection();
        let label = selection.map_or(format!("Find {noun}"), |area| {
            format!("Find {noun} in {} × {}", area.width, area.height)
        });
        if ui.add_enabled(selection.is_some(), Button::new(label)).clicked() {
            controls.act(Action::Find(self.0));
        }
        if selection.is_none() {
            ui.horizontal(|ui| {
                controls.button(ui, CommandId::SelectTool, Button::new);
                ui.weak("a box for all its generations first.");
            });
        }
        section_title(ui, "One generation back");
        controls.button(ui, CommandId::FindParent, Button::new);
        if controls.workbench.progress().is_some() && controls.tab().find_progress().guesses > 0 {
            show_progress(controls, ui, controls.tab().find_progress());
        }
    }
}

/// Shows how far a search has come, its best partial result, and a button that stops it.
fn show_progress(controls: &mut Controls<'_>, ui: &mut Ui, progress: &FindProgress) {
    section_title(ui, "Searching");
    ui.horizontal(|ui| {
        if ui.button("Stop").clicked() {
            controls.act(Action::Stop);
        }
        ui.label(format!("{:.1} million guesses", progress.guesses as f64 / 1e6));
    });
    if let Some(picture) = progress.picture([34, 24]) {
        ui.weak("The best partial result so far:");
        ui.label(RichText::new(picture).monospace());
    }
}
