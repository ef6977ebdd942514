//! RLE: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, and run-length data.

pub(super) mod data;
pub(super) mod header;
pub(crate) mod inline;
pub(crate) mod read;
mod short_runs;
pub(super) mod write;
