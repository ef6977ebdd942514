//! Runs cells to see whether, and how, they repeat. Writing an apgcode needs this much, and
//! `analysis` builds on it.

pub(crate) mod cells;
pub(crate) mod period;
pub(crate) mod simulator;
pub(crate) mod walls;
