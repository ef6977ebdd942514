//! Breaks a pattern into periodic objects, and predicts whether they will collide.

pub(crate) mod ash;
pub(crate) mod cache;
pub(super) mod collection;
pub(crate) mod count;
pub(crate) mod cycle;
pub(super) mod moving_box;
pub(super) mod periodic;
pub(super) mod split;
