//! The Tools panel: buttons for editing, and the settings of a random fill.

use eframe::egui::{Button, ComboBox, DragValue, Grid, Slider, Ui, vec2};
use lifescope_core::random::{self, Symmetry};
use lifescope_workbench::{Action, CommandId as Id, Fill};

use crate::controls::Controls;
use crate::style::{color, section_title};

/// How the next random fill is made.
#[derive(Default)]
pub(crate) struct ToolsPanel {
    fill: Fill,
    /// Whether the seed stays as it is. If not, each fill gets a fresh one.
    keeps_seed: bool,
}

impl ToolsPanel {
    /// Returns the next fill, whose seed is then the one shown.
    pub(crate) fn next_fill(&mut self) -> Fill {
        if !self.keeps_seed {
            self.fill.seed = random::fresh_seed();
        }
        self.fill
    }

    /// Shows the density, the symmetry and the seed.
    fn show_fill_settings(&mut self, ui: &mut Ui) {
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

    /// Shows the tools, the state drawn, and what can be done to the selection.
    pub(super) fn show(&mut self, controls: &mut Controls<'_>, ui: &mut Ui) {
        section_title(ui, "Pointer");
        let tools =
            [Id::DrawTool, Id::LineTool, Id::FloodTool, Id::PickTool, Id::SelectTool, Id::PanTool];
        buttons(controls, ui, &tools);
        if controls.tab().world().rule().states() > 2 {
            section_title(ui, "State drawn");
            pick_state(controls, ui);
        }
        show_edits(controls, ui);
        section_title(ui, "Random cells");
        self.show_fill_settings(ui);
        buttons(controls, ui, &[Id::Fill]);
        section_title(ui, "History");
        buttons(controls, ui, &[Id::Undo, Id::Redo]);
    }
}

/// Shows what can be done to the paste, or else the selection, or else the whole pattern.
fn show_edits(controls: &mut Controls<'_>, ui: &mut Ui) {
    let has_paste = controls.tab().pointer().has_paste();
    let can_move = controls.tab().can_move();
    let subject = match (has_paste, controls.tab().selection()) {
        (true, _) => "Paste",
        (false, Some(_)) => "Selection",
        (false, None) => "Whole pattern",
    };
    section_title(ui, subject);
    if can_move {
        let width = (ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 4.0;
        ui.horizontal(|ui| {
            for (id, word) in [
                (Id::PanLeft, "Left"),
                (Id::PanRight, "Right"),
                (Id::PanUp, "Up"),
                (Id::PanDown, "Down"),
            ] {
                controls.button(ui, id, |_| Button::new(word).min_size(vec2(width, 28.0)));
            }
        });
        buttons(controls, ui, &[Id::DelaySelection, Id::AdvanceSelection]);
    }
    buttons(controls, ui, &[Id::RotateLeft, Id::RotateRight, Id::FlipX, Id::FlipY]);
    let others: &[Id] = match (has_paste, can_move) {
        (true, _) => {
            &[Id::PasteOr, Id::PasteCopy, Id::PasteXor, Id::PasteAnd, Id::Place, Id::Cancel]
        }
        (false, true) => &[
            Id::Cut,
            Id::Copy,
            Id::Clear,
            Id::ClearOutside,
            Id::Invert,
            Id::Shrink,
            Id::Mark,
            Id::Paste,
        ],
        (false, false) => &[Id::Copy, Id::Paste, Id::SelectAll, Id::Mark],
    };
    buttons(controls, ui, others);
}

/// Shows commands as buttons, two to a row.
fn buttons(controls: &mut Controls<'_>, ui: &mut Ui, commands: &[Id]) {
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 28.0);
    for pair in commands.chunks(2) {
        ui.horizontal(|ui| {
            for &id in pair {
                controls.button(ui, id, |label| Button::new(label).min_size(size));
            }
        });
    }
}

/// Shows a swatch for each of the rule's first states, a field for any state, and what the
/// chosen one means.
fn pick_state(controls: &mut Controls<'_>, ui: &mut Ui) {
    let world = controls.tab().world();
    let rule = world.rule();
    let present = controls.tab().pointer().drawn_state(world);
    let mut chosen = present;
    let meaning = |state: u8| match rule.look().name(state) {
        Some(name) => format!("State {state}: {name}"),
        None => format!("State {state}"),
    };
    let colors = controls.workbench.appearance().theme.colors(rule, 0);
    let last = (rule.states() - 1) as u8;
    ui.horizontal_wrapped(|ui| {
        for state in 1..=last.min(32) {
            let outline = if state == chosen {
                ui.visuals().strong_text_color()
            } else {
                ui.visuals().window_stroke.color
            };
            let swatch =
                Button::new("").fill(color(colors[usize::from(state)])).stroke((2.0, outline));
            let name = format!("State {state}");
            if ui
                .add_sized([ui.spacing().interact_size.y.max(26.0); 2], swatch)
                .accessible_name(&name)
                .on_hover_text(meaning(state))
                .clicked()
            {
                chosen = state;
            }
        }
        ui.add(DragValue::new(&mut chosen).range(1..=last)).accessible_name("State number");
    });
    if rule.look().name(present).is_some() {
        ui.weak(meaning(present));
    }
    if chosen != present {
        controls.act(Action::SetDrawnState(chosen));
    }
}
