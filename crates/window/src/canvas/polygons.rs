//! Draws cells that are hexagons or triangles.

use eframe::egui::{Color32, Mesh, Pos2, Rect, Shape, Vec2, vec2};
use lifescope_core::Lattice;
use lifescope_workbench::{Camera, Pixel, Scene, Workbench};

use super::viewport::Viewport;
use crate::style::color;

/// The smallest cell size that is drawn as a hexagon.
const SMALLEST_HEXAGON: u32 = 5;

/// The corners of a hexagon around its middle, in columns and rows.
const HEXAGON: [Vec2; 6] = [
    vec2(0.0, -2.0 / 3.0),
    vec2(0.5, -1.0 / 3.0),
    vec2(0.5, 1.0 / 3.0),
    vec2(0.0, 2.0 / 3.0),
    vec2(-0.5, 1.0 / 3.0),
    vec2(-0.5, -1.0 / 3.0),
];

/// The same for a triangle that points down.
const TRIANGLE: [Vec2; 3] = [vec2(-1.0, -1.0 / 3.0), vec2(1.0, -1.0 / 3.0), vec2(0.0, 2.0 / 3.0)];

/// Says whether the cells in view are drawn as hexagons or triangles.
pub(super) fn are_shown(camera: &Camera) -> bool {
    let is_hexagonal = camera.tiling().lattice == Lattice::Hexagonal;
    camera.shows_triangles() || (is_hexagonal && camera.cell_size() >= SMALLEST_HEXAGON)
}

/// Returns the middle of the cell whose column and row start at a pixel. A triangle's is nearer its
/// base.
pub(super) fn middle(camera: &Camera, viewport: Viewport, pixel: Pixel, points_up: bool) -> Pos2 {
    let down = match (camera.shows_triangles(), points_up) {
        (false, _) => 0.5,
        (true, false) => 1.0 / 3.0,
        (true, true) => 2.0 / 3.0,
    };
    viewport.point(pixel) + pitch(camera, viewport) * vec2(0.5, down)
}

/// Lists the corners of the cell at a pixel, with some pixels left between it and its neighbours.
pub(super) fn corners(
    camera: &Camera,
    viewport: Viewport,
    (pixel, points_up): (Pixel, bool),
    gap: f32,
) -> impl Iterator<Item = Pos2> {
    let corners: &[Vec2] = if camera.shows_triangles() { &TRIANGLE } else { &HEXAGON };
    let size = pitch(camera, viewport) * (1.0 - gap / camera.cell_size() as f32);
    let (middle, size) =
        (middle(camera, viewport, pixel, points_up), if points_up { -size } else { size });
    corners.iter().map(move |&corner| middle + corner * size)
}

/// Returns a polygon for each cell on the board.
pub(super) fn mesh(workbench: &Workbench, scene: &Scene<Color32>, viewport: Viewport) -> Shape {
    let (appearance, camera) = (workbench.appearance(), workbench.tab().camera());
    let gap = if appearance.grid && camera.cell_size() >= SMALLEST_HEXAGON { 1.2 } else { 0.0 };
    let (mut mesh, outside) = (Mesh::default(), color(appearance.theme.palette().outside));
    let near: Rect = viewport.area.expand(2.0 * pitch(camera, viewport).y);
    for (row, ([left, top], colors)) in
        (0..).zip(scene.rows.iter().zip(scene.colors.chunks(scene.width)))
    {
        for (column, &fill) in (0..).zip(colors).filter(|(_, fill)| **fill != outside) {
            let pixel = [left + column * camera.pitch()[0], *top];
            let points_up = scene.first_points_up == Some((column + row) % 2 == 0);
            if near.contains(viewport.point(pixel)) {
                let first = mesh.vertices.len() as u32;
                corners(camera, viewport, (pixel, points_up), gap)
                    .for_each(|it| mesh.colored_vertex(it, fill));
                (first + 2..mesh.vertices.len() as u32)
                    .for_each(|it| mesh.add_triangle(first, it - 1, it));
            }
        }
    }
    Shape::mesh(mesh)
}

/// Returns the points from one column to the next, and from one row to the next.
fn pitch(camera: &Camera, viewport: Viewport) -> Vec2 {
    Vec2::from(camera.pitch().map(|pixels| pixels as f32)) / viewport.scale
}
