//! What a script asks for. Positions count from the pattern's top-left, and the camera's from its
//! middle.

use std::time::Duration;

use lifescope_core::World;
use lifescope_core::picture::Theme;
use num_traits::ToPrimitive;

use super::pastes::Paste;
use crate::speed::Speed;

/// The steps in a second of a script that sets only the size of a step.
const FULL_RATE: f64 = 60.0;

/// A script.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Script {
    /// Whether it plays at once.
    pub autostart: bool,
    /// Whether the pattern is kept in view.
    pub autofit: bool,
    /// The generation at which it pauses.
    pub stop: Option<u64>,
    /// The generation at which it starts again.
    pub loop_at: Option<u64>,
    /// The cells that the camera moves in a generation.
    pub track: Option<[f64; 2]>,
    /// The settings at the start, and at later generations, in order. There is at least one.
    pub waypoints: Vec<Waypoint>,
    /// The text on the cells.
    pub labels: Vec<Label>,
    /// The cells that it adds.
    pub pastes: Vec<Paste>,
    /// The nearest of Lifescope's themes to the one that it names.
    pub theme: Option<Theme>,
    /// Whether there are grid lines.
    pub grid: Option<bool>,
    /// The cells from one stronger line to the next, or 0 for none.
    pub major_grid: Option<u32>,
    /// Parts such as `ALIVE` or `2`, each with its colour as CSS writes it.
    pub colors: Vec<(String, String)>,
    /// The width and the height in pixels.
    pub size: [Option<u32>; 2],
    /// How many times smaller it starts.
    pub thumbnail: Option<u32>,
    /// The commands that are not obeyed, each once.
    pub ignored: Vec<String>,
}

/// The settings at one generation. Those that it leaves out are as they were.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Waypoint {
    /// That generation.
    pub generation: u64,
    /// The seconds to hold there.
    pub pause: f64,
    /// A message.
    pub text: Option<String>,
    /// The camera's x, its y, and its pixels for each cell.
    pub(super) camera: [Option<f64>; 3],
    pub(super) steps_a_second: Option<f64>,
    pub(super) step: Option<u64>,
}

/// Some text at a place on the board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The words.
    pub text: String,
    /// Where its middle is at first.
    pub at: [f64; 2],
    /// The pixels for each cell at which it has its usual size.
    pub zoom: f64,
    /// The cells that it moves in a generation.
    pub track: [f64; 2],
}

/// Where a camera looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// The point in the middle of the view, in cells.
    pub middle: [f64; 2],
    /// The pixels for each cell.
    pub zoom: f64,
}

impl Script {
    /// Returns the steps in a second and the generations in a step at a generation, if it sets
    /// either.
    pub fn speed(&self, generation: u64) -> Option<(f64, u64)> {
        // A waypoint's speed is that of the way to it.
        let next = self.waypoints.iter().position(|it| it.generation > generation);
        let so_far =
            || self.waypoints[..next.map_or(self.waypoints.len(), |at| at + 1)].iter().rev();
        let rate = so_far().find_map(|it| it.steps_a_second);
        let step = so_far().find_map(|it| it.step);
        (rate.is_some() || step.is_some()).then(|| (rate.unwrap_or(FULL_RATE), step.unwrap_or(1)))
    }

    /// Returns the generation to show after one, and the time from that frame to the next.
    pub fn next_frame(&self, generation: u64) -> (u64, Duration) {
        let (interval, step) = match self.speed(generation) {
            Some((rate, step)) => (Duration::from_secs_f64(1.0 / rate), step),
            None => (Speed::default().interval(), 1),
        };
        let holds = self.waypoints.iter().filter(|it| it.pause > 0.0).map(|it| it.generation);
        let ends = holds.chain(self.stop).chain(self.loop_at).filter(|&end| end > generation);
        let next = ends.fold(generation.saturating_add(step), u64::min);
        // The last generation of a loop is shown only if the script holds there.
        let is_over = |last| generation >= last || (next >= last && self.hold_at(next).is_zero());
        (if self.loop_at.is_some_and(is_over) { 0 } else { next }, interval)
    }

    /// Returns how long it holds at a generation.
    pub fn hold_at(&self, generation: u64) -> Duration {
        let here = self.waypoints.iter().filter(|it| it.generation == generation);
        Duration::from_secs_f64(here.map(|it| it.pause).sum::<f64>().abs())
    }

    /// Returns where the camera looks at a generation, if the script places it. `start` is the
    /// world as it was opened, and `fitted` the zoom that shows all of that.
    pub fn viewpoint(&self, start: &World, generation: u64, fitted: f64) -> Option<Viewpoint> {
        let is_placed =
            self.track.is_some() || self.waypoints.iter().any(|it| it.camera != [None; 3]);
        let bounds = start.pattern().bounds().unwrap_or_default();
        let [x, y] = [(&bounds.x, &bounds.width), (&bounds.y, &bounds.height)]
            .map(|(first, length)| Some(first.to_f64()? + length.to_f64()? / 2.0));
        let [right, down] = self.track.unwrap_or_default();
        let time = generation as f64;
        let middle = [
            x? + self.setting(0, generation, 0.0) + right * time,
            y? + self.setting(1, generation, 0.0) + down * time,
        ];
        (is_placed && !self.autofit)
            .then(|| Viewpoint { middle, zoom: self.setting(2, generation, fitted) })
    }

    /// Returns one of the camera's settings at a generation. It moves evenly from one waypoint to
    /// the next.
    fn setting(&self, which: usize, generation: u64, default: f64) -> f64 {
        let mut from = 0;
        let mut value = default;
        for waypoint in &self.waypoints {
            let next = waypoint.camera[which].unwrap_or(value);
            if waypoint.generation > generation {
                return value
                    + (next - value) * (generation - from) as f64
                        / (waypoint.generation - from) as f64;
            }
            from = waypoint.generation;
            value = next;
        }
        value
    }
}
