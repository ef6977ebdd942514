//! The lane of a spaceship, in pixels.

use lifescope_find::circuit::Lane;

use super::camera::Camera;
use crate::area::{Pixel, Square};

/// A strip across the view, as two quadrilaterals that meet at the ship.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LaneOutline {
    /// The corners of the part that the ship has still to fly along. The first two are at the ship.
    pub ahead: [[f64; 2]; 4],
    /// The same for the part that it has come along.
    pub behind: [[f64; 2]; 4],
}

impl LaneOutline {
    /// Takes a lane that counts from a corner.
    pub(crate) fn of(lane: &Lane, corner: &Square, camera: &Camera) -> Self {
        // A step across many cells is measured, as one cell may be less than a pixel.
        let cells = 2_u64 << camera.shrink().min(60);
        let [x, y] = corner;
        let origin = camera.pixel_of(corner).map(f64::from);
        let [right, down] = [[x + cells, y.clone()], [x.clone(), y + cells]].map(|square| {
            let pixel = camera.pixel_of(&square);
            [0, 1].map(|axis| (f64::from(pixel[axis]) - origin[axis]) / cells as f64)
        });
        let [width, height] = camera.size().map(f64::from);
        let length =
            (width + height + origin[0].abs() + origin[1].abs()) / right[0].max(f64::EPSILON);
        // It is never thinner than a pixel to each side.
        let side = (lane.half_width + 0.5).max(1.0 / right[0].max(f64::EPSILON));
        let point = |along: f64, across: f64| {
            let x = lane.start[0] + along * lane.heading[0] - across * lane.heading[1];
            let y = lane.start[1] + along * lane.heading[1] + across * lane.heading[0];
            [0, 1].map(|axis| origin[axis] + x * right[axis] + y * down[axis])
        };
        let half = |to| [point(0.0, -side), point(0.0, side), point(to, side), point(to, -side)];
        Self { ahead: half(2.0 * length), behind: half(-2.0 * length) }
    }

    /// Says whether the middle of a pixel is in the part ahead of the ship.
    pub fn is_ahead(&self, pixel: Pixel) -> bool {
        let [x, y] = pixel.map(|at| f64::from(at) + 0.5);
        (0..4).all(|index| {
            let (from, to) = (self.ahead[index], self.ahead[(index + 1) % 4]);
            (to[0] - from[0]) * (y - from[1]) <= (to[1] - from[1]) * (x - from[0])
        })
    }
}
