//! Says when the next frame of a run is due.

use std::time::Duration;

/// The time of a run's next frame. Times count from any fixed moment, and the first frame is due at
/// once.
#[derive(Default)]
pub struct FrameClock(Option<Duration>);

impl FrameClock {
    /// Returns the time until the next frame is due.
    pub fn wait(&self, now: Duration) -> Duration {
        self.0.unwrap_or(now).saturating_sub(now)
    }

    /// Starts a frame, and makes the next one due an `interval` after this one was. A run that has
    /// fallen behind does not hurry to catch up.
    pub fn start_frame(&mut self, now: Duration, interval: Duration) {
        self.0 = Some((self.0.unwrap_or(now) + interval).max(now));
    }
}
