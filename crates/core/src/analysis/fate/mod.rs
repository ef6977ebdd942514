//! Finds how a pattern ends, and when.

pub(crate) mod follow;
pub(super) mod growth;
mod horizon;
pub(crate) mod lifespan;
pub(crate) mod rate;
