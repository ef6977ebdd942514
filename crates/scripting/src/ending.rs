//! How a script ended.

use std::fmt;

/// Where to get the libraries that come with Golly.
const LIBRARY_SOURCE: &str = "It comes with Golly, which is at https://golly.sourceforge.io";

/// How a script ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It ran to its end, or called `exit`.
    Finished,
    /// The user stopped it, or cancelled one of its questions.
    Stopped,
    /// It could not go on.
    Failed(ScriptError),
}

/// Why a script could not go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// What went wrong, after the script's file and line if it had started.
    pub message: String,
    /// Whether it needs a library of Golly's, so that naming a copy of Golly would help.
    pub needs_golly: bool,
}

impl ScriptError {
    /// Makes an error with a message.
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), needs_golly: false }
    }

    /// Makes the error that a library of Golly's was asked for at some `place`, and not found.
    pub(crate) fn missing_library(place: &str, library: &str) -> Self {
        let message = format!("{place}: {library} was not found. {LIBRARY_SOURCE}");
        Self { message, needs_golly: true }
    }
}

impl fmt::Display for ScriptError {
    /// Writes the message.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ScriptError {}
