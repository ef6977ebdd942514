//! The look of the widgets, which follows the theme of the cells.

use eframe::egui::{
    self, Align2, Color32, Context, FontId, Frame, Margin, RichText, Stroke, TextEdit, TextStyle,
    Ui, Vec2, Visuals, vec2,
};
use lifescope_core::picture::{Color, Theme, blend};

/// The least height and width, in points, of what a finger taps.
pub(crate) const FINGER: f32 = 44.0;
/// The size of the font of ordinary text, in points.
const TEXT_SIZE: f32 = 14.5;

/// Returns a colour as egui has it.
pub(crate) fn color([red, green, blue]: Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Returns the frame of a bar or a panel, with this much room above and below.
pub(crate) fn bar_frame(ui: &Ui, room: i8) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(12, room))
}

/// Makes a field for one line of text, which stays in its middle when the field is a finger high.
pub(crate) fn text_field(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).align(Align2::LEFT_CENTER)
}

/// Starts a section of a panel.
pub(crate) fn section_title(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}

/// Returns the largest size of font, up to that of ordinary text, at which a text fits some room.
pub(crate) fn fitting_size(ui: &Ui, text: &str, room: Vec2) -> f32 {
    let fits = |&size: &f32| {
        let font = FontId::proportional(size);
        ui.painter().layout(text.into(), font, Color32::WHITE, room.x).size().y <= room.y
    };
    [TEXT_SIZE, 13.5, 12.5, 11.5].into_iter().find(fits).unwrap_or(10.5)
}

/// Styles every widget for a theme, and for a mouse or for fingers.
pub(crate) fn apply(context: &Context, theme: Theme, is_touch: bool) {
    let mode = if theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark };
    context.set_theme(mode);
    context.style_mut_of(mode, |style| {
        style.visuals = visuals(theme);
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = if is_touch { FINGER } else { 24.0 };
        style.spacing.slider_rail_height = 5.0;
        style.spacing.menu_margin = 8.into();
        style.spacing.window_margin = 16.into();
        style.interaction.selectable_labels = false;
        let sizes = [
            (TextStyle::Body, TEXT_SIZE),
            (TextStyle::Button, TEXT_SIZE),
            (TextStyle::Small, 12.0),
        ];
        for (text, size) in sizes.into_iter().chain([(TextStyle::Heading, 18.0)]) {
            style.text_styles.insert(text, FontId::proportional(size));
        }
    });
}

/// Returns the widgets' colours: greys between the theme's background and its text colour.
fn visuals(theme: Theme) -> Visuals {
    let palette = theme.palette();
    let (mut visuals, background, text) = match theme {
        Theme::Light => (Visuals::light(), [0xf8, 0xf9, 0xfb], [0x10, 0x18, 0x28]),
        _ => (Visuals::dark(), blend(palette.outside, palette.grid, 0.5), [0xee, 0xf3, 0xfa]),
    };
    let grey = |share: f32| color(blend(background, text, share));
    visuals.panel_fill = grey(0.0);
    visuals.window_fill = grey(0.025);
    visuals.window_stroke = Stroke::new(1.0, grey(0.18));
    visuals.faint_bg_color = grey(0.04);
    visuals.extreme_bg_color =
        color(if visuals.dark_mode { palette.outside } else { palette.dead });
    visuals.text_edit_bg_color = (!visuals.dark_mode).then(|| grey(0.06));
    visuals.weak_text_color = Some(grey(0.65));
    visuals.selection.bg_fill = color(blend(background, palette.accent, 0.4));
    visuals.selection.stroke = Stroke::new(1.0, grey(1.0));
    visuals.error_fg_color = color(palette.death);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, 0.0),
        (&mut widgets.inactive, 0.1),
        (&mut widgets.open, 0.14),
        (&mut widgets.hovered, 0.18),
        (&mut widgets.active, 0.24),
    ] {
        widget.bg_fill = grey(fill);
        widget.weak_bg_fill = grey(fill);
        widget.fg_stroke.color = grey((0.88 + fill / 2.0).min(1.0));
        widget.bg_stroke.color = grey(fill + 0.12);
        widget.corner_radius = 5.into();
    }
    visuals
}
