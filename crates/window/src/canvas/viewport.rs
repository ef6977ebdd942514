//! Converts between the workbench's pixels and egui's points.

use eframe::egui::{Pos2, Rect, vec2};
use lifescope_workbench::{Camera, Pixel, Square};

/// Where the view lies on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    /// The view, in points. Its edges fall on whole pixels.
    pub(crate) area: Rect,
    /// The pixels in a point.
    pub(crate) scale: f32,
}

impl Default for Viewport {
    /// Returns a viewport that has not been laid out.
    fn default() -> Self {
        Self { area: Rect::ZERO, scale: 1.0 }
    }
}

impl Viewport {
    /// Returns the largest viewport within a rectangle.
    pub(super) fn within(rect: Rect, scale: f32) -> Self {
        let [min, max] = [(rect.min * scale).ceil(), (rect.max * scale).floor()];
        Self { area: Rect::from_min_max(min / scale, max / scale), scale }
    }

    /// Returns its width and height in pixels.
    pub(super) fn size(&self) -> Pixel {
        let size = (self.area.size() * self.scale).round();
        [size.x, size.y].map(|side| (side as i32).max(1))
    }

    /// Returns the top-left corner of a pixel.
    pub(crate) fn point(&self, pixel: Pixel) -> Pos2 {
        self.exact_point(pixel.map(f64::from))
    }

    /// Returns the point at a position that is given in pixels and their fractions.
    pub(super) fn exact_point(&self, [x, y]: [f64; 2]) -> Pos2 {
        self.area.min + vec2(x as f32, y as f32) / self.scale
    }

    /// Returns where a camera draws the middle of a square.
    pub(crate) fn middle_of(&self, camera: &Camera, square: &Square) -> Pos2 {
        let [left, top] = camera.pixel_of(square);
        let [width, height] = camera.pitch();
        self.point([left + width / 2, top + height / 2]) + vec2(0.5, 0.5) / self.scale
    }

    /// Returns the pixel that a point is in.
    pub(crate) fn pixel(&self, point: Pos2) -> Pixel {
        let offset = (point - self.area.min) * self.scale;
        [offset.x, offset.y].map(|at| (at + 0.01).floor() as i32)
    }
}
