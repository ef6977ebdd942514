//! Shows on a terminal how far `find` has come, which is not a share of any known whole.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use lifescope_core::{FindProgress, Progress};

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
        let Some(bar) = self.bar.as_ref().filter(|_| Instant::now() >= self.due) else { return };
        let Some(text) = described(progress) else { return };
        let text = format!("{} s, {text}", bar.elapsed().as_secs());
        bar.set_message(text);
        bar.tick();
        self.due = Instant::now() + INTERVAL;
    }
}

/// Words how far a search has come.
fn described(progress: &Progress) -> Option<String> {
    let millions = |count: u64| count as f64 / 1e6;
    Some(match progress {
        Progress::ThreeGliders(percent) => format!("{percent}% of the collisions of three gliders"),
        Progress::FourGliders(count) => {
            format!("{:.1} million collisions of four gliders", millions(*count))
        }
        Progress::Finding(progress) => described_guesses(progress, ""),
        Progress::FindingShip(progress, widths) => {
            described_guesses(progress, &format!("\n{widths}"))
        }
        _ => return None,
    })
}

/// Words a solver's guesses, adds some more lines, and draws its best partial result.
fn described_guesses(progress: &FindProgress, more: &str) -> String {
    let millions = progress.guesses as f64 / 1e6;
    let text = format!("{millions:.1} million guesses, {} found.{more}", progress.found);
    match progress.picture(MOST_SHOWN).filter(|_| progress.found == 0) {
        Some(picture) => format!("{text}\nBest partial result:\n{picture}"),
        None => text,
    }
}

impl Drop for Spinner {
    /// Clears it.
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
