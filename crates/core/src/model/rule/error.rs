//! Why a rule could not be read.

/// Why a rule string or a rule file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text starts like a rule string, but breaks its grammar.
    #[error("{text:?} is not a rule: {cause}\nhelp: write one like {example}")]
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
    #[error(
        "unknown rule {name:?}\nhelp: write a rule such as B3/S23 or HighLife, or put {}.rule \
         beside the pattern or in a folder named by --rules", name.escape_debug()
    )]
    #[non_exhaustive]
    Unknown {
        /// The rule as given.
        name: String,
    },
    /// The rule is one of Golly's built-in machines, which Lifescope does not run.
    #[error(
        "{name} is built into Golly, and Lifescope does not have it\n\
         help: run this pattern in Golly, or supply the rule as {name}.rule with --rules"
    )]
    #[non_exhaustive]
    Unsupported {
        /// The rule's name.
        name: &'static str,
    },
    /// A rule file has a fault.
    #[error("{}.rule:{line}: {cause}\nhelp: {remedy}", name.escape_debug())]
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
