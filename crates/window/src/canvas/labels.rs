//! Writes a pattern's labels over its cells.

use eframe::egui::emath::Rot2;
use eframe::egui::epaint::TextShape;
use eframe::egui::{Align, FontId, Painter, Rect, Shape, Stroke, text::LayoutJob, vec2};
use lifescope_core::picture::{Color, Theme};
use lifescope_workbench::script::{Style, with_variables};
use lifescope_workbench::{Label, Workbench};

use super::viewport::Viewport;
use crate::style::color;

/// The height of a label's letters, in points.
const FONT_SIZE: f32 = 13.0;
/// The least that a script's size for a label multiplies that by.
const SMALLEST_SCALE: f64 = 0.8;
/// The most.
const LARGEST_SCALE: f64 = 3.0;
/// The brightness, out of 2550, from which a colour is written on a dark background.
const DARKEST_LIGHT_INK: u32 = 1000;
/// The width at which a label's lines are broken, in points.
const LONGEST_LINE: f32 = 260.0;
/// The opacity of a label while the pointer is on it, so that the cells beneath can be seen.
const POINTED_OPACITY: f32 = 0.3;

/// The labels, and the comments that they were read from.
#[derive(Default)]
pub(super) struct Labels {
    comments: Vec<String>,
    labels: Vec<Label>,
}

impl Labels {
    /// Writes the labels that are in view. Of two that overlap, only the later one is written.
    pub(super) fn paint(&mut self, workbench: &Workbench, painter: &Painter, viewport: Viewport) {
        let tab = workbench.tab();
        if self.comments != tab.world().notes().comments {
            self.comments.clone_from(&tab.world().notes().comments);
            self.labels = Label::all_in(tab.world());
        }
        let palette = workbench.appearance().theme.palette();
        let mouse = tab.mouse().map(|pixel| viewport.point(pixel));
        let near_view = viewport.area.expand(LONGEST_LINE / 2.0);
        let age = u64::try_from(tab.world().generation()).unwrap_or(u64::MAX);
        let mut taken: Vec<Rect> = Vec::new();
        for label in self.labels.iter().rev() {
            let middle = tab.pixel_of_label(label).map(|pixel| viewport.point(pixel));
            let Some(middle) = middle.filter(|point| near_view.contains(*point)) else { continue };
            let style = &label.style;
            let scale =
                (style.size / Style::LABEL_SIZE).clamp(SMALLEST_SCALE, LARGEST_SCALE) as f32;
            let font = FontId::proportional(FONT_SIZE * scale);
            let ink = color(style.color.unwrap_or(palette.accent));
            let words = with_variables(&label.text, tab.world(), age);
            let mut job = LayoutJob::simple(words, font, ink, LONGEST_LINE * scale);
            job.halign = Align::Center;
            let text = painter.layout_job(job);
            let upright = Rect::from_center_size(middle, text.size() + vec2(8.0, 2.0));
            let angle = style.angle.to_radians() as f32;
            let turn = Rot2::from_angle(angle);
            let corners = [
                upright.left_top(),
                upright.right_top(),
                upright.right_bottom(),
                upright.left_bottom(),
            ];
            let corners = corners.map(|corner| middle + turn * (corner - middle));
            let plate = Rect::from_points(&corners);
            if taken.iter().any(|other| other.intersects(plate)) {
                continue;
            }
            taken.push(plate);
            let mut painter = painter.clone();
            if mouse.is_some_and(|point| plate.contains(point)) {
                painter.set_opacity(POINTED_OPACITY);
            }
            let behind = style.color.map_or(palette.dead, plate_color);
            let behind = color(behind).gamma_multiply(0.85);
            match angle == 0.0 {
                true => painter.rect_filled(plate, 4, behind),
                false => painter.add(Shape::convex_polygon(corners.into(), behind, Stroke::NONE)),
            };
            let top = middle - turn * vec2(0.0, text.size().y / 2.0);
            painter.add(TextShape::new(top, text, ink).with_angle(angle));
        }
    }
}

/// Returns the background on which a label's own colour can be read.
fn plate_color(ink: Color) -> Color {
    let [red, green, blue] = ink.map(u32::from);
    let theme =
        if 3 * red + 6 * green + blue < DARKEST_LIGHT_INK { Theme::Light } else { Theme::Dark };
    theme.palette().dead
}
