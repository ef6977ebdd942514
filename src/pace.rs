//! When a long job next writes its checkpoint.

use std::time::{Duration, Instant};

/// The least and the most time between checkpoints that are quick to write.
const WAITS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];

/// Spaces checkpoints so that a kill loses a tenth of the work or a minute at most, unless writing
/// them would then take more than a twentieth of the time.
pub struct Pace {
    started: Instant,
    due: Instant,
}

impl Pace {
    /// Starts the clock, with a checkpoint due at once.
    pub fn start() -> Self {
        Self { started: Instant::now(), due: Instant::now() }
    }

    /// Says whether it is time for a checkpoint.
    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Writes a checkpoint with `write`, and sets the time of the next.
    pub fn keep<T>(&mut self, write: impl FnOnce() -> T) -> T {
        let before = Instant::now();
        let outcome = write();
        let wait = (self.started.elapsed() / 10).clamp(WAITS[0], WAITS[1]);
        self.due = Instant::now() + wait.max(before.elapsed() * 20);
        outcome
    }
}
