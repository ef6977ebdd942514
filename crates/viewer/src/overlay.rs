//! Lists what goes over and under a player's cells: labels, figures, counts and lines of text.

use lifescope_core::picture::Color;
use lifescope_core::{Rect, World};
use lifescope_workbench::script::{Alignment, Figure, FigureKind, Label, Style, with_variables};
use lifescope_workbench::{Count, counts, explain, format_count, is_on_board};
use serde_json::{Value, json};

use crate::paint::is_dark;
use crate::player::Player;

/// The smallest cell that has a count, in the page's pixels.
const SMALLEST_WITH_COUNT: f64 = 12.0;
/// The height of a count, as a share of its cell's.
const COUNT_SIZE: f64 = 0.58;
/// The power of two that is the side of LifeViewer's board, unless a script gives another.
const LIFEVIEWER_GRID_POWER: u64 = 13;
/// The most labels that are drawn at once, and the most figures.
const MOST_DRAWN: usize = 1000;
/// The most characters of a label or a message that are shown.
const LONGEST_TEXT: usize = 1000;
/// The most letters of labels that are drawn at once, and the most corners of figures.
const MOST_PARTS: f64 = 20_000.0;
/// A letter or a corner that is larger than this, in the page's pixels, counts as several.
const USUAL_PART_SIZE: f64 = 20.0;
/// The largest letters and the widest lines, in the page's pixels.
const LARGEST_SIZE: f64 = 512.0;

impl Player {
    /// Returns the message of the point of interest, or else of the waypoint.
    pub fn message(&self) -> Option<String> {
        let text = self.point().map_or(&self.tour.leg().text, |it| &it.settings.text).as_ref()?;
        Some(self.filled_in(text)).filter(|text| !text.is_empty())
    }

    /// Returns the start of a label's or a message's text, with its variables filled in.
    fn filled_in(&self, text: &str) -> String {
        let start = |text: &str| text.chars().take(LONGEST_TEXT).collect::<String>();
        start(&with_variables(&start(text), self.world(), self.age()))
    }

    /// Returns all that there is to show besides the pixels. Its places and sizes are in pixels.
    pub fn overlay(&self) -> Value {
        let generation = format_count(self.world().generation());
        let population = format_count(&self.population());
        let problem = self.problem.as_ref().map(ToString::to_string);
        let mut labels = self.script.labels.iter().filter_map(|label| self.label(label));
        let mut figures = self.script.figures.iter().filter_map(|figure| self.figure(figure));
        json!({
            "counter": format!("Generation {generation}, population {population}"),
            "hasProblem": problem.is_some(),
            "line": problem.or_else(|| self.explanation()).or_else(|| self.message()),
            "size": self.aim.camera.size(),
            "isPastEdge": self.is_past_lifeviewer_edge(),
            "isAtStart": self.age() == 0,
            "point": self.point_index,
            "labels": self.drawable(&mut labels, |it| it["words"].as_str().map_or(0, str::len)),
            "figures": self.drawable(&mut figures, |it| it["points"].as_array().map_or(0, Vec::len)),
            "counts": self.counts(),
        })
    }

    /// Says whether a pattern that was written for LifeViewer has cells that it would have removed,
    /// for being near the edge of its board.
    fn is_past_lifeviewer_edge(&self) -> bool {
        let world = self.world();
        let side = 1_i64 << self.script.grid_power.unwrap_or(LIFEVIEWER_GRID_POWER);
        let [x, y] = self.origins.centre.map(|at| at - side / 2);
        let board = Rect::new(x, y, side, side).expanded(-2 * i64::from(world.rule().range()));
        let fits = |world: &World| world.pattern().bounds().is_none_or(|it| board.contains(&it));
        self.is_for_lifeviewer
            && world.board().area().is_none()
            && fits(&self.run.first.world)
            && !fits(world)
    }

    /// Takes as many things as a page can draw in a frame. `parts` counts one's letters or corners.
    fn drawable(
        &self,
        things: &mut dyn Iterator<Item = Value>,
        parts: fn(&Value) -> usize,
    ) -> Value {
        let mut total = 0.0;
        let fits = |thing: &Value| {
            let size = thing["size"].as_f64().unwrap_or(0.0) / self.aim.density;
            total += parts(thing) as f64 * (size / USUAL_PART_SIZE).max(1.0).powi(2);
            total <= MOST_PARTS
        };
        things.take(MOST_DRAWN).take_while(fits).collect()
    }

    /// Says what the cell under the pointer will do, if "Why?" is on.
    fn explanation(&self) -> Option<String> {
        let square = self.aim.pointer.map(|pixel| self.aim.camera.square_at(pixel));
        self.shows_why.then(|| match square.filter(|it| is_on_board(self.world().board(), it)) {
            Some(square) => explain(self.world(), &square),
            None => "Point at a cell to see why it lives or dies.".into(),
        })
    }

    /// Describes a label, if it shows and is in or near the view.
    fn label(&self, Label { text, at, style, .. }: &Label) -> Option<Value> {
        let middle = self.pixel_of(*at, style);
        let size = self.size_of(style);
        let reach = size * text.len() as f64;
        let view = self.aim.camera.size();
        if (0..2).any(|axis| !(-reach..f64::from(view[axis]) + reach).contains(&middle[axis])) {
            return None;
        }
        let mut label = self.look(style, middle)?;
        label["words"] = self.filled_in(text).into();
        label["middle"] = json!(middle);
        label["angle"] = style.angle.to_radians().into();
        label["align"] = match style.alignment {
            Alignment::Left => "left".into(),
            Alignment::Middle => "center".into(),
            Alignment::Right => "right".into(),
        };
        Some(label)
    }

    /// Describes an arrow or a polygon, if it shows.
    fn figure(&self, Figure { kind, points, style, .. }: &Figure) -> Option<Value> {
        let mut figure = self.look(style, self.pixel_of(points[0], style))?;
        figure["points"] = points.iter().map(|&point| json!(self.pixel_of(point, style))).collect();
        figure["head"] = (*kind == FigureKind::Arrow).then_some(style.head).into();
        figure["isFilled"] = (*kind == FigureKind::Filled).into();
        Some(figure)
    }

    /// Returns where a point of a label or a figure is now.
    fn pixel_of(&self, at: [f64; 2], style: &Style) -> [f64; 2] {
        self.aim.camera.point_of(self.on_board(style.moved(at, self.age() as f64)))
    }

    /// Returns the height of a label's letters, or the width of a figure's lines.
    fn size_of(&self, style: &Style) -> f64 {
        let scale = if style.is_size_fixed { 1.0 } else { self.viewpoint().zoom / style.zoom };
        (style.size * scale).min(LARGEST_SIZE) * self.aim.density
    }

    /// Gives the size, the opacity and the colours of something at a pixel, if it shows.
    fn look(&self, style: &Style, [x, y]: [f64; 2]) -> Option<Value> {
        let camera = &self.aim.camera;
        let [middle_x, middle_y] = camera.middle().map(f64::from);
        let distance = (x - middle_x).hypot(y - middle_y) / camera.zoom_level();
        let strength = style.strength_in_view(self.viewpoint().zoom, distance);
        let opacity = style.opacity * strength * style.strength_at(self.age() as f64);
        (opacity > 0.0).then(|| {
            let background = self.state_colors()[0];
            let color = style.color.unwrap_or(contrasting(background));
            json!({
                "size": self.size_of(style),
                "opacity": opacity,
                "color": color,
                "outline": style.has_shadow.then_some(background),
            })
        })
    }

    /// Lists the neighbour counts, if "Why?" is on and the cells are large enough for them.
    fn counts(&self) -> Vec<Value> {
        let side = f64::from(self.aim.camera.cell_size());
        if !self.shows_why || side < SMALLEST_WITH_COUNT * self.aim.density {
            return Vec::new();
        }
        let theme = self.theme();
        let [usual, actual] = [theme.colors(self.world().rule(), 0), self.state_colors()];
        let describe = |Count { neighbours, middle, color, behind, ring, disc, .. }| {
            let state = usual.iter().position(|&it| it == behind).unwrap_or(0);
            let is_recolored = state > 0 && actual[state] != behind && disc.is_none();
            json!({
                "words": neighbours.to_string(),
                "middle": middle,
                "size": side * COUNT_SIZE,
                "color": if is_recolored { contrasting(actual[state]) } else { color },
                "ring": ring,
                "disc": disc,
            })
        };
        counts(self.world(), &self.aim.camera, theme).into_iter().map(describe).collect()
    }
}

/// Returns a colour that can be read on another.
fn contrasting(behind: Color) -> Color {
    if is_dark(behind) { [240; 3] } else { [30; 3] }
}
