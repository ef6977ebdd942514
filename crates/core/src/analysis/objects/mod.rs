//! Breaks a pattern into periodic objects, and predicts whether they will collide.

pub(crate) mod ash;
pub(crate) mod cache;
pub(crate) mod count;
pub(super) mod moving_box;
pub(super) mod periodic;
pub(super) mod split;
