//! Seeded random patterns. One seed gives the same cells on every machine and in every release.

mod catagolue;
mod cells;
mod name;
mod symmetry;

pub(crate) use catagolue::{Root, needs_exact_orientation};
#[cfg(test)]
pub(crate) use cells::soup;
pub use cells::{fill, fresh_seed};
pub use name::{SoupName, SoupNameError};
pub use symmetry::{Symmetry, SymmetryError};
