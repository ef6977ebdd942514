//! Turns a player's view into pixels, and lists the text that goes over them.

use lifescope_core::Lattice;
use lifescope_core::picture::{Color, Theme, blend};
use lifescope_workbench::{Action, Transition, format_count};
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
        let (workbench, palette) =
            (&player.workbench, player.workbench.appearance().theme.palette());
        let (camera, mut scene) = (workbench.tab().camera(), workbench.scene(|color| color));
        let dead = self.scripted(&["BACKGROUND", "0"]).or(self.scripted(&["DEAD"]));
        let by_state: Vec<Option<Color>> = (0..=255)
            .map(|state: u8| {
                self.scripted(&[&state.to_string(), if state == 1 { "ALIVE" } else { "" }])
            })
            .collect();
        for (color, &state) in
            scene.colors.iter_mut().zip(&scene.states).filter(|_| !self.colors.is_empty())
        {
            *color = match state {
                0 => dead.filter(|_| *color == palette.dead),
                _ => by_state[if camera.shrink() > 0 { 1 } else { usize::from(state) }],
            }
            .unwrap_or(*color);
        }
        let ([width, height], pitch) = (camera.size(), camera.pitch());
        let is_large = f64::from(camera.cell_size()) >= SMALLEST_WITH_GRID * player.density;
        let has_grid = is_large
            && player.script.grid != Some(false)
            && matches!(camera.tiling().lattice, Lattice::Square | Lattice::Blocks);
        let empty = workbench.appearance().theme.colors(player.world().rule(), 0)[0];
        let dead = dead.or(Some(empty).filter(|&it| it != palette.dead));
        let grid = self
            .scripted(&["GRID"])
            .unwrap_or(dead.map_or(palette.grid, |it| blend(it, [128; 3], 0.2)));
        let lines = [
            grid,
            self.scripted(&["GRIDMAJOR"])
                .unwrap_or(dead.map_or(palette.major_grid, |it| blend(it, [128; 3], 0.4))),
        ];
        let corner = scene.rows.first().copied().unwrap_or_default();
        let line_at = |axis: usize, at: i32| {
            let every = player.script.major_grid.unwrap_or(10);
            let is_line = has_grid && (at - corner[axis]) % pitch[axis] == 0;
            is_line.then(|| {
                usize::from(every > 0 && &camera.square_at([at; 2])[axis] % every == 0.into())
            })
        };
        let columns: Vec<Option<usize>> = (0..width).map(|x| line_at(0, x)).collect();
        let mut pixels = Vec::with_capacity(4 * (width * height) as usize);
        for y in 0..height {
            // Most rows of pixels are the same as the one above.
            if y > 0 && (y - corner[1]) % pitch[1] > 1 && !camera.shows_triangles() {
                pixels.extend_from_within(pixels.len() - 4 * width as usize..);
                continue;
            }
            let row = line_at(1, y);
            for (x, &column) in (0..).zip(&columns) {
                let color = scene.color_at([x, y]).unwrap_or(palette.outside);
                let [red, green, blue] = column
                    .max(row)
                    .filter(|_| color != palette.outside || color == palette.dead)
                    .map_or(color, |line| lines[line]);
                pixels.extend([red, green, blue, 255]);
            }
        }
        pixels
    }

    /// Returns all else that there is to show, as JSON. Each of its `texts` has its words, the pixel
    /// of their middle, their size and colour, and the colour of any outline, ring or disc.
    pub fn overlay(&self, player: &Player) -> String {
        let (tab, world) = (player.workbench.tab(), player.world());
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
        let (camera, palette) =
            (player.workbench.tab().camera(), player.workbench.appearance().theme.palette());
        let background = self.scripted(&["BACKGROUND", "0"]).unwrap_or(palette.dead);
        let color = self
            .scripted(&["LABEL"])
            .unwrap_or(background.map(|level| if level > 127 { 30 } else { 240 }));
        player.script.labels.iter().filter_map(move |label| {
            let (zoom, age) = (camera.zoom_level(), player.age() as f64);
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

/// Lists the count of each cell that is alive or has a live neighbour, coloured if the cell will
/// change.
fn counts(player: &Player) -> Vec<Value> {
    let (tab, palette) = (player.workbench.tab(), player.workbench.appearance().theme.palette());
    let side = f64::from(tab.camera().cell_size());
    let transitions = tab
        .transitions()
        .filter(|_| side >= SMALLEST_WITH_COUNT * player.density)
        .unwrap_or_default();
    let state_colors = player.workbench.appearance().theme.colors(tab.world().rule(), 0);
    let text = |(corner, transition): ([i32; 2], Transition)| {
        let Transition { now, neighbours, is_born, dies, .. } = transition;
        let color = transition.count_color(state_colors[usize::from(now)], &palette);
        let pitch = tab.camera().pitch();
        let middle = [0, 1].map(|axis| f64::from(corner[axis]) + f64::from(pitch[axis] + 1) / 2.0);
        json!({
            "words": neighbours.to_string(),
            "middle": middle,
            "size": side * 0.58,
            "color": color,
            "ring": is_born.then_some(palette.birth),
            "disc": dies.then_some(palette.death),
        })
    };
    transitions.into_iter().map(text).collect()
}
