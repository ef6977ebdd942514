//! Turns a player's view into pixels.

use lifescope_core::picture::{CellShape, Color, Theme, blend};
use lifescope_workbench::script::Part;
use lifescope_workbench::{MAJOR_GRID_SPACING, Scene, grid_lines};

use crate::player::Player;

/// The smallest cell that has grid lines, in the page's pixels.
const SMALLEST_WITH_GRID: f64 = 5.0;
/// The board that a script's colours were chosen for, unless it names another.
const BLACK: Color = [0; 3];

/// A pixel's red, green, blue and opacity.
type Rgba = [u8; 4];

impl Player {
    /// Returns the colour that the script last gave to a part.
    fn scripted(&self, part: Part) -> Option<Color> {
        self.script.colors.iter().rfind(|it| it.0 == part).map(|it| it.1)
    }

    /// Returns the theme that the script names, if it names one by now.
    fn named_theme(&self) -> Option<Theme> {
        self.point().and_then(|it| it.settings.theme).or(self.tour.leg().theme)
    }

    /// Returns the colour that the script gives to empty squares, or assumes for them.
    fn scripted_background(&self) -> Option<Color> {
        let assumes_black = self.script.has_colors && self.named_theme() != Some(Theme::Light);
        self.scripted(Part::State(0)).or(assumes_black.then_some(BLACK))
    }

    /// Returns the theme that suits the script's background, or else the page.
    pub(crate) fn theme(&self) -> Theme {
        let for_darkness = |is_dark| if is_dark { Theme::Dark } else { Theme::Light };
        let for_background = self.scripted_background().map(|it| for_darkness(is_dark(it)));
        for_background.or(self.named_theme()).unwrap_or(for_darkness(self.is_dark))
    }

    /// Returns the colour of each state or, when cells are smaller than pixels, of each density.
    pub(crate) fn state_colors(&self) -> [Color; 256] {
        let rule = self.world().rule();
        let shrink = self.aim.camera.shrink();
        let mut colors = self.theme().colors(rule, shrink);
        colors[0] = self.scripted_background().unwrap_or(colors[0]);
        if shrink > 0 {
            self.scripted(Part::State(1)).inspect(|&alive| colors[1..].fill(alive));
            return colors;
        }
        let dying = [Part::FirstDying, Part::LastDying].map(|part| self.scripted(part));
        if rule.has_dying_states() && dying != [None; 2] {
            let first = dying[0].unwrap_or(colors[2]);
            let last = dying[1].unwrap_or(first);
            for state in 2..rule.states() {
                let share = f32::from(state - 2) / f32::from(rule.states().max(4) - 3);
                colors[usize::from(state)] = blend(first, last, share);
            }
        }
        for &(part, color) in &self.script.colors {
            if let Part::State(state) = part {
                colors[usize::from(state)] = color;
            }
        }
        colors
    }

    /// Colours the cells in view, with the script's colours in place of the theme's.
    fn scene(&self) -> Scene<Color> {
        let camera = &self.aim.camera;
        let mut scene = Scene::plain(self.world(), camera, self.theme());
        if !self.script.has_colors {
            return scene;
        }
        let by_state = self.state_colors();
        let usual_empty = self.theme().colors(self.world().rule(), 0)[0];
        let trail = self.run.shown.trail.as_ref().map(|it| camera.view().sample(it));
        let trail_color = self.scripted(Part::Trail).unwrap_or(by_state[0]);
        for (index, (color, &state)) in scene.colors.iter_mut().zip(&scene.states).enumerate() {
            if state == 0 && trail.as_ref().is_some_and(|trail| trail[index] != 0) {
                *color = trail_color;
            } else if state != 0 || *color == usual_empty {
                *color = by_state[usize::from(state)];
            }
        }
        scene
    }

    /// Returns the view's pixels, row by row, each as red, green, blue and opacity.
    pub fn pixels(&self) -> Vec<u8> {
        let camera = &self.aim.camera;
        let scene = self.scene();
        let grid = self.point().and_then(|it| it.settings.grid).or(self.tour.leg().grid);
        let is_large = f64::from(camera.cell_size()) >= SMALLEST_WITH_GRID * self.aim.density;
        let grid_colors = (is_large && grid != Some(false)).then(|| self.grid_colors());
        let outside = opaque(self.theme().palette().outside);
        let [width, height] = camera.size().map(|side| side as usize);
        let mut pixels = vec![outside; width * height];
        if camera.shape(false) == CellShape::Square {
            self.draw_squares(&scene, &mut pixels);
            grid_colors.inspect(|&colors| self.draw_grid(colors, &mut pixels));
        } else {
            draw_shapes(&scene, width, outside, grid_colors.map(|it| it[0]), &mut pixels);
        }
        pixels.into_flattened()
    }

    /// Draws cells that are rectangles.
    fn draw_squares(&self, scene: &Scene<Color>, pixels: &mut [Rgba]) {
        let [width, height] = self.aim.camera.size();
        let [across, down] = self.aim.camera.pitch();
        let stride = width as usize;
        for (&[left, top], colors) in scene.rows.iter().zip(scene.colors.chunks(scene.width)) {
            let [first, end] = [top, top + down].map(|y| y.clamp(0, height) as usize);
            if first == end {
                continue;
            }
            let line = &mut pixels[first * stride..][..stride];
            for (column, &color) in (0..).zip(colors) {
                let start = left + column * across;
                let span =
                    start.clamp(0, width) as usize..(start + across).clamp(0, width) as usize;
                line[span].fill(opaque(color));
            }
            for y in first + 1..end {
                pixels.copy_within(first * stride..(first + 1) * stride, y * stride);
            }
        }
    }

    /// Returns the colours of the grid lines and of the stronger ones, which suit the empty squares.
    fn grid_colors(&self) -> [Rgba; 2] {
        let palette = self.theme().palette();
        let empty = Some(self.state_colors()[0]).filter(|&it| it != palette.dead);
        let color = |part, usual, share| {
            let suited = empty.map(|it| blend(it, [128; 3], share));
            opaque(self.scripted(part).or(suited).unwrap_or(usual))
        };
        [color(Part::Grid, palette.grid, 0.2), color(Part::MajorGrid, palette.major_grid, 0.4)]
    }

    /// Draws the lines between squares.
    fn draw_grid(&self, [minor, major]: [Rgba; 2], pixels: &mut [Rgba]) {
        let size = self.aim.camera.size();
        let in_view = |at: [i32; 2]| [0, 1].map(|axis| at[axis].clamp(0, size[axis]) as usize);
        let spacing = self.script.major_grid.unwrap_or(MAJOR_GRID_SPACING);
        for line in grid_lines(self.world(), &self.aim.camera, spacing) {
            let [left, top] = in_view(line.from);
            let [right, bottom] = in_view(line.to);
            for row in pixels.chunks_mut(size[0] as usize).take(bottom).skip(top) {
                row[left..right].fill(if line.is_major { major } else { minor });
            }
        }
    }
}

/// Draws hexagons or triangles into rows of `width` pixels, with any `grid` colour between cells.
fn draw_shapes(
    scene: &Scene<Color>,
    width: usize,
    outside: Rgba,
    grid: Option<Rgba>,
    pixels: &mut [Rgba],
) {
    let mut row_above = vec![None; width];
    for (y, row) in (0..).zip(pixels.chunks_mut(width)) {
        let mut to_left = None;
        for ((x, pixel), above) in (0..).zip(row).zip(&mut row_above) {
            let cell = scene.index_at([x, y]);
            let color = cell.map_or(outside, |index| opaque(scene.colors[index]));
            let is_edge = [to_left, *above].iter().any(|other| other.is_some() && *other != cell);
            *pixel = grid.filter(|_| is_edge && color != outside).unwrap_or(color);
            to_left = cell;
            *above = cell;
        }
    }
}

/// Says whether a colour is nearer to black than to white, to the eye.
pub(crate) fn is_dark(color: Color) -> bool {
    let [red, green, blue] = color.map(u32::from);
    3 * red + 6 * green + blue < 1280
}

/// Adds full opacity to a colour.
fn opaque([red, green, blue]: Color) -> Rgba {
    [red, green, blue, 255]
}
