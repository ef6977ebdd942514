//! Draws cells that are hexagons or triangles.

use eframe::egui::{Color32, Mesh, Shape};
use lifescope_workbench::{Scene, Workbench};

use super::viewport::Viewport;
use crate::style::color;

/// The smallest cell size that has gaps between the cells, in place of grid lines.
const SMALLEST_WITH_GAPS: u32 = 5;

/// Returns a polygon for each cell on the board.
pub(super) fn mesh(workbench: &Workbench, scene: &Scene<Color32>, viewport: Viewport) -> Shape {
    let appearance = workbench.appearance();
    let camera = workbench.tab().camera();
    let [width, height] = camera.pitch();
    let gap = if appearance.grid && camera.cell_size() >= SMALLEST_WITH_GAPS { 1.2 } else { 0.0 };
    let outside = color(appearance.theme.palette().outside);
    let near = viewport.area.expand(2.0 * height as f32 / viewport.scale);
    let mut mesh = Mesh::default();
    let rows = scene.rows.iter().zip(scene.colors.chunks(scene.width));
    for (row, ([left, top], colors)) in (0..).zip(rows) {
        for (column, &fill) in (0..).zip(colors).filter(|(_, fill)| **fill != outside) {
            let pixel = [left + column * width, *top];
            let points_up = scene.first_points_up == Some((column + row) % 2 == 0);
            if near.contains(viewport.point(pixel)) {
                let first = mesh.vertices.len() as u32;
                for corner in camera.corners(pixel, points_up, gap) {
                    mesh.colored_vertex(viewport.exact_point(corner), fill);
                }
                for last in first + 2..mesh.vertices.len() as u32 {
                    mesh.add_triangle(first, last - 1, last);
                }
            }
        }
    }
    Shape::mesh(mesh)
}
