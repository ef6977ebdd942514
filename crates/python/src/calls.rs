//! What every call shares: exceptions, and long work that lets other threads run and can be
//! stopped.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use lifescope_core::{EngineError, Explain, Settings};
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
    (settings.memory, settings.threads) = (memory, threads);
    settings
}

/// Does `work` with the interpreter released. It is given a function that says whether to go on;
/// once that says to stop, the signal's exception is raised in place of the result.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl Send + FnOnce(&mut dyn FnMut() -> ControlFlow<()>) -> PyResult<T>,
) -> PyResult<T> {
    py.detach(|| {
        let (mut signal, mut last_check) = (Ok(()), Instant::now());
        let result = work(&mut || {
            if signal.is_ok() && last_check.elapsed() > SIGNAL_INTERVAL {
                (signal, last_check) = (Python::attach(|py| py.check_signals()), Instant::now());
            }
            if signal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        signal.and(result)
    })
}
