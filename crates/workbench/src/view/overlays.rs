//! What every screen draws over the cells: the grid lines, and the counts of the "Why?" view.

use lifescope_core::World;
use lifescope_core::picture::{Color, GridLine, Palette, Theme, blend};
use num_traits::ToPrimitive;

use super::camera::Camera;
use super::why::{self, Transition};
use crate::area::Pixel;
use crate::script::Label;

/// A grid line, as a rectangle that is one pixel thick. It may reach out of the view.
#[non_exhaustive]
pub struct Line {
    /// Its top-left pixel.
    pub from: Pixel,
    /// The pixel just past its bottom-right one.
    pub to: Pixel,
    /// Whether it is one of the stronger lines.
    pub is_major: bool,
}

/// A cell's neighbour count, and the marks that show what it will do.
#[non_exhaustive]
pub struct Count {
    /// The number.
    pub neighbours: i32,
    /// The top-left pixel of the cell.
    pub corner: Pixel,
    /// Where the middle of the number goes, in pixels.
    pub middle: [f64; 2],
    /// The colour of the number.
    pub color: Color,
    /// The colour of the cell.
    pub behind: Color,
    /// The colour of a ring around the number, if the cell will be born.
    pub ring: Option<Color>,
    /// The colour of a disc behind the number, if the cell will die.
    pub disc: Option<Color>,
}

/// Lists the lines between the squares in view, in the order to draw them.
pub fn grid_lines(world: &World, camera: &Camera, major_every: u32) -> Vec<Line> {
    let view = camera.view();
    let corner = camera.pixel_of(&[view.left.clone(), view.top.clone()]);
    let pixel = |axis: usize, index: usize| corner[axis] + index as i32 * camera.pitch()[axis];
    let in_pixels = |GridLine { axis, index, span, is_major, .. }| {
        let mut from = [pixel(axis, index); 2];
        let mut to = from;
        from[1 - axis] = pixel(1 - axis, span.start);
        to[1 - axis] = pixel(1 - axis, span.end);
        Line { from, to: to.map(|at| at + 1), is_major }
    };
    let mut lines = view.grid_lines(world.board(), camera.tiling(), major_every);
    lines.sort_by_cached_key(|line| usize::from(line.is_major));
    lines.into_iter().map(in_pixels).collect()
}

/// Lists the count of each cell in view that is alive or has a live neighbour, or none if too many
/// cells are in view.
pub fn counts(world: &World, camera: &Camera, theme: Theme) -> Vec<Count> {
    let palette = theme.palette();
    let state_colors = theme.colors(world.rule(), 0);
    let count = |(corner, transition): (Pixel, Transition)| {
        let behind = state_colors[usize::from(transition.now)];
        let middle = camera.point_in(corner, camera.shape(transition.points_up).middle());
        Count {
            neighbours: transition.neighbours,
            corner,
            // A grid line takes the first pixel of each cell.
            middle: middle.map(|at| at + 0.5),
            color: count_color(&transition, behind, &palette),
            behind,
            ring: transition.is_born.then_some(palette.birth),
            disc: transition.dies.then_some(palette.death),
        }
    };
    why::transitions(world, camera).into_iter().flatten().map(count).collect()
}

/// Returns the pixel in the middle of a label, unless it does not show at this zoom or generation.
/// Zooming in hides only a label that the script gives a range of zooms.
pub(crate) fn pixel_of_label(label: &Label, world: &World, camera: &Camera) -> Option<Pixel> {
    let style = &label.style;
    let generation = world.generation().to_f64().unwrap_or(0.0);
    let [lowest, highest] = style.zoom_range.unwrap_or([style.zooms()[0], f64::INFINITY]);
    let shows =
        (lowest..=highest).contains(&camera.zoom_level()) && style.strength_at(generation) > 0.0;
    shows.then(|| camera.point_of(style.moved(label.at, generation)).map(|at| at as i32))
}

/// Returns a colour for a count that can be read on its cell, whose own colour is `behind`.
fn count_color(transition: &Transition, behind: Color, palette: &Palette) -> Color {
    let [red, green, blue] = behind.map(u32::from);
    match transition.now {
        _ if transition.dies || behind == palette.alive => palette.dead,
        0 if behind == palette.dead && transition.is_born => palette.birth,
        0 if behind == palette.dead => blend(palette.major_grid, palette.alive, 0.55),
        _ if 3 * red + 6 * green + blue > 1280 => [20; 3],
        _ => [235; 3],
    }
}
