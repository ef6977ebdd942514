//! The user's wish to stop a script, which any thread can see.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// How long a script may tidy up after it has been asked to stop.
const TIME_TO_TIDY: Duration = Duration::from_secs(1);
/// How much longer it is waited for.
const PATIENCE: Duration = Duration::from_secs(2);

/// Says whether a script should stop. Its clones all say the same.
#[derive(Clone, Default)]
pub struct Stop {
    requested: Arc<OnceLock<Instant>>,
    /// Something else that asks for the stop by returning true, such as a check for Ctrl-C.
    trigger: Option<fn() -> bool>,
}

impl Stop {
    /// Makes a stop that is requested once `trigger` returns true.
    pub fn when(trigger: fn() -> bool) -> Self {
        Self { trigger: Some(trigger), ..Self::default() }
    }

    /// Asks the script to stop.
    pub fn request(&self) {
        self.requested.get_or_init(Instant::now);
    }

    /// Says whether the script has been asked to stop.
    pub fn is_requested(&self) -> bool {
        if self.trigger.is_some_and(|trigger| trigger()) {
            self.request();
        }
        self.requested.get().is_some()
    }

    /// Says whether the script has had its time to tidy up, and must now be ended by force.
    pub(crate) fn is_overdue(&self) -> bool {
        self.is_overdue_by(Duration::ZERO)
    }

    /// Says whether the script could not be ended even by force, as when it waits for another
    /// program, and should no longer be waited for.
    pub fn has_failed(&self) -> bool {
        self.is_overdue_by(PATIENCE)
    }

    /// Says whether the stop has been overdue for some time.
    fn is_overdue_by(&self, time: Duration) -> bool {
        self.is_requested()
            && self.requested.get().is_some_and(|since| since.elapsed() > TIME_TO_TIDY + time)
    }
}
