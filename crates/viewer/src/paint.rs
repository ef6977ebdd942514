//! Turns a player's view into pixels, and lists the text that goes over them.

use lifescope_core::picture::{Color, Theme, blend};
use lifescope_workbench::{Action, Count, MAJOR_GRID_SPACING, Scene, format_count};
use serde_json::{Value, json};

use crate::player::Player;

/// The smallest cell, in the page's pixels, that has grid lines or a count.
const SMALLEST_WITH_GRID: f64 = 5.0;
/// See `SMALLEST_WITH_GRID`.
const SMALLEST_WITH_COUNT: f64 = 12.0;
/// A label's height at its own zoom, in the page's pixels.
const LABEL_SIZE: f64 = 18.0;

/// How a player is coloured.
#[derive(Default)]
pub struct Painter {
    /// The script's colours, by part.
    colors: Vec<(String, Color)>,
}

impl Painter {
    /// Takes the theme of the page, unless the script names one. `colors` are the script's, in
    /// order, as the browser has read them.
    pub fn new(
        player: &mut Player,
        is_dark: bool,
        colors: impl IntoIterator<Item = Option<Color>>,
    ) -> Self {
        let mut appearance = player.workbench.appearance();
        appearance.theme =
            player.script.theme.unwrap_or(if is_dark { Theme::Dark } else { Theme::Light });
        player.workbench.act_or_notify(Action::SetAppearance(appearance));
        let parts = player.script.colors.iter().zip(colors);
        Self {
            colors: parts.filter_map(|((part, _), color)| Some((part.clone(), color?))).collect(),
        }
    }

    /// Returns the colour that the script last gave to any of some parts.
    fn scripted(&self, parts: &[&str]) -> Option<Color> {
        self.colors.iter().rfind(|(part, _)| parts.contains(&&**part)).map(|it| it.1)
    }

    /// Returns the view's pixels, row by row, each as red, green, blue and opacity.
    pub fn pixels(&self, player: &Player) -> Vec<u8> {
        let camera = player.workbench.tab().camera();
        let outside = player.workbench.appearance().theme.palette().outside;
        let scene = self.scene(player);
        let [width, height] = camera.size();
        let [_, top] = scene.rows.first().copied().unwrap_or_default();
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            // Most rows of pixels are the same as the one above.
            if y > 0 && (y - top) % camera.pitch()[1] > 0 && !camera.shows_triangles() {
                pixels.extend_from_within(pixels.len() - width as usize..);
            } else {
                let color = |x| scene.color_at([x, y]).unwrap_or(outside);
                pixels.extend((0..width).map(color).map(opaque));
            }
        }
        let is_large = f64::from(camera.cell_size()) >= SMALLEST_WITH_GRID * player.density;
        if is_large && player.script.grid != Some(false) {
            self.draw_grid(player, &mut pixels);
        }
        pixels.into_flattened()
    }

    /// Returns the colour that the script gives to dead cells.
    fn scripted_dead(&self) -> Option<Color> {
        self.scripted(&["BACKGROUND", "0"]).or(self.scripted(&["DEAD"]))
    }

    /// Colours the cells in view, with the script's colours in place of the theme's.
    fn scene(&self, player: &Player) -> Scene<Color> {
        let mut scene = player.workbench.scene(|color| color);
        if self.colors.is_empty() {
            return scene;
        }
        let theme_dead = player.workbench.appearance().theme.palette().dead;
        let is_shrunk = player.workbench.tab().camera().shrink() > 0;
        let of_state = |state: u8| match state {
            0 => self.scripted_dead(),
            _ if state == 1 || is_shrunk => self.scripted(&["1", "ALIVE"]),
            _ => self.scripted(&[&state.to_string()]),
        };
        let by_state: Vec<Option<Color>> = (0..=255).map(of_state).collect();
        for (color, &state) in scene.colors.iter_mut().zip(&scene.states) {
            if state != 0 || *color == theme_dead {
                *color = by_state[usize::from(state)].unwrap_or(*color);
            }
        }
        scene
    }

    /// Draws the grid lines over the view's pixels, in colours that suit the dead cells.
    fn draw_grid(&self, player: &Player, pixels: &mut [[u8; 4]]) {
        let theme = player.workbench.appearance().theme;
        let palette = theme.palette();
        let empty = theme.colors(player.world().rule(), 0)[0];
        let dead = self.scripted_dead().or(Some(empty).filter(|&it| it != palette.dead));
        let color = |part, usual, share| {
            self.scripted(&[part]).or(dead.map(|it| blend(it, [128; 3], share))).unwrap_or(usual)
        };
        let minor = color("GRID", palette.grid, 0.2);
        let major = color("GRIDMAJOR", palette.major_grid, 0.4);
        let tab = player.workbench.tab();
        let size = tab.camera().size();
        let in_view = |at: [i32; 2]| [0, 1].map(|axis| at[axis].clamp(0, size[axis]) as usize);
        for line in tab.grid_lines(player.script.major_grid.unwrap_or(MAJOR_GRID_SPACING)) {
            let [left, top] = in_view(line.from);
            let [right, bottom] = in_view(line.to);
            for row in pixels.chunks_mut(size[0] as usize).take(bottom).skip(top) {
                row[left..right].fill(opaque(if line.is_major { major } else { minor }));
            }
        }
    }

    /// Returns all else that there is to show, as JSON. Each of its `texts` has its words, the pixel
    /// of their middle, their size and colour, and the colour of any outline, ring or disc.
    pub fn overlay(&self, player: &Player) -> String {
        let tab = player.workbench.tab();
        let world = player.world();
        let why = player.workbench.appearance().why;
        let message = player
            .script
            .waypoints
            .iter()
            .take_while(|it| it.generation <= player.age())
            .filter_map(|it| it.text.as_deref())
            .last();
        let explanation = why.then(|| {
            tab.explain_pointed_cell()
                .unwrap_or("Point at a cell to see why it lives or dies.".into())
        });
        let texts: Vec<Value> =
            self.labels(player).chain(if why { counts(player) } else { Vec::new() }).collect();
        json!({
            "counter": format!("Generation {}, population {}", format_count(world.generation()), format_count(&world.pattern().population())),
            "line": player.problem().or(explanation.as_deref()).or(message.filter(|it| !it.is_empty())),
            "hasProblem": player.problem().is_some(),
            "isPlaying": player.is_playing(),
            "isAtStart": player.age() == 0,
            "texts": texts,
        })
        .to_string()
    }

    /// Lists the script's labels that are large enough to read, and not so large as to hide the
    /// cells.
    fn labels(&self, player: &Player) -> impl Iterator<Item = Value> {
        let camera = player.workbench.tab().camera();
        let palette = player.workbench.appearance().theme.palette();
        let background = self.scripted(&["BACKGROUND", "0"]).unwrap_or(palette.dead);
        let color = self
            .scripted(&["LABEL"])
            .unwrap_or(background.map(|level| if level > 127 { 30 } else { 240 }));
        player.script.labels.iter().filter_map(move |label| {
            let zoom = camera.zoom_level();
            let age = player.age() as f64;
            let at = [0, 1]
                .map(|axis| player.origin[axis] as f64 + label.at[axis] + label.track[axis] * age);
            let corner = camera.pixel_of(&at.map(|it| (it.floor() as i64).into()));
            let middle = [0, 1]
                .map(|axis| f64::from(corner[axis]) + (at[axis] - at[axis].floor() + 0.5) * zoom);
            let scale = zoom / player.density / label.zoom;
            (0.25..=4.0).contains(&scale).then(|| {
                let size = LABEL_SIZE * player.density * scale;
                json!({
                    "words": label.text,
                    "middle": middle,
                    "size": size,
                    "color": color,
                    "outline": background,
                })
            })
        })
    }
}

/// Adds full opacity to a colour.
fn opaque([red, green, blue]: Color) -> [u8; 4] {
    [red, green, blue, 255]
}

/// Lists the neighbour counts, if the cells are large enough for them.
fn counts(player: &Player) -> Vec<Value> {
    let tab = player.workbench.tab();
    let side = f64::from(tab.camera().cell_size());
    if side < SMALLEST_WITH_COUNT * player.density {
        return Vec::new();
    }
    let text = |Count { neighbours, middle, color, ring, disc, .. }| {
        json!({
            "words": neighbours.to_string(),
            "middle": middle,
            "size": side * 0.58,
            "color": color,
            "ring": ring,
            "disc": disc,
        })
    };
    tab.counts(player.workbench.appearance().theme).into_iter().map(text).collect()
}
