//! What a long job may use, when it must stop, and who hears how far it has come.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::error::EngineError;
use super::settings::Settings;
use crate::model::pattern::Pattern;

/// The limits on one long job: its memory and threads, its time, and a way to cancel it. Every
/// function that can take long takes one, and looks at it every few milliseconds.
///
/// ```
/// use std::time::Duration;
/// use lifescope_core::{EngineError, Limits, analysis, library};
///
/// let acorn = library::find("acorn").expect("a built-in").world();
/// let limits = Limits::default().with_time_limit(Duration::ZERO);
/// let outcome = analysis::identify(&acorn, 100_000, &limits);
/// assert!(matches!(outcome, Err(EngineError::Stopped { .. })));
/// ```
///
/// Once it has stopped a job it stays stopped, so make a new one for each job.
#[derive(Default)]
pub struct Limits<'a> {
    /// The engine, the memory and the threads.
    pub settings: Settings,
    /// The limits of the job that this one is a part of, which hold too.
    whole: Option<&'a Limits<'a>>,
    deadline: Option<Instant>,
    /// The most CPU cycles, by an engine's estimate, that one step may take.
    most_cycles: Option<f64>,
    is_cancelled: Option<Box<dyn Fn() -> bool + 'a>>,
    on_progress: Option<Observer<'a>>,
    /// The last progress that was reported. A part keeps none of its own.
    progress: RefCell<Progress>,
    has_stopped: Cell<bool>,
}

/// A function that is told of progress.
type Observer<'a> = Box<dyn Fn(&Progress) + 'a>;

/// How far a job has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Progress {
    /// It has nothing to show yet.
    #[default]
    Started,
    /// A run has reached this generation.
    Generation(BigUint),
    /// A pattern that is being identified has been followed for so many generations.
    Followed(u64),
    /// So many soups have been run.
    Soups(u64),
    /// A solver is looking for a pattern.
    Finding(FindProgress),
    /// So many hundredths of the collisions of three gliders have been run.
    ThreeGliders(u8),
    /// So many collisions of four gliders have been run.
    FourGliders(u64),
    /// A ship of any length is being looked for. The text says which widths have been reached.
    FindingShip(FindProgress, String),
}

/// How far a solver has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FindProgress {
    /// About how many guesses it has made.
    pub guesses: u64,
    /// How many patterns it has found.
    pub found: usize,
    /// The longest start of an oscillator or a spaceship that it has seen. This is not checked.
    pub partial: Option<Pattern>,
}

impl<'a> Limits<'a> {
    /// Makes limits on the memory and the threads alone.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Also stops the job once so much time has passed from now.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// Also stops the job once `is_cancelled` returns true.
    pub fn stop_when(self, is_cancelled: impl Fn() -> bool + 'a) -> Self {
        Self { is_cancelled: Some(Box::new(is_cancelled)), ..self }
    }

    /// Calls `observer` with the latest progress each time that the job looks at its limits.
    pub fn on_progress(self, observer: impl FnMut(&Progress) + 'a) -> Self {
        let observer = RefCell::new(observer);
        Self { on_progress: Some(Box::new(move |it| observer.borrow_mut()(it))), ..self }
    }

    /// Returns limits for a part of the job. They can be made tighter, and these still hold.
    pub fn part(&self) -> Limits<'_> {
        Limits { settings: self.settings, whole: Some(self), ..Limits::default() }
    }

    /// Also stops a step that an engine estimates to have taken more than so many CPU cycles.
    pub(super) fn with_most_cycles(self, cycles: f64) -> Self {
        Self { most_cycles: Some(cycles), ..self }
    }

    /// Stops the job once it has looked at its limits so many times. Unlike a time limit, that
    /// gives the same result on every machine.
    pub(crate) fn with_most_checks(self, most: u32) -> Self {
        let checks = Cell::new(0);
        self.stop_when(move || checks.replace(checks.get() + 1) >= most)
    }

    /// Records how far the job has come.
    pub fn report(&self, progress: Progress) {
        *self.latest_progress().borrow_mut() = progress;
    }

    /// Says whether the job should stop.
    pub fn should_stop(&self) -> bool {
        self.should_stop_after(0.0)
    }

    /// Says whether the job should stop, in a step that has taken so many CPU cycles.
    pub(super) fn should_stop_after(&self, cycles: f64) -> bool {
        if let Some(observer) = &self.on_progress {
            observer(&self.latest_progress().borrow());
        }
        let is_over = self.has_stopped.get()
            || self.most_cycles.is_some_and(|most| cycles > most)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.is_cancelled.as_ref().is_some_and(|is_cancelled| is_cancelled());
        self.has_stopped.set(is_over);
        is_over || self.whole.is_some_and(|whole| whole.should_stop_after(cycles))
    }

    /// Returns an error if the job should stop. The caller fills in the generation.
    pub(crate) fn check(&self) -> Result<(), EngineError> {
        match self.should_stop() {
            true => Err(EngineError::Stopped { generation: BigUint::ZERO }),
            false => Ok(()),
        }
    }

    /// Says whether these limits have stopped the job, and not those of the job that it is part of.
    pub fn has_stopped(&self) -> bool {
        self.has_stopped.get()
    }

    /// Returns where the whole job's progress is kept.
    fn latest_progress(&self) -> &RefCell<Progress> {
        self.whole.map_or(&self.progress, Limits::latest_progress)
    }
}

impl FindProgress {
    /// Draws the partial result as lines of `X` and `.`, cut to some columns and rows.
    pub fn picture(&self, [columns, rows]: [i64; 2]) -> Option<String> {
        let cells = self.partial.as_ref()?;
        let [left, top, width, height] = cells.bounds()?.to_i64()?;
        let line = |y| {
            (left..left + width.min(columns))
                .map(|x| if cells.get(x, y) == 1 { 'X' } else { '.' })
                .collect()
        };
        Some((top..top + height.min(rows)).map(line).collect::<Vec<String>>().join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A part stops with the whole job and passes its progress up, but stops alone for its own
    /// limit.
    #[test]
    fn a_part_obeys_the_whole() {
        let is_cancelled = Cell::new(false);
        let seen = RefCell::new(Progress::Started);
        let whole = Limits::default().stop_when(|| is_cancelled.get());
        let whole = whole.on_progress(|progress| *seen.borrow_mut() = progress.clone());
        let short = whole.part().with_most_cycles(10.0);
        let long = whole.part();
        short.report(Progress::Soups(3));
        assert!(!short.should_stop_after(10.0));
        assert_eq!(*seen.borrow(), Progress::Soups(3));
        assert!(short.should_stop_after(11.0) && short.should_stop() && !long.should_stop());
        is_cancelled.set(true);
        assert!(long.should_stop() && !long.has_stopped() && whole.has_stopped());
    }
}
