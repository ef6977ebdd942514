//! The labels, arrows and polygons that a script draws over the cells.

use lifescope_core::World;
use lifescope_core::picture::Color;

use super::words::{Words, quoted};
use crate::names::rule_name;

/// What starts the commands for labels, for arrows and for polygons.
pub(super) const KINDS: [&str; 3] = ["LABEL", "ARROW", "POLY"];
/// Unless a script says otherwise, a thing shows within this factor of its own zoom.
const ZOOM_FACTOR: f64 = 4.0;
/// The share of a range, at its end, over which a thing fades out.
const FADE_SHARE: f64 = 0.25;

/// Some text at a place on the board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The words.
    pub text: String,
    /// Where the middle of its first line is at first.
    pub at: [f64; 2],
    /// How and when it is drawn.
    pub style: Style,
}

/// An arrow or a polygon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Which of those it is.
    pub kind: FigureKind,
    /// Its corners at first. An arrow points at the second of two.
    pub points: Vec<[f64; 2]>,
    /// How and when it is drawn.
    pub style: Style,
}

/// How a figure's points are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    /// By a line with a head.
    Arrow,
    /// By lines.
    Line,
    /// Into a filled shape.
    Filled,
}

/// How the lines of a label line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// At their starts.
    Left,
    /// At their middles.
    Middle,
    /// At their ends.
    Right,
}

/// How and when a label or a figure is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// The pixels for each cell at which it has its size.
    pub zoom: f64,
    /// The height of a letter, or the width of a line, in pixels.
    pub size: f64,
    /// Whether it has that size at every zoom.
    pub is_size_fixed: bool,
    /// The length of an arrow's head, as a share of the arrow's.
    pub head: f64,
    /// Its colour, if the script gives one.
    pub color: Option<Color>,
    /// Its opacity, up to 1.
    pub opacity: f64,
    /// Whether it is set off from the cells behind it.
    pub has_shadow: bool,
    /// The degrees that a label is turned clockwise.
    pub angle: f64,
    /// How the lines of a label line up.
    pub alignment: Alignment,
    /// The lowest and the highest zoom at which it shows, if the script gives them.
    pub zoom_range: Option<[f64; 2]>,
    /// The first and the last generation in which it shows, and the generations that it fades for.
    times: Option<[f64; 3]>,
    /// The most cells from the middle of the view at which it shows.
    view_distance: Option<f64>,
    /// The cells that it moves in a generation.
    track: [f64; 2],
    /// Whether it also moves with a camera that tracks something.
    moves_with_camera: bool,
    /// The cells that such a camera moves in a generation.
    pub(super) camera_track: [f64; 2],
}

impl Style {
    /// The size of a label, unless a script says otherwise.
    pub const LABEL_SIZE: f64 = 18.0;

    /// Returns the style that a script starts with, for things of some size.
    pub(super) fn of_size(size: f64) -> Self {
        Self {
            zoom: 1.0,
            size,
            is_size_fixed: false,
            head: 0.2,
            color: None,
            opacity: 1.0,
            has_shadow: true,
            angle: 0.0,
            alignment: Alignment::Middle,
            zoom_range: None,
            times: None,
            view_distance: None,
            track: [0.0; 2],
            moves_with_camera: true,
            camera_track: [0.0; 2],
        }
    }

    /// Returns where one of its points has got to at a generation.
    pub fn moved(&self, point: [f64; 2], generation: f64) -> [f64; 2] {
        let own_time = generation - self.times.map_or(0.0, |[first, ..]| first);
        let camera_time = if self.moves_with_camera { generation } else { 0.0 };
        [0, 1].map(|axis| {
            point[axis] + self.track[axis] * own_time + self.camera_track[axis] * camera_time
        })
    }

    /// Returns the lowest and the highest zoom at which it shows.
    pub fn zooms(&self) -> [f64; 2] {
        self.zoom_range.unwrap_or([self.zoom / ZOOM_FACTOR, self.zoom * ZOOM_FACTOR])
    }

    /// Returns how strongly it shows at a generation, from 0 to 1.
    pub fn strength_at(&self, generation: f64) -> f64 {
        let Some([first, last, fade]) = self.times else { return 1.0 };
        let shown_for = (generation - first).min(last - generation) + 1.0;
        (shown_for / fade.max(1.0)).clamp(0.0, 1.0)
    }

    /// Returns how strongly it shows at a zoom, and so many cells from the middle of the view.
    pub fn strength_in_view(&self, zoom: f64, distance: f64) -> f64 {
        let [lowest, highest] = self.zooms();
        let place = (zoom / lowest).log2() / (highest / lowest).log2().max(f64::EPSILON);
        let nearness = self.view_distance.map_or(1.0, |most| 1.0 - distance / most);
        (place.min(1.0 - place).min(nearness) / FADE_SHARE).clamp(0.0, 1.0)
    }

    /// Takes the arguments of a command that changes the style, or returns `None` if it cannot.
    /// `setting` is what follows one of `KINDS` in the command's name.
    pub(super) fn obey(&mut self, kind: &str, setting: &str, words: &mut Words) -> Option<()> {
        match setting {
            "SIZE" => {
                self.size = words.number().filter(|&size| size > 0.0)?.min(128.0);
                self.is_size_fixed = words.keyword("FIXED");
                self.head = words.number().unwrap_or(self.head);
            }
            "ALPHA" => self.opacity = words.number()?.clamp(0.0, 1.0),
            "SHADOW" => self.has_shadow = !words.keyword("OFF"),
            "ANGLE" if kind == "LABEL" => {
                self.angle = words.number()?;
                words.keyword("FIXED");
            }
            "ALIGN" => {
                let index = words.choice(&["LEFT", "CENTER", "RIGHT"])?;
                self.alignment = [Alignment::Left, Alignment::Middle, Alignment::Right][index];
            }
            "T" if words.keyword("ALL") => self.times = None,
            "T" => self.times = Some([words.number()?, words.number()?, words.number()?]),
            "TRACK" if words.keyword("FIXED") => self.track = [0.0; 2],
            "TRACK" => self.track = words.pair()?,
            "ZOOMRANGE" if words.keyword("OFF") => self.zoom_range = None,
            "ZOOMRANGE" => self.zoom_range = Some([words.zoom()?, words.zoom()?]),
            "VIEWDIST" if words.keyword("OFF") => self.view_distance = None,
            "VIEWDIST" => self.view_distance = Some(words.number()?),
            _ => return None,
        }
        Some(())
    }

    /// Takes the zoom that follows a thing's place, and returns the style for that thing.
    fn take_zoom(self, words: &mut Words) -> Option<Self> {
        Some(Self { zoom: words.zoom()?, moves_with_camera: !words.keyword("FIXED"), ..self })
    }
}

impl Label {
    /// Takes a label's place, zoom and text.
    pub(super) fn take(style: Style, words: &mut Words) -> Option<Self> {
        let at = words.position()?;
        let style = style.take_zoom(words)?;
        Some(Self { text: words.take(quoted)?, at, style })
    }
}

impl Figure {
    /// Takes a figure's points and zoom.
    pub(super) fn take(kind: FigureKind, style: Style, words: &mut Words) -> Option<Self> {
        let most = if kind == FigureKind::Arrow { 2 } else { usize::MAX };
        let points: Vec<_> = std::iter::from_fn(|| words.position()).take(most).collect();
        let style = style.take_zoom(words)?;
        (points.len() >= 2).then_some(Self { kind, points, style })
    }
}

/// Returns a label's or a message's text with its variables filled in, such as `#G` for `age`, the
/// generations since the start.
pub fn with_variables(text: &str, world: &World, age: u64) -> String {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('#') {
        let value = match after.chars().next() {
            Some('#') => Some("#".into()),
            Some('G' | 'H') => Some(age.to_string()),
            Some('I' | 'J') => Some(world.generation().to_string()),
            Some('P') => Some(world.live_cells().pattern().population().to_string()),
            Some('N') => Some(world.notes().name.clone().unwrap_or_default()),
            Some('O') => Some(world.notes().author.clone().unwrap_or_default()),
            Some('R') => Some(world.rule().to_string()),
            Some('A') => Some(rule_name(world.rule())),
            Some('T') => Some("Lifescope".into()),
            Some('B') => Some(env!("CARGO_PKG_VERSION").into()),
            _ => None,
        };
        filled += before;
        filled += value.as_deref().unwrap_or("#");
        rest = &after[usize::from(value.is_some())..];
    }
    filled + rest
}
