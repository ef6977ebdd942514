//! What every call shares: exceptions, and long work that lets other threads run and can be
//! stopped.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;
use std::time::{Duration, Instant};

use lifescope_core::{EngineError, Explain, Limits, Settings};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::remedies::wording;

/// How often long work looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Makes a `ValueError`.
pub(crate) fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Makes a `ValueError` from a core error, with the remedy in Python's terms.
pub(crate) fn refused(error: impl Explain) -> PyErr {
    invalid(error.explain().as_error(wording))
}

/// Makes the exception for a run that ran out of memory. A stop by Ctrl-C raises that signal's own.
pub(crate) fn out_of_memory(error: EngineError) -> PyErr {
    PyMemoryError::new_err(error.explain().as_error(wording))
}

/// Returns the settings for some bytes and threads, or the defaults.
pub(crate) fn settings(memory: Option<usize>, threads: Option<usize>) -> Settings {
    let mut settings = Settings::default();
    settings.memory = memory;
    settings.threads = threads;
    settings
}

/// Returns a time limit of some seconds, which are not negative.
pub(crate) fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// Does `work` with the interpreter released, within limits that have some settings and stop at a
/// signal. The signal's exception is then raised in place of the result.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    settings: Settings,
    work: impl Send + FnOnce(Limits) -> PyResult<T>,
) -> PyResult<T> {
    py.detach(|| {
        let signal = OnceCell::new();
        let last_check = Cell::new(Instant::now());
        let result = work(Limits::new(settings).stop_when(|| {
            if last_check.get().elapsed() > SIGNAL_INTERVAL {
                last_check.set(Instant::now());
                Python::attach(|py| py.check_signals()).unwrap_or_else(|it| _ = signal.set(it));
            }
            signal.get().is_some()
        }));
        signal.into_inner().map_or(result, Err)
    })
}
