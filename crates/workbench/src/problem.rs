//! Errors in the words of an interactive front end.
//!
//! The core's errors say what is wrong, and carry their remedy as data. Here each remedy gets
//! wording that suits the window, the terminal view and the web page, so none names an option.

use std::{fmt, io};

use lifescope_core::format::{ReadError, WriteError};
use lifescope_core::library::QueryError;
use lifescope_core::picture::PictureError;
use lifescope_core::search::SearchError;
use lifescope_core::{BoardError, CountError, EngineError, Explain, Message, Remedy, WorldError};
use lifescope_find::FindError;
use serde::{Deserialize, Serialize};

use crate::names::capitalised;

/// Why something was not done, perhaps with a second line that says what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem(String);

impl Problem {
    /// Wraps a message that is already worded for the user.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Returns the problem with some words in front, such as the file that it concerns.
    pub(crate) fn prefixed(self, prefix: &str) -> Self {
        Self(format!("{prefix}: {self}"))
    }
}

impl fmt::Display for Problem {
    /// Writes the message.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Converts the core's errors, each of which explains itself.
macro_rules! from_core_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Problem {
            /// Puts what is wrong on one line, and the remedy on the next.
            fn from(error: $error) -> Self {
                let Message { text, remedy, .. } = error.explain();
                let remedy = remedy.iter().map(|remedy| capitalised(&word_remedy(remedy)));
                Self([text].into_iter().chain(remedy).collect::<Vec<_>>().join("\n"))
            }
        }
    )*};
}
from_core_errors!(
    BoardError,
    EngineError,
    FindError,
    PictureError,
    QueryError,
    ReadError,
    SearchError,
    WorldError,
    WriteError
);

impl From<CountError> for Problem {
    /// Says how to write a count.
    fn from(error: CountError) -> Self {
        Self(error.to_string())
    }
}

impl From<io::Error> for Problem {
    /// Gives the system's own words.
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

/// Words a reader's remark about a pattern, on one line.
pub(crate) fn word_remark(message: &Message) -> String {
    message.as_line(word_remedy)
}

/// Words a remedy. The core's own wording names no option, and so suits most.
fn word_remedy(remedy: &Remedy) -> String {
    match remedy {
        Remedy::AllowMoreMemory => "try a smaller pattern, or fewer generations".into(),
        // A browser has no folder to look in.
        Remedy::SupplyRuleFile(name) if cfg!(target_arch = "wasm32") => {
            format!("open its file, such as {name}.rule, or write a rule such as B3/S23")
        }
        Remedy::SupplyRuleFile(name) => {
            format!(
                "write a rule such as B3/S23 or HighLife, or put {name}.rule beside the pattern"
            )
        }
        _ => remedy.to_string(),
    }
}
