//! StreamLife: HashLife that keeps opposing streams of spaceships apart. The idea is Adam P.
//! Goucher's.
//!
//! Where two streams pass in opposite directions, each new offset between them makes new squares,
//! and HashLife can reuse nothing. So a square is held as two *halves*, whose union it is. The
//! *forward* half has the ships that fly north-west, north, north-east or east, and the other has
//! the rest. Where the halves are moving in opposite directions, in lanes that do not touch, each
//! is advanced alone. Anywhere else they are put together, stepped, and sorted by
//! direction again.
//!
//! | Module | Job |
//! |---|---|
//! | `recursion` | Finds the future of a square with two halves |
//! | `summary` | Says whether two halves can be advanced apart |
//! | `known` | Keeps the summaries, and the unions of halves |
//! | `motion` | Finds the ships among the cells of four leaves |
//! | `opposed` | Says whether there are streams that pass each other |
//!
//! A ship in the wrong half costs only speed. The result depends only on the union of the halves.

mod known;
mod motion;
mod opposed;
mod recursion;
mod summary;

pub(super) use known::Streams;
pub(super) use opposed::are_opposing_streams;
