//! Follows a script's waypoints through time.
//!
//! Each waypoint is the end of a leg, which is a run of generations or a pause. After the last comes
//! a leg with no end, so a script with no waypoints is just that leg.

use lifescope_core::picture::Theme;
use lifescope_workbench::script::{Pace, Script, Viewpoint};

/// The seconds for which a message at the very start is shown, before the first waypoint's.
const FIRST_MESSAGE_SECONDS: f64 = 0.5;
/// The most that one frame counts for, in seconds.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// The most steps that one frame takes, to keep up the speed on a slow screen.
const MOST_STEPS_IN_FRAME: f64 = 3.0;

/// The way to one waypoint, with all the settings that hold on it.
#[derive(Clone)]
pub(crate) struct Leg {
    /// The age at its start.
    from: u64,
    /// The age at its end.
    to: u64,
    seconds: f64,
    pub(crate) pace: Pace,
    pub(crate) text: Option<String>,
    /// The camera's x, y and zoom at its end. Any that is `None` is as it fits the pattern.
    camera: [Option<f64>; 3],
    is_linear: [bool; 3],
    pub(crate) autofit: bool,
    pub(crate) theme: Option<Theme>,
    pub(crate) grid: Option<bool>,
}

/// A script's legs, and how far along them a player is.
pub(crate) struct Tour {
    legs: Vec<Leg>,
    /// The index of the present leg.
    pub(crate) index: usize,
    /// The time spent on it.
    pub(crate) seconds: f64,
}

impl Tour {
    /// Starts at the beginning of a script, whose speed is `usual` until it sets one.
    pub(crate) fn new(script: &Script, usual: Pace) -> Self {
        let first = &script.waypoints[0];
        let mut leg = Leg {
            from: 0,
            to: 0,
            seconds: 0.0,
            pace: usual,
            text: None,
            camera: [None; 3],
            is_linear: [false; 3],
            autofit: false,
            theme: None,
            grid: None,
        };
        let mut legs = Vec::new();
        for waypoint in &script.waypoints {
            let pace = waypoint.pace.unwrap_or(leg.pace);
            let steps = (waypoint.generation - leg.to) as f64 / pace.step as f64;
            let camera = [0, 1, 2].map(|index| waypoint.camera[index].or(leg.camera[index]));
            let autofit = waypoint.autofit || (first.autofit && waypoint.camera == [None; 3]);
            leg = Leg {
                from: leg.to,
                to: waypoint.generation,
                seconds: waypoint.pause.unwrap_or(steps / pace.rate),
                pace,
                text: waypoint.text.clone(),
                camera: if autofit { [None; 3] } else { camera },
                is_linear: [0, 1, 2].map(|it| waypoint.is_linear[it].unwrap_or(leg.is_linear[it])),
                autofit,
                theme: waypoint.theme.or(leg.theme),
                grid: waypoint.grid.or(leg.grid),
            };
            legs.push(leg.clone());
        }
        if legs.len() > 1 && first.text.is_some() {
            legs[0].seconds = FIRST_MESSAGE_SECONDS;
        }
        legs.push(Leg { from: leg.to, to: u64::MAX, seconds: f64::INFINITY, ..leg });
        Self { legs, index: 0, seconds: 0.0 }
    }

    /// Returns the present leg.
    pub(crate) fn leg(&self) -> &Leg {
        &self.legs[self.index]
    }

    /// Returns the age that the time has come to.
    pub(crate) fn age(&self) -> u64 {
        let Leg { from, to, seconds, pace, .. } = *self.leg();
        let generations = ((self.seconds * pace.rate) as u64).saturating_mul(pace.step);
        if self.seconds >= seconds { to } else { from.saturating_add(generations).min(to) }
    }

    /// Goes on by the time of one frame. Every leg gets a frame, however short it is.
    pub(crate) fn advance(&mut self, seconds: f64) {
        if self.seconds >= self.leg().seconds {
            self.legs[self.index + 1].from = self.leg().to;
            self.index += 1;
            self.seconds = 0.0;
        }
        let Leg { from, to, pace, .. } = *self.leg();
        // Stopping in the middle of a step keeps slightly uneven frames from skipping any.
        let allowed = (seconds * pace.rate).round().clamp(1.0, MOST_STEPS_IN_FRAME);
        let steps = (self.seconds * pace.rate).floor() + allowed + 0.5;
        let latest = if from == to { f64::INFINITY } else { steps / pace.rate };
        self.seconds = (self.seconds + seconds.min(LONGEST_FRAME_SECONDS)).min(latest);
    }

    /// Goes to the first moment at an age, so that any pause there is still to come.
    pub(crate) fn seek(&mut self, age: u64) {
        self.index = self.legs.partition_point(|leg| leg.to < age);
        let leg = &mut self.legs[self.index];
        if leg.seconds.is_infinite() {
            leg.from = age;
        }
        self.seconds = match age == leg.to && age > 0 {
            true => leg.seconds.min(f64::MAX),
            false => (age - leg.from) as f64 / leg.pace.step as f64 / leg.pace.rate,
        };
    }

    /// Changes the speed from the last waypoint on.
    pub(crate) fn set_last_pace(&mut self, pace: Pace, age: u64) {
        let last = self.legs.len() - 1;
        self.legs[last].pace = pace;
        if last == 1 {
            self.legs[0].pace = pace;
        }
        self.seek(age);
    }

    /// Returns where the camera has got to. `place` gives the viewpoint for a leg's settings.
    pub(crate) fn viewpoint(&self, place: impl Fn([Option<f64>; 3]) -> Viewpoint) -> Viewpoint {
        let leg = self.leg();
        let from = place(self.legs[self.index.saturating_sub(1)].camera);
        let to = place(leg.camera);
        let even = if self.seconds >= leg.seconds { 1.0 } else { self.seconds / leg.seconds };
        let gentle = even * even * (3.0 - 2.0 * even);
        let share = leg.is_linear.map(|is_linear| if is_linear { even } else { gentle });
        let middle =
            [0, 1].map(|it| from.middle[it] + (to.middle[it] - from.middle[it]) * share[it]);
        Viewpoint { middle, zoom: from.zoom * (to.zoom / from.zoom).powf(share[2]) }
    }
}
