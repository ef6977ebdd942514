//! Why a pattern could not be read or written.

use std::io;

use super::kind::Format;
use crate::model::message::{Explain, Message, Remedy};
use crate::text::printable;

/// Why a pattern could not be read: where, what is wrong, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.explain())]
pub struct ReadError {
    /// The file or name that was being opened, if it is known.
    pub origin: Option<String>,
    /// The line, counted from 1, if the error is on one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it, which [`Explain`] gives.
    remedy: Box<Remedy>,
}

impl ReadError {
    /// Makes an error from its cause, and a [`Remedy`] or plain advice.
    pub(crate) fn new(cause: impl AsRef<str>, remedy: impl Into<Remedy>) -> Self {
        let remedy = Box::new(match remedy.into() {
            Remedy::Advice(advice) => Remedy::Advice(printable(&advice)),
            other => other,
        });
        Self { origin: None, line: None, cause: printable(cause.as_ref()), remedy }
    }

    /// Takes the cause and the remedy from an error about a rule, a board or a world.
    pub(crate) fn caused_by(error: impl Explain) -> Self {
        let Message { text, remedy } = error.explain();
        Self::new(text, remedy.unwrap_or_else(|| "try again".into()))
    }

    /// Sets the line that the error is on.
    pub(crate) fn on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    /// Names the file that the error is in. For an entry of a zip, the result is `a.zip/b.rle`.
    #[must_use]
    pub fn within(self, origin: &str) -> Self {
        let inner = self.origin.iter().map(|inner| format!("/{inner}"));
        Self { origin: Some(printable(origin) + &inner.collect::<String>()), ..self }
    }
}

impl Explain for ReadError {
    /// Gives the file, the line and the cause, with the remedy.
    fn explain(&self) -> Message {
        let place = match (&self.origin, self.line) {
            (Some(origin), Some(line)) => format!("{origin}:{line}: "),
            (Some(origin), None) => format!("{origin}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        Message::new(place + &self.cause, (*self.remedy).clone())
    }
}

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format would lose cells or states, or be enormous. Nothing was written.
    #[error("{}", self.explain())]
    #[non_exhaustive]
    Unsuitable {
        /// What the format cannot hold.
        cause: String,
        /// A format that can.
        instead: Format,
    },
    /// The file or stream could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl WriteError {
    /// Refuses to write a format, and names one that would do.
    pub(super) fn unsuitable(cause: impl Into<String>, instead: Format) -> Self {
        Self::Unsuitable { cause: cause.into(), instead }
    }
}

impl Explain for WriteError {
    /// Says why nothing was written, and names a format that would do.
    fn explain(&self) -> Message {
        match self {
            Self::Unsuitable { cause, instead } => Message::new(cause, instead.as_remedy()),
            Self::Io(error) => error.to_string().into(),
        }
    }
}
