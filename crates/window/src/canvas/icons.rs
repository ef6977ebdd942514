//! Draws large cells as their rule's icons.

use eframe::egui::{
    Color32, ColorImage, Context, Mesh, Rect, Shape, TextureHandle, TextureOptions, Vec2, pos2,
};
use lifescope_core::Rule;
use lifescope_core::picture::Theme;
use lifescope_workbench::{Scene, Workbench};

use super::viewport::Viewport;
use crate::style::color;

/// The smallest cell size that is drawn as an icon.
const SMALLEST: u32 = 8;

/// The icons in each row and each column of the texture, which has room for every state.
const ACROSS: usize = 16;

/// One texture that holds all of a rule's icons, and the rule and theme that it was made for.
#[derive(Default)]
pub(super) struct Icons(Option<(Rule, Theme, TextureHandle)>);

impl Icons {
    /// Returns the icons of the cells in a scene, if they are to be shown. Those cells get the
    /// background's colour.
    pub(super) fn mesh(
        &mut self,
        workbench: &Workbench,
        scene: &mut Scene<Color32>,
        context: &Context,
        viewport: Viewport,
    ) -> Option<Shape> {
        let appearance = workbench.appearance();
        let tab = workbench.tab();
        let rule = tab.world().rule();
        let side = tab.camera().cell_size();
        let icon_side = rule.look().icon(1)?.side;
        (appearance.icons && !appearance.why && side >= SMALLEST).then_some(())?;
        let colors = appearance.theme.colors(rule, 0);
        self.0.take_if(|(made_for, theme, _)| {
            !std::ptr::eq(made_for.look(), rule.look()) || *theme != appearance.theme
        });
        let (.., texture) = self.0.get_or_insert_with(|| {
            let texture = context.load_texture(
                "icons",
                sheet(rule, &colors, icon_side),
                TextureOptions::LINEAR,
            );
            (rule.clone(), appearance.theme, texture)
        });
        let mut mesh = Mesh::with_texture(texture.id());
        let whole = (ACROSS * (icon_side + 2)) as f32;
        for (index, &state) in scene.states.iter().enumerate().filter(|(_, state)| **state != 0) {
            let [left, top] = scene.rows[index / scene.width];
            let corner =
                viewport.point([left + (index % scene.width) as i32 * side as i32 + 1, top + 1]);
            let [x, y] = place(state, icon_side).map(|at| at as f32 / whole);
            let part = Rect::from_min_size(pos2(x, y), Vec2::splat(icon_side as f32 / whole));
            let size = Vec2::splat((side - 1) as f32 / viewport.scale);
            mesh.add_rect_with_uv(Rect::from_min_size(corner, size), part, Color32::WHITE);
            scene.colors[index] = color(colors[0]);
        }
        Some(Shape::mesh(mesh))
    }
}

/// Returns the top-left pixel of a state's icon. A gap keeps the icons from blending into each
/// other.
fn place(state: u8, side: usize) -> [usize; 2] {
    [usize::from(state) % ACROSS, usize::from(state) / ACROSS].map(|at| at * (side + 2) + 1)
}

/// Draws all of a rule's icons, each of one `side`.
fn sheet(rule: &Rule, colors: &[[u8; 3]; 256], side: usize) -> ColorImage {
    let mut image = ColorImage::filled([ACROSS * (side + 2); 2], Color32::TRANSPARENT);
    for state in 1..=(rule.states() - 1) as u8 {
        let icon = rule.look().icon(state);
        let [left, top] = place(state, side);
        let pixels = icon.into_iter().flat_map(|icon| icon.pixels(colors[usize::from(state)]));
        for (index, [red, green, blue, opacity]) in pixels.enumerate() {
            image[(left + index % side, top + index / side)] =
                Color32::from_rgba_unmultiplied(red, green, blue, opacity);
        }
    }
    image
}
