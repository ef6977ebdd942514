//! A progress bar on standard error, for work that takes a while on a terminal.

use std::io::{self, IsTerminal};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use lifescope_core::{BigUint, EngineError, Limits, Progress, Settings, Simulation};
use lifescope_text::process::messages;

use crate::process::signals;

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);
/// The steps in a full bar.
const STEPS: u64 = 10_000;

/// The note for a run that has to keep freeing memory and computing the same things again.
const SHORT_OF_MEMORY: &str =
    "this run is slow because it is short of memory; more memory would help (--memory)";

/// A bar that appears once the work has taken a moment, and goes when it is dropped.
pub struct Bar {
    started: Instant,
    bar: OnceLock<Option<ProgressBar>>,
    memory_note: Once,
}

impl Bar {
    /// Starts the clock; nothing is shown yet.
    pub fn start() -> Self {
        Self { started: Instant::now(), bar: OnceLock::new(), memory_note: Once::new() }
    }

    /// Returns limits that stop a job at a signal, and show how much of a `total` of generations or
    /// soups it has done.
    pub fn limits(&self, settings: Settings, total: u64) -> Limits<'_> {
        signals::limits(settings).on_progress(move |progress| match *progress {
            Progress::Followed(age) => {
                self.show(|| (age as f64 / total as f64, format!("generation {age}")))
            }
            Progress::Soups(soups) => {
                self.show(|| (soups as f64 / total as f64, format!("{soups} soups")))
            }
            _ => {}
        })
    }

    /// Returns limits that stop a simulation at a signal, and show its run from generation `first` to
    /// `last`.
    pub fn limits_for_run<'a>(
        &'a self,
        simulation: &Simulation,
        [first, last]: [&'a BigUint; 2],
    ) -> Limits<'a> {
        let counters = simulation.counters();
        signals::limits(Settings::default()).on_progress(move |progress| {
            let Progress::Generation(reached) = progress else { return };
            if counters.is_short_of_memory() && self.started.elapsed() >= DELAY {
                self.memory_note.call_once(|| self.above(|| messages::note(SHORT_OF_MEMORY)));
            }
            self.show(|| {
                let steps = (reached - first) * STEPS / (last - first).max(1_u8.into());
                let fraction = u64::try_from(steps).unwrap_or(STEPS) as f64 / STEPS as f64;
                (fraction, format!("generation {}", brief(reached)))
            });
        })
    }

    /// Shows the work done. `state` gives the fraction done and a label, and is called only if there
    /// is a bar.
    pub fn show(&self, state: impl FnOnce() -> (f64, String)) {
        if self.started.elapsed() >= DELAY
            && let Some(bar) = self.bar.get_or_init(new_bar)
        {
            let (fraction, label) = state();
            bar.set_position((fraction * STEPS as f64) as u64);
            bar.set_message(label);
        }
    }

    /// Lets `write` put lines above the bar.
    pub fn above<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(Some(bar)) => bar.suspend(write),
            _ => write(),
        }
    }
}

impl Drop for Bar {
    /// Clears the bar.
    fn drop(&mut self) {
        if let Some(Some(bar)) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

/// Advances a simulation to `goal` with a bar, unless a signal stops it.
pub fn advance(simulation: &mut Simulation, goal: &BigUint) -> Result<(), EngineError> {
    let bar = Bar::start();
    let first = simulation.generation().clone();
    let limits = bar.limits_for_run(simulation, [&first, goal]);
    simulation.advance_within(&(goal - &first), &limits)
}

/// Makes a bar, if standard error is a terminal.
fn new_bar() -> Option<ProgressBar> {
    let style =
        ProgressStyle::with_template("{bar:30} {percent:>3}%  {eta} left  {wide_msg}").ok()?;
    io::stderr().is_terminal().then(|| ProgressBar::new(STEPS).with_style(style))
}

/// Writes a number in full, or as `1.23e45` if it is very long.
pub fn brief(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=24 => digits,
        length => format!("{}.{}e{}", &digits[..1], &digits[1..3], length - 1),
    }
}
