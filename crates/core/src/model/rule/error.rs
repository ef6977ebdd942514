//! Why a rule could not be read.

use super::names;
use crate::model::message::{Explain, Message, Remedy};

/// Why a rule string or a rule file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.explain())]
pub enum RuleError {
    /// The text starts like a rule string, but breaks its grammar.
    #[non_exhaustive]
    Malformed {
        /// The rule as given.
        text: String,
        /// What is wrong with it.
        cause: String,
        /// A good rule of the same family.
        example: &'static str,
    },
    /// The text is a name that no preset or rule file has.
    #[non_exhaustive]
    Unknown {
        /// The rule as given.
        name: String,
    },
    /// The rule is of a family that Lifescope does not run.
    #[non_exhaustive]
    Unsupported {
        /// The family's name, such as `3D`.
        name: &'static str,
    },
    /// A rule file has a fault.
    #[non_exhaustive]
    File {
        /// The rule's name.
        name: String,
        /// The line of the file, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
        /// How to mend it.
        remedy: &'static str,
    },
}

impl Explain for RuleError {
    /// Says what is wrong with the rule, and what to write instead.
    fn explain(&self) -> Message {
        match self {
            Self::Malformed { text, cause, example } => Message::new(
                format!("{text:?} is not a rule: {cause}"),
                format!("write one like {example}"),
            ),
            Self::Unknown { name } => Message::new(
                match names::suggestion(name) {
                    Some(known) => format!("unknown rule {name:?}: did you mean {known}?"),
                    None => format!("unknown rule {name:?}"),
                },
                Remedy::SupplyRuleFile(name.escape_debug().to_string()),
            ),
            Self::Unsupported { name } => Message::new(
                format!("this is a {name} rule, and Lifescope does not run those"),
                "open the pattern in the program that it was made for, such as Golly or LifeViewer",
            ),
            Self::File { name, line, cause, remedy } => {
                Message::new(format!("{}.rule:{line}: {cause}", name.escape_debug()), *remedy)
            }
        }
    }
}

/// A fault in a rule file, before its place is known.
pub(super) struct Fault {
    pub(super) cause: String,
    pub(super) remedy: &'static str,
}

impl Fault {
    /// Describes a fault and its remedy.
    pub(super) fn new(cause: impl Into<String>, remedy: &'static str) -> Self {
        Self { cause: cause.into(), remedy }
    }
}
