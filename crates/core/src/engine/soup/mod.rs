//! The soup engine, for small, short-lived patterns: it steps only the areas that are changing.
//!
//! The cells are on one bitmap of 1024×1024. The engine keeps a list of rectangles that hold the
//! cells which changed in the last *round* of 4 generations, and steps just what those can affect.
//! So it spends nothing on blocks and blinkers, and the rectangles follow a reaction as it moves.
//!
//! A small spaceship with nothing near it is taken off the bitmap and tracked by its position
//! alone. It is put back when anything comes near.
//!
//! # Invariants
//! - A cell more than 4 squares from every listed area would be unchanged by a round.
//! - A tracked ship is too far from every other cell to interact with it within a round.

mod area;
mod bitmap;
mod islands;
mod round;
mod ships;
mod stepper;

pub(crate) use islands::{Island, Square};
pub(super) use stepper::SoupEngine;
