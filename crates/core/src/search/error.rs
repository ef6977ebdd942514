//! Why a search failed.

use crate::engine::EngineError;
use crate::model::message::{Explain, Message, Remedy};

/// Why a search cannot be run, read or added to another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.explain())]
pub enum SearchError {
    /// The plan asks for something that cannot be done.
    Plan(String),
    /// Some text is not a search's result.
    Unreadable(String),
    /// Two results are for different rules.
    DifferentRules(String, String),
    /// Two results both count some soup.
    Overlap(String),
    /// A soup could not be run.
    Engine(EngineError),
}

impl Explain for SearchError {
    /// Says what is wrong, and what to do instead.
    fn explain(&self) -> Message {
        match self {
            Self::Plan(fault) => fault.as_str().into(),
            Self::Unreadable(cause) => Message::new(
                format!("this is not a search's result: {cause}"),
                Remedy::UseSearchResult,
            ),
            Self::DifferentRules(first, second) => Message::new(
                format!("one result is for {first} and another for {second}"),
                "merge only results of one rule",
            ),
            Self::Overlap(soup) => {
                Message::new(format!("{soup} would be counted twice"), Remedy::SeparateSearches)
            }
            Self::Engine(error) => error.explain(),
        }
    }
}

impl From<EngineError> for SearchError {
    /// Wraps the error of a soup's run.
    fn from(error: EngineError) -> Self {
        Self::Engine(error)
    }
}
