//! The bottom line: a hint, and the place pointed at, the rule and the board.

use eframe::egui::{Align, Label, Layout, Panel, RichText, Ui};
use lifescope_core::BigUint;
use lifescope_workbench::{
    Action, Severity, Tab, board_name, format_count, hint, rule_name, square_name,
};

use crate::controls::Controls;
use crate::style::bar_frame;

/// Shows the bar.
pub(crate) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    Panel::bottom("status").frame(bar_frame(ui, 3)).show_separator_line(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.available_width() > 850.0 {
                    ui.weak(details(controls.tab()));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| show_hint(controls, ui));
            });
        });
    });
}

/// Shows what the user is waiting for, or else the hint.
fn show_hint(controls: &mut Controls<'_>, ui: &mut Ui) {
    let text = match (controls.workbench.progress(), hint(controls.workbench)) {
        (Some(progress), _) => {
            if ui.button("Stop").clicked() {
                controls.act(Action::Cancel);
            }
            RichText::new(progress)
        }
        (None, (hint, Severity::Info)) => RichText::new(hint),
        (None, (hint, Severity::Error)) => RichText::new(hint).color(ui.visuals().error_fg_color),
    };
    ui.add(Label::new(text).truncate());
}

/// Returns the square pointed at, the scale when zoomed out, the rule and the board.
fn details(tab: &Tab) -> String {
    let (world, shrink) = (tab.world(), tab.camera().shrink());
    let square = tab.pointed_square().and_then(|square| square_name(&square, world.board()));
    let scale =
        (shrink > 0).then(|| format!("1:{}", format_count(&(BigUint::from(1_u8) << shrink))));
    let rule: String = rule_name(world.rule()).chars().take(24).collect();
    let parts = square.into_iter().chain(scale).chain([rule, board_name(world.board())]);
    parts.collect::<Vec<_>>().join("  ·  ")
}
