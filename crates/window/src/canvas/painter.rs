//! Draws the cells as one texture, with the grid, the selection and the "Why?" view over it.
//!
//! Every edge falls on a whole pixel, and the texture is made again only when the scene changes.

use eframe::egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use lifescope_core::Lattice;
use lifescope_core::picture::{Color, Palette};
use lifescope_workbench::{Pixel, Scene, Tool, Transition, Workbench};

use super::icons::Icons;
use super::viewport::Viewport;
use super::{grid, polygons};
use crate::style::color;

/// The smallest cell size that has grid lines.
const SMALLEST_WITH_GRID: u32 = 4;
/// The smallest cell size that has room for a number.
const SMALLEST_NUMBERED: u32 = 11;

/// What was last drawn.
#[derive(Default)]
pub(super) struct CellPainter {
    /// The workbench's change count, and where on the screen it was drawn.
    drawn: Option<(u64, Rect)>,
    texture: Option<TextureHandle>,
    icons: Icons,
    /// The cells, and then any icons.
    cells: Vec<Shape>,
    transitions: Vec<(Pixel, Transition)>,
}

impl CellPainter {
    /// Draws the view.
    pub(super) fn paint(&mut self, workbench: &Workbench, painter: &Painter, viewport: Viewport) {
        let (camera, appearance) = (workbench.tab().camera(), workbench.appearance());
        let wanted = (workbench.change_count(), viewport.area);
        if self.drawn.replace(wanted) != Some(wanted) {
            let mut scene = workbench.scene(color);
            let icons = self.icons.mesh(workbench, &mut scene, painter.ctx(), viewport);
            let cells = match polygons::are_shown(camera) {
                true => polygons::mesh(workbench, &scene, viewport),
                false => self.squares(workbench, scene, painter, viewport),
            };
            self.cells = [cells].into_iter().chain(icons).collect();
            let is_explained = appearance.why && camera.cell_size() >= SMALLEST_NUMBERED;
            self.transitions =
                is_explained.then(|| workbench.tab().transitions()).flatten().unwrap_or_default();
        }
        let palette = appearance.theme.palette();
        painter.rect_filled(painter.clip_rect(), 0, color(palette.outside));
        painter.extend(self.cells.clone());
        let has_squares = matches!(camera.tiling().lattice, Lattice::Square | Lattice::Blocks);
        if appearance.grid && camera.cell_size() >= SMALLEST_WITH_GRID && has_squares {
            painter.add(grid::lines(workbench, viewport));
        }
        let side = camera.cell_size() as f32 / viewport.scale;
        let state_colors = appearance.theme.colors(workbench.tab().world().rule(), 0);
        for (pixel, transition) in &self.transitions {
            let middle = polygons::middle(camera, viewport, *pixel, transition.points_up);
            paint_transition(
                painter,
                (middle + Vec2::splat(0.5 / viewport.scale), side),
                *transition,
                (palette, &state_colors),
            );
        }
        let accent = color(palette.accent);
        if let Some(corners) = workbench.tab().selection().and_then(|area| camera.outline_of(area))
        {
            let corners = corners.map(|pixel| viewport.point(pixel)).to_vec();
            painter.add(Shape::convex_polygon(corners, accent.gamma_multiply(0.16), (1.5, accent)));
        }
        if let Some(corners) = workbench.tab().highlight().and_then(|area| camera.outline_of(area))
        {
            let object = Rect::from_points(&corners.map(|pixel| viewport.point(pixel)));
            painter.circle_stroke(
                object.center(),
                object.size().length() / 2.0 + 10.0,
                (2.5, accent),
            );
        }
        let pointer = workbench.tab().pointer();
        let can_draw =
            pointer.tool() == Tool::Draw && !workbench.tab().is_running() && !pointer.has_paste();
        if let Some(pointed) = workbench.tab().pointed_square().filter(|_| can_draw && side >= 4.0)
        {
            let (pixel, stroke) =
                (camera.pixel_of(&pointed), Stroke::new((side / 20.0).max(1.0), accent));
            if polygons::are_shown(camera) {
                let corners =
                    polygons::corners(camera, viewport, (pixel, camera.points_up(&pointed)), 0.0);
                painter.add(Shape::closed_line(corners.collect(), stroke));
            } else {
                let cell = Rect::from_min_size(
                    viewport.point(pixel),
                    Vec2::splat(side + 1.0 / viewport.scale),
                );
                painter.rect_stroke(cell, 0, stroke, StrokeKind::Inside);
            }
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
            let pitch = workbench.tab().camera().pitch().map(|pixels| pixels as f32);
            let size = cells * Vec2::from(pitch) / viewport.scale;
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

/// Writes a cell's neighbour count in it, with a ring if it will be born and a disc if it will
/// die.
fn paint_transition(
    painter: &Painter,
    (middle, side): (Pos2, f32),
    transition: Transition,
    (palette, state_colors): (Palette, &[Color; 256]),
) {
    if transition.is_born {
        painter.circle_stroke(middle, side * 0.4, (side / 16.0, color(palette.birth)));
    } else if transition.dies {
        painter.circle_filled(middle, side * 0.42, color(palette.death));
    }
    let text_color = transition.count_color(state_colors[usize::from(transition.now)], &palette);
    let size = side * if (0..10).contains(&transition.neighbours) { 0.66 } else { 0.42 };
    painter.text(
        middle,
        Align2::CENTER_CENTER,
        transition.neighbours,
        FontId::monospace(size),
        color(text_color),
    );
}
