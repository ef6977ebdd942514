//! Rules: what each family computes, and how rule strings and rule files are read.
//!
//! `Rule::next_state` defines every rule, one cell at a time. The fast engines compile a rule into
//! other forms, and are tested against that function.

mod definition;
mod error;
pub(crate) mod families;
mod file;
pub(crate) mod lattice;
mod look;
mod names;
mod parse;
#[cfg(test)]
mod tests;
mod tiling;
pub(crate) mod traits;
mod validate;

pub use definition::Rule;
pub use error::RuleError;
pub use families::marked::Marks;
pub(crate) use file::declared_name;
pub use lattice::Lattice;
pub use look::{Icon, Look};
pub(crate) use names::is_known_name;
pub use tiling::{Parity, Tiling};
