//! Turns the end of a command into one message and an exit code.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use lifescope_core::format::WriteError;

use super::remedies;

/// An error that ends a command with this exit code, and prints nothing more.
#[derive(Debug)]
pub struct Quietly(pub u8);

impl fmt::Display for Quietly {
    /// Names the exit code.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "exit code {}", self.0)
    }
}

impl std::error::Error for Quietly {}

/// Reports a failure on standard error, and returns the exit code. A closed pipe is no failure.
pub fn code(outcome: anyhow::Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if let Some(Quietly(code)) = error.downcast_ref() {
        return (*code).into();
    }
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    report(&error);
    ExitCode::FAILURE
}

/// Writes an error on standard error.
pub fn report(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "error: {}", remedies::describe(error));
}

/// Says whether the failure is only that nobody is reading the output any more.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(WriteError::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
