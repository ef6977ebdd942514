//! Finds the fewest gliders whose collision leaves exactly some cells, in Conway's Life.
//!
//! `collisions` lists the collisions, and `grid` runs them. All 71 of two gliders are tried first.
//! Those of three are looked up in an `index`, and those of `four` are tried until time runs out.
//! A single object is first looked for in the `table` of what those searches have found before.
//! Every recipe is checked by `target`, which runs it from far away with the core's engines.

mod collisions;
mod four;
mod glider;
mod grid;
mod index;
mod search;
mod sharing;
mod table;
mod target;

pub(crate) use search::find;
pub use table::survey;
