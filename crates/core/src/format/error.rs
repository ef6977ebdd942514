//! Why a pattern could not be read or written.

use std::{fmt, io};

use super::Format;
use crate::text::printable;

/// Why a pattern could not be read: where, what is wrong, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// The file or name that was being opened, if it is known.
    pub origin: Option<String>,
    /// The line, counted from 1, if the fault has one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: String,
}

impl ReadError {
    /// Describes a fault and its remedy.
    pub(crate) fn new(cause: impl AsRef<str>, remedy: impl AsRef<str>) -> Self {
        let (cause, remedy) = (printable(cause.as_ref()), printable(remedy.as_ref()));
        Self { origin: None, line: None, cause, remedy }
    }

    /// Takes the cause and the remedy from an error about a rule, a board or a world.
    pub(crate) fn caused_by(error: impl fmt::Display) -> Self {
        let message = error.to_string();
        let (cause, remedy) = message.split_once("\nhelp: ").unwrap_or((&message, ""));
        Self::new(cause, remedy)
    }

    /// Places the fault on a line.
    pub(crate) fn on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    /// Names the file or archive that the fault is in.
    #[must_use]
    #[doc(hidden)]
    pub fn within(self, origin: &str) -> Self {
        let inner = self.origin.iter().map(|inner| format!("/{inner}"));
        Self { origin: Some(printable(origin) + &inner.collect::<String>()), ..self }
    }
}

impl fmt::Display for ReadError {
    /// Writes the place and the cause, and then the remedy on a line of its own.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.origin, self.line) {
            (Some(origin), Some(line)) => write!(f, "{origin}:{line}: ")?,
            (Some(origin), None) => write!(f, "{origin}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        write!(f, "{}\nhelp: {}", self.cause, self.remedy)
    }
}

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format would lose cells or states, or be enormous. Nothing was written.
    #[error("{cause}\nhelp: use {instead} (--to {}, or a file named .{})", instead.name(), instead.extension())]
    #[non_exhaustive]
    Unsuitable {
        /// What the format cannot hold.
        cause: String,
        /// A format that can.
        instead: Format,
    },
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
