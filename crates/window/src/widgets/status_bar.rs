//! The bottom line: a hint, and some details or a short notice.

use eframe::egui::{Align, Label, Layout, Panel, RichText, Ui, vec2};
use lifescope_core::BigUint;
use lifescope_workbench::{
    Action, Severity, Tab, aside, board_name, format_count, hint, rule_name,
};

use super::notice;
use crate::controls::Controls;
use crate::screen::Screen;
use crate::style::{bar_frame, fitting_size};

/// The height of two lines of text, in points.
const TWO_LINES: f32 = 38.0;

/// Shows the bar.
pub(crate) fn show(controls: &mut Controls<'_>, ui: &mut Ui) {
    let screen = Screen::of(ui.ctx());
    show_bar(ui, |ui| {
        if let Some(failure) = controls.workbench.autosave_failure() {
            let warning = RichText::new("Not autosaved").color(ui.visuals().error_fg_color);
            ui.label(warning.strong()).on_hover_text(failure);
        }
        let aside = aside(controls.workbench);
        match aside {
            Some(aside) => notice::buttons(controls, ui, aside),
            None if screen.has_details() => show_details(controls, ui),
            None => {}
        }
        if let Some(aside) = aside.filter(|_| screen.has_details()) {
            ui.strong(&aside.text);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            match aside.filter(|_| !screen.has_details()) {
                Some(aside) => show_fitted(ui, RichText::new(&aside.text).strong()),
                None => show_hint(controls, ui),
            }
        });
    });
}

/// Shows the bar with some contents, from right to left. Its height does not depend on what it
/// says, so the cells stay where they are.
pub(crate) fn show_bar(ui: &mut Ui, show_contents: impl FnOnce(&mut Ui)) {
    let has_one_line = Screen::of(ui.ctx()).has_details();
    let height = ui.spacing().interact_size.y.max(if has_one_line { 0.0 } else { TWO_LINES });
    let panel = Panel::bottom("status").resizable(false).exact_size(height + 6.0);
    panel.frame(bar_frame(ui, 3)).show_separator_line(false).show(ui, |ui| {
        let size = vec2(ui.available_width(), height);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), show_contents);
    });
}

/// Shows what the user is waiting for, or else the hint.
fn show_hint(controls: &mut Controls<'_>, ui: &mut Ui) {
    let text = match (controls.workbench.progress(), hint(controls.workbench)) {
        (Some(progress), _) => {
            if ui.button("Stop").clicked() {
                controls.act(Action::Stop);
            }
            RichText::new(progress)
        }
        (None, (hint, Severity::Info)) if is_newcomer(controls) => {
            RichText::new(hint + " New here? Try Help > Learn.")
        }
        (None, (hint, Severity::Info)) => RichText::new(hint),
        (None, (hint, Severity::Error)) => RichText::new(hint).color(ui.visuals().error_fg_color),
    };
    show_fitted(ui, text);
}

/// Says whether the user has finished no lesson, and is looking at an empty board.
fn is_newcomer(controls: &Controls<'_>) -> bool {
    let tab = controls.tab();
    let is_idle = tab.world().pattern().is_empty() && !tab.is_running() && !tab.can_move();
    is_idle && !controls.workbench.has_finished_any_lesson()
}

/// Shows a text in the room that is left, in smaller letters if it is long.
pub(crate) fn show_fitted(ui: &mut Ui, text: RichText) {
    let size = fitting_size(ui, text.text(), ui.available_size());
    ui.add(Label::new(text.size(size)).wrap());
}

/// Shows the details, unless the hint needs their room.
fn show_details(controls: &Controls<'_>, ui: &mut Ui) {
    let details = details(controls.tab());
    let both = format!("{}      {details}", hint(controls.workbench).0);
    if fitting_size(ui, &both, ui.available_size()) > 12.0 {
        ui.weak(details);
    }
}

/// Returns where the paste or the selection is, or else the square pointed at. Then it gives the
/// scale when zoomed out, the rule and the board.
pub(crate) fn details(tab: &Tab) -> String {
    let world = tab.world();
    let shrink = tab.camera().shrink();
    let square = tab.pointed_square().and_then(|square| tab.name_of(&square));
    let square = tab.placement().or(square);
    let scale =
        (shrink > 0).then(|| format!("1:{}", format_count(&(BigUint::from(1_u8) << shrink))));
    let rule: String = rule_name(world.rule()).chars().take(24).collect();
    let parts = square.into_iter().chain(scale).chain([rule, board_name(world.board())]);
    parts.collect::<Vec<_>>().join("  ·  ")
}
