//! The line that says what the pattern will become. It floats over the bottom of the cells.

use eframe::egui::{Align2, Area, Context, Frame, Id, Label, Margin, Rect, RichText, vec2};

use crate::controls::Controls;
use crate::screen::Screen;

/// Shows the forecast at the bottom of an area, while a paste or the selection is being moved.
/// Where the bottom line has no room to say where that is, this says it.
pub(crate) fn show(controls: &Controls<'_>, context: &Context, area: Rect) {
    let tab = controls.tab();
    let placement = tab.placement().filter(|_| !Screen::of(context).has_details());
    if tab.forecast().is_none() && placement.is_none() {
        return;
    }
    let place = Area::new(Id::unique("forecast")).pivot(Align2::CENTER_BOTTOM).interactable(false);
    place.fixed_pos(area.center_bottom() - vec2(0.0, 10.0)).show(context, |ui| {
        Frame::popup(ui.style()).inner_margin(Margin::symmetric(14, 8)).show(ui, |ui| {
            ui.set_max_width((area.width() - 50.0).max(100.0));
            if let Some(sentence) = tab.forecast() {
                ui.add(Label::new(RichText::new(sentence).size(16.0).strong()).wrap());
            }
            if let Some(placement) = placement {
                ui.add(Label::new(RichText::new(placement).weak()).wrap());
            }
        });
    });
}
