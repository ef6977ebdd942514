//! Why a search failed.

use crate::engine::EngineError;

/// Why a search cannot be run, read or added to another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The plan asks for something that cannot be done.
    #[error("{0}")]
    Plan(String),
    /// Some text is not a search's result.
    #[error("this is not a search's result: {0}\nhelp: make one with `lifescope search --json`")]
    Unreadable(String),
    /// Two results are for different rules.
    #[error("one result is for {0} and another for {1}\nhelp: merge only results of one rule")]
    DifferentRules(String, String),
    /// Two results both count some soup.
    #[error("{0} would be counted twice\nhelp: give each search its own --seed or --shard")]
    Overlap(String),
    /// A soup could not be run.
    #[error(transparent)]
    Engine(#[from] EngineError),
}
