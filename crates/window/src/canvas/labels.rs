//! Writes a pattern's labels over its cells.

use eframe::egui::{Align, FontId, Painter, Rect, text::LayoutJob, vec2};
use lifescope_workbench::{Label, Workbench};

use super::viewport::Viewport;
use crate::style::color;

/// The height of a label's letters, in points.
const FONT_SIZE: f32 = 13.0;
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
        let mut taken: Vec<Rect> = Vec::new();
        for label in self.labels.iter().rev() {
            let middle = tab.pixel_of_label(label).map(|pixel| viewport.point(pixel));
            let Some(middle) = middle.filter(|point| near_view.contains(*point)) else { continue };
            let font = FontId::proportional(FONT_SIZE);
            let ink = color(palette.accent);
            let mut job = LayoutJob::simple(label.text.clone(), font, ink, LONGEST_LINE);
            job.halign = Align::Center;
            let text = painter.layout_job(job);
            let plate = Rect::from_center_size(middle, text.size() + vec2(8.0, 2.0));
            if taken.iter().any(|other| other.intersects(plate)) {
                continue;
            }
            taken.push(plate);
            let mut painter = painter.clone();
            if mouse.is_some_and(|point| plate.contains(point)) {
                painter.set_opacity(POINTED_OPACITY);
            }
            painter.rect_filled(plate, 4, color(palette.dead).gamma_multiply(0.85));
            painter.galley(middle - vec2(0.0, text.size().y / 2.0), text, ink);
        }
    }
}
