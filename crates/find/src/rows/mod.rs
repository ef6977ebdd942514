//! Finds an orthogonal spaceship of any length, one row at a time.
//!
//! The method is from David Eppstein's paper "Searching for Spaceships" (2000). The rows of all a
//! ship's phases are put in one sequence, in which each new row is bound by one equation: three
//! rows of a phase evolve into a row of the next. What may follow depends only on the last few
//! rows, which are the state. A ship is a path from the empty state back to it, so a search that
//! runs out of states proves that there is none.
//!
//! | Module | Job |
//! |---|---|
//! | `search` | Takes a query through its strips, and gives the answer |
//! | `plan` | Says what is wanted, which strips to search, and which are ruled out |
//! | `sequence` | Says where each row of each phase is in the sequence |
//! | `strip` | Evolves rows of one width and symmetry |
//! | `successors` | Lists the rows that may come next |
//! | `branch` | Searches one part of the tree of sequences, depth first |
//! | `frontier` | Splits the tree into branches, breadth first, and drops states seen before |
//! | `team` | Shares the branches among threads |
//! | `stored` | Writes and reads a checkpoint |

mod branch;
mod frontier;
mod plan;
mod search;
mod sequence;
mod stored;
mod strip;
mod successors;
mod team;
#[cfg(test)]
mod tests;

pub(crate) use plan::suits_box;
pub use search::ShipSearch;
