//! The notice, which floats over the top of the cells.

use eframe::egui::{
    Align2, Area, Button, Context, Frame, Id, Label, Margin, Rect, Stroke, Ui, vec2,
};
use lifescope_workbench::{Action, Notice, Severity};

use crate::controls::Controls;
use crate::style::color;

/// The width, in points, that is left beside the text for one offer and Dismiss.
const BUTTONS_WIDTH: f32 = 340.0;

/// Shows the notice, if there is one, at the top of an area. An aside is left to the bottom line.
pub(crate) fn show(controls: &mut Controls<'_>, context: &Context, area: Rect) {
    let Some(notice) = controls.tab().notice().filter(|notice| !notice.is_aside()) else { return };
    let palette = controls.palette();
    let edge = if notice.severity == Severity::Error { palette.death } else { palette.accent };
    let place = Area::new(Id::unique(("notice", &notice.text))).pivot(Align2::CENTER_TOP);
    place.fixed_pos(area.center_top() + vec2(0.0, 14.0)).show(context, |ui| {
        let frame = Frame::popup(ui.style()).inner_margin(Margin::symmetric(14, 9));
        frame.stroke(Stroke::new(1.0, color(edge))).show(ui, |ui| {
            let text = Label::new(&notice.text).wrap();
            if notice.offer_labels().len() > 1 || area.width() < BUTTONS_WIDTH + 240.0 {
                ui.set_max_width((area.width() - 60.0).clamp(200.0, 640.0));
                ui.add(text);
                ui.horizontal_wrapped(|ui| buttons(controls, ui, notice));
                return;
            }
            ui.horizontal(|ui| {
                ui.scope(|ui| {
                    ui.set_max_width((area.width() - BUTTONS_WIDTH).clamp(200.0, 640.0));
                    ui.add(text);
                });
                buttons(controls, ui, notice);
            });
        });
    });
}

/// Shows a button for each offer, and Dismiss.
pub(super) fn buttons(controls: &mut Controls<'_>, ui: &mut Ui, notice: &Notice) {
    for (index, label) in notice.offer_labels().into_iter().enumerate() {
        if ui.add(Button::new(label).selected(true)).clicked() {
            controls.act(Action::Accept(index));
        }
    }
    if ui.button("Dismiss").clicked() {
        controls.act(Action::Dismiss);
    }
}
