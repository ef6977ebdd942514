//! Cells and their states, as a value that is cheap to copy and to keep.
//!
//! A pattern is an immutable quadtree whose leaves are bit-packed tiles of 64×64 cells, together
//! with a position of any size. A copy or an edit shares the nodes that it does not change. One
//! node may also occur many times in a tree, so every operation visits each distinct node only
//! once.

mod align;
mod bounds;
mod builder;
mod cell;
mod combine;
mod definition;
pub(crate) mod memo;
pub(crate) mod node;
mod rect;
pub(crate) mod tile;
mod transform;
mod walk;
mod words;

pub(crate) use builder::Builder;
pub use cell::Cell;
pub use definition::Pattern;
pub use rect::Rect;
pub use transform::Transform;
