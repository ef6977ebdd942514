//! Draws the cells as one texture, with the grid, the selection and the "Why?" view over it.
//!
//! Every edge falls on a whole pixel, and the texture is made again only when the scene changes.

use eframe::egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use lifescope_core::picture::{Palette, blend};
use lifescope_workbench::{Pixel, Scene, Tool, Transition, Workbench};
use num_traits::ToPrimitive;

use super::viewport::Viewport;
use crate::style::color;

/// The smallest cell size that has grid lines.
const SMALLEST_WITH_GRID: u32 = 4;
/// The smallest cell size that is drawn as a hexagon.
const SMALLEST_HEXAGON: u32 = 5;
/// The smallest cell size that has room for a number.
const SMALLEST_NUMBERED: u32 = 11;

/// What was last drawn.
#[derive(Default)]
pub(super) struct CellPainter {
    /// The workbench's change count, and where on the screen it was drawn.
    drawn: Option<(u64, Rect)>,
    texture: Option<TextureHandle>,
    cells: Option<Shape>,
    transitions: Vec<(Pixel, Transition)>,
}

impl CellPainter {
    /// Draws the view.
    pub(super) fn paint(&mut self, workbench: &Workbench, painter: &Painter, viewport: Viewport) {
        let (camera, appearance) = (workbench.tab().camera(), workbench.appearance());
        let wanted = (workbench.change_count(), viewport.area);
        if self.drawn.replace(wanted) != Some(wanted) {
            let scene = workbench.scene(color);
            self.cells = Some(if camera.is_hexagonal() && camera.cell_size() >= SMALLEST_HEXAGON {
                hexagons(workbench, &scene, viewport)
            } else {
                self.squares(workbench, scene, painter, viewport)
            });
            let is_explained = appearance.why && camera.cell_size() >= SMALLEST_NUMBERED;
            self.transitions =
                is_explained.then(|| workbench.tab().transitions()).flatten().unwrap_or_default();
        }
        let palette = appearance.theme.palette();
        painter.rect_filled(painter.clip_rect(), 0, color(palette.outside));
        painter.extend(self.cells.clone());
        if appearance.grid && camera.cell_size() >= SMALLEST_WITH_GRID && !camera.is_hexagonal() {
            painter.add(grid(workbench, viewport));
        }
        let side = camera.cell_size() as f32 / viewport.scale;
        let square = |pixel: Pixel| Rect::from_min_size(viewport.point(pixel), Vec2::splat(side));
        for (pixel, transition) in &self.transitions {
            paint_transition(
                painter,
                square(*pixel).translate(Vec2::splat(0.5 / viewport.scale)),
                *transition,
                palette,
            );
        }
        let accent = color(palette.accent);
        if let Some(corners) = workbench.tab().selection().and_then(|area| camera.outline_of(area))
        {
            let corners = corners.map(|pixel| viewport.point(pixel)).to_vec();
            painter.add(Shape::convex_polygon(corners, accent.gamma_multiply(0.16), (1.5, accent)));
        }
        let pointer = workbench.tab().pointer();
        let can_draw =
            pointer.tool() == Tool::Draw && !workbench.tab().is_running() && !pointer.has_paste();
        if let Some(pointed) = workbench.tab().pointed_square().filter(|_| can_draw && side >= 4.0)
        {
            let mut cell = square(camera.pixel_of(&pointed));
            cell.max += Vec2::splat(1.0 / viewport.scale);
            let rounding = if camera.is_hexagonal() { side / 2.0 } else { 0.0 };
            painter.rect_stroke(cell, rounding, Stroke::new(1.0, accent), StrokeKind::Inside);
        }
    }

    /// Puts the scene in the texture, and returns the mesh that shows it.
    fn squares(
        &mut self,
        workbench: &Workbench,
        scene: Scene<Color32>,
        painter: &Painter,
        viewport: Viewport,
    ) -> Shape {
        let (width, height) = (scene.width, scene.rows.len());
        let image = ColorImage::new([width, height], scene.colors);
        let texture = match &mut self.texture {
            Some(texture) => {
                texture.set(image, TextureOptions::NEAREST);
                texture
            }
            none => {
                none.insert(painter.ctx().load_texture("cells", image, TextureOptions::NEAREST))
            }
        };
        let (mut mesh, mut done) = (Mesh::with_texture(texture.id()), 0);
        for strip in scene.rows.chunk_by(|a, b| a[0] == b[0]) {
            let cells = vec2(width as f32, strip.len() as f32);
            let size = cells * workbench.tab().camera().cell_size() as f32 / viewport.scale;
            let [top, bottom] = [done, done + strip.len()].map(|row| row as f32 / height as f32);
            let part = Rect::from_min_max(pos2(0.0, top), pos2(1.0, bottom));
            mesh.add_rect_with_uv(
                Rect::from_min_size(viewport.point(strip[0]), size),
                part,
                Color32::WHITE,
            );
            done += strip.len();
        }
        Shape::mesh(mesh)
    }
}

/// Returns a hexagon for each cell on the board.
fn hexagons(workbench: &Workbench, scene: &Scene<Color32>, viewport: Viewport) -> Shape {
    let (appearance, side) = (workbench.appearance(), workbench.tab().camera().cell_size() as f32);
    let radius = (side - if appearance.grid { 1.2 } else { 0.0 }) / 2.0 / viewport.scale;
    let third = 2.0 / 3.0;
    let corners = [(0.0, -2.0), (1.0, -1.0), (1.0, 1.0), (0.0, 2.0), (-1.0, 1.0), (-1.0, -1.0)];
    let (mut mesh, outside) = (Mesh::default(), color(appearance.theme.palette().outside));
    for (start, row) in scene.rows.iter().zip(scene.colors.chunks(scene.width)) {
        for (column, &fill) in row.iter().enumerate().filter(|(_, fill)| **fill != outside) {
            let middle =
                viewport.point(*start) + vec2(column as f32 + 0.5, 0.5) * side / viewport.scale;
            if viewport.area.expand(side).contains(middle) {
                let first = mesh.vertices.len() as u32;
                for (x, y) in corners {
                    mesh.colored_vertex(middle + vec2(x, y * third) * radius, fill);
                }
                (1..5).for_each(|corner| {
                    mesh.add_triangle(first, first + corner, first + corner + 1)
                });
            }
        }
    }
    Shape::mesh(mesh)
}

/// Returns the lines between the cells of the board, with every tenth one and the edges stronger.
fn grid(workbench: &Workbench, viewport: Viewport) -> Shape {
    let (camera, palette, board) = (
        workbench.tab().camera(),
        workbench.appearance().theme.palette(),
        workbench.tab().world().board(),
    );
    let (view, side) = (camera.view(), camera.cell_size() as i32);
    let spans = view.within(board, 0);
    let corner = camera.pixel_of(&[view.left.clone(), view.top.clone()]);
    let pixel = |axis: usize, index: usize| corner[axis] + index as i32 * side;
    let firsts = [view.left - board.left(), view.top - board.top()];
    let mut mesh = Mesh::default();
    for (is_major, axis) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
        let phase = (&firsts[axis] % 10_u8).to_i32().unwrap_or(0);
        let is_bounded = [board.width(), board.height()][axis].is_some();
        let lines = (spans[axis].start..=spans[axis].end)
            .filter(|_| !spans.iter().any(|span| span.is_empty()));
        for index in lines {
            let is_edge = is_bounded && index == spans[axis].end;
            if is_major == (is_edge || (phase + index as i32) % 10 == 0) {
                let mut from = [0, 1].map(|axis| pixel(axis, spans[axis].start));
                let mut to = [0, 1].map(|axis| pixel(axis, spans[axis].end) + 1);
                (from[axis], to[axis]) = (pixel(axis, index), pixel(axis, index) + 1);
                let line = Rect::from_min_max(viewport.point(from), viewport.point(to));
                mesh.add_colored_rect(
                    line,
                    color(if is_major { palette.major_grid } else { palette.grid }),
                );
            }
        }
    }
    Shape::mesh(mesh)
}

/// Writes a cell's neighbour count in it, with a ring if it will be born and a disc if it will
/// die.
fn paint_transition(painter: &Painter, cell: Rect, transition: Transition, palette: Palette) {
    let (middle, side): (Pos2, f32) = (cell.center(), cell.width());
    let text_color = match (transition.now, transition.next) {
        (0, 0) => blend(palette.major_grid, palette.alive, 0.25),
        (0, _) => {
            painter.circle_stroke(middle, side * 0.4, (side / 16.0, color(palette.birth)));
            palette.birth
        }
        (now, next) => {
            if now != next {
                painter.circle_filled(middle, side * 0.42, color(palette.death));
            }
            palette.dead
        }
    };
    let size = side * if transition.neighbours < 10 { 0.58 } else { 0.4 };
    painter.text(
        middle,
        Align2::CENTER_CENTER,
        transition.neighbours,
        FontId::monospace(size),
        color(text_color),
    );
}
