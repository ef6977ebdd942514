//! The buttons' icons, which come from the Lucide font. `build.rs` lists them.

use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{Atom, Button, Context, FontData, FontFamily, FontTweak, RichText, Ui, Vec2};

include!(concat!(env!("OUT_DIR"), "/icons.rs"));

/// The least side of a button that has an icon, in points.
pub(crate) const SMALLEST_BUTTON: f32 = 28.0;

/// Adds the icons to the font of the widgets, from the next frame on.
pub(crate) fn install(context: &Context) {
    let font = FontData::from_static(include_bytes!(concat!(env!("OUT_DIR"), "/icons.ttf")));
    // The icons are drawn higher than the letters that they stand beside.
    let font = font.tweak(FontTweak { y_offset_factor: 0.09, ..FontTweak::default() });
    let family =
        InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
    context.add_font(FontInsert::new("icons", font, vec![family]));
}

/// Makes a square button that shows an icon. Its `ui` must have no padding beside a button's text.
pub(crate) fn button(ui: &Ui, icon: char) -> Button<'static> {
    let side = ui.spacing().interact_size.y.max(SMALLEST_BUTTON);
    let text = RichText::new(icon).size(if side > 40.0 { 20.0 } else { 16.0 });
    Button::new((Atom::grow(), text, Atom::grow())).gap(0.0).min_size(Vec2::splat(side))
}

/// Spaces a row of icon buttons closely.
pub(crate) fn use_close_spacing(ui: &mut Ui) {
    ui.spacing_mut().button_padding = Vec2::ZERO;
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
}
