//! The built-in patterns. They are in the data files beside this one, a paragraph for each.

mod entry;
mod lookup;

pub use entry::{Claim, Entry};
pub use lookup::{by_apgcode, entries, find, name_of, search, suggestions};
