//! Macrocell: a quadtree with one line for each distinct square. It is never expanded.
//!
//! A root of side 2m spans x from -m to m - 1, and y from -m + 1 to m.

pub(super) mod read;
mod timeline;
pub(super) mod write;
