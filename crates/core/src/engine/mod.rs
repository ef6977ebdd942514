//! Advances worlds. `simulation` is the way in, and `choice` picks among the engines:
//!
//! | Engine | Best for |
//! |---|---|
//! | `dense` | Chaotic patterns, bounded boards and long-range rules |
//! | `hashlife` | Sparse or regular patterns, and huge numbers of generations. It holds StreamLife too |
//! | `soup` | The small soups of a search |
//! | `reference` | Checking the others |
//!
//! The fast engines share `logic`, which compiles a rule to operations on bits, and `simd`, which
//! runs those on the processor's vector instructions.

pub(crate) mod allocation;
mod choice;
mod costs;
mod counters;
mod cycles;
mod dense;
mod error;
mod hashlife;
mod interface;
mod limits;
mod logic;
mod reference;
mod settings;
mod setup;
pub(crate) mod simd;
mod simulation;
mod soup;
#[cfg(test)]
mod tests;
pub(crate) mod threads;

pub use counters::Counters;
pub use error::EngineError;
pub use limits::{FindProgress, Limits, Progress};
pub use settings::{EngineChoice, Settings};
pub use simulation::Simulation;
pub(crate) use soup::{Island, Square};
pub use threads::Threads;
