//! Boards: the infinite plane, and bounded grids with their edges dead or joined.

mod definition;
mod parse;

pub use definition::Board;
pub(crate) use definition::Edges;
pub use parse::BoardError;
