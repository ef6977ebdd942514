//! The Find panel: searches the selection's box for a periodic pattern, or finds a ship of any length
//! or a parent.

use eframe::egui::{Button, DragValue, Grid, RichText, Ui};
use lifescope_core::FindProgress;
use lifescope_workbench::{Action, CommandId, Wanted};

use crate::controls::Controls;
use crate::style::section_title;

/// What has been asked for in the panel.
pub(super) struct FindPanel {
    wanted: Wanted,
    /// Whether a ship of any length may be no wider than `width`.
    limits_width: bool,
    width: u32,
}

impl Default for FindPanel {
    /// Asks for an oscillator of period 2.
    fn default() -> Self {
        let wanted =
            Wanted { period: 2, shift: (0, 0), is_mirrored: false, keeps_live_cells: false };
        Self { wanted, limits_width: false, width: 10 }
    }
}

impl FindPanel {
    /// Shows the panel.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        self.show_wanted(ui);
        self.show_selection_search(controls, ui);
        self.show_ship_search(controls, ui);
        section_title(ui, "One generation back");
        controls.button(ui, CommandId::FindParent, Button::new);
        if controls.workbench.progress().is_some() && controls.tab().find_progress().guesses > 0 {
            show_progress(controls, ui, controls.tab().find_progress());
        }
    }

    /// Shows the period, the move and the symmetry.
    fn show_wanted(&mut self, ui: &mut Ui) {
        let Wanted { period, shift: (dx, dy), is_mirrored, .. } = &mut self.wanted;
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
    }

    /// Shows the search of the selection's box.
    fn show_selection_search(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        section_title(ui, "In the selection");
        ui.checkbox(&mut self.wanted.keeps_live_cells, "Keep every live cell");
        ui.weak("Cells marked in LifeHistory are always kept as they are.");
        let noun = match (self.wanted.period, self.wanted.shift) {
            (1, (0, 0)) => "a still life",
            (_, (0, 0)) => "an oscillator",
            _ => "a spaceship",
        };
        let selection = controls.tab().selection();
        let label = selection.map_or(format!("Find {noun}"), |area| {
            format!("Find {noun} in {} × {}", area.width, area.height)
        });
        if ui.add_enabled(selection.is_some(), Button::new(label)).clicked() {
            controls.act(Action::Find(self.wanted));
        }
        if selection.is_none() {
            ui.horizontal(|ui| {
                controls.button(ui, CommandId::SelectTool, Button::new);
                ui.weak("a box for all its generations first.");
            });
        }
    }

    /// Shows the search for a ship of any length.
    fn show_ship_search(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        section_title(ui, "With no box");
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.limits_width, "No wider than");
            let width = DragValue::new(&mut self.width).range(1..=40).speed(0.05);
            ui.add_enabled(self.limits_width, width).accessible_name("Greatest width");
        });
        let (dx, dy) = self.wanted.shift;
        let is_orthogonal = (dx == 0) != (dy == 0);
        if ui.add_enabled(is_orthogonal, Button::new("Find a ship of any length")).clicked() {
            controls.act(Action::FindShip(self.wanted, self.limits_width.then_some(self.width)));
        }
        if !is_orthogonal {
            ui.weak("It must move straight across or down.");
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
    if !controls.tab().widths_searched().is_empty() {
        ui.label(controls.tab().widths_searched());
    }
    if let Some(picture) = progress.picture([34, 24]) {
        ui.weak("The best partial result so far:");
        ui.label(RichText::new(picture).monospace());
    }
}
