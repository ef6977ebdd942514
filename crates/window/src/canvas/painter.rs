//! Draws the cells as one texture, with the grid, the selection and the "Why?" view over it.
//!
//! Every edge falls on a whole pixel, and the texture is made again only when the scene changes.

use std::ops::Range;

use eframe::egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Rect, Shape, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use lifescope_core::picture::{CellShape, Color, blend};
use lifescope_workbench::{Count, MAJOR_GRID_SPACING, Scene, Tab, Tool, Workbench};

use super::icons::Icons;
use super::polygons;
use super::viewport::Viewport;
use crate::style::color;

/// The sides of a cell, in points, over which the lines between cells fade in.
const MINOR_LINES: Range<f32> = 3.0..8.0;
/// The same for the stronger lines.
const MAJOR_LINES: Range<f32> = 1.0..6.0;
/// The sides over which every line becomes a strong one, so that large squares stay distinct.
const LARGE_CELLS: Range<f32> = 20.0..44.0;
/// The smallest cell size that has room for a number.
const SMALLEST_NUMBERED: u32 = 11;

/// What was last drawn.
#[derive(Default)]
pub(super) struct CellPainter {
    /// The workbench's change count, and where on the screen it was drawn.
    drawn: Option<(u64, Rect)>,
    texture: Option<TextureHandle>,
    icons: Icons,
    /// The cells, any icons and any grid lines.
    shapes: Vec<Shape>,
    counts: Vec<Count>,
    /// The colour that a script has given each state.
    colors: Option<Vec<Color>>,
}

impl CellPainter {
    /// Draws the view.
    pub(super) fn paint(&mut self, workbench: &Workbench, painter: &Painter, viewport: Viewport) {
        let wanted = (workbench.change_count(), viewport.area);
        if self.drawn.replace(wanted) != Some(wanted) {
            self.update(workbench, painter, viewport);
        }
        let palette = workbench.appearance().theme.palette();
        painter.rect_filled(painter.clip_rect(), 0, color(palette.outside));
        painter.extend(self.shapes.clone());
        let side = workbench.tab().camera().cell_size() as f32 / viewport.scale;
        for count in &self.counts {
            paint_count(painter, viewport, count, side);
        }
        paint_lanes(workbench.tab(), painter, viewport, color(palette.accent));
        paint_selection(workbench.tab(), painter, viewport, color(palette.accent));
        paint_pointed_cell(workbench.tab(), painter, viewport, color(palette.accent));
    }

    /// Forgets what was drawn, and takes the colours that a script has given the states, if any.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn repaint_in(&mut self, colors: Option<Vec<Color>>) {
        self.drawn = None;
        self.colors = colors;
    }

    /// Makes the shapes and the counts again.
    fn update(&mut self, workbench: &Workbench, painter: &Painter, viewport: Viewport) {
        let appearance = workbench.appearance();
        let camera = workbench.tab().camera();
        let mut scene = workbench.scene(color);
        if let Some(colors) = &self.colors {
            recolor(&mut scene, colors, workbench);
        }
        let icons = self.icons.mesh(workbench, &mut scene, painter.ctx(), viewport);
        let cells = match camera.shape(false) {
            CellShape::Square => self.squares(workbench, scene, painter, viewport),
            _ => polygons::mesh(workbench, &scene, viewport),
        };
        let grid = appearance.grid.then(|| grid_lines(workbench, viewport));
        self.shapes = [cells].into_iter().chain(icons).chain(grid).collect();
        let has_counts = appearance.why && camera.cell_size() >= SMALLEST_NUMBERED;
        self.counts =
            if has_counts { workbench.tab().counts(appearance.theme) } else { Vec::new() };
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
        let mut mesh = Mesh::with_texture(texture.id());
        let mut done = 0;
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

/// Returns the colours of the lines between cells, and of the stronger ones: the theme's, unless the
/// rule has a background of its own.
fn line_colors(workbench: &Workbench) -> [Color; 2] {
    let theme = workbench.appearance().theme;
    let palette = theme.palette();
    let background = theme.colors(workbench.tab().world().rule(), 0)[0];
    match background == palette.dead {
        true => [palette.grid, palette.major_grid],
        false => [0.15, 0.35].map(|share| blend(background, [128; 3], share)),
    }
}

/// Returns the lines between square cells. They fade out before they become a mesh.
fn grid_lines(workbench: &Workbench, viewport: Viewport) -> Shape {
    let [minor, major] = line_colors(workbench);
    let side = workbench.tab().camera().cell_size() as f32 / viewport.scale;
    let share =
        |sides: Range<f32>| ((side - sides.start) / (sides.end - sides.start)).clamp(0.0, 1.0);
    if share(MAJOR_LINES) == 0.0 {
        return Shape::Noop;
    }
    let minor = color(blend(minor, major, share(LARGE_CELLS)));
    let minor = minor.gamma_multiply(share(MINOR_LINES));
    let major = color(major).gamma_multiply(share(MAJOR_LINES));
    let mut mesh = Mesh::default();
    for line in workbench.tab().grid_lines(MAJOR_GRID_SPACING) {
        let area = Rect::from_min_max(viewport.point(line.from), viewport.point(line.to));
        mesh.add_colored_rect(area, if line.is_major { major } else { minor });
    }
    Shape::mesh(mesh)
}

/// Writes a neighbour count, with its ring or its disc, in a cell that is `side` points wide.
fn paint_count(painter: &Painter, viewport: Viewport, count: &Count, side: f32) {
    let middle = viewport.exact_point(count.middle);
    if let Some(ring) = count.ring {
        painter.circle_stroke(middle, side * 0.4, (side / 16.0, color(ring)));
    } else if let Some(disc) = count.disc {
        painter.circle_filled(middle, side * 0.42, color(disc));
    }
    let size = side * if (0..10).contains(&count.neighbours) { 0.66 } else { 0.42 };
    let font = FontId::monospace(size);
    painter.text(middle, Align2::CENTER_CENTER, count.neighbours, font, color(count.color));
}

/// Tints the lanes of the spaceships that are pointed at or moved, faintly behind each ship.
fn paint_lanes(tab: &Tab, painter: &Painter, viewport: Viewport, accent: Color32) {
    for lane in tab.lanes() {
        for (corners, strength) in [(lane.ahead, 1.0), (lane.behind, 0.35)] {
            let [a, b, c, d] = corners.map(|corner| viewport.exact_point(corner));
            let tint = accent.gamma_multiply(0.12 * strength);
            painter.add(Shape::convex_polygon(vec![a, b, c, d], tint, Stroke::NONE));
            for edge in [[a, d], [b, c]] {
                painter.line_segment(edge, (1.0, accent.gamma_multiply(0.55 * strength)));
            }
        }
    }
}

/// Tints the selection and what a paste would clear, and circles an object that was searched for.
fn paint_selection(tab: &Tab, painter: &Painter, viewport: Viewport, accent: Color32) {
    let cleared = tab.cleared_areas();
    let outline = |area| Some(tab.camera().outline_of(area)?.map(|pixel| viewport.point(pixel)));
    for corners in cleared.iter().chain(tab.selection()).filter_map(outline) {
        let tint = accent.gamma_multiply(0.16);
        painter.add(Shape::convex_polygon(corners.into(), tint, (1.5, accent)));
    }
    if let Some(corners) = tab.highlight().and_then(outline) {
        let object = Rect::from_points(&corners);
        painter.circle_stroke(object.center(), object.size().length() / 2.0 + 10.0, (2.5, accent));
    }
}

/// Outlines the cell that a click would toggle.
fn paint_pointed_cell(tab: &Tab, painter: &Painter, viewport: Viewport, accent: Color32) {
    let camera = tab.camera();
    let side = camera.cell_size() as f32 / viewport.scale;
    let pointer = tab.pointer();
    let can_draw = pointer.tool() == Tool::Draw && !tab.is_running() && !pointer.has_paste();
    let Some(pointed) = tab.pointed_square().filter(|_| can_draw && side >= 4.0) else { return };
    let pixel = camera.pixel_of(&pointed);
    let points_up = camera.points_up(&pointed);
    let stroke = Stroke::new((side / 20.0).max(1.0), accent);
    if camera.shape(points_up) == CellShape::Square {
        let size = Vec2::splat(side + 1.0 / viewport.scale);
        let cell = Rect::from_min_size(viewport.point(pixel), size);
        painter.rect_stroke(cell, 0, stroke, StrokeKind::Inside);
    } else {
        let corners = camera.corners(pixel, points_up, 0.0).map(|at| viewport.exact_point(at));
        painter.add(Shape::closed_line(corners.collect(), stroke));
    }
}

/// Gives each state in a scene another colour. Where a pixel covers several cells, any that are
/// alive have the colour of state 1.
fn recolor(scene: &mut Scene<Color32>, colors: &[Color], workbench: &Workbench) {
    let tab = workbench.tab();
    let dead = color(workbench.appearance().theme.colors(tab.world().rule(), 0)[0]);
    let highest = if tab.camera().shrink() > 0 { 1 } else { u8::MAX };
    for (shown, &state) in scene.colors.iter_mut().zip(&scene.states) {
        // What is off the board is in state 0 too.
        let is_on_board = state > 0 || *shown == dead;
        if let Some(&own) = colors.get(usize::from(state.min(highest))).filter(|_| is_on_board) {
            *shown = color(own);
        }
    }
}
