//! Draws a pupil's prediction over the cells.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, Vec2};
use lifescope_workbench::{Attempt, Mark, Square};

use crate::canvas::Viewport;
use crate::icon;
use crate::style::color;

/// Draws each mark, a frame round the square being explained, and one round the square `pointed` at.
pub(super) fn paint(
    attempt: &Attempt,
    pointed: Option<Square>,
    painter: &Painter,
    viewport: Viewport,
) {
    let palette = attempt.workbench().appearance().theme.palette();
    let camera = attempt.workbench().tab().camera();
    let side = camera.cell_size() as f32 / viewport.scale;
    let place = |square: &Square| {
        Rect::from_center_size(viewport.middle_of(camera, square), Vec2::splat(side))
    };
    let [accent, dead, death] = [palette.accent, palette.dead, palette.death].map(color);
    if let Some(square) = pointed {
        painter.rect_stroke(place(&square), 0, (2.0, accent), StrokeKind::Inside);
    }
    if let Some(square) = attempt.explained() {
        let stroke = Stroke::new(
            (side / 16.0).max(2.0),
            painter.ctx().global_style().visuals.strong_text_color(),
        );
        painter.rect_stroke(place(square), 2, stroke, StrokeKind::Middle);
    }
    for (square, mark) in attempt.marks() {
        let cell = place(&square);
        match mark {
            Mark::Expected => {
                _ = painter.circle(cell.center(), side * 0.26, accent, (side / 24.0, dead));
            }
            Mark::Right => paint_badge(painter, cell, icon::TICK, [accent, dead]),
            Mark::Wrong => paint_badge(painter, cell, icon::CROSS, [death, dead]),
            Mark::Missed => paint_badge(painter, cell, icon::PLUS, [death, dead]),
        }
    }
}

/// Draws an icon on a disc, in the top-right corner of a cell.
fn paint_badge(painter: &Painter, cell: Rect, icon: char, [fill, ink]: [Color32; 2]) {
    let radius = (cell.width() * 0.19).max(5.0);
    let middle = cell.right_top() + radius * Vec2::new(-1.1, 1.1);
    painter.circle(middle, radius, fill, (radius / 6.0, ink));
    painter.text(middle, Align2::CENTER_CENTER, icon, FontId::proportional(radius * 1.5), ink);
}
