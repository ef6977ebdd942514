//! Shows on a terminal how far `find` has come, which is not a share of any known whole.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use lifescope_core::Progress;

/// The time before it first shows, and between changes.
const INTERVAL: Duration = Duration::from_millis(400);
/// The most columns and rows of a partial result that are shown.
const MOST_SHOWN: [i64; 2] = [70, 18];

/// A line of figures with the best partial result under it. It is cleared when it is dropped.
pub struct Spinner {
    bar: Option<ProgressBar>,
    due: Instant,
}

impl Spinner {
    /// Starts, showing nothing yet.
    pub fn start() -> Self {
        Self {
            bar: io::stderr().is_terminal().then(ProgressBar::new_spinner),
            due: Instant::now() + INTERVAL,
        }
    }

    /// Shows the progress, if it is time to.
    pub fn show(&mut self, progress: &Progress) {
        let Progress::Finding(progress) = progress else { return };
        let Some(bar) = self.bar.as_ref().filter(|_| Instant::now() >= self.due) else { return };
        let seconds = bar.elapsed().as_secs();
        let millions = progress.guesses as f64 / 1e6;
        let mut text =
            format!("{seconds} s, {millions:.1} million guesses, {} found", progress.found);
        if let Some(picture) = progress.picture(MOST_SHOWN).filter(|_| progress.found == 0) {
            text += &format!(". Best partial result:\n{picture}");
        }
        bar.set_message(text);
        bar.tick();
        self.due = Instant::now() + INTERVAL;
    }
}

impl Drop for Spinner {
    /// Clears it.
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
