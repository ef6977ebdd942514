//! The settings that a script gives for a stage of a run, or for a point of interest.

use lifescope_core::picture::Theme;

use super::words::{Role, Words};

/// The steps in a second at LifeViewer's full speed.
const FULL_RATE: f64 = 60.0;

/// The settings on the way to one generation, or during one pause. Those that it leaves out are as
/// they were.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Waypoint {
    /// That generation.
    pub generation: u64,
    /// The seconds of the pause, if it is one.
    pub pause: Option<f64>,
    /// A message.
    pub text: Option<String>,
    /// The camera's x, its y, and its pixels for each cell.
    pub camera: [Option<f64>; 3],
    /// Whether each of those changes evenly, and does not start and end gently.
    pub is_linear: [Option<bool>; 3],
    /// Whether the pattern is kept in view.
    pub autofit: bool,
    /// The speed.
    pub pace: Option<Pace>,
    /// The nearest of Lifescope's themes to the one that it names.
    pub theme: Option<Theme>,
    /// Whether there are grid lines.
    pub grid: Option<bool>,
    /// The generation at which playing pauses. `Some(None)` turns that off.
    pub stop: Option<Option<u64>>,
    /// The same for the generation at which it starts again.
    pub loop_at: Option<Option<u64>>,
}

/// A place and a time that the reader can go to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PointOfInterest {
    /// What going there sets.
    pub settings: Waypoint,
    /// The generation, if that changes.
    pub generation: Option<u64>,
    /// Whether it then plays, if that changes.
    pub plays: Option<bool>,
    /// The index of the label that the camera goes to, if it is at one.
    pub label: Option<usize>,
}

/// How fast a pattern plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// The steps in a second.
    pub rate: f64,
    /// The generations in a step.
    pub step: u64,
}

impl Pace {
    /// LifeViewer's speed, where a script sets none.
    pub const FULL: Self = Self { rate: FULL_RATE, step: 1 };
}

/// Where a camera looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// The point in the middle of the view, in cells. Among hexagons, x counts across the screen.
    pub middle: [f64; 2],
    /// The pixels for each cell.
    pub zoom: f64,
}

impl Waypoint {
    /// Takes the arguments of a command that sets something here, or returns `None` if it cannot.
    pub(super) fn obey(&mut self, command: &str, words: &mut Words) -> Option<()> {
        match command {
            "X" | "Y" => {
                let axis = usize::from(command == "Y");
                self.camera[axis] = Some(words.number()?);
                words.set_role(0, Role::Camera(axis));
            }
            "ZOOM" | "Z" => self.camera[2] = Some(words.zoom()?),
            "LINEAR" | "BEZIER" => {
                let index = words.choice(&["X", "Y", "ZOOM", "ALL"])?;
                let chosen = if index == 3 { 0..3 } else { index..index + 1 };
                self.is_linear[chosen].fill(Some(command == "LINEAR"));
            }
            "AUTOFIT" => self.autofit = !words.keyword("OFF"),
            "GPS" => self.set_rate(words.number().filter(|&rate| rate > 0.0)?),
            "STEP" => self.set_step(words.count().filter(|&step| step > 0)?),
            "GRID" => self.grid = Some(!words.keyword("OFF")),
            "STOP" => self.stop = Some(take_generation(words)?),
            "LOOP" => self.loop_at = Some(take_generation(words)?),
            _ => return None,
        }
        Some(())
    }

    /// Sets the generations in a second. Beyond the full rate, the steps grow instead.
    fn set_rate(&mut self, rate: f64) {
        let step = (rate / FULL_RATE) as u64;
        if step > 1 {
            self.set_step(step);
        } else if self.pace.is_none_or(|pace| pace.step == 1) {
            self.pace = Some(Pace { rate: rate.min(FULL_RATE), step: 1 });
        }
    }

    /// Sets the generations in a step. Steps of more than one are taken at the full rate.
    fn set_step(&mut self, step: u64) {
        let slow = self.pace.filter(|_| step == 1);
        self.pace = Some(Pace { step, ..slow.unwrap_or(Pace::FULL) });
    }

    /// Takes from another waypoint what a command would set, or with `ALL` every such setting. It
    /// leaves those that the other does not have.
    pub(super) fn copy_from(&mut self, other: &Self, command: &str) {
        let is_named = |names: &[&str]| command == "ALL" || names.contains(&command);
        for (index, names) in [&["X"][..], &["Y"], &["ZOOM", "Z"]].into_iter().enumerate() {
            self.camera[index] =
                other.camera[index].filter(|_| is_named(names)).or(self.camera[index]);
        }
        self.pace = other.pace.filter(|_| is_named(&["GPS", "STEP"])).or(self.pace);
        self.theme = other.theme.filter(|_| is_named(&["THEME"])).or(self.theme);
        self.stop = other.stop.filter(|_| is_named(&["STOP"])).or(self.stop);
        self.loop_at = other.loop_at.filter(|_| is_named(&["LOOP"])).or(self.loop_at);
    }
}

/// Takes a generation after the first, or `OFF` for none.
fn take_generation(words: &mut Words) -> Option<Option<u64>> {
    match words.keyword("OFF") {
        true => Some(None),
        false => words.count().filter(|&generation| generation > 0).map(Some),
    }
}
