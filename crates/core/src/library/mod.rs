//! The built-in patterns. They are in the data files beside this one, a paragraph for each.
//!
//! Those in `large/` need the `large-library` feature, and are read only when the others lack what
//! is wanted.

mod data;
mod entry;
mod lookup;
pub(crate) mod query;

pub use data::entries;
pub use entry::{Claim, Entry, with_definite_article};
pub use lookup::{by_apgcode, find, name_of, search, suggestions};
pub use query::{Query, QueryError};
