//! How fast a run goes.

use std::fmt;
use std::time::Duration;

use crate::names::format_count;

/// The generations a second at each level below the fastest.
const RATES: [u32; 11] = [1, 2, 5, 10, 20, 50, 200, 1000, 10_000, 100_000, 1_000_000];
/// The most generations shown in a second; faster runs skip some.
const MOST_FRAMES: u32 = 50;

/// A level of speed, from a generation a second to as fast as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(usize);

impl Speed {
    /// As fast as possible. The step size doubles for as long as frames are quick to compute.
    pub const FASTEST: Self = Self(RATES.len());

    /// Returns the speed at a level, 0 being the slowest.
    pub fn from_level(level: usize) -> Self {
        Self(level).min(Self::FASTEST)
    }

    /// Returns the speed whose rate is nearest to some generations a second.
    pub(crate) fn nearest(rate: f64) -> Self {
        let ratio = |level: &usize| (f64::from(RATES[*level]) / rate).ln().abs();
        Self((0..RATES.len()).min_by(|a, b| ratio(a).total_cmp(&ratio(b))).unwrap_or(0))
    }

    /// Returns its level.
    pub fn level(self) -> usize {
        self.0
    }

    /// Returns the generations a second, unless it is the fastest.
    pub fn rate(self) -> Option<u32> {
        RATES.get(self.0).copied()
    }

    /// Returns the generations in a big step: a second's worth, and at least ten.
    pub(crate) fn big_step(self) -> u32 {
        self.rate().unwrap_or(1 << 20).max(10)
    }

    /// Returns the time between frames.
    pub(crate) fn interval(self) -> Duration {
        self.rate().map_or(Duration::ZERO, |rate| Duration::from_secs(1) / rate.min(MOST_FRAMES))
    }

    /// Returns the generations between frames.
    pub(crate) fn step_size(self) -> u128 {
        self.rate().map_or(u128::MAX, |rate| rate.div_ceil(MOST_FRAMES).into())
    }
}

impl Default for Speed {
    /// Returns ten generations a second.
    fn default() -> Self {
        Self(3)
    }
}

impl fmt::Display for Speed {
    /// Writes the rate.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rate() {
            Some(rate) => write!(f, "{}/s", format_count(&rate.into())),
            None => f.write_str("flat out"),
        }
    }
}
