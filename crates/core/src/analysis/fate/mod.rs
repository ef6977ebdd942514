//! Finds how a pattern ends, and when.

pub(crate) mod follow;
pub(super) mod growth;
pub(crate) mod lifespan;
