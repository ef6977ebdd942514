//! Recognises the built-in patterns that an apgcode cannot name.

pub(super) mod engines;
pub(super) mod occurrences;
