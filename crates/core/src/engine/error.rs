//! Why a simulation stopped.

use super::settings::{MEMORY_UNDER_CAP, Settings};
use num_bigint::BigUint;

use crate::model::limits::COUNT_EXPONENT;
use crate::model::message::{Explain, Message, Remedy};

/// Why a simulation stopped short. It still holds a whole generation, and can go on from there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.explain())]
pub enum EngineError {
    /// It was cancelled, or reached its time limit.
    #[non_exhaustive]
    Stopped {
        /// The generation reached.
        generation: BigUint,
    },
    /// The pattern does not fit in the memory allowed.
    #[non_exhaustive]
    OutOfMemory {
        /// The generation reached.
        generation: BigUint,
        /// The bytes allowed.
        budget: usize,
    },
    /// More than 10^500 generations were asked for at once. None were run.
    TooManyGenerations,
    /// StreamLife was asked for, and cannot run the rule. No generation was run.
    #[non_exhaustive]
    UnsuitableRule {
        /// The rule's name.
        rule: String,
    },
}

impl EngineError {
    /// Turns the error of one run, which had a share of the memory, into that of the whole job.
    pub(crate) fn of_whole_job(mut self, settings: Settings) -> Self {
        if let Self::OutOfMemory { budget, .. } = &mut self {
            *budget = settings.memory_budget();
        }
        self
    }

    /// Returns the error with another generation as the one reached.
    pub(crate) fn at_generation(mut self, reached: BigUint) -> Self {
        if let Self::Stopped { generation } | Self::OutOfMemory { generation, .. } = &mut self {
            *generation = reached;
        }
        self
    }
}

impl Explain for EngineError {
    /// Says how far the simulation came, and why it stopped there.
    fn explain(&self) -> Message {
        match self {
            Self::Stopped { generation } => format!("stopped at generation {generation}").into(),
            Self::OutOfMemory { generation, budget } => {
                let allowed = in_units(*budget);
                let text =
                    format!("out of memory at generation {generation}, with {allowed} allowed");
                match MEMORY_UNDER_CAP.is_some_and(|most| *budget >= most) {
                    true => Message::new(
                        text,
                        "that is all that the system's cap leaves, so raise that (ulimit -v)",
                    ),
                    false => Message::new(text, Remedy::AllowMoreMemory),
                }
            }
            Self::TooManyGenerations => Message::new(
                format!("a count of generations is at most 1e{COUNT_EXPONENT}"),
                "ask for fewer",
            ),
            Self::UnsuitableRule { rule } => Message::new(
                format!(
                    "StreamLife cannot run {rule}, as it needs two states, nearest neighbours, no B0 and one rule for every cell and generation"
                ),
                "leave the choice of engine automatic",
            ),
        }
    }
}

/// Writes a number of bytes in the unit that suits it.
fn in_units(bytes: usize) -> String {
    if bytes < 1 << 20 { format!("{} KiB", bytes >> 10) } else { format!("{} MiB", bytes >> 20) }
}
